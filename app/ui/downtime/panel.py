"""The Downtime tab. Its dialogs and the month view are imported when first wanted."""

from collections.abc import Callable
from functools import cached_property, partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QHBoxLayout, QMenu, QPushButton, QStackedWidget

from app.actions.downtime import clock, orders
from app.ui.action_runner import ActionRunner
from app.ui.downtime.banner import StopBanner
from app.ui.downtime.person_tabs import PersonTabs
from app.ui.downtime.timeline import USUAL_DAYS, Timeline
from app.ui.panels.panel import Panel
from app.ui.theme import em
from app.ui.widgets.layout import STRETCH, boxed, column, on_key, row
from app.ui.widgets.picker import Picker
from app.ui.widgets.text import Label, button, clipped, no_mnemonic
from app.views.base import ruleset, today
from app.views.destinations import Destination
from app.views.downtime.agenda import open_stops
from app.views.downtime.due import next_result
from app.views.downtime.offers import MOST_DAYS_AHEAD
from app.views.downtime.orders import Stage, order
from app.views.downtime.report import latest_advance
from app.views.holdings import events_on, next_event_day
from rules.procedures.definitions import EventDefinition
from rules.stops import Stop, StopReason
from rules.words import counted

if TYPE_CHECKING:
    from app.ui.downtime.advance import Advancer
    from app.ui.downtime.month import MonthView

MONTH_VIEW = 0
VIEWS = ((21, "3 weeks"), (USUAL_DAYS, "6 weeks"), (98, "14 weeks"), (364, "52 weeks"), (MONTH_VIEW, "Month view"))


class DowntimePanel(Panel):
    def __init__(self, runner: ActionRunner) -> None:
        super().__init__(runner)
        self.timeline, self.person_tabs = Timeline(self.campaign), PersonTabs(runner)
        self.banner = StopBanner(self.settle, lambda: self.advancer.carry_on())
        self.person_tabs.setMaximumHeight(em(15))
        self._stack = QStackedWidget()
        self._stack.addWidget(boxed(column((self.timeline, 4), (self.person_tabs, 3))))
        self.setLayout(column(self._toolbar(), self.banner, (self._stack, 1)))
        self.home = self.timeline
        self.timeline.picked.connect(self._show_picked)
        self.timeline.order_wanted.connect(self.give_order)
        self.timeline.opened.connect(self.open_order)
        self.timeline.cancel_wanted.connect(partial(self.do, orders.cancel_order))
        self.timeline.moved.connect(partial(self.do, orders.move_order))
        self.person_tabs.queue.opened.connect(self.open_order)
        self.person_tabs.queue.table.picked.connect(self._outline_picked)
        self.person_tabs.tabs.currentChanged.connect(self._show_picked)
        self.timeline.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.timeline.customContextMenuRequested.connect(self._offer_commands)

    def _offer_commands(self, spot: QPoint) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        if self.timeline.order_id:
            self.person_tabs.tabs.setCurrentIndex(0)
            menu.addActions(self.person_tabs.queue.table.actions())
        menu.addAction(self.give.text(), self.give.click).setEnabled(self.give.isEnabled())
        menu.popup(self.timeline.viewport().mapToGlobal(spot))

    def _toolbar(self) -> QHBoxLayout:
        self.give = self._keyed("Give an order…", "O", lambda: self.give_order(self.timeline.person_id), primary=True)
        self.day = self._keyed("Day", "D", lambda: self._advance_by(1))
        self.week = self._keyed("Week", "W", lambda: self._advance_by(ruleset(self.campaign).downtime.common.week))
        self.month = self._keyed("Month", "M", lambda: self._advance_by(ruleset(self.campaign).downtime.common.month))
        self.next = self._keyed("Next result", "X", self._advance_to_result)
        self.to_date = self._keyed("To a date…", "T", self.ask_date_to_advance)
        more, menu = QPushButton("More"), QMenu(self)
        self.report = menu.addAction("The latest report", lambda: self.advancer.show_report())
        menu.addAction("Set today's date…", self.ask_date_to_set)
        self.events = menu.addMenu("Set an event's next day")
        menu.aboutToShow.connect(self._offer_events)
        more.setProperty("menu", True)
        more.setMenu(menu)
        self.view = Picker("View", VIEWS, letters=8)
        self.view.pick(USUAL_DAYS)
        self.view.currentIndexChanged.connect(self._change_view)
        self.view.activated.connect(lambda: self._shown.setFocus())
        turns = []
        for text, name, pages in (("‹", "Earlier", -1), ("Today", "Back to today", 0), ("›", "Later", 1)):
            turns.append(button(text, partial(self._turn, pages), tip=name))
            turns[-1].setAccessibleName(name)
        advances = Label("Advance", "muted"), self.day, self.week, self.month, self.next, self.to_date, more
        return row(self.give, 10, *advances, STRETCH, *turns, self.view, gap=5)

    def _keyed(self, text: str, key: str, on_click: Callable[[], object], primary: bool = False) -> QPushButton:
        made = button(text, on_click, primary=primary, tip=f"Key: {key}")
        on_key(self, key, made.click)
        return made

    @cached_property
    def advancer(self) -> "Advancer":
        from app.ui.downtime.advance import Advancer

        return Advancer(self.runner)

    @cached_property
    def month_view(self) -> "MonthView":
        from app.ui.downtime.month import MonthView

        made = MonthView(self.runner)
        self._stack.addWidget(made)
        return made

    @property
    def _shown(self) -> "Timeline | MonthView":
        return self.month_view if self.view.value == MONTH_VIEW else self.timeline

    def refresh(self) -> None:
        campaign, calendar = self.campaign, ruleset(self.campaign).calendar
        self.timeline.refresh()
        if self._shown is self.timeline:
            self._show_person()
        else:
            self._shown.refresh()
        latest, now = latest_advance(campaign), today(campaign)
        short_of = calendar.format_from(latest.until, now) if latest and latest.until > now else ""
        self.banner.show_stops(open_stops(campaign), short_of)
        self.give.setEnabled(bool(self.timeline.person_id))
        self.next.setEnabled(next_result(campaign) is not None)
        self.report.setEnabled(latest is not None)

    def waiting(self) -> int:
        return len(open_stops(self.campaign))

    def begin(self, intent: object) -> None:
        """`intent` may be a person's id, a day's destination, or the word for a command."""
        if isinstance(intent, Destination):
            self._show_view(MONTH_VIEW)
            self.month_view.pick(intent.id)
        elif isinstance(intent, int) and any(lane.person.id == intent for lane in self.timeline.scene.lanes):
            self._show_view(self.view.value or USUAL_DAYS)
            self.timeline.pick(intent)
        self._shown.setFocus()
        buttons = {"order": self.give.click, "day": self.day.click, "week": self.week.click}
        commands = {**buttons, "advance": self.ask_date_to_advance, "set": self.ask_date_to_set}
        if isinstance(intent, str) and intent in commands:
            commands[intent]()

    def give_order(self, person_id: int, day: int | None = None) -> None:
        from app.ui.downtime.order_form import OrderDialog

        wait = None if day is None else min(MOST_DAYS_AHEAD, max(0, day - today(self.campaign)))
        OrderDialog(self.runner, person_id, wait).open()

    def open_order(self, order_id: int) -> None:
        from app.ui.downtime.order_form import OrderDialog

        found = order(self.campaign, order_id)
        if found.state is Stage.WAITING:
            self.settle(Stop(StopReason.RULING, found.person_id, found.reason, order_id))
        elif found.under_way:
            self.give_order(found.person_id)
        else:
            OrderDialog(self.runner, found.person_id, order=found).open()

    def settle(self, stop: Stop) -> None:
        from app.ui.downtime.stops import open_stop

        self.timeline.pick(stop.person_id or 0, stop.order_id)
        open_stop(self.runner, stop)

    def ask_date_to_advance(self) -> None:
        from app.ui.downtime.dates import DateDialog

        tomorrow = today(self.campaign) + 1
        day = tomorrow if self._shown is self.timeline else max(tomorrow, self.month_view.day)
        note = "Everything on the way is played out. Time stops for whatever needs you."
        check = partial(clock.check_advance, self.campaign)
        DateDialog(self.runner, "Advance to a date", "Advance", note, day, self.advancer.advance, check).open()

    def ask_date_to_set(self) -> None:
        from app.ui.downtime.dates import DateDialog

        note = "Nothing is played out. Orders, congregations and jail terms keep the time that they have left."

        def then(day: int) -> None:
            self.runner.run(partial(clock.set_date, day=day), slow="Setting the date…")

        DateDialog(self.runner, "Set today's date", "Set the date", note, today(self.campaign), then).open()

    def _offer_events(self) -> None:
        self.events.clear()
        for event in (each for each in events_on(self.campaign) if each.every):
            self.events.addAction(f"{no_mnemonic(clipped(event.name, 60))}…", partial(self._ask_event_day, event))
        self.events.menuAction().setVisible(not self.events.isEmpty())

    def _ask_event_day(self, event: EventDefinition) -> None:
        from app.actions.recurring import check_event_day, set_event_day
        from app.ui.downtime.dates import DateDialog

        note = f"When does it next fall? After that it comes every {counted(event.every or 0, 'day')}."
        day = next_event_day(self.campaign, event) or today(self.campaign) + 1
        then, check = partial(self.do, set_event_day, event.id), partial(check_event_day, self.campaign)
        DateDialog(self.runner, clipped(event.name), "Set the day", note, day, then, check).open()

    def _advance_by(self, days: int) -> None:
        self.advancer.advance(today(self.campaign) + days)

    def _advance_to_result(self) -> None:
        if (day := next_result(self.campaign)) is not None:
            self.advancer.advance(day)

    def _turn(self, pages: int) -> None:
        self._shown.turn(pages)

    def _show_view(self, days: int) -> None:
        if days != self.view.value:
            self.view.pick(days)
            self._change_view()

    def _change_view(self) -> None:
        self.timeline.days = self.view.value or USUAL_DAYS
        self._stack.setCurrentIndex(0 if self._shown is self.timeline else 1)
        self.refresh()

    def _show_person(self) -> None:
        self.person_tabs.setVisible(bool(self.timeline.person_id))
        if self.timeline.person_id:
            self.person_tabs.show_person(self.timeline.person_id)

    def _show_picked(self) -> None:
        order_id = self.timeline.order_id  # Filling the list picks a row, which may move the outline.
        self._show_person()
        self.person_tabs.queue.table.pick(order_id)

    def _outline_picked(self) -> None:
        """Delete on the timeline and Cancel order under it must mean the same order."""
        table = self.person_tabs.queue.table
        if table.current and table.hasFocus():
            self.timeline.outline(table.current.run.order.id)
