"""A small column chart."""

from collections.abc import Sequence

from msgspec import Struct
from PySide6.QtCore import QEvent, QRect
from PySide6.QtGui import QHelpEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QToolTip, QWidget

from app.ui.downtime.colours import colour_of, edge_of
from app.ui.downtime.drawing import CENTRE, RIGHT, sized, tone, write
from app.ui.theme import em
from app.ui.widgets.text import tooltip


class Point(Struct, frozen=True):
    height: float  # from 0 to 1
    figure: str  # above the column
    under: tuple[str, ...]  # one for each of the chart's captions
    tip: str
    faint: bool = False


class Chart(QWidget):
    def __init__(self, name: str, activity: str, captions: Sequence[str]) -> None:
        """The first caption names the columns' heights, and the rest name the lines under them."""
        super().__init__()
        self.points: Sequence[Point] = []
        self.activity, self._captions = activity, captions
        self.setAccessibleName(name)
        self.setMinimumSize(em(16), em(7))

    def show_points(self, points: Sequence[Point]) -> None:
        self.points = points
        self.setAccessibleDescription("\n".join(point.tip for point in points))
        self.update()

    @property
    def _gutter(self) -> int:
        return max(map(self.fontMetrics().horizontalAdvance, self._captions)) + 4

    @property
    def _step(self) -> float:
        return min(em(5), (self.width() - self._gutter) / max(1, len(self.points)))

    def paintEvent(self, event: QPaintEvent) -> None:
        line, gutter, step = em(1.2), self._gutter, self._step
        floor = self.height() - line * (len(self._captions) - 1) - 2
        with QPainter(self) as painter:
            painter.setFont(sized(self.font(), 0.85))
            for row, caption in enumerate(self._captions):
                write(painter, QRect(0, floor + (row - 1) * line + 2, gutter - 8, line), caption, "muted", RIGHT)
            painter.fillRect(gutter, floor, self.width() - gutter, 1, tone("edge"))
            texts = (text for point in self.points for text in (point.figure, *point.under))
            widest = max(map(painter.fontMetrics().horizontalAdvance, texts), default=0) + 4
            every = int(widest // step) + 1
            for index, point in enumerate(self.points):
                x, height = round(gutter + index * step), round((floor - line) * point.height)
                width = max(1, round(step * 0.8))
                painter.fillRect(x, floor - height, width, height, colour_of(self.activity, 0.6 if point.faint else 1))
                painter.fillRect(x, floor - height, width, min(height, 2), edge_of(self.activity))
                if (len(self.points) - 1 - index) % every == 0:
                    left, ink = min(x + (width - widest) // 2, self.width() - widest), "muted" if point.faint else "ink"
                    write(painter, QRect(left, floor - height - line, widest, line), point.figure, ink, CENTRE)
                    for row, text in enumerate(point.under):
                        colour = "bad" if point.faint and row else "muted"
                        write(painter, QRect(left, floor + row * line + 2, widest, line), text, colour, CENTRE)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            index = int((event.pos().x() - self._gutter) // self._step)
            tip = self.points[index].tip if 0 <= index < len(self.points) else ""
            QToolTip.showText(event.globalPos(), tooltip(tip), self)
            return True
        return super().event(event)
