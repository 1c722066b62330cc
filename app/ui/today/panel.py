"""The Today tab: the GM's briefing, and the town board."""

from itertools import islice, pairwise

from PySide6.QtCore import QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QVBoxLayout, QWidget

from app.ui.action_runner import ActionRunner
from app.ui.panels.panel import Panel
from app.ui.theme import em
from app.ui.today.board import HEADING, BoardColumn
from app.ui.today.links import Link, LinkList
from app.ui.widgets.layout import STRETCH, column, row
from app.ui.widgets.text import Label, button
from app.views.base import ruleset, today
from app.views.briefing.coming import coming_up
from app.views.briefing.last_session import last_session
from app.views.briefing.needs import idle, needs
from app.views.briefing.shortfalls import groundwork
from app.views.destinations import Destination, Landing
from app.views.downtime.agenda import doers
from app.views.downtime.projects import shelved_by
from app.views.language import awaits_language
from app.views.people import format_audience
from app.views.session import session
from rules.words import counted, listed

MOST_LINES = 40
FORECASTS_AT_ONCE = 50
GAP = 12


class TodayPanel(Panel):
    def __init__(self, runner: ActionRunner) -> None:
        super().__init__(runner)
        self.needs = LinkList(runner, "Needs you", "Nothing is waiting for you.")
        self.coming = LinkList(runner, "Coming up", "Nothing falls due. Orders and dated notes will show here.")
        self.story = LinkList(runner, "Last session", "No session has been recorded yet.")
        self.board = BoardColumn(runner)
        self.story_title = Label("", "heading")
        self.paste = button("Paste orders…", self._paste_orders, tip="From the players' chat. Ctrl+Shift+O")
        self._left = column((_titled(Label("Needs you", "heading"), self.needs, self.paste), 1))
        self._story = _titled(self.story_title, self.story)
        self._middle = column((_titled(Label("Coming up", "heading"), self.coming), 1), (self._story, 1))
        self.setLayout(row((self._left, 1), (self._middle, 1), (self.board, 1), gap=GAP))
        self.home = self.needs
        for before, after in pairwise((self.paste, self.needs, self.coming, self.story)):
            self.setTabOrder(before, after)
        self._forecasts, self._put_off = 0, False  # how many are made, and whether the rest wait
        self._onward = QTimer(self)
        self._onward.timeout.connect(self._go_on)

    def refresh(self) -> None:
        self._forecasts, self._put_off = 0, False
        self._look_ahead()
        now = session(self.campaign)
        self.story_title.say("Last session" if now.ended else "This session so far")
        told = [
            (each, f"{format_audience(self.campaign, each.audience)}: " * each.secret + each.text)
            for each in last_session(self.campaign)
        ]
        self.story.show_links([(Destination(Landing.ENTRY, each.id), [(text, "ink")]) for each, text in told])
        self.paste.setEnabled(bool(doers(self.campaign)))
        self.board.refresh()

    def _look_ahead(self) -> None:
        """A large company takes several turns of the event loop, and meanwhile the two lists stay as they are."""
        self._forecasts += FORECASTS_AT_ONCE
        waits = awaits_language(self.campaign)  # The page refreshes again when it has that.
        self._put_off = waits  # If the players have the window meanwhile, it does not.
        more = not waits and len(list(islice(groundwork(self.campaign), self._forecasts))) == self._forecasts
        self._onward.start() if more else self._onward.stop()
        if waits or more:
            self.needs.empty.hide()
            self.coming.empty.hide()
        else:
            self.needs.show_links([*self._needs(), *self._idle()])
            self.coming.show_links(self._coming())
            self._make_room()

    def _make_room(self) -> None:
        """The last session goes under the shorter list, so that the longer has the whole height."""
        needs, coming = (sum(map(len, each.paragraphs)) for each in (self.needs, self.coming))
        under, other = (self._left, self._middle) if needs < coming else (self._middle, self._left)
        if other.indexOf(self._story) >= 0:
            other.removeItem(self._story)
            under.addLayout(self._story, 1)

    def _go_on(self) -> None:
        """Behind another tab it waits, so as not to slow that one."""
        self._put_off = not self.isVisible()
        self._onward.stop() if self._put_off else self._look_ahead()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if self._put_off:
            self._onward.start()

    def _needs(self) -> list[Link]:
        return [
            (need.goal, [(need.text, "bad" if need.urgent else "ink"), (f"{need.verb} ›", "accent")])
            for need in needs(self.campaign)[:MOST_LINES]
        ]

    def _idle(self) -> list[Link]:
        free = idle(self.campaign)
        heading = f"Free, with no orders: {len(free)}"
        return [
            (
                Destination(Landing.NEW_ORDER, who.id),
                [
                    (heading * (who is free[0]), "brass"),
                    (f"{who.name}, {who.calling}", "ink"),
                    (self._set_aside(who.id), "muted"),
                ],
            )
            for who in free[:MOST_LINES]
        ]

    def _set_aside(self, person_id: int) -> str:
        names = [project.rest.name for project in shelved_by(self.campaign, person_id)]
        return f"Has set aside {listed(names)}" if names else ""

    def _coming(self) -> list[Link]:
        now, write = today(self.campaign), ruleset(self.campaign).calendar.format_short
        links: list[Link] = []
        above = None
        for each in coming_up(self.campaign):
            when = {0: "Today", 1: "Tomorrow"}.get(each.day - now, f"In {counted(each.day - now, 'day')}")
            dateline = f"{when} · {write(each.day)}" * (each.day != above)
            links.append((each.goal, [(dateline, "brass"), (each.text, "ink")]))
            above = each.day
        return links

    def _paste_orders(self) -> None:
        from app.ui.exchange.orders import open_pasted_orders

        open_pasted_orders(self.runner)

    def begin(self, intent: object) -> None:
        """`intent` may be a card's destination."""
        if isinstance(intent, Destination):
            self.board.seek(intent.id)
        else:
            self.setFocus()


def _titled(title: Label, links: LinkList, *buttons: QWidget) -> QVBoxLayout:
    title.setMinimumHeight(em(HEADING))
    return column(row(title, STRETCH, *buttons), (links, 1), gap=6)
