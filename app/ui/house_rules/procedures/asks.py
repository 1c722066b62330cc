"""What a procedure asks before it runs."""

import re
from typing import Annotated

from msgspec import Struct
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from app.ui.theme import em
from app.ui.widgets.compound import Compound
from app.ui.widgets.dialog import Dialog
from app.ui.widgets.form import StructForm
from app.ui.widgets.layout import STRETCH, column, row
from app.ui.widgets.table import Column, Table
from app.ui.widgets.text import Label, button
from rules.fields import Line, Name, Prose, about
from rules.numbers import read_number
from rules.procedures.definitions import AskDefinition, AskKind, ServiceDefinition
from rules.procedures.shapes import misshapen
from rules.procedures.vocabulary import MOST_ASKS
from rules.refusal import BadInput

CHOICES = "One to a line, each with its number:\nA tavern = 6\nThe whole town = 10"


class AskSheet(Struct, frozen=True, kw_only=True):
    label: Annotated[Line, about("Question", "As the form puts it.")] = ""
    name: Annotated[Name, about("Name in the steps", "One word, such as stake.")]
    kind: Annotated[AskKind, about("Kind of answer")] = AskKind.NUMBER
    choices: Annotated[Prose, about("Choices", CHOICES)] = ""

    def definition(self) -> AskDefinition:
        """A choice with no number counts as its place in the list."""
        choices: dict[str, int | float] = {}
        lines = filter(str.strip, self.choices.splitlines() if self.kind is AskKind.CHOICE else ())
        for place, line in enumerate(lines, 1):
            label, typed = found.groups() if (found := re.fullmatch(r"(.*)=(.*)", line)) else (line, str(place))
            if label.strip() in choices:
                raise BadInput("Two choices have the same label.", "choices")
            try:
                number = read_number(typed)
            except BadInput as error:
                raise BadInput(str(error), "choices") from None
            choices[label.strip()] = int(number) if number.denominator == 1 else float(number)
        return AskDefinition(self.name, self.label, self.kind, choices)


class AskDialog(Dialog):
    def __init__(self, asks: "AskList", index: int) -> None:
        super().__init__(asks, "What to ask", 34)
        self._asks, self._index = asks, index
        start: AskSheet | type[AskSheet] = AskSheet
        for ask in asks.asks[index : index + 1]:
            choices = "\n".join(f"{label} = {number}" for label, number in ask.choices.items())
            start = AskSheet(label=ask.label, name=ask.name, kind=ask.kind, choices=choices)
        self.form = StructForm(start)
        self.form.editors["choices"].control.setPlaceholderText(CHOICES)  # type: ignore[union-attr]
        self.form.changed.connect(self._show_choices)
        done = button("OK", self._finish, primary=True)
        done.setDefault(True)
        self._show_choices()
        self.fill(self.form, footer=row(STRETCH, self.cancel_button(), done))
        self.form.setFocus()

    def _show_choices(self) -> None:
        self.form.editors["choices"].setEnabled(self.form.editors["kind"].value() is AskKind.CHOICE)

    def _finish(self) -> None:
        if not (sheet := self.form.value()):
            return self.fit()
        others = (*self._asks.asks[: self._index], *self._asks.asks[self._index + 1 :])
        try:
            ask = sheet.definition()
            for mistake in misshapen(ServiceDefinition(name="?", asks=(*others, ask))):
                if mistake.spot.row == len(others):
                    raise BadInput(mistake.cause, mistake.spot.field)
        except BadInput as error:
            self.form.show_refusal(error.refusal)
            return self.fit()
        self.accept()
        return self._asks.change((*others[: self._index], ask, *others[self._index :]))


class AskList(Compound):
    changed = Signal()

    def __init__(self, asks: tuple[AskDefinition, ...]) -> None:
        super().__init__()
        self.asks = asks
        columns = [Column[int]("", lambda at: self.asks[at].name), Column[int]("", lambda at: self.asks[at].kind, 5)]
        self.table: Table[int] = Table("Asks", columns, lambda at: at)
        self.table.setHeaderHidden(True)
        self.table.opened.connect(self._edit)
        self.add = button("Ask something…", lambda: AskDialog(self, len(self.asks)).open(), tip="Such as a stake")
        self.edit, self.remove = button("Edit…", self._edit), button("Remove", self._remove)
        self.edit.setAccessibleName("Edit the ask")
        self.remove.setAccessibleName("Remove the ask")
        self.setLayout(
            column(Label("Asked beforehand"), self.table, row(self.add, self.edit, self.remove, STRETCH, gap=4), gap=3)
        )
        self.home = self.add
        self._refresh()

    def change(self, asks: tuple[AskDefinition, ...]) -> None:
        self.asks = asks
        self._refresh()
        self.changed.emit()

    def _refresh(self) -> None:
        self.table.show_rows(range(len(self.asks)))
        self.table.setFixedHeight(em(1.85) * min(len(self.asks), 4) + 4)
        self.add.setEnabled(len(self.asks) < MOST_ASKS)
        self.add.setText("Add…" if self.asks else "Ask something…")
        shown: QWidget
        for shown in (self.table, self.edit, self.remove):
            shown.setVisible(bool(self.asks))

    def _edit(self) -> None:
        AskDialog(self, self.table.current or 0).open()

    def _remove(self) -> None:
        self.change(tuple(ask for at, ask in enumerate(self.asks) if at != self.table.current))
