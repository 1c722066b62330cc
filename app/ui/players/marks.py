"""What a page is drawn with. Marks are values, so that only those that change are painted again.

Lengths are the pixels of a 1280 by 720 screen; the board scales them to the one at hand.
"""

from functools import lru_cache
from typing import Literal

from msgspec import Struct
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QStaticText, QTextLayout, QTextOption
from PySide6.QtWidgets import QApplication

from app.ui.theme import Colours, serif
from app.ui.widgets.text import with_whole_sums

Face = Literal["plain", "bold", "serif"]
Align = Literal["left", "centre", "right"]
SMALLEST = 18  # Type shrinks to this before any of it is cut.
LEADING = 1.22
LONGEST = 1000


class Box(Struct, frozen=True):
    x: float
    y: float
    width: float
    height: float

    @property
    def rect(self) -> QRectF:
        return QRectF(self.x, self.y, self.width, self.height)

    def scaled(self, by: float) -> "Box":
        return Box(self.x * by, self.y * by, self.width * by, self.height * by)

    def inset(self, across: float, down: float = 0) -> "Box":
        return Box(self.x + across, self.y + down, self.width - 2 * across, self.height - 2 * down)

    def cut_top(self, height: float, gap: float = 0) -> tuple["Box", "Box"]:
        """That much off the top, and the rest."""
        rest = Box(self.x, self.y + height + gap, self.width, self.height - height - gap)
        return Box(self.x, self.y, self.width, height), rest

    def cut_left(self, width: float, gap: float = 0) -> tuple["Box", "Box"]:
        rest = Box(self.x + width + gap, self.y, self.width - width - gap, self.height)
        return Box(self.x, self.y, width, self.height), rest

    def cut_right(self, width: float, gap: float = 0) -> tuple["Box", "Box"]:
        """The rest, and that much off the right."""
        return self.cut_left(self.width - width - gap, gap)

    def columns(self, number: int, gap: float) -> list["Box"]:
        width = (self.width + gap) / number - gap
        return [Box(self.x + index * (width + gap), self.y, width, self.height) for index in range(number)]


class Plate(Struct, frozen=True):
    """A filled box. Tones are names of the theme's colours."""

    box: Box
    tone: str
    edge: str = ""
    radius: float = 0

    def paint(self, painter: QPainter, tones: Colours) -> None:
        if not self.radius:
            return painter.fillRect(self.box.rect, QColor(getattr(tones, self.tone)))
        painter.setPen(QColor(getattr(tones, self.edge)) if self.edge else Qt.PenStyle.NoPen)
        painter.setBrush(QColor(getattr(tones, self.tone)))
        return painter.drawRoundedRect(self.box.inset(0.5, 0.5).rect, self.radius, self.radius)


class Pointer(Struct, frozen=True):
    box: Box
    tone: str

    def paint(self, painter: QPainter, tones: Colours) -> None:
        rect = self.box.rect
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(getattr(tones, self.tone)))
        painter.drawPolygon([rect.topLeft(), QPointF(rect.right(), rect.center().y()), rect.bottomLeft()])


class Words(Struct, frozen=True):
    """Plain text, centred in the height of its box. It wraps, then shrinks, and only then is cut short."""

    box: Box
    text: str
    size: int = 22
    face: Face = "plain"
    tone: str = "ink"
    align: Align = "left"

    @property
    def fitted(self) -> tuple[int, tuple[str, ...]]:
        return _fit(self.text, self.face, self.size, self.box.width, self.box.height)

    def paint(self, painter: QPainter, tones: Colours) -> None:
        (size, lines), box = self.fitted, self.box
        painter.setFont(_font(self.face, size))
        painter.setPen(QColor(getattr(tones, self.tone)))
        step = size * LEADING
        y = box.y + (box.height - step * len(lines) + step - _metrics(self.face, size).height()) / 2
        for index, line in enumerate(lines):
            spare = (box.width - advance(line, size, self.face)) * {"left": 0, "centre": 0.5, "right": 1}[self.align]
            painter.drawStaticText(QPointF(box.x + spare, y + index * step), _set(line, self.face, size))


Mark = Plate | Pointer | Words


def card(box: Box, tone: str = "card", edge: str = "rule") -> Plate:
    return Plate(box, tone, edge, 8)


def underline(box: Box, tone: str = "rule", weight: float = 1) -> Plate:
    return Plate(Box(box.x, box.y + box.height - weight, box.width, weight), tone)


def gauge(box: Box, part: float, tone: str) -> list[Mark]:
    filled = [Plate(box.cut_left(max(box.height, box.width * part))[0], tone, "", box.height / 2)] if part else []
    return [Plate(box, "rule", "", box.height / 2), *filled]


@lru_cache(maxsize=128)
def _font(face: Face, size: int) -> QFont:
    font = serif(size) if face == "serif" else QFont(QApplication.font())
    font.setPixelSize(size)
    if face == "bold":
        font.setWeight(QFont.Weight.DemiBold)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)  # so that widths hold at any scale
    return font


@lru_cache(maxsize=128)
def _metrics(face: Face, size: int) -> QFontMetricsF:
    return QFontMetricsF(_font(face, size))


@lru_cache(maxsize=1024)
def _set(line: str, face: Face, size: int) -> QStaticText:
    """One for each font, since it keeps the glyphs of the font that it was last drawn in."""
    text = QStaticText(line)
    text.setTextFormat(Qt.TextFormat.PlainText)
    return text


@lru_cache(maxsize=4096)
def advance(text: str, size: int, face: Face = "plain") -> float:
    return _metrics(face, size).horizontalAdvance(text)


@lru_cache(maxsize=2048)
def wrap(text: str, face: Face, size: int, width: float) -> tuple[str, ...]:
    if "\n" not in text and advance(text, size, face) <= width:
        return (text,)
    text = text[:LONGEST].replace("\n", "\u2028")
    layout, option, lines = QTextLayout(with_whole_sums(text), _font(face, size)), QTextOption(), []
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    layout.setTextOption(option)
    units = text.encode("utf-16-le")  # Qt counts in these.
    layout.beginLayout()
    while (line := layout.createLine()).isValid():
        line.setLineWidth(width)
        lines.append(
            units[2 * line.textStart() : 2 * (line.textStart() + line.textLength())].decode("utf-16-le").strip()
        )
    layout.endLayout()
    return tuple(lines)


def height_of(text: str, size: int, width: float, face: Face = "plain", most_lines: int = 4) -> float:
    """For text that should wrap rather than shrink."""
    return min(len(wrap(text, face, size, width)), most_lines) * size * LEADING if text else 0


@lru_cache(maxsize=2048)
def _fit(text: str, face: Face, largest: int, width: float, height: float) -> tuple[int, tuple[str, ...]]:
    for size in (*range(largest, SMALLEST, -2), min(largest, SMALLEST)):
        lines, room = wrap(text, face, size, width), max(1, int(height / (size * LEADING) + 0.01))
        if len(lines) <= room:
            return size, lines
    last = _metrics(face, size).elidedText(" ".join(lines[room - 1 :]) + " …", Qt.TextElideMode.ElideRight, width)
    return size, (*lines[: room - 1], last)
