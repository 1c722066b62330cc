"""The tabs under the timeline. A page is built when it is first opened."""

from typing import TYPE_CHECKING

from PySide6.QtWidgets import QStackedWidget, QTabBar, QWidget

from app.ui.desk import Desk
from app.ui.downtime.queue import QueuePage
from app.ui.theme import em
from app.ui.widgets.layout import STRETCH, column, row
from app.ui.widgets.text import Line, clipped
from app.views.people import person

if TYPE_CHECKING:
    from app.ui.downtime.pages import Page

TITLES = ("Orders", "Spells", "Congregation", "Crime", "Militia", "Past")


class Dossier(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk, self.person_id = desk, 0
        self.name = Line("", "heading")
        self.name.setFixedWidth(em(12.4))
        self.tabs = QTabBar()
        self.tabs.setAccessibleName("About the picked person")
        self.tabs.setDrawBase(False)
        for title in TITLES:
            self.tabs.addTab(title)
        self.queue = QueuePage(desk)
        self._pages: dict[int, QueuePage | Page] = {0: self.queue}
        self._stack = QStackedWidget()
        self._stack.addWidget(self.queue)
        self.tabs.currentChanged.connect(lambda: self.show_person(self.person_id))
        self.setLayout(column(row(self.name, self.tabs, STRETCH), (self._stack, 1), gap=6))

    @property
    def page(self) -> "QueuePage | Page":
        index = self.tabs.currentIndex()
        if index not in self._pages:
            from app.ui.downtime.pages import PAGES

            self._pages[index] = PAGES[TITLES[index]](self.desk)
            self._stack.addWidget(self._pages[index])
        return self._pages[index]

    def show_person(self, person_id: int) -> None:
        self.person_id, page = person_id, self.page
        page.person_id = person_id
        self._stack.setCurrentWidget(page)
        self.name.say(clipped(person(self.desk.campaign, person_id).name, 60))
        page.refresh()
