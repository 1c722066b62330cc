"""The hiring dice, side by side, each with its cost and odds."""

from collections.abc import Callable
from fractions import Fraction

from PySide6.QtWidgets import QFrame, QWidget

from app.actions.hiring import hire
from app.ui.action_runner import ActionRunner, PendingQuestion
from app.ui.forms.find_coins import FindCoins
from app.ui.widgets.actor import ActorPicker
from app.ui.widgets.layout import STRETCH, column, on_key, row
from app.ui.widgets.odds import OddsBars
from app.ui.widgets.picker import Picker
from app.ui.widgets.text import ElidedLabel, Label, button, no_mnemonic, restyle
from app.views.base import ruleset
from app.views.hiring import HiringQuote, hiring_quotes, terms_for
from app.views.public.business import Enlisting
from rules.dice import Choice, format_terms, short
from rules.hiring import HiringRules
from rules.money import money
from rules.words import percent


class DieCard(QFrame):
    def __init__(self, roll: Callable[[HiringQuote], object]) -> None:
        super().__init__()
        self.setObjectName("card")
        self.quote: HiringQuote | None = None
        self.cost, self.chance, self.odds = ElidedLabel("", "strong"), ElidedLabel("", "muted"), OddsBars(columns=2)
        self.button = button("", lambda: self.quote and roll(self.quote))
        top = row((column(self.cost, self.chance, gap=0), 1), self.button)
        self.setLayout(column(top, self.odds, margin=8, gap=6))

    def show_quote(self, quote: HiringQuote, rules: HiringRules) -> None:
        self.quote = quote
        drinks, refusal = quote.drinks, quote.refusal
        self.cost.say(f"Drinks for {money(drinks.price)}" if drinks.price else "No drinks")
        self.chance.say(f"{percent(quote.anyone)} that someone comes", f"Exactly {quote.anyone}")
        self.odds.show_odds([(result, quote.odds.get(result, Fraction())) for result in rules.results])
        self.button.setText("Do it anyway" if refusal else no_mnemonic(f"Roll {short(drinks.die)}"))
        self.button.setAccessibleName(f"{self.cost.text()}: {self.button.text()}")
        self.button.setEnabled(not (refusal and refusal.final))
        restyle(self.button, "primary", refusal is None)


class Hiring(QWidget):
    def __init__(self, runner: ActionRunner, on_hired: Callable[[list[int]], object]) -> None:
        super().__init__()
        self.runner, self.campaign, self._on_hired = runner, runner.campaign, on_hired
        self.master, self.wanted = ActorPicker(self.campaign, "Who hires"), Picker("Whom to take", letters=15)
        self.wanted.setToolTip("A kind named here is taken without asking, if the roll reaches it.")
        self.terms, self.reason = ElidedLabel("", "muted"), Label("", "bad", wrap=True)
        self.cards: list[DieCard] = []
        self._row, self.find_coins = row(), FindCoins(runner, self.master)
        top = row(Label("Hire for", "heading"), self.master, (self.terms, 1), Label("Take"), self.wanted)
        self.setLayout(column(top, self._row, row((self.reason, 1), self.find_coins), STRETCH, gap=6))
        self.master.currentIndexChanged.connect(self.refresh)
        self.master.activated.connect(self._attend)
        runner.asked.connect(self._show_candidates)

    def business(self) -> Enlisting | None:
        return Enlisting(self.master.value) if self.master.actor else None

    def _attend(self) -> None:
        self.runner.attended.emit(self.business())

    def _show_candidates(self, pending: PendingQuestion) -> None:
        question = pending.ask.question
        if isinstance(question, Choice) and question.name == "take" and not pending.ask.secret:
            offers = tuple(option.key for option in question.options)
            self.runner.attended.emit(Enlisting(self.master.value, tuple(map(str, pending.ask.rolled)), offers))
        elif question.name == "hire":
            self._attend()

    def refresh(self) -> None:
        self.master.refresh()
        master, rules = self.master.actor, ruleset(self.campaign).hiring
        self.setVisible(master is not None)
        if master is None:
            return
        quotes = hiring_quotes(self.campaign, master.id)
        while len(self.cards) < len(quotes):
            self._add_card()
        for index, each in enumerate(self.cards):
            each.setVisible(index < len(quotes))
        for each, quote in zip(self.cards, quotes, strict=False):
            each.show_quote(quote, rules)
        self.wanted.offer([("", "choose after the roll"), *((row.name, row.name) for row in rules.rows)])
        self.terms.say(f"The die{format_terms(terms_for(self.campaign, master.id)) or ', with no modifier'}")
        reasons = dict.fromkeys(quote.refusal.reason for quote in quotes if quote.refusal)
        self.reason.say("\n".join(reasons))
        self.reason.setVisible(bool(reasons))
        too_dear = (quote.drinks.price for quote in quotes if quote.drinks.price > max(0, master.purse))
        self.find_coins.offer(master, min(too_dear, default=0))

    def _add_card(self) -> None:
        made, index = DieCard(self._roll), len(self.cards)
        on_key(made, "Left", lambda: self.cards[max(index - 1, 0)].button.setFocus())
        on_key(made, "Right", lambda: self.cards[min(index + 1, len(self.cards) - 1)].button.setFocus())
        self._row.addWidget(made, 1)
        QWidget.setTabOrder(self.cards[-1].button if self.cards else self.wanted, made.button)
        self.cards.append(made)

    def _roll(self, quote: HiringQuote) -> None:
        master_id, wanted = self.master.value, self.wanted.value

        def hired(henchmen: list[int]) -> None:
            self.wanted.pick("")
            self._on_hired(henchmen)

        overrule = quote.refusal is not None
        self.runner.run(
            lambda play: hire(play, master_id, quote.drinks, wanted),
            overrule=overrule,
            on_done=hired,
            on_cancel=self._attend,
        )

    def begin(self) -> None:
        self.master.follow_turn()
        self.refresh()
        self._attend()
        # A refused attempt is not left one stray Enter away.
        ready = self.cards and self.cards[0].quote and not self.cards[0].quote.refusal
        (self.cards[0].button if ready else self.master).setFocus()
