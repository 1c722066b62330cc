"""Chronicle entries, wrapped, each with its dice under it."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRect, QSize, QStringListModel, Qt, Signal
from PySide6.QtGui import QColor, QFont, QKeyEvent, QMouseEvent, QPainter, QStaticText, QTextOption, QTransform
from PySide6.QtWidgets import QListView, QStyledItemDelegate, QStyleOptionViewItem

from app.ui.theme import colours, em
from app.ui.widgets.layout import lay_over
from app.ui.widgets.text import Label, clipped
from app.views.chronicle import Entry

Index = QModelIndex | QPersistentModelIndex
Paragraph = tuple[str, str]  # text, and the name of its colour
PADDING = 7
LONGEST_SHOWN = 4000
MOST_LAID_OUT = 600


class EntryList(QListView):
    picked = Signal()
    opened = Signal()

    def __init__(
        self,
        name: str,
        empty: str,
        dateline: Callable[[Entry], str] | None = None,
        *,
        most_rolls: int = 50,
        reveal: Callable[[Entry], object] | None = None,
    ) -> None:
        """With `reveal`, a secret entry ends in a word to click."""
        super().__init__()
        self._most_rolls, self._reveal = most_rolls, reveal
        self.entries: Sequence[Entry] = []
        self.paragraphs: list[list[Paragraph]] = []
        self._dateline = dateline
        self._model = QStringListModel(self)
        self.setModel(self._model)
        self.setAccessibleName(name)
        self.setItemDelegate(_Painter(self))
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
    def current(self) -> Entry | None:
        index = self.currentIndex().row()
        return self.entries[index] if 0 <= index < len(self.entries) else None

    def show_entries(self, entries: Sequence[Entry]) -> None:
        datelines = [self._dateline(entry) if self._dateline else "" for entry in entries]
        paragraphs = [
            self._paragraphs(entry, "" if dateline == above else dateline)
            for entry, dateline, above in zip(entries, datelines, ["", *datelines], strict=False)
        ]
        was, self.entries = self.current, entries
        if paragraphs != self.paragraphs:
            self.paragraphs, scrolled = paragraphs, self.verticalScrollBar().value() > 0
            self._model.setStringList([entry.text for entry in entries])
            ids = [entry.id for entry in entries]
            if was and was.id in ids:
                self.setAutoScroll(scrolled)  # At the top, the newest entry stays in sight.
                self.setCurrentIndex(self._model.index(ids.index(was.id)))
                self.setAutoScroll(True)
        self.empty.setVisible(not entries)
        self.picked.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.opened.emit()
        else:
            super().keyPressEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        spot = event.position().toPoint()
        index = self.indexAt(spot)
        if self._reveal and index.isValid() and self.reveal_box(index).contains(spot):
            self._reveal(self.entries[index.row()])
        else:
            super().mousePressEvent(event)

    def reveal_box(self, index: Index) -> QRect:
        """At the right of the line that says "GM only". Empty for an entry that has none."""
        if not (self._reveal and self.entries[index.row()].secret):
            return QRect()
        rect, width, height = self.visualRect(index), em(4.4), em(1.35)
        return QRect(rect.right() - PADDING - width, rect.bottom() - 3 - height, width, height)

    def _paragraphs(self, entry: Entry, dateline: str) -> list[Paragraph]:
        rolls, most = entry.sums.split("; "), self._most_rolls
        if len(rolls) > most + 1:
            rolls[most:] = [f"…and {len(rolls) - most} more rolls"]
        marks = " · ".join(mark for mark in (entry.kind, "GM only" if entry.secret else "") if mark)
        parts = ((dateline, "brass"), (entry.text, "ink"), ("\n".join(rolls), "muted"), (marks, "accent"))
        return [(clipped(text, LONGEST_SHOWN), tone) for text, tone in parts if text]


class _Painter(QStyledItemDelegate):
    def __init__(self, view: EntryList) -> None:
        super().__init__(view)
        self._view = view
        self._laid_out: dict[tuple[Paragraph, int], tuple[QStaticText, int]] = {}
        self._fonts = {tone: QFont(view.font()) for tone in ("brass", "ink", "muted", "accent")}
        for tone in ("muted", "accent"):
            self._fonts[tone].setPixelSize(em(0.92))
        self._fonts["brass"].setBold(True)
        self._wrapping = QTextOption()
        self._wrapping.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)

    def _lay_out(self, paragraph: Paragraph, width: int) -> tuple[QStaticText, int]:
        if (paragraph, width) not in self._laid_out:
            if len(self._laid_out) > MOST_LAID_OUT:
                self._laid_out.clear()
            text = QStaticText(paragraph[0].replace("\n", "\u2028"))
            text.setTextFormat(Qt.TextFormat.PlainText)
            text.setTextOption(self._wrapping)
            text.setTextWidth(width - 2 * PADDING)
            text.prepare(QTransform(), self._fonts[paragraph[1]])
            self._laid_out[paragraph, width] = text, round(text.size().height()) + (5 if paragraph[1] == "brass" else 2)
        return self._laid_out[paragraph, width]

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        width = self._view.page.width()
        heights = (self._lay_out(paragraph, width)[1] for paragraph in self._view.paragraphs[index.row()])
        return QSize(width, sum(heights) + 2 * PADDING - 2)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        rect, tones = option.rect, colours()  # type: ignore[attr-defined]
        if self._view.selectionModel().isSelected(index):
            painter.fillRect(rect, QColor(tones.selection))
        painter.setPen(QColor(tones.rule))
        painter.drawLine(rect.left() + PADDING, rect.bottom(), rect.right() - PADDING, rect.bottom())
        y = rect.y() + PADDING
        for paragraph in self._view.paragraphs[index.row()]:
            text, height = self._lay_out(paragraph, self._view.page.width())
            painter.setFont(self._fonts[paragraph[1]])
            painter.setPen(QColor(getattr(tones, paragraph[1])))
            painter.drawStaticText(rect.x() + PADDING, y, text)
            y += height
        if not (box := self._view.reveal_box(index)).isEmpty():
            painter.drawText(box, Qt.AlignmentFlag.AlignCenter, "Reveal")
            painter.setPen(QColor(tones.edge))
            painter.drawRoundedRect(box, 3, 3)
