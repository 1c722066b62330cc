"""A table in which Shift, Ctrl and Ctrl+A select several rows."""

from collections.abc import Callable, Hashable, Sequence
from typing import TypeVar

from PySide6.QtCore import QItemSelectionModel

from app.ui.widgets.table import Column, Heading, Table

R = TypeVar("R")
Flag = QItemSelectionModel.SelectionFlag


class MultiTable(Table[R]):
    def __init__(self, name: str, columns: Sequence[Column[R]], key: Callable[[R], Hashable], empty: str) -> None:
        super().__init__(name, columns, key, empty)
        self.setSelectionMode(Table.SelectionMode.ExtendedSelection)

    @property
    def selected(self) -> list[R]:
        """In order, or else the current row."""
        places = sorted(index.row() for index in self.selectionModel().selectedRows() or [self.currentIndex()])
        return [row for place in places for row in self.rows[place : place + 1] if not isinstance(row, Heading)]

    def pick(self, key: Hashable) -> bool:
        found = super().pick(key)
        if found:  # Qt would go by whichever of Shift and Ctrl is held, as for Ctrl+Z.
            self.selectionModel().select(self.currentIndex(), Flag.ClearAndSelect | Flag.Rows)
        return found

    def show_rows(self, rows: Sequence[R | Heading]) -> None:
        kept = {self.key_of(row) for row in self.selected}
        super().show_rows(rows)
        for index, row in enumerate(self.rows if len(kept) > 1 else ()):
            change = Flag.Select if not isinstance(row, Heading) and self.key_of(row) in kept else Flag.Deselect
            self.selectionModel().select(self.model().index(index, 0), change | Flag.Rows)
