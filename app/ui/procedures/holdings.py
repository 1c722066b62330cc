"""What one owner holds and owes, their marks, and the steps that are to come for them."""

from PySide6.QtWidgets import QMenu, QPushButton, QWidget

from app.actions.downtime.scheduler import try_again
from app.actions.marks import MarkSheet, set_mark
from app.actions.recurring import drop_later_steps
from app.ui.action_runner import ActionRunner
from app.ui.procedures import holding_forms as forms
from app.ui.widgets.commands import Command, CommandBar
from app.ui.widgets.dialog import Dialog
from app.ui.widgets.layout import STRETCH, column, row
from app.ui.widgets.table import Column, Table, Tone
from app.ui.widgets.text import Label, clipped
from app.views.base import ruleset, today
from app.views.chronicle import entry
from app.views.debts import holdings_in_force, owed_to
from app.views.holdings import (
    BANK,
    DEBT,
    Holding,
    LaterSteps,
    MarkTotal,
    described_holding,
    holding_definitions,
    later_steps,
    marks_of,
    running_holdings,
)
from app.views.people import format_audience
from app.views.situations import read_program, stored_text
from rules.money import money
from rules.people import Person
from rules.procedures.definitions import HoldingDefinition
from rules.words import counted, dotted

Line = Holding | MarkTotal | LaterSteps
NOTHING = "No holdings, debts or marks. Add one, or let a service or activity open it."


def _key(line: Line) -> tuple[type, int | str]:
    return type(line), line.name if isinstance(line, MarkTotal) else line.id


def _is_holding(line: Line) -> bool:
    return isinstance(line, Holding)


def _is_secret_holding(line: Line) -> bool:
    return isinstance(line, Holding) and bool(line.audience)


def _paused(line: Line) -> str:
    return "" if isinstance(line, MarkTotal) else line.paused


class HoldingsList(QWidget):
    def __init__(self, runner: ActionRunner) -> None:
        super().__init__()
        self.runner, self.campaign = runner, runner.campaign
        self._owner_id: int | None = None
        self._due: dict[int, int] = {}
        columns = [
            Column[Line]("Holding or mark", self._name, tip=self._about),
            Column[Line]("Balance", _amount, 8, right=True, tone=_amount_tone),
            Column[Line]("Next", self._next, 14, tip=_paused, tone=lambda line: "bad" if _paused(line) else "muted"),
        ]
        self.table = Table("Holdings", columns, _key, NOTHING)
        commands = [
            Command[Line]("Edit…", self._edit, lambda line: not isinstance(line, LaterSteps), tucked=True),
            Command[Line]("Pay in…", lambda line: self._pay(line, 1), _is_holding),
            Command[Line]("Draw…", lambda line: self._pay(line, -1), _is_holding),
            Command[Line]("Close this one…", self._close, key="Del"),
            Command[Line]("Reveal to the players", self._reveal, _is_secret_holding, tucked=True),
            Command[Line]("Try again", lambda _: runner.run(try_again), _paused, tucked=True),
        ]
        self.add = QPushButton("Add")
        self.add.setAccessibleName("Add a holding, debt or mark")
        self.add.setProperty("menu", True)
        self.add.setMenu(menu := QMenu(self.add))
        self.new_holding = menu.addAction("A holding…", lambda: forms.OpeningDialog(runner, [self._owner_id]).open())
        self.new_debt = menu.addAction("A debt…", lambda: forms.open_debt(runner, self._owner_id))
        self.new_mark = menu.addAction("A mark…", lambda: forms.open_mark(runner, self._owner_id))
        self.setLayout(column(self.table, row(CommandBar(self.table, commands), STRETCH, self.add), gap=6))

    def show_owner(self, owner_id: int | None) -> None:
        """None stands for the party, with the town's marks."""
        campaign, self._owner_id = self.campaign, owner_id
        self._due = {held.id: day for held, day in running_holdings(campaign) if held.owner_id == owner_id}
        self.new_holding.setVisible(bool(ruleset(campaign).procedures.offered(HoldingDefinition)))
        coming = [later for later in later_steps(campaign) if later.subject_id == owner_id]
        self.table.show_rows([*holdings_in_force(campaign, owner_id), *marks_of(campaign, owner_id).values(), *coming])

    def _name(self, line: Line) -> str:
        if isinstance(line, MarkTotal):
            return f"{line.name} ({'mark' if self._owner_id else 'town mark'})"
        if isinstance(line, Holding):
            return dotted(described_holding(self.campaign, line), format_audience(self.campaign, line.audience))
        return f"What follows {read_program(stored_text(self.campaign, line.program_id)).name}"

    def _about(self, line: Line) -> str:
        if isinstance(line, LaterSteps):
            return read_program(stored_text(self.campaign, line.program_id)).steps
        definition = holding_definitions(self.campaign).get(line.definition_id) if isinstance(line, Holding) else None
        return definition.about if definition else ""

    def _next(self, line: Line) -> str:
        day = (
            self._due.get(line.id)
            if isinstance(line, Holding)
            else line.due
            if isinstance(line, LaterSteps)
            else line.lapses
        )
        if _paused(line) or day is None:
            return "Paused" if _paused(line) else self._why_idle(line)
        when = f"{ruleset(self.campaign).calendar.format_short(day)}, in {counted(day - today(self.campaign), 'day')}"
        if isinstance(line, MarkTotal):
            return f"{line.lapsing:,} " * (line.lapsing != line.amount) + f"lapses {when}"
        return when

    def _why_idle(self, line: Line) -> str:
        if not isinstance(line, Holding) or line.definition_id in (DEBT, BANK):
            return ""
        if not (definition := holding_definitions(self.campaign).get(line.definition_id)):
            return "Not in the house rules"
        return "" if ruleset(self.campaign).procedures.is_on(definition) else "Switched off"

    def _pay(self, line: Line, sign: int) -> None:
        assert isinstance(line, Holding)
        forms.open_payment(self.runner, line, sign)

    def _reveal(self, line: Line) -> None:
        assert isinstance(line, Holding)
        self.runner.reveal(entry(self.campaign, line.entry_id))

    def _edit(self, line: Line) -> None:
        if isinstance(line, Holding):
            forms.open_holding_sheet(self.runner, line)
        elif isinstance(line, MarkTotal):
            forms.open_mark(self.runner, self._owner_id, line)

    def _close(self, line: Line) -> None:
        owner_id = self._owner_id
        if isinstance(line, Holding):
            forms.open_closing(self.runner, line)
        elif isinstance(line, MarkTotal):
            self.runner.run(lambda play: set_mark(play, owner_id, MarkSheet(line.name, 0)))
        else:
            self.runner.run(lambda play: drop_later_steps(play, line.id))


def _amount(line: Line) -> str | int:
    return (
        line.amount
        if isinstance(line, MarkTotal)
        else money(line.balance)
        if isinstance(line, Holding) and line.balance
        else ""
    )


def _amount_tone(line: Line) -> Tone:
    return "bad" if isinstance(line, Holding) and line.balance < 0 else ""


def open_list(runner: ActionRunner, owner: Person | None) -> None:
    title = f"{clipped(owner.name)}'s holdings" if owner else "The party's holdings, and the town's marks"
    dialog, held = Dialog(runner.window, title, 48, 30), HoldingsList(runner)
    dialog.manual_page, owed = forms.MANUAL, Label(wrap=True)

    def refresh() -> None:
        held.show_owner(owner.id if owner else None)
        debts = owed_to(runner.campaign, owner.id if owner else None)
        owed.say(clipped(f"{owner.name if owner else 'The party fund'} is owed {debts}.", 600))
        owed.setVisible(bool(debts))

    dialog.keep_fresh(runner, refresh)
    dialog.fill(owed, (held, 1), footer=dialog.close_row())
    refresh()
    held.table.setFocus()
    dialog.open()
