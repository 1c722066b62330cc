"""Saying by hand what a sheet is, and what each of its columns holds."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

from msgspec import structs
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QGridLayout, QWidget

from app.exchange.questions import ImportQuestions, Unanswered
from app.exchange.sheets.columns import DETECTED
from app.exchange.sheets.table import SheetTable
from app.ui.exchange.questions import ListedPicker
from app.ui.theme import em
from app.ui.widgets.layout import STRETCH, Part, boxed, column, row, scrolling
from app.ui.widgets.picker import Picker
from app.ui.widgets.text import ElidedLabel, Label, restyle
from rules.words import capital

MOST_MAPPED = 100


class ColumnMapper(QWidget):
    changed = Signal()

    def __init__(self, tables: Sequence[SheetTable]) -> None:
        super().__init__()
        self.tables = list(tables)
        self._answers: Mapping[str, str] = {}
        self.sheet = Picker("Sheet", self._names())
        self.sheet.currentIndexChanged.connect(self._show)
        self.wanted = QCheckBox("Import this sheet")
        self.wanted.clicked.connect(lambda: self._change(structs.replace(self.table, wanted=self.wanted.isChecked())))
        self.kind = Picker("Read it as", [])
        self.kind.currentIndexChanged.connect(self._read_as)
        self.pickers: dict[int, Picker] = {}
        self._titles: dict[int, ElidedLabel] = {}
        self._area = scrolling()
        sheets: list[Part] = [row(Label("Sheet"), (self.sheet, 1)), self.wanted] if len(tables) > 1 else []
        self.setLayout(column(*sheets, row(Label("Read it as"), (self.kind, 1)), (self._area, 1)))
        self.setFixedWidth(em(24))
        self._show()

    @property
    def table(self) -> SheetTable:
        return self.tables[self.sheet.currentIndex()]

    def show_tables(self, tables: Sequence[SheetTable]) -> None:
        """The same file, read in another alphabet."""
        self.tables = list(tables)
        self.sheet.offer(self._names())
        self._show()
        self.changed.emit()

    def show_answers(self, answers: Mapping[str, str]) -> None:
        """An answer may have given a meaning to another column."""
        self._answers = answers
        self._show_keys()

    def _names(self) -> list[tuple[int, str]]:
        return [(index, table.sheet or capital(table.kind)) for index, table in enumerate(self.tables)]

    def _show(self) -> None:
        table, self.pickers, self._titles = self.table, {}, {}
        self.kind.offer([(kind, f"A {kind}") for kind in (DETECTED if table.kind in DETECTED else [table.kind])])
        self.kind.pick(table.kind)
        choices = [("", "Not imported"), *((key, capital(field.title)) for key, field in table.fields.items())]
        grid = QGridLayout()
        grid.setColumnStretch(0, 1)
        for index in table.columns_in_use()[:MOST_MAPPED]:
            self._titles[index], example = ElidedLabel(), ElidedLabel("", "muted")
            title = " ".join(table.headers[index].split()) or capital(table.format_column(index))
            self._titles[index].say(f"{title} (hidden)" if index in table.hidden_columns else title)
            cells = (cells[index] for _, cells in table.rows[:20] if index < len(cells) and cells[index])
            example.say(" ".join(next(cells, "")[:200].split()))
            self.pickers[index] = picker = ListedPicker(capital(table.format_column(index)), choices, letters=10)
            picker.currentIndexChanged.connect(lambda _=0, index=index: self._map(index))
            grid.addLayout(column(self._titles[index], example, gap=0), index, 0)
            grid.addWidget(picker, index, 1)
        self._area.setWidget(boxed(column(grid, STRETCH)))
        self._show_keys()

    def _read_as(self) -> None:
        self.tables[self.sheet.currentIndex()] = structs.replace(self.table.read_as(self.kind.value), wanted=True)
        self._show()
        self.changed.emit()

    def _map(self, index: int) -> None:
        self._change(structs.replace(self.table.mapped(index, self.pickers[index].value), wanted=True))

    def _change(self, table: SheetTable) -> None:
        self.tables[self.sheet.currentIndex()] = table
        self._show_keys()
        self.changed.emit()

    def _show_keys(self) -> None:
        keys = self.table.keys
        with suppress(Unanswered):
            keys = self.table.settled(ImportQuestions(self._answers)).keys
        self.wanted.setChecked(self.table.wanted)
        for index, picker in self.pickers.items():
            picker.pick(keys[index])
            restyle(self._titles[index], "role", "strong" if keys[index] else "muted")
