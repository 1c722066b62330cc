"""Exact chances as labelled bars."""

from collections.abc import Sequence
from fractions import Fraction
from math import lcm

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from app.ui.theme import colours, em
from app.ui.widgets.text import tooltip
from rules.words import percent

MOST_WAYS = 1000  # Up to this, the chances share a denominator, and so compare at a glance.
LONGEST_FRACTION = 999_999  # Past this, it would leave no room for the name.
LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


def _figure(chance: Fraction, ways: int, roomy: bool) -> str:
    if chance in (0, 1):
        return "certain" if chance else "–"
    if chance.denominator > LONGEST_FRACTION:
        return percent(chance)
    exact = f"{chance * ways}/{ways}" if ways <= MOST_WAYS else str(chance)
    return f"{exact}  ·  {percent(chance)}" if roomy else exact


class OddsBars(QWidget):
    def __init__(self, columns: int = 1) -> None:
        super().__init__()
        self.chances: Sequence[tuple[str, Fraction]] = []
        self.about = False  # The chances were sampled.
        self._columns = columns
        self.setAccessibleName("Odds")
        self.setMinimumWidth(em(8) * columns)

    def show_odds(self, chances: Sequence[tuple[str, Fraction]]) -> None:
        if chances == self.chances:
            return
        self.chances = chances
        spelt = "\n".join(f"{name}: {self._spelt(chance)}" for name, chance in chances)
        self.setToolTip(tooltip(spelt))
        self.setAccessibleDescription(spelt)
        self.setFixedHeight(self._rows * em(1.5))
        self.update()

    def _spelt(self, chance: Fraction) -> str:
        if self.about:
            return f"about {percent(chance)}"
        return f"{chance} ({percent(chance)})" if chance.denominator < 10**30 else percent(chance)

    @property
    def _rows(self) -> int:
        return -(-len(self.chances) // self._columns)

    def paintEvent(self, event: QPaintEvent) -> None:
        gap, height, tones, metrics = 6, em(1.5), colours(), self.fontMetrics()
        width = (self.width() + gap) // self._columns - gap
        roomy, ways = width > em(15), lcm(*(chance.denominator for _, chance in self.chances))
        with QPainter(self) as painter:
            for index, (name, chance) in enumerate(self.chances):
                cell = QRect(index // self._rows * (width + gap), index % self._rows * height, width, height - 2)
                painter.fillRect(cell, QColor(tones.stripe))
                painter.fillRect(cell.x(), cell.y(), round(width * chance), cell.height(), QColor(tones.selection))
                figure = self._spelt(chance) if self.about else _figure(chance, ways, roomy)
                cell.adjust(4, 0, -4, 0)
                room = cell.width() - metrics.horizontalAdvance(figure) - 4
                painter.setPen(QColor(tones.ink if chance else tones.muted))
                painter.drawText(cell, LEFT, metrics.elidedText(name, Qt.TextElideMode.ElideRight, room))
                painter.drawText(cell, RIGHT, figure)
