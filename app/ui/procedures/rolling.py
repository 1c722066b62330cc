"""Rolling on any table by hand."""

from typing import Any

from PySide6.QtWidgets import QCheckBox, QPushButton

from app.actions.play import Action
from app.actions.procedures import reset_table, roll_table
from app.ui.action_runner import ActionRunner
from app.ui.theme import em
from app.ui.widgets.dialog import ActionDialog
from app.ui.widgets.layout import STRETCH, boxed, card, column, row
from app.ui.widgets.picker import Picker
from app.ui.widgets.table import Column, Table, Tone
from app.ui.widgets.text import Label, button, clipped, search_box
from app.views.base import ruleset
from app.views.chronicle import entries
from app.views.people import format_audience, roster
from app.views.situations import used_rows
from rules.procedures.definitions import RowDefinition, TableDefinition
from rules.procedures.situation import NO_ONE
from rules.procedures.vocabulary import key, with_name
from rules.words import capital, counted

MOST_TOLD = 8
NO_TABLE = "No table. Write one in House rules, or paste it."


class RollDialog(ActionDialog):
    """It stays open, for another roll."""

    manual_page = "holdings.md#tables"

    def __init__(self, runner: ActionRunner, table_id: str = "") -> None:
        super().__init__(runner, "Roll on a table", "Roll", 64, 42)
        self.campaign = campaign = runner.campaign
        self.search = search_box("Find a table")
        names = [Column[TableDefinition]("Table", lambda table: table.name, tip=lambda table: table.about)]
        self.tables = Table("Tables", names, lambda table: table.id, NO_TABLE)
        self.tables.setHeaderHidden(True)
        columns = [
            Column[RowDefinition]("From", lambda each: each.least, 3, right=True),
            Column[RowDefinition]("Row", self._row_text, tone=self._tone),
        ]
        self.rows = Table("Rows", columns, lambda each: each.least)
        self.rows.only_to_read()
        people = ((who.id, clipped(who.name)) for who in roster(campaign).in_order())
        self.who, self.secret = Picker("For", [(None, "No one"), *people]), QCheckBox("GM only")
        self.who.setToolTip("Rolled for no one, a row is told, but what it does to a person is not done.")
        self.about, self.told = Label("", "muted", wrap=True), Label("Not rolled yet.", wrap=True)
        self.told.setAccessibleName("Result")
        self.reset = button("Reset the table", self._reset, tip="Every row can come up again")
        left = boxed(column(self.search, (self.tables, 1)))
        left.setFixedWidth(em(16))
        options = row(Label("For"), self.who, self.secret, STRETCH, self.reset)
        right = column(self.about, (self.rows, 1), options, card(self.told))
        self.fill((row(left, (right, 1), gap=em(1.3)), 1), footer=self.guard)
        self.tables.picked.connect(self._show_table)
        self.who.currentIndexChanged.connect(self._show_table)
        self.tables.opened.connect(self.guard.button.click)
        self.search.textChanged.connect(self._offer)
        self._offer()
        self.tables.pick(table_id)
        self.tables.setFocus()

    def cancel_button(self, text: str = "Close") -> QPushButton:
        return super().cancel_button(text)

    def _offer(self) -> None:
        tables = ruleset(self.campaign).procedures.offered(TableDefinition)
        self.tables.empty.setText("No table has that name." if tables else NO_TABLE)
        self.tables.show_rows([table for table in tables if key(self.search.text()) in key(table.name)])

    @property
    def _used(self) -> tuple[int, ...]:
        table = self.tables.current
        return used_rows(self.campaign).get(table.id, ()) if table and table.once else ()

    def _row_text(self, each: RowDefinition) -> str:
        return capital(with_name(each.text, self.who.currentText() if self.who.value else NO_ONE.name)) or each.steps

    def _tone(self, each: RowDefinition) -> Tone:
        return "muted" if each.least in self._used else ""

    def _show_table(self) -> None:
        table = self.tables.current
        self.rows.show_rows(table.rows if table else [])
        used = len(self._used)
        so_far = (
            "all have, so it starts afresh" if used == len(self.rows.rows) else f"{counted(used, 'has', 'have')} so far"
        )
        once = f" Each row comes up once; {so_far}." if table and table.once else ""
        self.about.say(f"{table.dice}. {table.about}{once}" if table else "")
        self.reset.setVisible(bool(self._used))
        self.guard.button.setEnabled(table is not None)

    def _reset(self) -> None:
        if table := self.tables.current:
            self.runner.run(lambda play: reset_table(play, table.id), on_done=lambda _: self._show_table())

    def action(self) -> Action[Any] | None:
        table, person_id, secret = self.tables.current, self.who.value, self.secret.isChecked()
        return (lambda play: roll_table(play, table.id, person_id, secret)) if table else None

    def finish(self, result: Any) -> None:
        told = [entry for entry in reversed(entries(self.campaign, limit=50)) if entry.id >= result]
        lines = [
            entry.text + f" ({format_audience(self.campaign, entry.audience)})" * entry.secret
            for entry in told[:MOST_TOLD]
        ]
        self.told.setText("\n".join([*lines, told[0].sums]))
        self.guard.show_refusal(None)
        self._show_table()


def open_roll(runner: ActionRunner, table_id: str = "") -> RollDialog:
    dialog = RollDialog(runner, table_id)
    dialog.open()
    return dialog
