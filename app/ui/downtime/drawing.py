"""What the timeline, the month and the charts all draw."""

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QFont, QPainter

from app.ui.theme import colours, em
from app.views.downtime.timeline import Bar, BarState
from rules.calendar import Calendar
from rules.words import capital, marked_secret

LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
CENTRE = Qt.AlignmentFlag.AlignCenter


def tone(name: str) -> QColor:
    return QColor(getattr(colours(), name))


def sized(font: QFont, size: float, *, bold: bool = False, italic: bool = False) -> QFont:
    made = QFont(font)
    made.setPixelSize(em(size))
    made.setBold(bold)
    made.setItalic(italic)
    return made


def write(painter: QPainter, rect: QRect, text: str, colour: str = "ink", align: Qt.AlignmentFlag = LEFT) -> None:
    painter.setPen(tone(colour))
    shown = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, rect.width())
    painter.drawText(rect, align | Qt.TextFlag.TextSingleLine, shown)


def span_of(calendar: Calendar, start: int, end: int, or_later: bool = False) -> str:
    return f"{calendar.format_short(start)} to {calendar.format_short(end)}{' or later' if or_later else ''}"


def describe(bar: Bar, calendar: Calendar, now: int) -> str:
    lines = [marked_secret(capital(bar.doing), bar.secret)]
    lines.append(span_of(calendar, bar.start, bar.end, bar.open_ended and bar.phase is not BarState.DONE))
    if bar.phase is BarState.UNDER_WAY and not bar.open_ended:
        lines.append(f"{now - bar.start:,} of {bar.end - bar.start:,} days done")
    return "\n".join([*lines, bar.detail]).strip()
