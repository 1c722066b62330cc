"""Saying by hand what a sheet is, and what each of its columns holds."""

from collections.abc import Sequence

from msgspec import structs
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QGridLayout, QWidget

from app.exchange.sheets.columns import SheetKind, fields_for
from app.exchange.sheets.table import SheetTable
from app.ui.exchange.questions import ListedPicker
from app.ui.theme import em
from app.ui.widgets.layout import STRETCH, boxed, column, row, scrolling
from app.ui.widgets.picker import Picker
from app.ui.widgets.text import ElidedLabel, Label, restyle
from rules.words import capital

MOST_MAPPED = 100


class ColumnMapper(QWidget):
    changed = Signal()

    def __init__(self, tables: Sequence[SheetTable]) -> None:
        super().__init__()
        self.tables, self.table = list(tables), tables[0]
        self.sheet = Picker("Sheet", [(index, table.sheet) for index, table in enumerate(tables)])
        self.sheet.currentIndexChanged.connect(lambda: self._show(self.tables[self.sheet.value]))
        self.kind = Picker("Read it as", [(kind, f"A {kind}") for kind in SheetKind])
        self.kind.currentIndexChanged.connect(lambda: self._show(self.table.read_as(self.kind.value)))
        self.pickers: dict[int, Picker] = {}
        self._titles: dict[int, ElidedLabel] = {}
        self._area = scrolling(QWidget())
        sheets = [row(Label("Sheet"), (self.sheet, 1))] if len(tables) > 1 else []
        self.setLayout(column(*sheets, row(Label("Read it as"), (self.kind, 1)), (self._area, 1)))
        self.setFixedWidth(em(24))
        self._show(self.table)

    def show_tables(self, tables: Sequence[SheetTable]) -> None:
        """The same file, read in another alphabet."""
        self.tables = list(tables)
        self.sheet.offer([(index, table.sheet) for index, table in enumerate(tables)])
        self._show(tables[self.sheet.value])

    def _show(self, table: SheetTable) -> None:
        self.table, self.pickers, self._titles = table, {}, {}
        self.kind.pick(table.kind)
        choices = [
            ("", "Not imported"),
            *((key, capital(field.title)) for key, field in fields_for(table.kind).items()),
        ]
        grid = QGridLayout()
        grid.setColumnStretch(0, 1)
        for index in table.columns_in_use()[:MOST_MAPPED]:
            self._titles[index], example = ElidedLabel(), ElidedLabel("", "muted")
            self._titles[index].say(" ".join(table.headers[index].split()) or capital(table.format_column(index)))
            cells = (cells[index] for _, cells in table.rows[:20] if index < len(cells) and cells[index])
            example.say(" ".join(next(cells, "")[:200].split()))
            self.pickers[index] = picker = ListedPicker(capital(table.format_column(index)), choices, letters=10)
            picker.currentIndexChanged.connect(lambda _=0, index=index: self._map(index))
            grid.addLayout(column(self._titles[index], example, gap=0), index, 0)
            grid.addWidget(picker, index, 1)
        self._area.setWidget(boxed(column(grid, STRETCH)))
        self._show_keys()

    def _map(self, index: int) -> None:
        """A column takes its meaning away from any other that had it."""
        key = self.pickers[index].value
        keys = (key if place == index else "" if old == key else old for place, old in enumerate(self.table.keys))
        self.table = structs.replace(self.table, keys=tuple(keys))
        self._show_keys()

    def _show_keys(self) -> None:
        for index, picker in self.pickers.items():
            picker.pick(self.table.keys[index])
            restyle(self._titles[index], "role", "strong" if self.table.keys[index] else "muted")
        self.changed.emit()
