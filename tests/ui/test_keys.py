"""Keys on other layouts and systems, and what a screen reader hears of them."""

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QAccessible, QKeyEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit

from app.actions.downtime.notes import add_dated_note
from app.actions.sample import play_sample
from app.ui.downtime.timeline import Timeline
from app.ui.widgets import keys
from app.ui.widgets.table import Table
from app.views.base import format_day, today
from app.views.session import acting
from tests.screen import look

Modifier = Qt.KeyboardModifier
# The codes that X11, Windows and a Mac give the keys that are these on an English keyboard.
CODES = {"B": (56, 0x42, 11), "P": (33, 0x50, 35), "G": (42, 0x47, 5), "Q": (24, 0x51, 12), "3": (12, 0x33, 20)}
CODES |= {"Z": (52, 0x5A, 6), "M": (58, 0x4D, 46), "N": (57, 0x4E, 45)}


@pytest.fixture
def ui(ui):
    play_sample(ui.campaign)
    look(ui)
    return ui


@pytest.fixture(params=["linux", "win32", "darwin"])
def strike(request, ui, monkeypatch):
    monkeypatch.setattr(keys, "SYSTEM", request.param)

    def strike(place, typed, modifiers=Modifier.NoModifier):
        scan, windows, mac = CODES[place]
        virtual = windows if request.param == "win32" else mac
        event = QKeyEvent(QEvent.Type.KeyPress, ord(typed.upper()), modifiers, scan, virtual, 0, typed)
        QApplication.sendEvent(ui.top.focusWidget(), event)
        ui.settle()

    return strike


def test_the_one_letter_keys_on_a_russian_keyboard(ui, strike):
    first = acting(ui.campaign)
    strike("P", "з")
    assert acting(ui.campaign) != first
    strike("Z", "я", Modifier.ControlModifier)
    assert acting(ui.campaign) == first
    ui.find(Table, "Characters").setFocus()
    strike("G", "п")
    assert ui.top.windowTitle() == "Give coins"
    ui.press("Esc")
    strike("B", "и")
    assert ui.page.tab.title == "Market"
    strike("P", "з")
    assert (ui.top.focusWidget().text(), acting(ui.campaign)) == ("з", first)
    assert isinstance(ui.top.focusWidget(), QLineEdit)


def test_a_letter_that_is_no_command_still_finds_a_name(ui, gm, strike):
    gm.character("Йорик")
    table = look(ui).table
    table.setFocus()
    strike("Q", "й")
    assert table.current.name == "Йорик"


def test_a_french_keyboard_has_its_letters_where_they_are_marked_and_digits_without_shift(ui, strike):
    strike("M", ",")
    assert ui.top is ui.window
    strike("3", '"', Modifier.ControlModifier)
    assert ui.page.tab.title == "Market"
    ui.press("F5", "Esc")
    strike("3", '"')
    assert ui.window.players.takeover.page == "Prices"


def test_a_mac_gets_its_own_keys(monkeypatch):
    monkeypatch.setattr(keys, "SYSTEM", "darwin")
    assert [key.toString() for key in keys.bindings("Del; Shift+F10")] == ["Backspace", "Del", "Meta+Return"]
    assert keys.bindings("Alt+Left") == QKeySequence.keyBindings(QKeySequence.StandardKey.Back)
    monkeypatch.setattr(keys, "key_name", lambda name: f"<{name}>")
    hint = "Ctrl+Enter saves (Ctrl+Shift+P, Ctrl+, or F11). Del Rio delves."
    assert keys.with_native_keys(hint) == "<Ctrl+Return> saves (<Ctrl+Shift+P>, <Ctrl+,> or <F11>). Del Rio delves."


@pytest.mark.parametrize(
    ("system", "menu", "remove"), [("linux", "Shift+F10", "Del"), ("darwin", "Meta+Return", "Backspace")]
)
def test_a_lists_keys(ui, monkeypatch, system, menu, remove):
    monkeypatch.setattr(keys, "SYSTEM", system)
    ui.window.show_campaign(ui.campaign)
    ui.press("B")
    ui.write("shield")
    ui.press("Enter")
    basket = ui.find(Table, "Basket")
    basket.setFocus()
    QTest.keySequence(basket, QKeySequence(menu))
    popup = QApplication.activePopupWidget()
    assert [action.text() for action in popup.actions()] == ["One more", "One less", "Remove", "Empty"]
    popup.close()
    ui.press(remove)
    assert basket.rows == []


@pytest.fixture
def heard(monkeypatch):
    said = []
    monkeypatch.setattr(QAccessible, "updateAccessibility", lambda event: said.append(event.message()))
    return said


def test_a_screen_reader_hears_the_arrow_keys_in_the_timeline(ui, heard):
    look(ui, "Downtime")
    timeline = ui.find(Timeline)
    timeline.setFocus()
    ui.press("Down")
    [lane] = [lane for lane in timeline.scene.lanes if lane.person.id == timeline.person_id]
    assert heard == [f"{lane.person.name}: {', '.join(bar.doing for bar in lane.bars) or 'free'}."]
    idle = next(lane for lane in timeline.scene.lanes if not lane.bars)
    timeline.pick(idle.person.id)
    ui.press("Right", "Right")
    assert heard[1:] == [f"{format_day(ui.campaign, today(ui.campaign) + days)}: free" for days in (1, 2)]


def test_a_screen_reader_hears_the_arrow_keys_in_the_month_view(ui, gm, heard):
    day = today(ui.campaign) + 400
    gm.do(add_dated_note, day + 1, "The fair", secret=False)
    panel = look(ui, "Downtime")
    ui.fill({"View": "Month view"})
    panel.month_view.grid.picked.emit(day)
    panel.month_view.grid.setFocus()
    ui.press("Right", "Left")
    assert heard == [f"{format_day(ui.campaign, day + 1)}: The fair", f"{format_day(ui.campaign, day)}: nothing"]
