"""A random table as a grid, with each row's chance."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from msgspec import structs
from PySide6.QtCore import QAbstractTableModel, Qt, Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QHeaderView, QTableView

from app.ui.house_rules.editors import CellGrid
from app.ui.house_rules.rows import FLAGS, TOP, Cells, Index, Role
from app.ui.theme import colours, em
from app.ui.widgets.compound import Compound
from app.ui.widgets.layout import STRETCH, column, on_key, row
from app.ui.widgets.table import PICKABLE, RIGHT
from app.ui.widgets.text import button, clipped, tooltip
from rules.dice import read_formula
from rules.procedures.chances import format_chance
from rules.procedures.definitions import RowDefinition
from rules.procedures.shapes import simple_fields
from rules.procedures.vocabulary import LONGEST_TEXT, MOST_ROWS
from rules.refusal import BadInput

FROM, TO, CHANCE, TEXT, STEPS = range(5)
TITLES = ("From", "To", "Chance", "Text", "Steps")


class _TableRows(QAbstractTableModel):
    edited = Signal()

    def __init__(self, parent: Compound, dice: str, rows: Sequence[RowDefinition]) -> None:
        super().__init__(parent)
        self.dice, self.rows = dice, list(rows)
        self.chances: Sequence[Fraction] = ()
        self.faulty: set[int | None] = set()

    def rowCount(self, parent: Index = TOP) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = TOP) -> int:
        return len(TITLES)

    def flags(self, index: Index) -> Qt.ItemFlag:
        return FLAGS[False] if index.column() in (FROM, TEXT) else PICKABLE

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        if orientation is Qt.Orientation.Vertical:
            return None
        if role == Role.TextAlignmentRole:
            return RIGHT if section < TEXT else Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
        return TITLES[section] if role == Role.DisplayRole else None

    @property
    def highest(self) -> int | None:
        try:
            return read_formula(self.dice).span[1]
        except BadInput:
            return None

    def _to(self, at: int) -> str:
        most = self.rows[at + 1].least - 1 if at + 1 < len(self.rows) else self.highest
        return str(most) if most is not None and most > self.rows[at].least else ""

    def _cell(self, at: int, column: int) -> str:
        if column == CHANCE:
            return format_chance(self.chances[at]) if len(self.chances) == len(self.rows) else ""
        entry = self.rows[at]
        return self._to(at) if column == TO else {FROM: str(entry.least), TEXT: entry.text}.get(column, entry.steps)

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        at, column = index.row(), index.column()
        if role == Role.DisplayRole:
            return clipped(self._cell(at, column).replace("\n", " ⏎ "), 200)
        if role == Role.EditRole:
            return self._cell(at, column)
        if role == Role.ToolTipRole and column >= TEXT:
            return tooltip(clipped(self._cell(at, column), 1000))
        if role == Role.TextAlignmentRole and column < TEXT:
            return RIGHT
        if role == Role.ForegroundRole and (at in self.faulty or column not in (FROM, TEXT)):
            return QColor(colours().bad if at in self.faulty else colours().muted)
        return None

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        try:
            least = simple_fields(RowDefinition)["from"].read
            change = {"least": least(value)} if index.column() == FROM else {"text": value[:LONGEST_TEXT]}
        except BadInput:
            return False
        self.rows[index.row()] = structs.replace(self.rows[index.row()], **change)
        self.redraw()
        self.edited.emit()
        return True

    def redraw(self) -> None:
        self.dataChanged.emit(self.index(0, 0), self.index(len(self.rows) - 1, STEPS))


class TableGrid(Compound):
    changed = Signal()  # its dice or rows
    picked = Signal()
    steps_wanted = Signal(str)  # with what has been typed for them

    def __init__(self, dice: str, rows: Sequence[RowDefinition]) -> None:
        super().__init__()
        self.model = _TableRows(self, dice, rows)
        view = self.view = self.home = CellGrid("Rows", self.model)
        view.setItemDelegate(Cells(view, lambda _: ()))
        view.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        view.setWordWrap(False)
        view.verticalHeader().hide()
        view.verticalHeader().setDefaultSectionSize(em(1.95))
        for place, width in ((FROM, 4), (TO, 3.4), (CHANCE, 5), (STEPS, 11)):
            view.setColumnWidth(place, em(width))
        view.horizontalHeader().setSectionResizeMode(TEXT, QHeaderView.ResizeMode.Stretch)
        view.setCurrentIndex(self.model.index(0, TEXT))
        self.add, self.remove = button("Add a row", self._add), button("Remove the row", self._remove)
        self.buttons = row(self.add, self.remove, gap=6)
        self.setLayout(column((view, 1), row(self.buttons, STRETCH), gap=6))
        self.model.edited.connect(self._edited)
        view.selectionModel().currentRowChanged.connect(self.picked)
        view.doubleClicked.connect(lambda: self._go_to_steps(""))
        view.typed_at.connect(self._go_to_steps)
        on_key(view, "Del", self.remove.click)
        self._enable()

    @property
    def at(self) -> int:
        return max(0, self.view.currentIndex().row())

    @property
    def current(self) -> RowDefinition:
        return self.model.rows[self.at] if self.model.rows else RowDefinition(1)

    def pick(self, at: int) -> None:
        self.view.setCurrentIndex(self.model.index(min(at, len(self.model.rows) - 1), TEXT))

    def take(self, dice: str, rows: Sequence[RowDefinition]) -> None:
        """In place of all that it holds."""
        at = self.at
        self.model.beginResetModel()
        self.model.dice, self.model.rows, self.model.chances = dice, list(rows), ()
        self.model.endResetModel()
        self.pick(at)
        self._edited()

    def change_current(self, **texts: str) -> None:
        self.model.rows[self.at : self.at + 1] = [structs.replace(self.current, **texts)]
        self.model.redraw()
        self.changed.emit()

    def show_findings(self, chances: Sequence[Fraction], faulty: set[int | None]) -> None:
        self.model.chances, self.model.faulty = chances, faulty
        self.view.viewport().update()  # Telling of changed data would put an open cell back to its old text.

    def _go_to_steps(self, typed: str) -> None:
        if self.view.currentIndex().column() == STEPS:
            self.steps_wanted.emit(typed)

    def _enable(self) -> None:
        self.add.setEnabled(len(self.model.rows) < MOST_ROWS)
        self.remove.setEnabled(len(self.model.rows) > 1)

    def _edited(self) -> None:
        self._enable()
        self.changed.emit()
        self.picked.emit()

    def _resize(self, rows: list[RowDefinition]) -> None:
        """A table with a row for each face of one die stays so."""
        dice, count = self.model.dice, len(self.model.rows)
        in_step = [each.least for each in self.model.rows] == list(range(1, count + 1))
        if in_step and dice.lower().strip().removeprefix("1") == f"d{count}" and len(rows) != 66:
            dice, rows = f"d{len(rows)}", [structs.replace(each, least=n) for n, each in enumerate(rows, 1)]
        self.take(dice, rows)

    def _add(self) -> None:
        rows, at = list(self.model.rows), self.at + 1
        rows.insert(at, RowDefinition(self.current.least + 1))
        for below in range(at + 1, len(rows)):
            if rows[below].least == rows[below - 1].least:
                rows[below] = structs.replace(rows[below], least=rows[below].least + 1)
        self._resize(rows)
        self.pick(at)
        self.view.setFocus()
        self.view.edit(self.view.currentIndex())

    def _remove(self) -> None:
        above, below = self.model.rows[: self.at], self.model.rows[self.at + 1 :]
        if below and below[-1].least > (self.model.highest or below[-1].least):  # Adding a row has pushed them on.
            below = [structs.replace(each, least=each.least - 1) for each in below]
        self._resize([*above, *below])
