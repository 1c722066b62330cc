"""With a PIN set, nothing but the PIN leads from the players' view to the GM's."""

import pytest
from PySide6.QtCore import QDeadlineTimer
from PySide6.QtWidgets import QApplication, QDialog

from app.ui.help.manual import Manual
from app.ui.players.pin import FREE_TRIES, PinTries, has_pin, pin_file, set_pin
from app.ui.self_test.driver import Driver
from app.ui.widgets.dialog import tell
from app.ui.window import MainWindow
from tests.gm import dump


@pytest.fixture
def locked(ui, gm):
    gm.character("Osric", notes="SECRET grudge")
    gm.start_session()
    ui.runner.changed.emit()
    set_pin("2468")
    ui.press("F5")
    return ui


def enter(ui, pin):
    ui.write(pin)
    ui.press("Enter")


def dialogs(ui):
    ui.settle()
    return [dialog.windowTitle() for dialog in ui.window.findChildren(QDialog) if dialog.isVisible()]


def test_it_is_offered_once_with_the_gms_page_already_hidden(ui):
    ui.press("F5")
    assert (dialogs(ui), ui.page.isVisible()) == (["Set a PIN?"], False)
    ui.click("No PIN")
    ui.press("F5")
    assert ui.page.isVisible()
    ui.press("F5")
    assert (dialogs(ui), has_pin()) == ([], False)


@pytest.mark.parametrize(
    ("first", "second", "said"),
    [("12", "12", "A PIN is 4 to 8 digits."), ("abcd", "abcd", "A PIN is 4 to 8"), ("1234", "1243", "not the same")],
)
def test_a_bad_pin_is_not_set(ui, first, second, said):
    ui.menu("PIN for the players' view")
    ui.fill({"PIN": first, "Once more": second})
    ui.press("Enter")
    assert (said in ui.text(), has_pin()) == (True, False)


def test_it_is_set_by_keyboard_kept_unreadable_and_removed(ui):
    ui.press("F5")
    enter(ui, "13579246")
    enter(ui, "13579246")
    assert b"13579246" not in pin_file().read_bytes()
    ui.press("F5")
    enter(ui, "1357")
    assert ("That is not the PIN." in ui.text(), ui.page.isVisible()) == (True, False)
    enter(ui, "13579246")
    assert ui.page.isVisible()
    ui.menu("PIN for the players' view")
    ui.click("Remove the PIN")
    assert not has_pin()


def test_no_key_of_any_menu_leads_out_even_after_the_theme_changes(locked):
    ui, before = locked, dump(locked.campaign)
    ui.window.restyle()
    named = ui.window.menus.named
    for key in [key.toString() for name, action in named.items() if name != "Quit" for key in action.shortcuts()]:
        ui.press(key, "Enter", "Esc", "Tab")
        assert not ui.page.isVisible(), key
        assert dialogs(ui) == []
    assert dump(ui.campaign) == before


def test_a_notice_waits_for_the_gm(locked):
    tell(locked.window, "Withdrawn", "").reject()
    tell(locked.window, "Two versions", "SECRET")
    assert dialogs(locked) == []
    locked.press("F5")
    enter(locked, "2468")
    assert (dialogs(locked), locked.top.windowTitle()) == (["Two versions"], "Two versions")


def test_another_campaign_opens_in_the_players_view(locked):
    locked.window.campaign_files.new("Elsewhere")
    locked.settle()
    assert (locked.window.taken_over, locked.page.isVisible()) == (True, False)
    locked.window.campaign_files.close()
    locked.click("Return to the GM (F5)")
    enter(locked, "2468")
    assert "New campaign" in locked.text()


@pytest.mark.parametrize("forgotten", [False, True])
def test_quitting_is_no_way_out_but_deleting_the_file_is(locked, tmp_path, forgotten):
    locked.window.close()
    if forgotten:
        pin_file().unlink()
    later = Driver(MainWindow(), tmp_path)
    try:
        later.window.show_campaign(locked.campaign)
        later.window.show()
        later.settle()
        assert later.page.isVisible() is forgotten
        if not forgotten:
            later.press("F5")
            enter(later, "2468")
            assert later.page.isVisible()
    finally:
        later.window.show_welcome()
        later.window.close()
        later.window.deleteLater()


def test_guessing_is_slowed(locked):
    locked.press("F5")
    for guess in range(FREE_TRIES):
        enter(locked, f"000{guess}")
    locked.press("Esc", "F5")
    enter(locked, "2468")
    assert ("Too many wrong tries." in locked.text(), locked.page.isVisible()) == (True, False)
    assert PinTries().problem_with("2468").startswith("Too many wrong tries.")  # as after a restart
    locked.window.players.tries.wait = QDeadlineTimer(0)
    enter(locked, "2468")
    assert (locked.page.isVisible(), PinTries().problem_with("2468")) == (True, "")


def test_the_manual_says_what_to_do_about_a_forgotten_one(locked):
    locked.press("F5")
    locked.click("Forgotten?")
    [manual] = [widget for widget in QApplication.topLevelWidgets() if isinstance(widget, Manual)]
    assert (manual.isVisible(), pin_file().name in manual.reader.toPlainText()) == (True, True)
    manual.reject()
    locked.press("Esc")
    assert not locked.page.isVisible()
