"""The window and the command hand out the same recap, statement and page."""

import pytest
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QLineEdit

from app import commands
from app.actions import chronicle
from app.exchange.printouts.recap import recap_messages
from app.exchange.printouts.statement import statement_text


def choose(ui, menu, label):
    menu = ui.window.menus.named[menu].menu()
    menu.aboutToShow.emit()
    next(each for each in menu.actions() if each.text() == label).trigger()
    ui.settle()


@pytest.fixture
def table(ui, gm):
    gm.character("Osric", player="Zoë/Z")
    gm.start_session()
    ui.runner.changed.emit()


@pytest.mark.parametrize(
    ("label", "words", "name", "start"),
    [
        ("Recap…", ["recap"], "Test recap.txt", "Test: session 1 so far\n"),
        ("Web page…", ["page"], "Test page.html", "<!DOCTYPE html>"),
        (
            "Statement for Zoë/Z…",
            ["statement", "--player", "zoë/z"],
            "Test statement for Zoë_Z.txt",
            "Statement for Zoë/Z\n",
        ),
    ],
)
def test_the_window_saves_what_the_command_prints(ui, gm, table, tmp_path, capsysbinary, label, words, name, start):
    choose(ui, "Save for the players", label)
    assert ui.top.findChild(QLineEdit, "fileNameEdit").text() == name
    ui.top.accept()
    assert commands.run(["export", str(gm.campaign.path), *words]) == 0
    printed = capsysbinary.readouterr().out
    assert (printed.decode().startswith(start), (tmp_path / name).read_bytes()) == (True, printed)


def test_the_command_says_what_is_wrong_with_a_player(gm, table, capsys):
    assert commands.run(["export", str(gm.campaign.path), "statement", "--player", "Zo"]) == 1
    assert capsys.readouterr() == ("", "basetown: No one player is called “Zo”. The players are Zoë/Z.\n")
    for words in (["statement"], ["page", "--player", "Zoë/Z"]):
        with pytest.raises(SystemExit):
            commands.run(["export", str(gm.campaign.path), *words])
        assert "statement needs --player NAME" in capsys.readouterr().err


def test_a_statement_is_copied_for_a_chat(ui, gm, table):
    choose(ui, "Copy a statement", "Zoë/Z")
    assert QGuiApplication.clipboard().text() == statement_text(gm.campaign, 1)


def test_a_long_recap_is_copied_a_message_at_a_time(ui, gm, table):
    for number in range(3):
        gm.do(chronicle.add_note, chronicle.Note(f"{number} " * 450, secret=False))
    first, second = recap_messages(gm.campaign)
    copied = []
    for _ in range(3):
        ui.press("Ctrl+Shift+C")
        copied.append(QGuiApplication.clipboard().text())
    assert copied == [first, second, first]
    assert ui.window.statusBar().currentMessage().startswith("Part 1 of 2 of the recap is on the clipboard. Paste it")
