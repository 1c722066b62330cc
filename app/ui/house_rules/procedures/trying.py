"""Beside the steps: their odds for a chosen character, and Try it."""

from random import Random
from typing import Annotated

from msgspec import Struct, structs
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from app.ui.theme import colours
from app.ui.widgets.form import StructForm
from app.ui.widgets.layout import STRETCH, boxed, column, row, scrolling
from app.ui.widgets.picker import Picker
from app.ui.widgets.procedure_odds import ProcedureOddsView
from app.ui.widgets.text import Label, button, clipped
from app.views.base import Campaign
from app.views.people import roster
from app.views.situations import askable_items, situation
from app.views.trials import ANYONE
from rules.fields import Balance, about
from rules.money import GP, money
from rules.procedures.definitions import (
    ActivityDefinition,
    AskDefinition,
    AskKind,
    Definition,
    EventDefinition,
    EventScope,
    HoldingDefinition,
    TableDefinition,
)
from rules.procedures.forms import answers_type, ask_choices, field_of, names_of
from rules.procedures.program import Program
from rules.procedures.running import cost_of, days_of, why_not
from rules.procedures.situation import NO_ONE, AskedItem, Situation, example_answers
from rules.procedures.trial import TrialLine, try_out
from rules.refusal import BadInput, Refused
from rules.ruleset import Ruleset
from rules.words import counted

SOMEONE, THE_PARTY, NOBODY = "someone", "party", "nobody"
ANY_ITEM = AskedItem(0, "An item worth 100 gp", 100 * GP)
MOST_LINES = 60
PAUSE_MS = 120


class TrialBalance(Struct, frozen=True):
    balance: Annotated[Balance, about("Its balance")] = 0


class TrialPanel(QWidget):
    def __init__(self, campaign: Campaign) -> None:
        super().__init__()
        self.campaign, self.random = campaign, Random()
        self._program: Program | None = None
        self._asks: tuple[AskDefinition, ...] = ()
        self._names: dict[str, str] = {}
        self._timed = False
        self.who = Picker("Odds for")
        self.who.currentIndexChanged.connect(self._chosen)
        self.answers = StructForm(answers_type(())())
        self.balance = StructForm(TrialBalance(100 * GP))
        self.balance.changed.connect(self._count)
        self.balance.hide()
        self._answers_place = column(self.answers)
        self.terms, self.odds = Label("", "muted", wrap=True), ProcedureOddsView(pause_ms=PAUSE_MS)
        self.try_it = button("Try it", self._try, tip="Shows one run. Nothing in the campaign changes (Ctrl+T)")
        self.lines: list[TrialLine] = []
        self._run = column(gap=3)
        body = column(
            self._answers_place, self.balance, self.terms, self.odds, row(self.try_it, STRETCH), self._run, STRETCH
        )
        body.setContentsMargins(0, 0, 4, 0)
        self.area = scrolling(boxed(body))
        self.setLayout(column(column(Label("Odds for"), self.who, gap=2), (self.area, 1)))

    def show_for(self, definition: Definition, rules: Ruleset, program: Program | None) -> None:
        """With no program, the definition has a mistake."""
        self._program, self._timed = program, isinstance(definition, ActivityDefinition)
        self._names = {each.id: each.name for each in rules.market.categories}
        self._names |= {each.id: each.name for each in rules.procedures.holding}
        people: list[tuple[object, str]] = [(who.id, who.name) for who in roster(self.campaign).characters]
        people.append((SOMEONE, f"A level 1 fighter with {money(ANYONE.purse)}"))
        if isinstance(definition, EventDefinition) and definition.scope is EventScope.TOWN:
            people = [(THE_PARTY, "The town, with the party's fund")]
        elif isinstance(definition, HoldingDefinition | TableDefinition):
            people += [(THE_PARTY, "The party")] + [(NOBODY, "No one")] * isinstance(definition, TableDefinition)
        self.who.offer(people)
        asks = getattr(definition, "asks", ())
        self.balance.setVisible(isinstance(definition, HoldingDefinition))
        if program and asks != self._asks:
            self._ask(asks)
        self._count()

    @property
    def _person_id(self) -> int | None:
        return self.who.value if isinstance(self.who.value, int) else None

    def _ask(self, asks: tuple[AskDefinition, ...]) -> None:
        items, answered = (*askable_items(self.campaign, self._person_id), ANY_ITEM), self.answers.peek()
        start = {field_of(name): answer for name, answer in example_answers(asks).items()}
        for ask in asks:
            if ask.kind is AskKind.ITEM:
                start[field_of(ask.name)] = items[0]
            elif answered and ask in self._asks:
                start[field_of(ask.name)] = getattr(answered, field_of(ask.name))
        self.answers.hide()
        self.answers.deleteLater()
        self._asks, self.answers = asks, StructForm(answers_type(asks)(**start), ask_choices(asks, items))
        self.answers.changed.connect(self._count)
        self._answers_place.addWidget(self.answers)
        order: list[QWidget] = [
            self.who,
            *(each.control for form in (self.answers, self.balance) for each in form.editors.values()),
        ]
        order.append(self.try_it)
        for index, later in enumerate(order[1:]):
            self.setTabOrder(order[index], later)

    def _chosen(self) -> None:
        self._ask(self._asks)
        self._count()

    def _situation(self, program: Program) -> Situation | None:
        """None while an answer is missing."""
        answered, balance = self.answers.peek(mark=True), self.balance.peek(mark=True)
        try:
            names = None if answered is None else names_of(self._asks, answered)
        except BadInput as error:
            self.answers.editors[error.refusal.field].show_problem(str(error))
            return None
        if names is None or (program.holding and not balance):
            return None
        held = balance.balance if balance and program.holding else None
        found = situation(self.campaign, program, self._person_id, self._person_id, names, held)
        if self.who.value == SOMEONE:
            return structs.replace(found, subject=ANYONE.subject, purse=ANYONE.purse, holdings={}, debts={})
        return structs.replace(found, subject=NO_ONE) if self.who.value == NOBODY else found

    def _count(self) -> None:
        program, at = self._program, self._program and self._situation(self._program)
        self._show_run([])
        self.try_it.setEnabled(bool(at))
        if program and at:
            self.odds.count(program, at)
        else:
            self.odds.clear()
        if not program:
            self.terms.setText("The odds show once the mistakes are mended.")
        else:
            self.terms.setText(self._terms(program, at) if at else "")
        self.terms.setVisible(bool(self.terms.text()))

    def _terms(self, program: Program, at: Situation) -> str:
        try:
            cost, days, objection = (rule(program, at) for rule in (cost_of, days_of, why_not))
        except Refused as refused:
            return str(refused)
        assert isinstance(cost, int) and isinstance(days, int)
        purse = f" The purse holds {money(at.purse)}." * (cost > at.purse)
        parts = (f"Costs {money(cost)}.{purse}" * bool(cost), f"Takes {counted(days, 'day')}." * self._timed, objection)
        return " ".join(str(part) for part in parts if part)

    def _try(self) -> None:
        if self._program and (at := self._situation(self._program)):
            try:
                self._show_run(try_out(self._program, at, self.random, self._names))
            except Refused as refused:
                self._show_run([("result", str(refused))])

    def _show_run(self, lines: list[TrialLine]) -> None:
        if len(lines) > MOST_LINES:
            lines[MOST_LINES - 1 : -1] = [("roll", f"…and {len(lines) - MOST_LINES:,} more")]
        self.lines = lines
        while item := self._run.takeAt(0):
            item.widget().deleteLater()
        for kind, text in lines:
            label = Label(
                clipped(text, 1000), "muted" if kind == "roll" else "strong" if kind == "result" else "", wrap=True
            )
            if kind == "told":
                label.setStyleSheet(f"color: {colours().brass}")
            self._run.addWidget(label)
        if lines:
            QTimer.singleShot(0, self, self._scroll_to_run)

    def _scroll_to_run(self) -> None:
        self.area.verticalScrollBar().setValue(self.try_it.y())
