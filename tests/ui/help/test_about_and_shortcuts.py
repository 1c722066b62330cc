import re
import tomllib

from PySide6.QtWidgets import QPlainTextEdit, QScrollArea

import resources
from app import __version__
from app.ui.help import about
from app.ui.help.shortcuts import Shortcut
from app.ui.widgets.table import Table


def test_about_shows_the_version_credits_and_every_librarys_licence(ui):
    ui.menu("About Basetown")
    project = tomllib.loads((resources.FOLDER.parent / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    libraries = [re.match(r"[a-z]+", needed.lower())[0] for needed in project["dependencies"]]
    for words in (f"version {__version__}", "dwimmermount", "hack & slash", "mit licence", "lgpl", *libraries):
        assert words in ui.text().lower()
    assert ui.find(QScrollArea).verticalScrollBar().maximum() == 0


def test_an_installed_app_shows_the_licences_in_full(ui, tmp_path, monkeypatch):
    (tmp_path / "Licences.txt").write_text("<b>Terms</b>")
    monkeypatch.setattr(about, "LICENCES", tmp_path / "Licences.txt")
    ui.menu("About Basetown")
    ui.click("Licences in full")
    assert ui.find(QPlainTextEdit).toPlainText() == "<b>Terms</b>"


def test_the_sheet_has_every_key_of_the_menus_in_view(ui, gm):
    gm.character("Osric")
    ui.runner.changed.emit()
    ui.press("Ctrl+/")
    tables = ui.top.findChildren(Table)
    listed = {row.does: row.keys for table in tables for row in table.rows if isinstance(row, Shortcut)}
    keyed = [name for name, action in ui.window.menus.named.items() if not action.shortcut().isEmpty()]
    assert [name for name in keyed if name not in listed] == []
    assert [listed[does] for does in ("Buy", "Blank the player screen", "Give an order")] == ["B", "F9", "O"]
    assert [table.verticalScrollBar().maximum() for table in tables] == [0, 0, 0]
