import sys

import pytest
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QApplication, QDialog

from app.actions.play import Play
from app.ui.errors import ErrorHandler, log_path
from app.ui.self_test.run import TOURS, run_tour
from app.ui.widgets.table import Table
from app.ui.window import MainWindow
from app.views.base import next_undo
from tests.gm import dump
from tests.screen import look, rows


def test_undo_and_redo_name_their_step(ui, pair):
    look(ui)
    before, named = dump(ui.campaign), ui.window.menus.named
    ui.press("P")
    assert (named["Undo"].text(), named["Redo"].isEnabled()) == ("&Undo: Osric passes", False)
    ui.press("Ctrl+Z")
    assert (named["Redo"].text(), dump(ui.campaign)) == ("&Redo: Osric passes", before)
    ui.press("Ctrl+Shift+Z")
    assert ui.page.turn_bar.who.text() == "Nyx's turn"


def test_undo_back_to_an_earlier_step(ui, pair):
    look(ui)
    before = dump(ui.campaign)
    ui.press("P", "P", "V", "P")
    menu = ui.window.menus.named["Undo several"].menu()
    for _ in range(2):
        menu.aboutToShow.emit()
    assert [action.text() for action in menu.actions()][:4] == [
        "Osric passes",
        "Start a town visit, and 1 later step",
        "Nyx passes, and 2 later steps",
        "Osric passes, and 3 later steps",
    ]
    assert len(menu.actions()) == 7
    menu.actions()[3].trigger()
    assert (
        ui.window.statusBar().currentMessage() == "Undone: Osric passes; Start a town visit; Nyx passes; Osric passes"
    )
    assert dump(ui.campaign) == before


def test_an_unexpected_error_is_one_calm_dialog_and_a_log(ui, pair, monkeypatch):
    def broken(*_):
        raise ZeroDivisionError("unforeseen")

    look(ui)
    before, sound = dump(ui.campaign), Play._record_pending
    monkeypatch.setattr(Play, "_record_pending", broken)
    monkeypatch.setattr(sys, "excepthook", ErrorHandler(ui.window).handle)
    for _ in range(3):
        ui.window.menus.named["Pass"].trigger()
    ui.settle()
    assert [each.windowTitle() for each in ui.window.findChildren(QDialog)] == ["Something went wrong"]
    assert log_path().read_text(encoding="utf-8").count("ZeroDivisionError: unforeseen") == 1
    assert dump(ui.campaign) == before
    monkeypatch.setattr(Play, "_record_pending", sound)
    ui.press("Enter", "P")
    assert next_undo(ui.campaign).label == "Osric passes"


def test_the_welcome_page_makes_a_campaign_from_a_name_and_remembers_it(ui):
    ui.window.show_welcome()
    ui.press("Enter")
    assert ui.window.runner is None
    ui.write("Marsh & Fen")
    ui.press("Enter")
    assert (ui.campaign.path.name, ui.window.windowTitle()) == ("Marsh & Fen.basetown", "Marsh & Fen – Basetown")
    ui.menu("Close campaign")
    assert [row[0] for row in rows(ui, "Recent campaigns")] == ["Marsh & Fen"]
    ui.click("Open")
    assert ui.window.windowTitle() == "Marsh & Fen – Basetown"


def test_the_size_the_tab_and_the_columns_are_remembered(ui, gm, qtbot):
    gm.character()
    look(ui, "Party")
    ui.find(Table, "Characters").setColumnWidth(0, 203)
    ui.press("Ctrl+3")
    ui.window.resize(700, 610)
    ui.window.close()
    qtbot.addWidget(again := MainWindow())
    again.show_campaign(gm.campaign)
    assert (again.size().toTuple(), again.page.tab.title) == ((700, 610), "Market")
    assert again.page.panel("Party").table.columnWidth(0) == 203
    again.show_welcome()


def test_no_two_commands_share_a_key(ui):
    keys = [
        key.toString()
        for action in ui.window.menus.named.values()
        for key in action.shortcuts()
        if key != QKeySequence()
    ]
    assert len(keys) == len(set(keys)) > 30


@pytest.mark.parametrize("tour", TOURS)
def test_the_self_test(qapp, tmp_path, tour):
    assert run_tour(tour, tmp_path, "Dark")
    assert list(tmp_path.glob("*-dark.png"))
    assert QApplication.activeModalWidget() is None


def test_a_copy_is_told_from_its_original_by_the_title(ui):
    ui.window.campaign_files.open_a_copy(ui.campaign.path, "Test (restored from 2027-01-02)")
    assert ui.window.windowTitle() == "Test (restored from 2027-01-02) – Basetown"
    ui.window.campaign_files.open_a_copy(ui.campaign.path, "On the stick")
    assert ui.window.windowTitle() == "Test (On the stick) – Basetown"
