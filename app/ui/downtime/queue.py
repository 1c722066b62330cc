"""The picked person's queue of orders."""

from collections.abc import Callable

from PySide6.QtCore import Signal

from app.actions.downtime import orders
from app.ui.desk import Desk
from app.ui.downtime.drawing import span_of
from app.ui.panels.panel import Panel
from app.ui.widgets.commands import Command, CommandBar
from app.ui.widgets.layout import STRETCH, column, row
from app.ui.widgets.table import Column, Table, Tone
from app.ui.widgets.text import Line
from app.views.base import ruleset, today
from app.views.downtime.agenda import Booking, agenda
from app.views.downtime.engagements import engagements
from app.views.downtime.orders import Stage
from app.views.people import person
from rules.money import money
from rules.words import capital, counted


class QueuePage(Panel):
    opened = Signal(int)  # an order's id
    person_id = 0

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        columns = [
            Column[Booking]("Order", lambda b: capital(b.task.doing) + " (secret)" * b.task.order.secret),
            Column[Booking]("When", self._when, 19),
            Column[Booking]("Times", lambda b: b.task.order.times or "until stopped", 8),
            Column[Booking]("State", self._state, tone=_tone),
        ]
        empty = "No orders. Click a free stretch of the timeline, or press O."
        self.table = Table("Orders", columns, lambda booking: booking.task.order.id, empty)
        commands = [
            Command[Booking]("Change…", lambda b: self.opened.emit(b.task.order.id), _waits),
            Command[Booking]("Earlier", lambda b: self._do(orders.shift_order, b, -1), _waits, "Ctrl+Up"),
            Command[Booking]("Later", lambda b: self._do(orders.shift_order, b, 1), _waits, "Ctrl+Down"),
            Command[Booking]("Cancel", lambda b: self._do(orders.cancel_order, b), key="Del"),
            Command[Booking](
                "Stop repeating", lambda b: self._do(orders.stop_repeating, b), lambda b: b.task.order.times != 1
            ),
            Command[Booking](
                "Reveal to the players", lambda b: self._do(orders.set_secret, b, False), _secret, tucked=True
            ),
            Command[Booking](
                "Make secret", lambda b: self._do(orders.set_secret, b, True), lambda b: not _secret(b), tucked=True
            ),
        ]
        self.summary = Line("", "muted")
        self.setLayout(column((self.table, 1), row(CommandBar(self.table, commands), STRETCH, self.summary)))

    def refresh(self) -> None:
        ahead, busy = agenda(self.campaign, self.person_id), engagements(self.campaign).get(self.person_id)
        self.table.show_rows(ahead.bookings)
        parts = [money(person(self.campaign, self.person_id).purse)]
        if busy and not any(booking.task.order.under_way for booking in ahead.bookings):
            parts.append(busy.doing)
        elif ahead.free is not None and ahead.bookings:
            free = ruleset(self.campaign).calendar.spell_short(ahead.free)
            parts.append(f"free on {free}{' or later' if ahead.unsure else ''}")
        self.summary.say(" · ".join(parts))

    def _do(self, action: Callable[..., object], booking: Booking, *arguments: object) -> None:
        self.do(action, booking.task.order.id, *arguments)

    def _when(self, booking: Booking) -> str:
        calendar = ruleset(self.campaign).calendar
        if booking.start is None:
            return "once the one above is stopped"
        if booking.end is None:
            return f"from {calendar.spell_short(booking.start)}"
        return span_of(calendar, booking.start, booking.end, booking.unsure or booking.task.activity.open_ended)

    def _state(self, booking: Booking) -> str:
        order = booking.task.order
        if order.state is not Stage.RUNNING:
            return order.reason or "Waiting its turn"
        if booking.task.activity.open_ended:
            return f"Under way, in week {order.step}"
        return f"Under way, {counted(order.due - today(self.campaign), 'day')} to go"


def _waits(booking: Booking) -> bool:
    return not booking.task.order.under_way


def _secret(booking: Booking) -> bool:
    return booking.task.order.secret


def _tone(booking: Booking) -> Tone:
    return "bad" if booking.task.order.reason else "muted" if _waits(booking) else "good"
