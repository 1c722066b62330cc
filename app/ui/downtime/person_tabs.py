"""The tabs under the timeline. A page is built when it is first opened."""

from typing import TYPE_CHECKING

from PySide6.QtWidgets import QStackedWidget, QTabBar, QWidget

from app.ui.action_runner import ActionRunner
from app.ui.downtime.queue import QueuePage
from app.ui.theme import em
from app.ui.widgets.layout import STRETCH, column, row
from app.ui.widgets.text import ElidedLabel, clipped
from app.views.people import person

if TYPE_CHECKING:
    from app.ui.downtime.pages import PersonPage

TITLES = ("Orders", "Spells", "Congregation", "Crime", "Militia", "Past")


class PersonTabs(QWidget):
    def __init__(self, runner: ActionRunner) -> None:
        super().__init__()
        self.runner, self.person_id = runner, 0
        self.name = ElidedLabel("", "heading")
        self.name.setFixedWidth(em(12.4))
        self.tabs = QTabBar()
        self.tabs.setAccessibleName("About the picked person")
        self.tabs.setDrawBase(False)
        for title in TITLES:
            self.tabs.addTab(title)
        self.queue = QueuePage(runner)
        self._pages: dict[int, QueuePage | PersonPage] = {0: self.queue}
        self._stack = QStackedWidget()
        self._stack.addWidget(self.queue)
        self.setLayout(column(row(self.name, self.tabs, STRETCH), (self._stack, 1), gap=6))

    @property
    def page(self) -> "QueuePage | PersonPage":
        index = self.tabs.currentIndex()
        if index not in self._pages:
            from app.ui.downtime.pages import PAGES

            self._pages[index] = PAGES[TITLES[index]](self.runner)
            self._stack.addWidget(self._pages[index])
        return self._pages[index]

    def show_person(self, person_id: int) -> None:
        self.person_id, page = person_id, self.page
        page.person_id = person_id
        self._stack.setCurrentWidget(page)
        self.name.say(clipped(person(self.runner.campaign, person_id).name, 60))
        page.refresh()
