"""The player screen and the players' view, worked from the main window."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QLabel, QPushButton

from app.actions import chronicle, delve, session, turns
from app.ui.players.contents import disclosure
from app.ui.preferences import recall, remember
from app.ui.self_test.driver import Driver
from app.ui.self_test.players import choose_option
from app.ui.window import MainWindow
from app.views.public.bulletin import Disclosure
from rules.downtime.theft import TheftPlan
from tests.audience import crowd
from tests.gm import dump


def test_it_follows_play(ui, gm, screen):
    def after(*deed, **rolls):
        gm.do(*deed, **rolls)
        ui.runner.changed.emit()
        return screen.title

    assert screen.title == "Town"
    ui.press("P")
    assert "Nyx's turn" in screen.texts
    ui.press("Ctrl+Z")
    assert "Osric's turn" in screen.texts
    assert after(turns.end_visit) == "Downtime"
    assert after(delve.leave_on_delve, [1]) == "Delve"
    choose_option(ui, "Pin Rosters")
    assert "On the delve · Caller, Quartermaster, Sergeant, Chronicler" in screen.texts
    choose_option(ui, "Follow play")
    ui.press("Ctrl+Z")
    assert after(session.end_session) == "Rosters"
    gm.order(1, "arena")
    gm.advance(7, purse=[2], opponent=[2], opponent_hp=[5])
    ui.runner.changed.emit()
    assert (screen.title, screen.texts[2:4]) == ("Arena", ["The bout is about to begin", "Purse: 200 gp"])


def test_a_bout_that_waits_gives_way_to_shopping(ui, gm, screen):
    gm.order(1, "arena")
    gm.advance(7, purse=[2], opponent=[2], opponent_hp=[5])
    ui.runner.changed.emit()
    assert screen.title == "Arena"
    ui.press("B")
    assert screen.title == "Prices"


def test_a_pinned_page_stays_until_it_follows_play_again(ui, screen):
    choose_option(ui, "Pin Prices")
    ui.press("P")
    assert screen.title == "Prices"
    choose_option(ui, "Follow play")
    assert screen.title == "Town"


def test_the_menu_turns_purses_on_and_off(ui, screen):
    choose_option(ui, "Show purses")
    assert (disclosure(), "Ann · 300 gp" in screen.texts) == (Disclosure(purses=True), True)
    choose_option(ui, "Show purses")
    assert (disclosure(), "Ann" in screen.texts) == (Disclosure(), True)


def test_revealing_an_entry_puts_it_on_the_screen_and_undo_takes_it_off(ui, gm, screen):
    gm.do(chronicle.add_note, chronicle.Note("The bell is cracked."))
    ui.runner.changed.emit()
    ui.page.go_to("Chronicle")
    ui.press("Home")
    assert "The bell is cracked." not in screen.texts
    ui.click("Reveal")
    assert "The bell is cracked." in screen.texts
    ui.press("Ctrl+Z")
    assert "The bell is cracked." not in screen.texts


def test_one_key_blanks_it_while_play_goes_on(ui, screen):
    ui.press("F9", "P")
    picture = screen.grab().toImage()
    black = picture.copy()
    black.fill(QColor("black"))
    assert (picture, screen.accessibleDescription()) == (black, "")
    ui.press("F9")
    assert "Nyx's turn" in screen.texts


def test_a_prompt_opens_on_the_gms_window_and_the_blank_key_still_works(ui, screen):
    ui.runner.set_table_rolls(True)
    ui.press("H")
    before = screen.grab().toImage()
    ui.press("Enter")
    assert isinstance(ui.top, QDialog)
    assert (ui.top.parentWidget(), screen.findChildren(QDialog), screen.grab().toImage()) == (ui.window, [], before)
    ui.press("F9")
    assert screen.blank


@pytest.mark.parametrize("item", ["Print", "Add a note", "Dice box", "Manual", "About Basetown", "House rules"])
def test_no_dialog_belongs_to_it_even_when_it_is_the_active_window(ui, screen, item):
    screen.activateWindow()
    QTest.qWaitForWindowActive(screen)
    ui.window.menus.named[item].trigger()
    [dialog] = [top for top in QApplication.topLevelWidgets() if isinstance(top, QDialog) and top.isVisible()]
    assert dialog.windowHandle().transientParent() is ui.window.windowHandle()


def test_it_is_read_only(ui, gm, screen):
    before = dump(gm.campaign)
    screen.activateWindow()
    QTest.qWaitForWindowActive(screen)
    QTest.keyClicks(screen, "pbhln")
    QTest.keyClick(screen, Qt.Key.Key_Z, Qt.KeyboardModifier.ControlModifier)
    assert (dump(gm.campaign), QApplication.activeModalWidget()) == (before, None)


def test_closing_the_campaign_clears_it(ui, screen):
    ui.window.show_welcome()
    assert screen.texts == ["Basetown"]


def test_a_campaign_reopens_where_things_were_left(ui, gm, screen, tmp_path):
    choose_option(ui, "Pin Rosters")
    ui.press("P", "Ctrl+3")
    ui.window.show_welcome()
    ui.window.players.close()
    later = Driver(MainWindow(), tmp_path)
    later.window.show_campaign(gm.campaign)
    later.window.show()
    try:
        assert {"Nyx's turn", "Session 1  ·  1 Thaw, year 1"} <= set(later.text().split("\n"))
        assert (later.page.tab.title, later.page.latest.entries[0].text) == ("Market", "Osric passes.")
        assert later.window.players.screen.title == "Rosters"
        later.press("Ctrl+Shift+P")
        assert (later.window.players.screen, recall("players/open", bool, True)) == (None, False)
    finally:
        later.window.show_welcome()
        later.window.close()
        later.window.deleteLater()


def test_players_page_through_the_main_window_and_hand_it_back(ui, gm):
    crowd(gm)
    ui.runner.changed.emit()
    ui.press("F5", "Esc")
    board, visited = ui.window.players.takeover.board, []
    for key in ("Right", "Right", "Left", "Left", "Left", "4"):
        ui.press(key)
        visited.append((board.title, board.sheet))
    assert visited == [("Rosters", 1), ("Prices", 0), ("Rosters", 1), ("Rosters", 0), ("Town", 0), ("Downtime", 0)]
    ui.press("F5", "P")
    assert ui.page.isVisible()
    assert "Nyx's turn" in ui.text()


def test_the_players_view_leaves_no_command_or_secret_in_reach(ui, gm, screen):
    gm.order(2, "theft", TheftPlan())
    ui.runner.changed.emit()
    actions, before = ui.window.menus.named, dump(gm.campaign)
    assert "theft" in actions["Undo"].text()
    ui.press("Ctrl+8", "Ctrl+D")
    dice_box = ui.find(QDialog)
    ui.press("F5", "Esc")
    assert [name for name, action in actions.items() if action.isEnabled()] == [
        "Quit",
        "Blank the player screen",
        "Players' view in this window",
    ]
    keys = [action.shortcut().toString() for action in actions.values() if not action.isEnabled()]
    ui.press(*filter(None, keys), "O", "D", "Del", "F2", "Esc")
    assert (dump(gm.campaign), ui.top, actions["Undo"].text()) == (before, ui.window, "&Undo")
    assert [label.text() for label in ui.window.findChildren(QLabel) if label.isVisible()] == []
    assert not any(widget.isVisible() for widget in (ui.page, ui.window.statusBar(), dice_box))
    ui.click("Return to the GM (F5)")
    assert (ui.page.isVisible(), dice_box.isVisible(), actions["Undo"].isEnabled()) == (True, True, True)


def test_the_turn_bar_opens_the_screen_and_its_options(ui):
    ui.click("Player screen")
    screen = ui.window.players.screen
    options = ui.window.menus.named["Player screen options"].menu()
    QTest.mouseClick(ui.find(QPushButton, "Player screen options"), Qt.MouseButton.LeftButton)
    assert options.isVisible()
    options.close()
    next(action for action in options.actions() if action.text() == "Pin Prices").trigger()
    assert screen.title == "Prices"
    ui.click("Player screen")
    assert ui.window.players.screen is None


def press_in(window, key):
    window.activateWindow()
    assert QTest.qWaitForWindowActive(window)
    QTest.keyClick(window.windowHandle(), key)
    QApplication.processEvents()


def test_its_own_keys_work_while_it_is_the_active_window(ui, screen):
    seen = []
    for key in (Qt.Key.Key_F9, Qt.Key.Key_F9, Qt.Key.Key_F11, Qt.Key.Key_Escape):
        press_in(screen, key)
        seen.append((screen.blank, screen.isFullScreen()))
    assert seen == [(True, False), (False, False), (False, True), (False, False)]


@pytest.mark.parametrize(("item", "handed"), [("Dice box", True), ("Manual", True), ("Add a note", False)])
def test_the_window_is_handed_round_from_beside_it_but_not_from_a_form(ui, screen, item, handed):
    remember("players/pin_offered", True)
    ui.window.menus.named[item].trigger()
    [dialog] = [top for top in QApplication.topLevelWidgets() if isinstance(top, QDialog) and top.isVisible()]
    press_in(dialog, Qt.Key.Key_F5)
    assert (ui.window.taken_over, dialog.isVisible()) == (handed, not handed)
