"""A table of the ruleset as editable cells. A cell keeps whatever is typed; it is judged when the table is read."""

import re
from collections.abc import Callable, Sequence
from typing import Any

from msgspec import NODEFAULT
from PySide6.QtCore import QAbstractTableModel, QLocale, QModelIndex, QPersistentModelIndex, Qt, Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QComboBox, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from app.ui.theme import colours
from app.ui.widgets.table import PICKABLE, RIGHT
from app.ui.widgets.text import tooltip
from rules.fields import Field, Identified, Kind, fields_of
from rules.settings import Place, read, written

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole
TOP = QModelIndex()
NUMBERS = (Kind.WHOLE, Kind.MONEY)
FLAGS = {True: PICKABLE | Qt.ItemFlag.ItemIsUserCheckable, False: PICKABLE | Qt.ItemFlag.ItemIsEditable}


def explained(field: Field) -> str:
    return f"{field.title}: {field.help}" + (f" From {field.origin}." if field.origin else "")


class Rows(QAbstractTableModel):
    edited = Signal()
    renamed = Signal(str, str)

    def __init__(self, field: Field, place: Place, default: Sequence[Any], parent: QWidget) -> None:
        super().__init__(parent)
        assert field.item is not None
        self.place, self.item = place, field.item
        self.grouped = self.item.kind is Kind.GROUP
        parts = fields_of(self.item.type) if self.grouped else (self.item,)
        self.columns = sorted(parts, key=lambda part: part.kind is Kind.LIST)  # A list needs the room at the end.
        self.rows: list[dict[str, Any]] = []
        self.wrong: tuple[int, int] | None = None
        self._values: list[Any] = []  # each row as read, or None until it is
        self._usual = {_key(row, index): row for index, row in enumerate(map(self._cells, default))}

    def _cells(self, value: Any) -> dict[str, Any]:
        plain = written(self.item, value)
        cells = plain if self.grouped else {self.item.name: plain}
        if isinstance(value, Identified):
            cells["id"] = value.id
        return {
            name: cell if isinstance(cell, bool) else ", ".join(map(str, cell)) if isinstance(cell, list) else str(cell)
            for name, cell in cells.items()
        }

    def set_value(self, value: Sequence[Any]) -> None:
        self.beginResetModel()
        self.rows, self._values = [self._cells(row) for row in value], list(value)
        self.endResetModel()

    def value(self) -> tuple[Any, ...]:
        """Raises BadSetting."""
        for index, known in enumerate(self._values):
            if known is None:
                cells = self.rows[index]
                plain = cells | {part.name: _plain(part, cells[part.name]) for part in self.columns}
                self._values[index] = read(
                    self.item, plain if self.grouped else plain[self.item.name], (*self.place, index)
                )
        return tuple(self._values)

    def set_cell(self, row: int, name: str, cell: object) -> None:
        self.rows[row][name], self._values[row] = cell, None
        self.dataChanged.emit(self.index(row, 0), self.index(row, len(self.columns) - 1))

    def add(self, at: int) -> None:
        """Starts from the row above, which is usually closer to what is wanted than a blank one."""
        blank = {part.name: "" if part.default is NODEFAULT else written(part, part.default) for part in self.columns}
        cells = dict(self.rows[at - 1]) if at and self.grouped else blank
        cells |= {name: "" for name in ("id", "name", "plural", "detail", "duty", "reminder") if name in cells}
        if re.fullmatch(r"-?\d{1,9}", cells.get("least", "")):
            cells["least"] = str(int(cells["least"]) + 1)
        self.beginInsertRows(TOP, at, at)
        self.rows.insert(at, cells)
        self._values.insert(at, None)
        self.endInsertRows()
        self.edited.emit()

    def remove(self, at: int) -> None:
        self.beginRemoveRows(TOP, at, at)
        del self.rows[at], self._values[at]
        self.endRemoveRows()
        self.edited.emit()

    def swap(self, one: int, other: int) -> None:
        for rows in (self.rows, self._values):
            rows[one], rows[other] = rows[other], rows[one]
        self.dataChanged.emit(self.index(min(one, other), 0), self.index(max(one, other), len(self.columns) - 1))
        self.edited.emit()

    def rowCount(self, parent: Index = TOP) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = TOP) -> int:
        return len(self.columns)

    def flags(self, index: Index) -> Qt.ItemFlag:
        return FLAGS[self.columns[index.column()].kind is Kind.SWITCH]

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        if orientation is Qt.Orientation.Vertical:
            return section + 1 if role == Role.DisplayRole else None
        part = self.columns[section]
        if role == Role.TextAlignmentRole:
            return RIGHT if part.kind in NUMBERS else Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
        if role == Role.ToolTipRole:
            return tooltip(explained(part)) if part.help else None
        return part.title if role == Role.DisplayRole else None

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        row, part = self.rows[index.row()], self.columns[index.column()]
        cell = row[part.name]
        if role in (Role.DisplayRole, Role.EditRole):
            return None if part.kind is Kind.SWITCH else str(cell)
        if role == Role.CheckStateRole and part.kind is Kind.SWITCH:
            return Qt.CheckState.Checked if cell else Qt.CheckState.Unchecked
        if role == Role.TextAlignmentRole and part.kind in NUMBERS:
            return RIGHT
        if role in (Role.BackgroundRole, Role.ToolTipRole):
            usual = self._usual.get(_key(row, index.row()), {}).get(part.name)
            if role == Role.ToolTipRole:
                return tooltip(f"Default: {usual}") if usual not in (None, cell) else None
            wrong = self.wrong == (index.row(), index.column())
            if wrong or usual != cell:
                tint = QColor(colours().bad if wrong else colours().brass)
                tint.setAlpha(90 if wrong else 36)
                return tint
        return None

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        name = self.columns[index.column()].name
        old = self.rows[index.row()][name]
        new = Qt.CheckState(value) is Qt.CheckState.Checked if role == Role.CheckStateRole else " ".join(value.split())
        if new != old:
            self.set_cell(index.row(), name, new)
            if name == "name" and old and new and sum(row[name] in (old, new) for row in self.rows) == 1:
                self.renamed.emit(old, new)
            self.edited.emit()
        return True


def _key(cells: dict[str, Any], index: int) -> object:
    return cells.get("id") or cells.get("name", index)


def _plain(part: Field, cell: Any) -> Any:
    """A list inside a row is typed as `2000, 4000`; the comma of `2,000` has no space after it."""
    return [item for item in re.split(r",?\s+|;|,$", cell) if item] if part.item else cell


class Cells(QStyledItemDelegate):
    """A drop-down list for a column with set choices, and plain typing for the rest."""

    def __init__(self, parent: QWidget, choices: Callable[[int], Sequence[str]]) -> None:
        super().__init__(parent)
        self._choices = choices

    def displayText(self, value: Any, locale: QLocale | QLocale.Language) -> str:
        """A gutter, or a figure would touch the next column."""
        return f"{value}\u00a0"

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        if not (choices := self._choices(index.column())):
            line = super().createEditor(parent, option, index)
            line.setStyleSheet("padding: 0; border-radius: 0")
            return line
        box = QComboBox(parent)
        box.setStyleSheet("padding: 0 3px; border-radius: 0")
        box.addItems(list(choices))
        box.view().setMinimumWidth(box.sizeHint().width())
        box.activated.connect(lambda: self.commitData.emit(box))
        return box
