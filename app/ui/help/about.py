"""Help > About: the version, credits and licences."""

import platform

from PySide6.QtCore import Qt, qVersion
from PySide6.QtWidgets import QLabel, QPlainTextEdit, QWidget

import resources
from app import __version__
from app.ui.theme import em, icon
from app.ui.widgets.dialog import Dialog
from app.ui.widgets.layout import STRETCH, column, row
from app.ui.widgets.text import Label, button

LICENCES = resources.FOLDER.parent / "Licences.txt"  # Only an installed app has it.
CREDITS = (
    "The town procedures follow the blog post “Dwimmermount Town Procedures (Muntburg)” (2015), and the downtime "
    "activities follow “On Cities, Part VI” from Hack & Slash. Figures that they leave out are the usual B/X ones, or "
    "our own rulings; the house rules say which is which."
)
TERMS = (
    "Basetown is free software under the MIT licence, and comes with no warranty.",
    "It uses Qt and PySide6 under the GNU LGPL v3; Python (PSF licence); SQLite (public domain); peewee, "
    "platformdirs, python-calamine, lark, markdown-it-py, mdurl and tomli-w (MIT); and chardet, "
    "msgspec, Jinja, MarkupSafe and XlsxWriter (BSD).",
)


def open_about(window: QWidget) -> Dialog:
    dialog = Dialog(window, "About Basetown", 40)
    emblem = QLabel()
    emblem.setPixmap(icon("basetown").pixmap(em(5), em(5)))
    emblem.setAccessibleName("The gatehouse, Basetown's emblem")
    version = Label(f"Version {__version__} · Qt {qVersion()} · Python {platform.python_version()}", "muted")
    version.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    heading = column(STRETCH, Label("Everything between dungeon trips.", "heading"), version, STRETCH, gap=2)
    in_full = [button("Licences in full", lambda: open_licences(dialog))] if LICENCES.is_file() else []
    dialog.fill(
        row(emblem, (heading, 1), gap=16),
        Label("Credits", "heading"),
        Label(CREDITS, wrap=True),
        Label("Licences", "heading"),
        *(Label(terms, wrap=True) for terms in TERMS),
        STRETCH,
        footer=dialog.close_row(*in_full),
    )
    dialog.open()
    return dialog


def open_licences(parent: QWidget) -> Dialog:
    dialog, text = Dialog(parent, "Licences", 56, 44), QPlainTextEdit(LICENCES.read_text(encoding="utf-8"))
    text.setReadOnly(True)
    text.setTabChangesFocus(True)
    text.setAccessibleName("Licences")
    dialog.fill((text, 1), footer=dialog.close_row())
    dialog.open()
    return dialog
