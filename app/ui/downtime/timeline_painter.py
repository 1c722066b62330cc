"""Draws the timeline. `timeline.Timeline` handles the mouse and the keys."""

from msgspec import Struct
from PySide6.QtCore import QPoint, QRect, QRectF, Qt
from PySide6.QtGui import QBrush, QFont, QPainter, QPen

from app.ui.downtime.colours import colour_of, edge_of
from app.ui.downtime.drawing import CENTRE, RIGHT, sized, tone, write
from app.ui.theme import em
from app.views.downtime.notes import DatedNote
from app.views.downtime.timeline import DELVE, Bar, BarState, Lane
from rules.calendar import Calendar
from rules.downtime.activity import WORKING_ON
from rules.people import Rank
from rules.words import capital


class Scene(Struct, frozen=True):
    calendar: Calendar
    today: int
    first: int
    days: int
    lanes: list[Lane]
    delves: list[Bar]
    notes: dict[int, list[DatedNote]]


class TimelineGrid(Struct, frozen=True):
    """Where days and lanes fall."""

    scene: Scene
    width: int
    scrolled: int
    names: int
    header: int
    lane: int

    @property
    def day_width(self) -> float:
        return max(1, self.width - self.names) / self.scene.days

    def x(self, day: int) -> int:
        """Days far out of sight are drawn just out of sight."""
        return self.names + round(min(max(day - self.scene.first, -5), self.scene.days + 5) * self.day_width)

    def y(self, index: int) -> int:
        return self.header + index * self.lane - self.scrolled

    def day_at(self, x: int) -> int:
        return self.scene.first + int((x - self.names) // self.day_width)

    def lane_at(self, y: int) -> int | None:
        index = (y - self.header + self.scrolled) // self.lane
        return index if y >= self.header and index < len(self.scene.lanes) else None

    def box(self, index: int, start: int, end: int) -> QRect:
        return QRect(self.x(start) + 1, self.y(index) + 3, max(2, self.x(end) - self.x(start) - 1), self.lane - 6)


def paint_days(painter: QPainter, grid: TimelineGrid, font: QFont, height: int) -> None:
    """The header, and the lines and shades that run down from it."""
    scene, half = grid.scene, grid.header // 2
    calendar, stop = scene.calendar, scene.first + scene.days
    painter.fillRect(0, 0, grid.width, grid.header, tone("stripe"))
    painter.setClipRect(grid.names, 0, grid.width, height)
    for delve in scene.delves:
        painter.fillRect(
            grid.x(delve.start), half, grid.x(delve.end) - grid.x(delve.start), height, colour_of(DELVE, 0.35)
        )
    numbered, labelled = grid.day_width >= em(1.3), 0
    painter.setFont(sized(font, 0.85))
    for day in range(scene.first, stop) if grid.day_width >= 3 else ():
        date, x = calendar.date(day), grid.x(day)
        cell = QRect(x, half, grid.x(day + 1) - x if numbered else em(1.7), half)
        if date.weekday is None:
            painter.fillRect(x, half, grid.x(day + 1) - x, height, tone("hover"))
        if date.weekday == 0:
            painter.fillRect(x, half, 1, height, tone("rule"))
        if day == scene.today:
            painter.fillRect(cell, tone("accent"))
        if day == scene.today or ((numbered or date.weekday == 0) and x >= labelled):
            number = "*" if date.festival else str(date.day)
            write(painter, cell, number, "on_accent" if day == scene.today else "muted", CENTRE)
            labelled = cell.right()
        if day in scene.notes:
            painter.fillRect(x + 3, grid.header - 3, max(3, round(grid.day_width) - 5), 3, tone("brass"))
    painter.setFont(sized(font, 0.92, bold=True))
    month = calendar.month_of(scene.first)
    while month.first < stop:
        left, right = max(grid.names, grid.x(month.first)), min(grid.width, grid.x(month.days.stop))
        painter.fillRect(grid.x(month.first), 0, 1, height, tone("faint"))
        title = calendar.format_month(month.first)
        fits = painter.fontMetrics().horizontalAdvance(title) < right - left - 8
        write(painter, QRect(left + 5, 0, right - left - 6, half), title if fits else month.name, "brass")
        month = calendar.month_of(month.days.stop)
    painter.fillRect(grid.x(scene.today), half, 2, height, tone("accent"))
    painter.setClipping(False)
    painter.fillRect(0, grid.header, grid.width, 1, tone("rule"))


def paint_lane(painter: QPainter, grid: TimelineGrid, font: QFont, index: int, picked: bool, order_id: int) -> None:
    lane, y = grid.scene.lanes[index], grid.y(index)
    who, indent = lane.person, em(1.4) if lane.person.rank is Rank.RETAINER else em(0.6)
    painter.setClipRect(0, grid.header + 1, grid.width, y + grid.lane)
    if picked:
        painter.fillRect(0, y, grid.names, grid.lane, tone("selection"))
    painter.fillRect(0, y + grid.lane - 1, grid.width, 1, tone("rule"))
    label = QRect(indent, y, grid.names - indent - 6, grid.lane)
    painter.setFont(sized(font, 1, bold=who.rank is Rank.CHARACTER))
    write(painter, label, who.name)
    label.setLeft(indent + painter.fontMetrics().horizontalAdvance(who.name) + 6)
    painter.setFont(sized(font, 0.85))
    if label.width() > painter.fontMetrics().horizontalAdvance(who.calling):
        write(painter, label, who.calling, "muted", RIGHT)
    painter.setClipRect(grid.names, grid.header + 1, grid.width, y + grid.lane)
    for bar in sorted(lane.bars, key=lambda bar: bar.beside):
        paint_bar(painter, grid, font, index, bar, picked and bool(order_id) and bar.order_id == order_id)
    if lane.month_ends is not None:
        _diamond(painter, QPoint(grid.x(lane.month_ends), y + grid.lane - 4), "good")


def paint_bar(painter: QPainter, grid: TimelineGrid, font: QFont, index: int, bar: Bar, picked: bool) -> None:
    box, done = grid.box(index, bar.start, bar.end), bar.phase is BarState.DONE
    if bar.beside:  # a strip under the queue's bars
        box.setTop(box.bottom() - em(0.25))
        painter.fillRect(box, colour_of(bar.activity, 0.5) if done else edge_of(bar.activity))
        return
    strength = {BarState.DONE: 0.35, BarState.UNDER_WAY: 0.55}.get(bar.phase, 0.25)
    painter.fillRect(box, colour_of(bar.activity, strength))
    if bar.phase is BarState.UNDER_WAY:
        painter.fillRect(box.intersected(grid.box(index, bar.start, grid.scene.today)), colour_of(bar.activity))
    stuck = bar.phase is BarState.STUCK
    if not done:
        pen = QPen(tone("bad") if stuck else edge_of(bar.activity), 2 if picked or stuck else 1)
        pen.setStyle(Qt.PenStyle.DashLine if bar.phase is BarState.PLANNED and not picked else Qt.PenStyle.SolidLine)
        painter.setPen(pen)
        painter.drawRect(box.adjusted(0, 0, -1, -1))
    box.setLeft(max(box.left(), grid.names))
    if bar.secret and box.width() > em(1):
        _keyhole(painter, QPoint(box.left() + em(0.6), box.center().y()))
        box.setLeft(box.left() + em(0.75))
    if box.width() > em(2):
        painter.setFont(sized(font, 0.92))
        text = capital(bar.doing.removeprefix(WORKING_ON)) + (" →" if bar.open_ended and not done else "")
        write(painter, box.adjusted(5, 0, -2, 0), text, "bad" if stuck else "muted" if done else "ink")


def paint_invitation(painter: QPainter, grid: TimelineGrid, font: QFont, index: int, day: int) -> None:
    """Where a click or Enter would put a new order."""
    painter.setFont(sized(font, 0.92))
    text = f"+ order from {grid.scene.calendar.format_short(day)}"
    box = grid.box(index, day, day + 1)
    box.setWidth(painter.fontMetrics().horizontalAdvance(text) + 12)
    ahead = [grid.x(bar.start) for bar in grid.scene.lanes[index].bars if bar.start > day]
    box.setRight(min([box.right(), *ahead]) - 1)
    painter.fillRect(box, tone("hover"))
    write(painter, box.adjusted(5, 0, 0, 0), text, "brass")


def _diamond(painter: QPainter, centre: QPoint, colour: str) -> None:
    corners = [centre + QPoint(*offset) for offset in ((0, -4), (4, 0), (0, 4), (-4, 0))]
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(tone(colour))
    painter.drawPolygon(corners)
    painter.setBrush(QBrush())


def _keyhole(painter: QPainter, centre: QPoint) -> None:
    """Marks a secret."""
    size = em(0.42)
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(tone("muted"))
    painter.drawEllipse(QRectF(centre.x() - size / 2, centre.y() - size + 1, size, size))
    painter.drawPolygon(
        [centre + QPoint(0, -2), centre + QPoint(size // 2, size + 1), centre + QPoint(-(size // 2), size + 1)]
    )
    painter.restore()
