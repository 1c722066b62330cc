"""Beside the steps: their odds for a chosen character, and Try it."""

from random import Random

from msgspec import structs
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from app.ui.theme import colours
from app.ui.widgets.answers import AnswersForm
from app.ui.widgets.layout import STRETCH, boxed, column, row, scrolling
from app.ui.widgets.picker import Picker
from app.ui.widgets.procedure_odds import ProcedureOddsView
from app.ui.widgets.text import Label, button, clipped
from app.views.base import Campaign
from app.views.people import roster
from app.views.trials import ANYONE, trial_items, trial_situation
from rules.money import money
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
from rules.procedures.program import Program
from rules.procedures.running import cost_of, days_of, why_not
from rules.procedures.situation import NO_ONE, Situation, answers, example_answers
from rules.procedures.trial import TrialLine, try_out
from rules.refusal import Refused
from rules.ruleset import Ruleset
from rules.words import counted

SOMEONE, THE_PARTY, NOBODY = "someone", "party", "nobody"
BALANCE = AskDefinition("balance", "Its balance", AskKind.NUMBER)
MOST_LINES = 60
PAUSE_MS = 120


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
        self.answers = AnswersForm(())
        self._answers_place = column(self.answers)
        self.terms, self.odds = Label("", "muted", wrap=True), ProcedureOddsView(pause_ms=PAUSE_MS)
        self.try_it = button("Try it", self._try, tip="Shows one run. Nothing in the campaign changes (Ctrl+T)")
        self.lines: list[TrialLine] = []
        self._run = column(gap=3)
        body = column(self._answers_place, self.terms, self.odds, row(self.try_it, STRETCH), self._run, STRETCH)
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
        asks = (*getattr(definition, "asks", ()), *[BALANCE] * isinstance(definition, HoldingDefinition))
        if program and asks != self._asks:
            self._ask(asks)
        self._count()

    def _ask(self, asks: tuple[AskDefinition, ...]) -> None:
        same = {ask.name for ask in asks if ask in self._asks}
        kept = {name: answer for name, answer in (self.answers.given() or {}).items() if name in same}
        start = example_answers(asks) | {BALANCE.name: 100} | kept
        owner = self.who.value if isinstance(self.who.value, int) else None
        self.answers.hide()
        self.answers.deleteLater()
        self._asks, self.answers = asks, AnswersForm(asks, trial_items(self.campaign, owner), start)
        self.answers.changed.connect(self._count)
        self._answers_place.addWidget(self.answers)
        order = [self.who, *(editor.control for editor in self.answers.editors.values()), self.try_it]
        for index, later in enumerate(order[1:]):
            self.setTabOrder(order[index], later)

    def _chosen(self) -> None:
        self._ask(self._asks)
        self._count()

    def _situation(self) -> Situation | None:
        if (given := self.answers.given(mark=True)) is None:
            return None
        who = self.who.value
        situation = ANYONE if who == SOMEONE else trial_situation(self.campaign, who if isinstance(who, int) else None)
        names = answers(self._asks, given)
        balance = names.pop(BALANCE.name, None)
        subject = NO_ONE if who == NOBODY else situation.subject
        in_copper = balance * 100 if isinstance(balance, int) else None
        return structs.replace(situation, subject=subject, names=names, balance=in_copper)

    def _count(self) -> None:
        program, situation = self._program, self._program and self._situation()
        self._show_run([])
        self.try_it.setEnabled(bool(situation))
        self.odds.clear() if not (program and situation) else self.odds.count(program, situation)
        if not program:
            self.terms.setText("The odds show once the mistakes are mended.")
        else:
            self.terms.setText(self._terms(program, situation) if situation else "")
        self.terms.setVisible(bool(self.terms.text()))

    def _terms(self, program: Program, situation: Situation) -> str:
        try:
            cost, days, objection = (rule(program, situation) for rule in (cost_of, days_of, why_not))
        except Refused as refused:
            return str(refused)
        assert isinstance(cost, int) and isinstance(days, int)
        purse = f" The purse holds {money(situation.purse)}." * (cost > situation.purse)
        parts = (f"Costs {money(cost)}.{purse}" * bool(cost), f"Takes {counted(days, 'day')}." * self._timed, objection)
        return " ".join(str(part) for part in parts if part)

    def _try(self) -> None:
        if self._program and (situation := self._situation()):
            try:
                self._show_run(try_out(self._program, situation, self.random, self._names))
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
