"""The one table, driven by column specs.

The cells live on Qt's side and only changed ones are rewritten, so that painting never calls into Python.
"""

from collections.abc import Callable, Hashable, Sequence
from typing import Any, Generic, Literal, TypeVar

from msgspec import Struct
from PySide6.QtCore import QEvent, QMetaMethod, QModelIndex, QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFont, QHelpEvent, QKeyEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QHeaderView, QToolTip, QTreeWidget, QTreeWidgetItem, QWidget

from app.ui.preferences import recall, remember
from app.ui.theme import colours, em
from app.ui.widgets.column_widths import fit_columns
from app.ui.widgets.layout import lay_over
from app.ui.widgets.text import Label, tooltip

R = TypeVar("R")
Tone = Literal["", "muted", "good", "bad", "brass", "accent"]
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
PICKABLE = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
FOREGROUND = Qt.ItemDataRole.ForegroundRole
ACTIVATIONS = (QEvent.Type.WindowActivate, QEvent.Type.WindowDeactivate)  # Qt would repaint, though nothing differs.
MOST_SHOWN = 500
CONTROL_ROW = 2.2  # ems, for a row with controls in it
PADDING = 8  # what the style sheet adds to each cell


class Column(Struct, Generic[R], frozen=True):
    title: str
    text: Callable[[R], object]
    width: float = 0  # in ems; 0 shares what is left over
    right: bool = False
    tip: Callable[[R], str] | None = None
    tone: Callable[[R], Tone] | None = None
    optional: bool = False  # It shows only while some row has something in it.


class Heading(Struct, frozen=True):
    """A line across the table that names the rows under it."""

    text: str
    remark: str = ""

    def __str__(self) -> str:
        return f"{self.text}   ·   {self.remark}" if self.remark else self.text


class Table(QTreeWidget, Generic[R]):
    picked = Signal()  # the current row, or what it holds, has changed
    opened = Signal()  # Enter or a double click
    ticked = Signal()
    row_height = 1.85  # ems

    def __init__(
        self,
        name: str,
        columns: Sequence[Column[R]],
        key: Callable[[R], Hashable],
        empty: str = "",
        *,
        tickable: bool = False,
    ) -> None:
        super().__init__()
        self.specs, self.key_of, self.tickable = columns, key, tickable
        self.rows: list[R | Heading] = []
        self.ticks: set[Any] = set()
        self._items: list[QTreeWidgetItem] = []
        self._cells: list[list[tuple[str, Tone]]] = []
        self.setAccessibleName(name)
        font = self.font()
        font.setStyleStrategy(QFont.StyleStrategy.PreferNoShaping)  # quicker; scripts that need shaping still get it
        self.setFont(font)
        self.setRootIsDecorated(False)
        self.setUniformRowHeights(True)
        self.setMinimumHeight(em(6))
        self.empty = Label(empty, "muted", wrap=True)
        self.empty.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._page = lay_over(self, self.empty)
        self._set_up_header()
        self.currentItemChanged.connect(self.picked)
        self.doubleClicked.connect(self._open)
        self.itemChanged.connect(self._tick)

    def only_to_read(self) -> None:
        self.setSelectionMode(QTreeWidget.SelectionMode.NoSelection)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)

    def fit_rows(self, least: int, most: int) -> None:
        """As tall as its rows, so that its neighbours get the rest."""
        rows = max(least, min(len(self.rows), most))
        header = max(self.header().sizeHint().height(), em(2))  # Until it is in a window, it has no padding.
        self.setFixedHeight(header + rows * em(self.row_height) + em(0.5))

    def _set_up_header(self) -> None:
        """A last, blank column takes the room that the others have no use for."""
        self.setHeaderLabels([*(spec.title for spec in self.specs), ""])
        header, preference = self.header(), f"columns/{self.accessibleName()}"
        widths = recall(preference, dict[str, float], {})
        header.setStretchLastSection(False)
        header.setSectionsMovable(False)
        header.setMinimumSectionSize(0)
        header.setSectionHidden(len(self.specs), True)
        self._set_widths = [em(widths.get(s.title, s.width)) + PADDING if s.width else 0 for s in self.specs]
        self._sharing_out = False
        for index, spec in enumerate(self.specs):
            if spec.right:
                self.headerItem().setTextAlignment(index, RIGHT)
            if spec.width:
                header.resizeSection(index, self._set_widths[index])
            else:
                header.setSectionResizeMode(index, QHeaderView.ResizeMode.Fixed)
        header.setSectionResizeMode(len(self.specs), QHeaderView.ResizeMode.Fixed)

        def dragged(index: int, _old: int, new: int) -> None:
            if not self._sharing_out and index < len(self.specs) and self.specs[index].width:
                self._set_widths[index] = max(em(2), new)
                if self.specs[index].title:
                    widths[self.specs[index].title] = (self._set_widths[index] - PADDING) / em(1)
                    remember(preference, widths)
                self._share_out(self._page.width())

        header.sectionResized.connect(dragged)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._share_out(event.size().width())
        super().resizeEvent(event)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._share_out(self._page.width())

    def _share_out(self, room: int) -> None:
        header = self.header()
        shown = [at for at, spec in enumerate(self.specs) if not spec.optional or any(c[at][0] for c in self._cells)]
        fitted = fit_columns([self._set_widths[at] for at in shown], room, lambda nth: self._needed(shown[nth]))
        widths = [fitted[shown.index(at)] if at in shown else 0 for at in range(len(self.specs))]
        self._sharing_out = True
        for index, width in enumerate([*widths, room - sum(widths)]):
            if header.sectionSize(index) != max(0, width):
                header.setSectionHidden(index, width <= 0)
                header.resizeSection(index, max(0, width))
        self._sharing_out = False

    def _needed(self, place: int) -> int:
        """For the longest text of a column."""
        texts = (
            cells[place][0] for cells, row in zip(self._cells, self.rows, strict=False) if not isinstance(row, Heading)
        )
        ticks = em(2) if self.tickable and not place else 0
        return self.fontMetrics().horizontalAdvance(max(texts, key=len, default="")) + em(1) + PADDING + ticks

    @property
    def current(self) -> R | None:
        index = self.currentIndex().row()
        found = self.rows[index] if 0 <= index < len(self.rows) else None
        return None if isinstance(found, Heading) else found

    def pick(self, key: Hashable) -> bool:
        for item, shown in zip(self._items, self.rows, strict=True):
            if not isinstance(shown, Heading) and self.key_of(shown) == key:
                self.setCurrentItem(item)
                return True
        return False

    def pick_from(self, start: int = 0) -> None:
        """The first row from `start` on, or else the last."""
        pickable = [index for index, shown in enumerate(self.rows) if not isinstance(shown, Heading)]
        if pickable:
            self.setCurrentItem(self._items[next((index for index in pickable if index >= start), pickable[-1])])
        else:
            self.setCurrentIndex(QModelIndex())

    def show_rows(self, rows: Sequence[R | Heading]) -> None:
        """Keeps the same row picked, or else its neighbour."""
        was, position = self.current, self.currentIndex().row()
        shown = list(rows[:MOST_SHOWN])
        if len(rows) > MOST_SHOWN:
            shown.append(Heading(f"…and {len(rows) - MOST_SHOWN:,} more"))
        with QSignalBlocker(self):
            while len(self._items) > len(shown):
                self._items.pop()
                self._cells.pop()
                self.takeTopLevelItem(len(self._items))
            for index, each in enumerate(shown):
                self._write(index, each)
            self.rows = shown
            if was is None or not self.pick(self.key_of(was)):
                self.pick_from(position)
        self.executeDelayedItemsLayout()  # Else a scroll bar comes after the paint, and all is painted again.
        self.empty.setVisible(not rows)
        if self.isVisible():
            self._share_out(self._page.width())
        self.picked.emit()

    def put(self, index: int, place: int, control: QWidget | None) -> None:
        """Lays a control over a cell, or takes it away. It stays with the position, whatever row is shown there."""
        self.setIndexWidget(self.indexFromItem(self._items[index], place), control)  # type: ignore[arg-type]

    def _write(self, index: int, shown: R | Heading) -> None:
        heading = isinstance(shown, Heading)
        if index == len(self._items):
            self._add_item()
        item, old = self._items[index], self._cells[index]
        if heading != (index < len(self.rows) and isinstance(self.rows[index], Heading)):
            self._make_heading(item, heading)
        if isinstance(shown, Heading):
            new: list[tuple[str, Tone]] = [(str(shown), "brass"), *old[1:]]
        else:
            new = [(_spelt(spec.text(shown)), spec.tone(shown) if spec.tone else "") for spec in self.specs]
            if self.tickable:
                ticked = self.key_of(shown) in self.ticks
                item.setCheckState(0, Qt.CheckState.Checked if ticked else Qt.CheckState.Unchecked)
        if new == old:
            return
        for place, ((text, tone), (old_text, old_tone)) in enumerate(zip(new, old, strict=True)):
            if text != old_text:
                item.setText(place, text)
            if tone != old_tone:
                item.setData(place, FOREGROUND, QColor(getattr(colours(), tone or "ink")))
        self._cells[index] = new

    def _add_item(self) -> None:
        item = QTreeWidgetItem()
        item.setSizeHint(0, QSize(0, em(self.row_height)))
        for place, spec in enumerate(self.specs):
            if spec.right:
                item.setTextAlignment(place, RIGHT)
        self.addTopLevelItem(item)
        self._items.append(item)
        self._cells.append([("", "")] * len(self.specs))

    def _make_heading(self, item: QTreeWidgetItem, heading: bool) -> None:
        font = self.font()
        font.setBold(heading)
        font.setPixelSize(em(0.92 if heading else 1))
        item.setFont(0, font)
        item.setFirstColumnSpanned(heading)
        item.setData(0, Qt.ItemDataRole.BackgroundRole, QColor(colours().stripe) if heading else None)
        item.setFlags(Qt.ItemFlag.NoItemFlags if heading else PICKABLE | Qt.ItemFlag.ItemIsUserCheckable)
        item.setData(0, Qt.ItemDataRole.CheckStateRole, None)

    def _tick(self, item: QTreeWidgetItem) -> None:
        shown = self.rows[self.indexOfTopLevelItem(item)]
        if self.tickable and not isinstance(shown, Heading):
            self.setCurrentItem(item)
            change = self.ticks.add if item.checkState(0) == Qt.CheckState.Checked else self.ticks.discard
            change(self.key_of(shown))
            self.ticked.emit()

    def _open(self, index: QModelIndex) -> None:
        if self.current is not None and index.row() == self.currentIndex().row():
            self.opened.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        opens = self.isSignalConnected(QMetaMethod.fromSignal(self.opened)) and self.focusWidget() in (None, self)
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and opens:  # and not from a control in a cell
            self._open(self.currentIndex())
        elif event.key() == Qt.Key.Key_Space and self.tickable and self.current is not None:
            ticked = self.key_of(self.current) in self.ticks
            self.currentItem().setCheckState(0, Qt.CheckState.Unchecked if ticked else Qt.CheckState.Checked)
        else:
            super().keyPressEvent(event)

    def tip_at(self, index: int, place: int) -> str:
        if place == len(self.specs):
            return ""
        shown, spec = self.rows[index], self.specs[place]
        if isinstance(shown, Heading):
            return str(shown)
        text = self._cells[index][place][0]
        cut_short = self.fontMetrics().horizontalAdvance(text) > self.columnWidth(place) - em(0.6) - PADDING
        return (spec.tip(shown) if spec.tip else "") or (text if cut_short else "")

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and (index := self.indexAt(event.pos())).isValid():
            QToolTip.showText(event.globalPos(), tooltip(self.tip_at(index.row(), index.column())), self)
            return True
        return event.type() in ACTIVATIONS or super().viewportEvent(event)


def _spelt(value: object) -> str:
    return "" if value is None else f"{value:,}" if isinstance(value, int) else str(value).replace("\n", " ")
