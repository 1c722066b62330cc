"""The players' view in the main window, for a table with one screen."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from app.ui.players.board import Board
from app.ui.players.contents import PAGES
from app.ui.widgets.layout import STRETCH, column, on_key, row
from app.ui.widgets.text import button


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
        buttons = row(*self.tabs.values(), 12, back, on, STRETCH, self.leave)
        buttons.setContentsMargins(22, 0, 22, 10)
        self.setLayout(column((self.board, 1), buttons, gap=0))
        on_key(self, "Right; PgDown", lambda: self.leaf(1))
        on_key(self, "Left; PgUp", lambda: self.leaf(-1))
        self.board.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setFocusProxy(self.board)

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
