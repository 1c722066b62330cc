"""A list whose rows are wrapped paragraphs, each in its own tone."""

from collections.abc import Callable, Hashable, Sequence
from typing import Generic, TypeVar

from PySide6.QtCore import (
    QItemSelectionModel,
    QModelIndex,
    QPersistentModelIndex,
    QRect,
    QSize,
    QStringListModel,
    Qt,
    Signal,
)
from PySide6.QtGui import QColor, QFocusEvent, QFont, QKeyEvent, QPainter, QStaticText, QTextOption, QTransform
from PySide6.QtWidgets import QListView, QStyledItemDelegate, QStyleOptionViewItem

from app.ui.theme import colours, em
from app.ui.widgets.layout import lay_over
from app.ui.widgets.text import Label, with_whole_sums

R = TypeVar("R")
Index = QModelIndex | QPersistentModelIndex
Paragraph = tuple[str, str]  # text, and the name of its colour
PADDING = 7
MOST_LAID_OUT = 600


class ParagraphList(QListView, Generic[R]):
    picked = Signal()
    opened = Signal()

    def __init__(self, name: str, empty: str, key: Callable[[R], Hashable]) -> None:
        super().__init__()
        self.rows: Sequence[R] = []
        self.paragraphs: list[list[Paragraph]] = []
        self._key = key
        self._model = QStringListModel(self)
        self.setModel(self._model)
        self.setAccessibleName(name)
        self._painter = _Painter(self)
        self.setItemDelegate(self._painter)
        self.setEditTriggers(QListView.EditTrigger.NoEditTriggers)
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setWordWrap(True)  # lays the rows out again when the width changes
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)  # so that the width holds still
        bar = self.verticalScrollBar()
        bar.setEnabled(False)  # which hides its handle
        bar.rangeChanged.connect(lambda _, most: bar.setEnabled(most > 0))
        self.empty = Label(empty, "muted", wrap=True)
        self.empty.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.page = lay_over(self, self.empty)
        self.selectionModel().currentChanged.connect(self.picked)
        self.doubleClicked.connect(self.opened)

    @property
    def current(self) -> R | None:
        index = self.currentIndex().row()
        return self.rows[index] if 0 <= index < len(self.rows) else None

    def pick(self, key: Hashable) -> bool:
        keys = [self._key(each) for each in self.rows]
        if key in keys:
            self.setCurrentIndex(self._model.index(keys.index(key)))
        return key in keys

    def show_rows(self, rows: Sequence[R], paragraphs: list[list[Paragraph]]) -> None:
        was, self.rows = self.current, rows
        if paragraphs != self.paragraphs:
            self.paragraphs, scrolled = paragraphs, self.verticalScrollBar().value() > 0
            self._painter.keep({paragraph for row in paragraphs for paragraph in row})
            self._model.setStringList(["\n".join(text for text, _ in each) for each in paragraphs])
            if was is not None:
                self.setAutoScroll(scrolled)  # At the top, the newest row stays in sight.
                self.pick(self._key(was))
                self.setAutoScroll(True)
        if self.isVisible():
            self.executeDelayedItemsLayout()  # so that it is painted with the rest of the window
        self.empty.setVisible(not rows)
        self.picked.emit()

    def focusInEvent(self, event: QFocusEvent) -> None:
        """Qt makes the first row current without marking it, and a command would act on that unseen."""
        super().focusInEvent(event)
        self.selectionModel().select(self.currentIndex(), QItemSelectionModel.SelectionFlag.ClearAndSelect)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.opened.emit()
        else:
            super().keyPressEvent(event)

    def runs_on(self, row: int) -> bool:
        """Whether the next row belongs with this one, so that no line divides them."""
        return False

    def paint_over(self, painter: QPainter, index: Index) -> None:
        """For whatever a row has besides its text."""


class _Painter(QStyledItemDelegate):
    def __init__(self, view: ParagraphList[R]) -> None:
        super().__init__(view)
        self._view = view
        self._laid_out: dict[tuple[Paragraph, int], tuple[QStaticText, int]] = {}
        self._fonts = {tone: QFont(view.font()) for tone in ("brass", "ink", "bad", "muted", "accent")}
        for tone, font in self._fonts.items():  # each sized, or it is measured at one size and drawn at another
            font.setPixelSize(em(0.92 if tone in ("muted", "accent") else 1))
        self._fonts["brass"].setBold(True)
        self._wrapping = QTextOption()
        self._wrapping.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)

    def keep(self, shown: set[Paragraph]) -> None:
        """A text that is laid out takes some kilobytes."""
        self._laid_out = {key: text for key, text in self._laid_out.items() if key[0] in shown}

    def _lay_out(self, paragraph: Paragraph, width: int) -> tuple[QStaticText, int]:
        if (paragraph, width) not in self._laid_out:
            if len(self._laid_out) > MOST_LAID_OUT:
                self._laid_out.clear()
            text = QStaticText(with_whole_sums(paragraph[0]).replace("\n", "\u2028"))
            text.setTextFormat(Qt.TextFormat.PlainText)
            text.setTextOption(self._wrapping)
            text.setTextWidth(width - 2 * PADDING)
            text.prepare(QTransform(), self._fonts[paragraph[1]])
            self._laid_out[paragraph, width] = text, round(text.size().height()) + (5 if paragraph[1] == "brass" else 2)
        return self._laid_out[paragraph, width]

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        width = self._view.page.width()
        heights = (self._lay_out(paragraph, width)[1] for paragraph in self._view.paragraphs[index.row()])
        return QSize(width, sum(heights) + PADDING + (1 if self._view.runs_on(index.row()) else PADDING - 2))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        rect: QRect = option.rect  # type: ignore[attr-defined]
        tones = colours()
        if self._view.selectionModel().isSelected(index):
            painter.fillRect(rect, QColor(tones.selection))
        if not self._view.runs_on(index.row()):
            painter.setPen(QColor(tones.rule))
            painter.drawLine(rect.left() + PADDING, rect.bottom(), rect.right() - PADDING, rect.bottom())
        y = rect.y() + PADDING
        for paragraph in self._view.paragraphs[index.row()]:
            text, height = self._lay_out(paragraph, self._view.page.width())
            painter.setFont(self._fonts[paragraph[1]])
            painter.setPen(QColor(getattr(tones, paragraph[1])))
            painter.drawStaticText(rect.x() + PADDING, y, text)
            y += height
        self._view.paint_over(painter, index)
