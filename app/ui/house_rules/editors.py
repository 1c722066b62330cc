"""One setting in the form: its title, help and origin, its control, and the way back to the default."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import QAbstractTableModel, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCheckBox, QHeaderView, QTableView, QWidget

from app.ui.house_rules.rows import NUMBERS, Cells, Rows, explained
from app.ui.theme import em
from app.ui.widgets.compound import Compound
from app.ui.widgets.form import FieldEditor
from app.ui.widgets.layout import STRETCH, boxed, column, on_key, row
from app.ui.widgets.text import ElidedLabel, Label, button, clipped, restyle, search_box, tooltip
from rules.fields import Field, Kind
from rules.refusal import BadInput
from rules.settings import BadSetting, Place, field_at
from rules.words import capital

MOST_ROWS_SHOWN = 13
SAMPLED_ROWS = 200
GRID_STYLE = "QTableCornerButton::section, QHeaderView::section:vertical { border: none; background: transparent }"


class Setting(Compound):
    changed = Signal()
    controls: list[QWidget]  # in tab order

    def __init__(self, place: Place, default: Any) -> None:
        super().__init__()
        self.place, self.field, self.default = place, field_at(place), default
        self.origin = Label(capital(self.field.origin or ""), "muted")
        self.origin.setToolTip(
            tooltip("Where the default comes from: the two blog posts that Basetown follows, B/X, or our ruling")
        )
        self.origin.setFixedWidth(em(5.5))
        self.origin.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        usual = "" if self.field.item else self.field.show(default)
        self.reset = button(f"Reset to {clipped(usual, 12)}" if usual else "Reset", self._reset, tip=usual)
        self.reset.setAccessibleName(f"Reset {self.field.title}")
        self.title = Label(self.field.title, "strong" if place[1:] else "heading", wrap=True)
        self.words = column(self.title, Label(self.field.help, "muted", wrap=True), gap=1)

    def value(self) -> Any:
        """Raises BadSetting."""
        raise NotImplementedError

    def set_value(self, value: Any) -> None:
        raise NotImplementedError

    def show_problem(self, problem: BadSetting | None) -> None:
        raise NotImplementedError

    def show_differs(self, differs: bool) -> None:
        self.reset.setVisible(differs)
        self.title.setText(self.field.title + ("  •" if differs else ""))

    def _reset(self) -> None:
        self.setFocus()
        self.set_value(self.default)
        self.changed.emit()


class PlainSetting(Setting):
    def __init__(self, place: Place, default: Any) -> None:
        super().__init__(place, default)
        self.editor = FieldEditor(self.field)
        self.editor.setFixedWidth(em(13))
        if isinstance(self.editor.control, QCheckBox):
            self.editor.control.setText("Yes")
        self.editor.changed.connect(self.changed)
        self.problem = Label("", "bad", wrap=True)
        self.words.addWidget(self.problem)
        way_back = boxed(row(self.reset, STRETCH))
        way_back.setFixedWidth(em(12))
        self.setLayout(row((self.words, 1), self.editor, way_back, self.origin, gap=10))
        self.home = self.editor
        self.controls = [self.editor.control, self.reset]

    def value(self) -> Any:
        try:
            return self.editor.value()
        except BadInput as error:
            raise BadSetting(self.place, str(error)) from None

    def set_value(self, value: Any) -> None:
        self.editor.set_value(value)

    def show_problem(self, problem: BadSetting | None) -> None:
        self.problem.setText(problem.reason if problem else "")
        self.problem.setVisible(problem is not None)
        restyle(self.editor.control, "wrong", problem is not None)


class CellGrid(QTableView):
    typed_at = Signal(str)  # on a cell that is not edited in place

    def __init__(self, name: str, model: QAbstractTableModel) -> None:
        super().__init__()
        trigger = QTableView.EditTrigger
        self.setModel(model)
        self.setAccessibleName(name)
        self.setTabKeyNavigation(False)
        self.setCornerButtonEnabled(False)
        self.setStyleSheet(GRID_STYLE)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setEditTriggers(
            trigger.DoubleClicked | trigger.SelectedClicked | trigger.EditKeyPressed | trigger.AnyKeyPressed
        )
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.horizontalHeader().setHighlightSections(False)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter edits the cell, and never reaches the dialog's Save button."""
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)
        elif self.state() != QTableView.State.EditingState and self.currentIndex().flags() & Qt.ItemFlag.ItemIsEditable:
            self.edit(self.currentIndex())

    def keyboardSearch(self, search: str) -> None:
        """Qt would jump to another row."""
        self.typed_at.emit(search)


class TableSetting(Setting):
    def __init__(self, place: Place, default: Any) -> None:
        super().__init__(place, default)
        self.rows = Rows(self.field, place, default, self)
        self.offered: dict[str, Callable[[], Sequence[str]]] = {}  # by column, where the choices are another table's
        self.grid = self._grid()
        self.problem, self.hint = Label("", "bad", wrap=True), ElidedLabel("", "muted")
        self.finder = search_box("Find a row")
        self.finder.setFixedWidth(em(13))
        self.finder.textChanged.connect(self._find)
        self.add = button("Add a row", self._add)
        self.remove = button("Remove", lambda: self.rows.remove(self._row))
        self.up, self.down = button("Up", lambda: self._move(-1)), button("Down", lambda: self._move(1))
        self.setLayout(
            column(
                row((self.words, 1), self.reset, self.finder, self.origin, gap=10),
                self.grid,
                self.problem,
                row(self.add, self.remove, self.up, self.down, 6, (self.hint, 1), gap=6),
                gap=6,
            )
        )
        self.home = self.grid
        self.controls = [self.reset, self.finder, self.grid, self.add, self.remove, self.up, self.down]
        on_key(self.grid, "Del", self.remove.click)
        self.rows.edited.connect(self._edited)
        self.grid.selectionModel().currentChanged.connect(self._moved)

    def _grid(self) -> CellGrid:
        grid = CellGrid(self.field.title, self.rows)
        lines = 4 if self.rows.columns[-1].item else 1
        grid.setItemDelegate(Cells(grid, self._choices))
        grid.setWordWrap(lines > 1)
        grid.verticalHeader().setDefaultSectionSize(em(0.7 + 1.25 * lines))
        grid.verticalHeader().setHighlightSections(False)
        grid.verticalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignCenter)
        grid.verticalHeader().setMinimumWidth(em(2.2))
        grid.horizontalHeader().setVisible(self.rows.grouped)
        grid.horizontalHeader().setStretchLastSection(self.rows.columns[-1].kind not in NUMBERS)
        return grid

    @property
    def _row(self) -> int:
        return self.grid.currentIndex().row()

    def value(self) -> Any:
        return self.rows.value()

    def set_value(self, value: Any) -> None:
        self.rows.set_value(value)
        width = self.fontMetrics().horizontalAdvance
        for index, part in enumerate(self.rows.columns):
            texts = [part.title, *(str(cells[part.name]) for cells in self.rows.rows[:SAMPLED_ROWS])]
            roomy = em(10) if part.name == "name" and not self.grid.wordWrap() else em(4.5)
            most = em(13 if part.item else 7) if self.grid.wordWrap() else em(20)
            self.grid.setColumnWidth(index, max(roomy, min(max(map(width, texts)), most) + em(1.9)))
        self._fit()

    def show_problem(self, problem: BadSetting | None) -> None:
        inside = problem.place[len(self.place) :] if problem else ()
        names = [part.name for part in self.rows.columns]
        self.rows.wrong = (int(inside[0]), names.index(str(inside[1])) if inside[1:] else 0) if inside else None
        where = (
            f"Row {self.rows.wrong[0] + 1}, {self.rows.columns[self.rows.wrong[1]].title}: " if self.rows.wrong else ""
        )
        self.problem.setText(where + problem.reason if problem else "")
        self.problem.setVisible(problem is not None)
        self.grid.viewport().update()

    def go_to_problem(self) -> None:
        if self.rows.wrong:
            self.grid.setCurrentIndex(self.rows.index(*self.rows.wrong))

    def refer(self, name: str, named: "TableSetting", others: Sequence[str]) -> None:
        """A column offers the names in another table, and follows when one of them is changed."""

        def follow(old: str, new: str) -> None:
            for index, cells in enumerate(self.rows.rows):
                if cells[name] == old:
                    self.rows.set_cell(index, name, new)

        self.offered[name] = lambda: [*(cells["name"] for cells in named.rows.rows), *others]
        named.rows.renamed.connect(follow)

    def _choices(self, index: int) -> Sequence[str]:
        part: Field = self.rows.columns[index]
        if part.kind is Kind.CHOICE:
            return [""] * part.optional + [str(member) for member in part.type]
        return self.offered[part.name]() if part.name in self.offered else ()

    def _fit(self) -> None:
        count, header = len(self.rows.rows), self.grid.horizontalHeader()
        around = (header.sizeHint().height() if self.rows.grouped else 0) + em(1.2)
        self.grid.setFixedHeight(
            around + max(1, min(count, MOST_ROWS_SHOWN)) * self.grid.verticalHeader().defaultSectionSize()
        )
        self.finder.setVisible(count > 2 * MOST_ROWS_SHOWN)
        self.add.setEnabled(self.field.most is None or count < self.field.most)
        self._moved()

    def _edited(self) -> None:
        self._fit()
        self.changed.emit()

    def _moved(self) -> None:
        self.remove.setEnabled(self._row >= 0)
        self.up.setEnabled(self._row > 0)
        self.down.setEnabled(0 <= self._row < len(self.rows.rows) - 1)
        part = self.rows.columns[self.grid.currentIndex().column()]
        self.hint.say(explained(part) if self._row >= 0 and part.help else "Pick a cell and type to change it.")

    def _add(self) -> None:
        at = self._row + 1 or len(self.rows.rows)
        self.rows.add(at)
        first = next((index for index, part in enumerate(self.rows.columns) if part.name == "name"), 0)
        self.grid.setFocus()
        self.grid.setCurrentIndex(self.rows.index(at, first))
        self.grid.edit(self.grid.currentIndex())

    def _move(self, by: int) -> None:
        current = self.grid.currentIndex()
        self.rows.swap(current.row(), current.row() + by)
        self.grid.setCurrentIndex(current.siblingAtRow(current.row() + by))

    def _find(self, text: str) -> None:
        for index, cells in enumerate(self.rows.rows):
            if text.casefold() in str(cells.get("name", cells)).casefold():
                self.grid.setCurrentIndex(self.rows.index(index, 0))
                return
