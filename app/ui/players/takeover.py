"""The players' view in the main window, for a table with one screen."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QWidget

from app.ui.players.board import Board
from app.ui.players.contents import PAGES
from app.ui.widgets.layout import STRETCH, column, on_key, row
from app.ui.widgets.text import button

EDGE = 22


class Takeover(QWidget):
    page_wanted = Signal()

    def __init__(self, leave: Callable[[], object]) -> None:
        super().__init__()
        self.board = Board(turns_itself=False)
        self.page = "Rosters"
        self.tabs = {}
        for number, title in enumerate(PAGES, 1):
            self.tabs[title] = button(title, partial(self.open_page, title), tip=str(number))
            self.tabs[title].setCheckable(True)
            on_key(self, str(number), partial(self.open_page, title))
        back, on = (
            button("‹ Previous", lambda: self.leaf(-1), tip="Left"),
            button("Next ›", lambda: self.leaf(1), tip="Right"),
        )
        self.leave = button("Return to the GM (F5)", leave)
        self._rows = row(*self.tabs.values()), row(back, on, STRETCH, self.leave)
        self._buttons = row(self._rows[0], (self._rows[1], 1), gap=12)
        self._buttons.setContentsMargins(EDGE, 0, EDGE, 10)
        self.setLayout(column((self.board, 1), self._buttons, gap=0))
        self.setMinimumWidth(self.board.minimumWidth())  # else one long row of buttons widens the window
        on_key(self, "Right; PgDown", lambda: self.leaf(1))
        on_key(self, "Left; PgUp", lambda: self.leaf(-1))
        self.board.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setFocusProxy(self.board)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """With large text, the buttons take two rows."""
        needed = sum(each.minimumSize().width() for each in self._rows) + self._buttons.spacing() + 2 * EDGE
        way = QBoxLayout.Direction
        self._buttons.setDirection(way.LeftToRight if needed <= self.width() else way.TopToBottom)

    def open_page(self, title: str) -> None:
        self.page = title
        for each, tab in self.tabs.items():
            tab.setChecked(each == title)
        self.page_wanted.emit()

    def leaf(self, by: int) -> None:
        """Through this page's sheets, and on into the neighbouring page."""
        if not 0 <= self.board.sheet + by < len(self.board.sheets):
            titles = list(PAGES)
            self.open_page(titles[(titles.index(self.page) + by) % len(titles)])
            by = min(by, 0)
        self.board.turn(by)
