import pytest

from app.ui.players.board import Board
from app.ui.players.contents import page_for
from app.ui.theme import apply_theme
from tests.downtime import DowntimeGM


@pytest.fixture
def gm(campaign):
    return DowntimeGM(campaign)


@pytest.fixture
def board(qtbot):
    apply_theme()
    board = Board()
    qtbot.addWidget(board)
    board.resize(1280, 720)
    board.show()
    return board


@pytest.fixture
def each_sheet(board):
    """Turns the board through every sheet of a page."""

    def sheets(campaign, page):
        board.show_page(*page_for(campaign, page))
        for _ in board.sheets:
            yield board
            board.turn(1)

    return sheets


@pytest.fixture
def read(each_sheet):
    def page_text(campaign, page):
        return "\n".join(text for board in each_sheet(campaign, page) for text in board.texts)

    return page_text


@pytest.fixture
def screen(ui, gm):
    """The player screen, open in a town visit."""
    gm.character("Osric", player="Ann", charisma=16, purse=30_000, notes="SECRET grudge")
    gm.character("Nyx", player="Bo", class_name="Thief")
    gm.start_session()
    ui.runner.changed.emit()
    ui.press("Ctrl+Shift+P")
    return ui.window.players.screen
