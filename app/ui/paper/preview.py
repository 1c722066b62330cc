"""The pages as they will print, one under another."""

from collections.abc import Iterator

from PySide6.QtCore import QRect, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QHideEvent, QKeyEvent, QPainter, QPaintEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QAbstractScrollArea, QFrame

from app.ui.paper.pages import PaperPage
from app.ui.theme import colours

GAP = 16
PAGES_AHEAD = 8


class Preview(QAbstractScrollArea):
    """A long printout is laid out only as far as it is scrolled."""

    moved = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.pages: list[PaperPage] = []
        self.whole = True
        self._rest: Iterator[PaperPage] = iter(())
        self._ahead = QTimer(self)
        self._ahead.setSingleShot(True)
        self._ahead.timeout.connect(self._lay_out_another)
        self.setAccessibleName("Preview")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.verticalScrollBar().setSingleStep(30)
        self.verticalScrollBar().valueChanged.connect(self._reach)

    def show_pages(self, pages: Iterator[PaperPage]) -> None:
        self.pages, self.whole, self._rest = [next(pages)], False, pages
        self.verticalScrollBar().setValue(0)
        self.viewport().update()
        self._reach()

    @property
    def _pitch(self) -> float:
        size = self.pages[0].size
        return max(1, self.viewport().width() - 2 * GAP) * size.height() / size.width() + GAP

    @property
    def current(self) -> int:
        """The index of the page across the middle."""
        middle = self.verticalScrollBar().value() + self.viewport().height() / 2
        return min(int(middle / self._pitch), len(self.pages) - 1)

    def _sheet(self, index: int) -> QRectF:
        top = GAP + index * self._pitch - self.verticalScrollBar().value()
        return QRectF(GAP, round(top), self.viewport().width() - 2 * GAP, self._pitch - GAP)

    def _lay_out_another(self) -> None:
        """One at a time, so that the window answers in between."""
        page = next(self._rest, None)
        self.pages += [page] if page else []
        self.whole = page is None
        self.viewport().update(self._sheet(len(self.pages) - 1).toAlignedRect() if page else QRect())
        self._reach()

    def _reach(self) -> None:
        if not self.pages:
            return
        if not self.whole and len(self.pages) < self.current + PAGES_AHEAD:
            self._ahead.start()
        bar, height = self.verticalScrollBar(), self.viewport().height()
        bar.setPageStep(height)
        bar.setRange(0, max(0, round(len(self.pages) * self._pitch) + GAP - height))
        self.moved.emit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._reach()

    def hideEvent(self, event: QHideEvent) -> None:
        self._ahead.stop()  # The campaign may be about to close.

    def showEvent(self, event: QShowEvent) -> None:
        self._reach()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        bar = self.verticalScrollBar()
        if event.key() in (Qt.Key.Key_Home, Qt.Key.Key_End):
            bar.setValue(0 if event.key() == Qt.Key.Key_Home else bar.maximum())
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        view, tones = self.viewport(), colours()
        with QPainter(view) as painter:
            painter.fillRect(view.rect(), QColor(tones.rule))
            for index, page in enumerate(self.pages):
                if (sheet := self._sheet(index)).intersects(event.rect()):
                    painter.fillRect(sheet, QColor("white"))
                    page.paint(painter, sheet)
            if self.hasFocus():
                painter.setPen(QColor(tones.accent))
                painter.drawRect(view.rect().adjusted(0, 0, -1, -1))
