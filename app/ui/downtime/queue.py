"""The picked person's queue of orders."""

from collections.abc import Callable

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QMenu, QPushButton

from app.actions.downtime import orders, projects
from app.ui.action_runner import ActionRunner
from app.ui.downtime.drawing import span_of
from app.ui.panels.panel import Panel
from app.ui.widgets.commands import Command, CommandBar
from app.ui.widgets.layout import STRETCH, column, row
from app.ui.widgets.table import Column, Table, Tone
from app.ui.widgets.text import ElidedLabel, clipped, no_mnemonic
from app.views.base import ruleset, today
from app.views.downtime.agenda import PlannedOrder, agenda
from app.views.downtime.checks import why_stuck
from app.views.downtime.engagements import engagement_of
from app.views.downtime.orders import Stage
from app.views.downtime.projects import rest_of, shelved_by
from app.views.people import person
from rules.money import money
from rules.words import capital, counted, marked_secret


class QueuePage(Panel):
    opened = Signal(int)  # an order's id
    person_id = 0

    def __init__(self, runner: ActionRunner) -> None:
        super().__init__(runner)
        columns = [
            Column[PlannedOrder]("Order", lambda b: marked_secret(capital(b.run.doing), b.run.order.secret)),
            Column[PlannedOrder]("When", self._when, 19),
            Column[PlannedOrder]("Times", lambda b: b.run.order.times or "until stopped", 8),
            Column[PlannedOrder]("State", self._state, tone=_tone),
        ]
        empty = "No orders. Click a free stretch of the timeline, or press O."
        self.table = Table("Orders", columns, lambda planned: planned.run.order.id, empty)
        commands = [
            Command[PlannedOrder]("Change…", lambda b: self.opened.emit(b.run.order.id), _waits),
            Command[PlannedOrder]("Earlier", lambda b: self._do(orders.shift_order, b, -1), _waits, "Ctrl+Up"),
            Command[PlannedOrder]("Later", lambda b: self._do(orders.shift_order, b, 1), _waits, "Ctrl+Down"),
            Command[PlannedOrder]("Cancel order", lambda b: self._do(orders.cancel_order, b), key="Del"),
            Command[PlannedOrder](
                "Stop repeating", lambda b: self._do(orders.stop_repeating, b), lambda b: b.run.order.times != 1
            ),
            Command[PlannedOrder](
                "Set aside",
                lambda b: self._do(projects.set_aside, b),
                lambda b: rest_of(self.campaign, b.run),
                tucked=True,
            ),
            Command[PlannedOrder](
                "Reveal to the players", lambda b: self._do(orders.set_order_secret, b, False), _secret, tucked=True
            ),
            Command[PlannedOrder](
                "Make secret",
                lambda b: self._do(orders.set_order_secret, b, True),
                lambda b: not _secret(b),
                tucked=True,
            ),
        ]
        self.summary = ElidedLabel("", "muted")
        self.shelf, self._shelved = QPushButton(), QMenu(self)
        self.shelf.setAccessibleName("Projects set aside")
        self.shelf.setProperty("menu", True)
        self.shelf.setMenu(self._shelved)
        self.setLayout(
            column((self.table, 1), row(CommandBar(self.table, commands), self.shelf, STRETCH, self.summary))
        )

    def refresh(self) -> None:
        ahead, busy = agenda(self.campaign, self.person_id), engagement_of(self.campaign, self.person_id)
        self.table.show_rows(ahead.all)
        parts = [money(person(self.campaign, self.person_id).purse)]
        if busy and not any(planned.run.order.under_way for planned in ahead.orders):
            parts.append(busy.doing)
        elif ahead.free is not None and ahead.orders:
            free = ruleset(self.campaign).calendar.format_short(ahead.free)
            parts.append(f"free on {free}{' or later' if ahead.unsure else ''}")
        self.summary.say(" · ".join(parts))
        self._show_shelf()

    def _show_shelf(self) -> None:
        found = shelved_by(self.campaign, self.person_id)
        self.shelf.setVisible(bool(found))
        self.shelf.setText(f"{len(found)} set aside")
        for old in self._shelved.actions():  # One of them may be running.
            self._shelved.removeAction(old)
            old.deleteLater()
        for verb, action in (("Take up", projects.take_up), ("Abandon", projects.abandon)):
            for each in found:
                label = f"{verb} {clipped(each.rest.name)} ({counted(each.rest.days, 'day')} to go)"
                self._shelved.addAction(no_mnemonic(label)).triggered.connect(
                    lambda _=False, action=action, each=each: self.do(action, each.id)
                )

    def _do(self, action: Callable[..., object], planned: PlannedOrder, *arguments: object) -> None:
        self.do(action, planned.run.order.id, *arguments)

    def _when(self, planned: PlannedOrder) -> str:
        calendar = ruleset(self.campaign).calendar
        if planned.start is None:
            return "once the one above is stopped"
        if planned.end is None:
            return f"from {calendar.format_short(planned.start)}"
        return span_of(calendar, planned.start, planned.end, planned.unsure or planned.run.activity.open_ended)

    def _state(self, planned: PlannedOrder) -> str:
        order = planned.run.order
        if order.state is Stage.OWING:
            return f"Week {order.step} must be paid for today"
        if order.state is not Stage.RUNNING:
            return why_stuck(self.campaign, planned.run) or "Waiting its turn"
        if planned.run.activity.open_ended:
            return f"Under way, in week {order.step}"
        to_go = counted(order.due - today(self.campaign), "day")
        return f"{'Beside their other orders' if order.beside else 'Under way'}, {to_go} to go"


def _waits(planned: PlannedOrder) -> bool:
    return not planned.run.order.under_way


def _secret(planned: PlannedOrder) -> bool:
    return planned.run.order.secret


def _tone(planned: PlannedOrder) -> Tone:
    return "bad" if planned.run.order.reason else "muted" if _waits(planned) else "good"
