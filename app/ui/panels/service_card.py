"""One of the GM's services: its questions, price and odds, and the button that buys it."""

from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QFrame, QWidget

from app.actions.procedures import buy_service
from app.ui.action_runner import ActionRunner
from app.ui.forms.find_coins import FindCoins
from app.ui.widgets.form import StructForm
from app.ui.widgets.guard import Guard
from app.ui.widgets.layout import STRETCH, boxed, column, on_key, row, scrolling
from app.ui.widgets.picker import Picker
from app.ui.widgets.procedure_odds import ProcedureOddsView
from app.ui.widgets.text import Label, clipped, no_mnemonic
from app.views.base import today
from app.views.people import gone, person, roster
from app.views.procedures import likeliest_subject, service_quote
from app.views.situations import askable_items
from rules.money import money
from rules.people import Person, Status
from rules.procedures.definitions import ServiceDefinition
from rules.procedures.forms import ask_choices, first_answers
from rules.refusal import Refusal
from rules.words import counted

MOST_DEAD = 50
MOST_BARS = 14


class ServiceCard(QFrame):
    def __init__(self, runner: ActionRunner, home: QWidget) -> None:
        super().__init__()
        self.setObjectName("card")
        self.runner, self.campaign, self._home = runner, runner.campaign, home
        self.form: StructForm[Any] | None = None
        self._service: ServiceDefinition | None = None
        self._buyer: Person | None = None
        self._asked: object = None
        self._dead: list[int] = []
        self.title, self.about = Label("", "heading", wrap=True), Label("", "muted", wrap=True)
        self.subject, self.secret = Picker("For whom"), QCheckBox("Secret from the other players")
        self.from_estate = QCheckBox()
        self.from_estate.setAccessibleName("Use their own coins first")
        self.from_estate.setChecked(True)
        self.odds, self.price, self._slot = ProcedureOddsView(MOST_BARS), Label("", "heading"), column()
        self.find_coins = FindCoins(runner, home)
        self.guard = Guard("Buy it", self._go, price=self.price, remedy=self.find_coins, stacked=True)
        self._for = boxed(row(Label("For"), (self.subject, 1)))
        self._questions = boxed(column(self._for, self._slot, STRETCH))
        body = column(self.about, row((self._questions, 2), (column(self.odds, STRETCH), 3), gap=20), STRETCH)
        area = scrolling(boxed(body))
        area.setObjectName("clear")
        self.setLayout(column(self.title, (area, 1), self.from_estate, self.secret, self.guard, margin=10))
        self.subject.currentIndexChanged.connect(self._ask)
        self.secret.toggled.connect(self._quote)
        self.from_estate.toggled.connect(self._quote)
        on_key(self, "Return; Enter", self.guard.button.click)

    def show_service(self, service: ServiceDefinition, buyer: Person | None) -> None:
        changed = (service, buyer and buyer.id) != (self._service, self._buyer and self._buyer.id)
        another = service != self._service
        self._service, self._buyer = service, buyer
        self.title.say(service.name)
        self.guard.button.setText("Buy it" if service.cost else "Do it")
        terms = ["It does not take the turn."] * (not service.takes_turn) + ["Once a session."] * service.once_a_session
        self.about.say(" ".join([service.about, *terms]).strip())
        self._for.setVisible(service.for_others)
        self._questions.setVisible(service.for_others or bool(service.asks))
        if service.for_others:
            dead = gone(self.campaign, (Status.DEAD,), "", MOST_DEAD)
            people = [(who.id, clipped(who.name)) for who in roster(self.campaign).in_order()]
            self.subject.offer([*people, *((who.id, f"{clipped(who.name)} ({self._dead_for(who)})") for who in dead)])
            were_dead, self._dead = self._dead, [who.id for who in dead]
            same_body = not another and self.subject.value in self._dead  # Only the payer has changed.
            if buyer and ((changed and not same_body) or self._dead != were_dead):
                self.subject.pick(likeliest_subject(self.campaign, service, buyer.id, dead))
        if another:
            self.secret.setChecked(service.secret)
            self.secret.setEnabled(not service.secret)
        self._ask()

    def pick_subject(self, person_id: int) -> None:
        self.subject.pick(person_id)
        self._ask()

    def _dead_for(self, who: Person) -> str:
        days = 0 if who.ended_day is None else today(self.campaign) - who.ended_day
        return f"dead {counted(days, 'day')}" if days > 0 else "dead"

    @property
    def _subject_id(self) -> int | None:
        return (
            self.subject.value
            if self._service and self._service.for_others
            else (self._buyer and self._buyer.id) or None
        )

    def _ask(self) -> None:
        """What is typed stays, for as long as the questions do."""
        assert self._service
        asks = self._service.asks
        items = askable_items(self.campaign, self._subject_id) if asks else ()
        if self._asked != (asked := (self._service.id, asks, ask_choices(asks, items))):
            self._asked = asked
            if self.form:
                self.form.hide()
                self.form.deleteLater()
            self.form = StructForm(first_answers(asks, items), asked[2])
            self.form.changed.connect(self._quote)
            self._slot.addWidget(self.form)
            self.form.setVisible(bool(asks))
            questions = (editor.control for editor in self.form.editors.values())
            chain = [self.subject, *questions, self.from_estate, self.secret, self.find_coins.button]
            for before, after in zip(chain, [*chain[1:], self.guard.button], strict=True):
                self.setTabOrder(before, after)
        self._quote()

    def _quote(self) -> None:
        answers = self.form.peek(mark=True) if self.form else None
        if not (self._service and self._buyer) or answers is None:
            self.price.say("")
            self.from_estate.hide()
            self.find_coins.offer(None)
            self.odds.clear()
            return self.guard.idle()
        secret, subject_id = self.secret.isChecked() or self.runner.in_secret, self._subject_id
        how = secret, self.from_estate.isChecked()
        quote = service_quote(self.campaign, self._buyer.id, self._service.id, answers, subject_id, *how)
        if quote.estate and subject_id:
            dead = clipped(person(self.campaign, subject_id).name, 20)
            self.from_estate.setText(no_mnemonic(f"Pay {money(quote.estate)} of it from {dead}'s own purse"))
        self.from_estate.setVisible(bool(quote.estate))
        self.price.say(money(quote.cost) if quote.cost else "")
        self.find_coins.offer(self._buyer, quote.cost - quote.estate * self.from_estate.isChecked())
        if quote.situation:
            self.odds.count(quote.program, quote.situation)
        else:
            self.odds.clear()
        unanswered = quote.refusal and getattr(answers, quote.refusal.field, "") is None
        return self.guard.idle() if unanswered else self.guard.guard(quote.refusal)

    def begin(self) -> None:
        """Enter on the list buys it, unless there is something to ask."""
        if self._service and self._service.for_others:
            self.subject.setFocus(Qt.FocusReason.TabFocusReason)
        elif self.form and self.form.editors:
            self.form.setFocus(Qt.FocusReason.TabFocusReason)
        else:
            self.guard.button.click()

    def _go(self, overrule: bool) -> None:
        service, buyer = self._service, self._buyer
        how = self._subject_id, self.secret.isChecked(), self.from_estate.isChecked()
        if service and buyer and self.form and (answers := self.form.value()) is not None:
            self.runner.run(
                lambda play: buy_service(play, buyer.id, service.id, answers, *how),
                overrule=overrule,
                on_done=lambda _: self._bought(service),
                on_refusal=self._refuse,
            )

    def _bought(self, service: ServiceDefinition) -> None:
        self.secret.setChecked(service.secret)
        self.from_estate.setChecked(True)
        self._home.setFocus()

    def _refuse(self, refusal: Refusal) -> None:
        if not (self.form and self.form.show_refusal(refusal)):
            self.guard.show_refusal(refusal)
