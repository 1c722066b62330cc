"""Promotion: who may be asked, at what cost, and with what odds."""

from fractions import Fraction

from app.actions.play import Action
from app.actions.promotion import promote
from app.ui.action_runner import ActionRunner
from app.ui.forms.find_coins import FindCoins
from app.ui.theme import em
from app.ui.widgets.dialog import ActionDialog
from app.ui.widgets.odds import OddsBars
from app.ui.widgets.table import Column, Table
from app.ui.widgets.text import Label
from app.views.base import ruleset
from app.views.followers import Follower, bands, promotion_quote
from app.views.people import person
from app.views.public.business import Promoting
from rules.dice import format_terms
from rules.money import money
from rules.people import Rank
from rules.promotion import Reaction, meanings

HENCHMEN = (
    Column[Follower]("Henchman", lambda row: row.person.name, 9),
    Column[Follower]("Kind", lambda row: row.person.kind, 8.5),
    Column[Follower]("Delves", lambda row: row.person.delves, 4.2, right=True),
    Column[Follower](
        "",
        lambda row: row.ineligible.reason if row.ineligible else "May be promoted.",
        tone=lambda row: "muted" if row.ineligible else "good",
    ),
)


class PromotionDialog(ActionDialog):
    manual_page = "guide.md#henchmen"

    def __init__(self, runner: ActionRunner, master_id: int, henchman_id: int | None = None) -> None:
        self.master = person(runner.campaign, master_id)
        super().__init__(runner, f"{self.master.name} makes an offer", "Make the offer", 50)
        band = next(band for band in bands(runner.campaign) if band.master == self.master)
        henchmen = [row for row in band.followers if row.person.rank is Rank.HENCHMAN]
        self.table = Table("Candidates", HENCHMEN, lambda row: row.person.id, f"{self.master.name} has no henchmen.")
        self.table.setFixedHeight(em(12))
        self.sum, self.odds = Label(wrap=True), OddsBars()
        self.find_coins = FindCoins(runner, self.table)
        self.find_coins.found.connect(self._quote)
        self.table.picked.connect(self._quote)
        self.finished.connect(lambda: runner.attended.emit(None))
        self.table.opened.connect(self.guard.button.click)
        self.table.show_rows(sorted(henchmen, key=lambda row: row.ineligible is not None))
        self.table.pick(henchman_id)
        self.fill(self.table, self.sum, self.odds, self.find_coins, footer=self.guard)
        self.table.setFocus()

    def _quote(self) -> None:
        if self.table.current is None:
            return self.guard.idle()
        rules = ruleset(self.runner.campaign).promotion
        quote = promotion_quote(self.runner.campaign, self.master.id, self.table.current.person.id)
        self.runner.attended.emit(Promoting(self.master.id, self.table.current.person.id))
        self.sum.say(
            f"It costs {money(quote.price)}, whatever the answer. Roll {rules.die}{format_terms(quote.terms)}."
        )
        self.odds.show_odds([(text, quote.odds.get(result, Fraction())) for result, text in meanings(rules).items()])
        self.find_coins.offer(person(self.runner.campaign, self.master.id), quote.price)
        return self.guard.guard(quote.refusal)

    def action(self) -> Action[Reaction] | None:
        chosen = self.table.current
        return None if chosen is None else lambda play: promote(play, self.master.id, chosen.person.id)
