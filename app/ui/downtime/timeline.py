"""People down the side, days across, orders as bars."""

from msgspec import structs
from PySide6.QtCore import QEvent, QPoint, Qt, Signal
from PySide6.QtGui import (
    QFocusEvent,
    QGuiApplication,
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QAbstractScrollArea, QToolTip

from app.ui.downtime.drawing import CENTRE, describe, tone, write
from app.ui.downtime.timeline_painter import Scene, TimelineGrid, paint_bar, paint_days, paint_invitation, paint_lane
from app.ui.theme import em
from app.ui.widgets.keys import is_key
from app.ui.widgets.speech import announce
from app.ui.widgets.text import tooltip
from app.views.base import Campaign, ruleset, today
from app.views.downtime.agenda import agenda
from app.views.downtime.notes import notes_between
from app.views.downtime.orders import order, orders_of
from app.views.downtime.timeline import Bar, delves, lanes

Key = Qt.Key
USUAL_DAYS = 42
HELP = "Click a free stretch, or press Enter, to give an order. Drag a waiting order to move it."


class Timeline(QAbstractScrollArea):
    picked = Signal()
    order_wanted = Signal(int, object)  # a person's id, and a day or None
    opened = Signal(int)  # an order's id
    cancel_wanted = Signal(int)
    moved = Signal(int, object)  # an order's id and its new day

    def __init__(self, campaign: Campaign) -> None:
        super().__init__()
        self.campaign = campaign
        self.person_id = self.order_id = 0
        self.days = USUAL_DAYS
        self._panned = 0  # days from where today puts the view
        self._cursor: int | None = None  # None is the end of their queue
        self._hover: tuple[int, int] | None = None
        self._pressed: tuple[int, int, Bar | None] | None = None  # lane, day, bar
        self._dragged = 0
        self.scene = Scene(ruleset(campaign).calendar, 0, 0, self.days, [], [], {})
        self.setAccessibleName("Timeline")
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFrameShape(QAbstractScrollArea.Shape.NoFrame)
        self.setMinimumHeight(em(8))
        self.viewport().setMouseTracking(True)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)

    def refresh(self) -> None:
        campaign, now = self.campaign, today(self.campaign)
        if now != self.scene.today:
            self._panned, self._cursor = 0, None
        first = now - min(self.days // 6, abs(now)) + self._panned  # A new campaign has no past to show.
        window = campaign, first, first + self.days
        shown = lanes(*window), delves(*window), notes_between(*window)
        self.scene = Scene(ruleset(campaign).calendar, now, first, self.days, *shown)
        if self._picked_lane is None:
            self.person_id = self.scene.lanes[0].person.id if self.scene.lanes else 0
        if all(each.id != self.order_id for each in orders_of(campaign, self.person_id)):
            self.order_id = 0  # A later order may be given its id.
        self._fit()

    def outline(self, order_id: int) -> None:
        self.order_id = order_id
        self.viewport().update()

    def turn(self, pages: int) -> None:
        """0 goes back to today."""
        self._pan(pages * (self.days * 2 // 3) if pages else -self._panned)

    def pick(self, person_id: int, order_id: int = 0) -> None:
        if person_id != self.person_id:
            self._cursor = None
        self.person_id, self.order_id = person_id, order_id
        if (index := self._picked_lane) is not None:
            grid, bar = self.grid, self.verticalScrollBar()
            least = (index + 1) * grid.lane + grid.header - self.viewport().height()
            bar.setValue(min(max(bar.value(), least), index * grid.lane))
            lane = self.scene.lanes[index]
            doing = ", ".join(bar.doing for bar in lane.bars) or "free"
            self.setAccessibleDescription(f"{lane.person.name}: {doing}. {HELP}")
        self.viewport().update()
        self.picked.emit()

    @property
    def grid(self) -> TimelineGrid:
        width = self.viewport().width()
        names = max(em(15), min(em(19), width // 6))
        return TimelineGrid(self.scene, width, self.verticalScrollBar().value(), names, em(3), em(2))

    @property
    def _picked_lane(self) -> int | None:
        return next((i for i, lane in enumerate(self.scene.lanes) if lane.person.id == self.person_id), None)

    def _pan(self, days: int) -> None:
        self._panned += days
        self.refresh()

    def _fit(self) -> None:
        grid, bar = self.grid, self.verticalScrollBar()
        bar.setRange(0, max(0, grid.header + grid.lane * len(self.scene.lanes) - self.viewport().height()))
        bar.setSingleStep(grid.lane)
        bar.setPageStep(self.viewport().height())
        self.viewport().update()

    def _bar_at(self, index: int, day: int) -> Bar | None:
        return next((bar for bar in reversed(self.scene.lanes[index].bars) if bar.start <= day < bar.end), None)

    def _free_from(self, index: int, day: int) -> int:
        """The first day of the free stretch that holds `day`."""
        return max([self.scene.today, *(bar.end for bar in self.scene.lanes[index].bars if bar.end <= day)])

    def _cursor_day(self, index: int) -> int:
        return self._after_all(index) if self._cursor is None else self._cursor

    def _spot(self, point: QPoint) -> tuple[int, int] | None:
        """A lane and a day. All of a free stretch counts as its first day, unless Shift is held."""
        grid = self.grid
        index, day = grid.lane_at(point.y()), grid.day_at(point.x())
        if index is None or point.x() < grid.names:
            return None
        opens = self._free_from(index, day)
        exact = QGuiApplication.keyboardModifiers() & Qt.KeyboardModifier.ShiftModifier
        return index, opens if self._is_free(index, day) and not exact else day

    def _is_free(self, index: int, day: int) -> bool:
        return day >= self.scene.today and not self._bar_at(index, day)

    def _movable(self, bar: Bar | None) -> bool:
        return bool(bar and bar.order_id and not order(self.campaign, bar.order_id).under_way)

    def _open(self, index: int, day: int) -> None:
        bar = self._bar_at(index, day)
        if bar and bar.order_id:
            self.opened.emit(bar.order_id)
        else:
            # An undated order follows the others, even if they come to end sooner or later.
            dated = self._is_free(index, day) and day != self._after_all(index)
            self.order_wanted.emit(self.person_id, day if dated else None)

    def _after_all(self, index: int) -> int:
        lane = self.scene.lanes[index]
        free = agenda(self.campaign, lane.person.id).free
        return max([self.scene.today if free is None else free, *(bar.end for bar in lane.bars)])

    def paintEvent(self, event: QPaintEvent) -> None:
        grid, font, area, picked = self.grid, self.font(), self.viewport().rect(), self._picked_lane
        with QPainter(self.viewport()) as painter:
            painter.fillRect(area, tone("card"))
            paint_days(painter, grid, font, area.height())
            for index in range(len(self.scene.lanes)):
                if grid.header - grid.lane < grid.y(index) < area.height():
                    paint_lane(painter, grid, font, index, index == picked, self.order_id)
            painter.setClipRect(area.adjusted(grid.names, grid.header + 1, 0, 0))
            cursor = (picked, self._cursor_day(picked)) if picked is not None and self.hasFocus() else None
            if self._pressed and self._dragged and (bar := self._pressed[2]):
                ghost = structs.replace(bar, start=bar.start + self._dragged, end=bar.end + self._dragged)
                paint_bar(painter, grid, font, self._pressed[0], ghost, True)
            elif (spot := self._hover or cursor) and spot[0] < len(self.scene.lanes) and self._is_free(*spot):
                paint_invitation(painter, grid, font, *spot)
            if cursor:
                painter.fillRect(
                    grid.x(cursor[1]),
                    grid.y(cursor[0]) + grid.lane - 3,
                    max(4, round(grid.day_width)),
                    3,
                    tone("focus"),
                )
            painter.setClipping(False)
            painter.setPen(tone("accent" if self.hasFocus() else "rule"))
            painter.drawRect(area.adjusted(0, 0, -1, -1))
            if not self.scene.lanes:
                painter.setFont(font)
                empty = "Add a character on the Party tab, then give them orders here."
                write(painter, area.adjusted(grid.names, grid.header, 0, 0), empty, "muted", CENTRE)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def focusInEvent(self, event: QFocusEvent) -> None:
        self.viewport().update()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.viewport().update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        index, spot = self.grid.lane_at(point.y()), self._spot(point)
        if index is not None:
            bar = self._bar_at(*spot) if spot else None
            self.pick(self.scene.lanes[index].person.id, bar.order_id if bar else 0)
            self._pressed = (*spot, bar) if spot and event.button() is Qt.MouseButton.LeftButton else None

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        was, self._hover = (self._hover, self._dragged), self._spot(point)
        if self._pressed and (bar := self._pressed[2]) and self._movable(bar):
            self._dragged = max(self.scene.today - bar.start, self.grid.day_at(point.x()) - self._pressed[1])
        if was != (self._hover, self._dragged):
            over = self._bar_at(*self._hover) if self._hover else None
            shape = Qt.CursorShape.SizeHorCursor if self._dragged or self._movable(over) else Qt.CursorShape.ArrowCursor
            self.viewport().setCursor(shape)
            self.viewport().update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        pressed, dragged, self._pressed, self._dragged = self._pressed, self._dragged, None, 0
        if pressed and pressed[2] and dragged:
            first = next(bar for bar in self.scene.lanes[pressed[0]].bars if bar.order_id == pressed[2].order_id)
            self.moved.emit(first.order_id, first.start + dragged)
        elif pressed and self._is_free(*pressed[:2]):
            self._open(*pressed[:2])

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if (spot := self._spot(event.position().toPoint())) and (bar := self._bar_at(*spot)) and bar.order_id:
            self.opened.emit(bar.order_id)

    def wheelEvent(self, event: QWheelEvent) -> None:
        turned = event.angleDelta()
        sideways = turned.x() or (turned.y() if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else 0)
        if abs(sideways) >= abs(turned.y()):
            self._pan(round(-sideways / 120 * self.days / 14))
        else:
            super().wheelEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, index, everyone = event.key(), self._picked_lane, self.scene.lanes
        if key in (Key.Key_PageUp, Key.Key_PageDown, Key.Key_Home):
            self._cursor = None
            self.turn({Key.Key_PageUp: -1, Key.Key_PageDown: 1}.get(Key(key), 0))
            announce(self, f"From {self.scene.calendar.format(self.scene.first)}")
        elif index is None:
            event.ignore()
        elif key in (Key.Key_Up, Key.Key_Down):
            self.pick(everyone[(index + (1 if key == Key.Key_Down else -1)) % len(everyone)].person.id)
            announce(self, self.accessibleDescription().removesuffix(f" {HELP}"))
        elif key in (Key.Key_Left, Key.Key_Right):
            self._step(index, 1 if key == Key.Key_Right else -1)
        elif key in (Key.Key_Return, Key.Key_Enter):
            self._open(index, self._cursor_day(index))
        elif is_key(event, "Del") and self.order_id:
            self.cancel_wanted.emit(self.order_id)
        else:
            event.ignore()

    def _step(self, index: int, days: int) -> None:
        day = self._cursor = min(self._cursor_day(index), self.scene.first + self.days) + days
        if not 0 <= day - self.scene.first < self.days:
            self._pan(day - self.scene.first - self.days // 2)
        bar = self._bar_at(index, day)
        self.pick(self.person_id, bar.order_id if bar else 0)
        calendar = self.scene.calendar
        announce(self, f"{calendar.format(day)}: {describe(bar, calendar, self.scene.today) if bar else 'free'}")

    def tip_at(self, point: QPoint) -> str:
        scene, grid = self.scene, self.grid
        day, index = grid.day_at(point.x()), grid.lane_at(point.y())
        if point.x() < grid.names:
            return HELP if index is None else f"{scene.lanes[index].person.name}, {scene.lanes[index].person.calling}"
        lines = [f"{scene.calendar.weekday_name(day)} {scene.calendar.format(day)}".strip()]
        if index is not None and (bar := self._bar_at(index, day)):
            lines = [describe(bar, scene.calendar, scene.today)]
        elif any(delve.start <= day < delve.end for delve in scene.delves):
            lines.append("A delve")
        if index is None:
            lines += [note.text for note in scene.notes.get(day, ())]
        elif (ends := scene.lanes[index].month_ends) is not None and abs(point.x() - grid.x(ends)) < em(1):
            lines.append(f"The congregation's month ends on {scene.calendar.format_short(ends)}.")
        return "\n".join(lines)

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            QToolTip.showText(event.globalPos(), tooltip(self.tip_at(event.pos())), self)
            return True
        if event.type() == QEvent.Type.Leave:
            self._hover = None
            self.viewport().update()
        return super().viewportEvent(event)
