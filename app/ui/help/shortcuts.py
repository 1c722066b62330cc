"""Help > Keyboard shortcuts, read off the menu bar."""

import re
from collections.abc import Iterator

from msgspec import Struct
from PySide6.QtCore import QModelIndex
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu

from app.ui.theme import em
from app.ui.widgets.dialog import Dialog
from app.ui.widgets.keys import key_name
from app.ui.widgets.layout import row
from app.ui.widgets.table import Column, Heading, Table

MOST_COLUMNS = 3
COLUMN_EMS = 23
# Keys that no menu has.
ELSEWHERE = {
    "In a list": (
        ("Open, or do the usual thing", "Return"),
        ("Tick or untick", "Space"),
        ("Edit or remove, if it offers that", "F2, Del"),
        ("All that can be done", "Shift+F10"),
        ("Next control", "Tab"),
    ),
    "In a form or prompt": (
        ("OK, or let the app roll", "Return"),
        ("OK, or roll the rest", "Ctrl+Return"),
        ("OK, and another", "Shift+Return"),
        ("Back one question", "Alt+Left"),
        ("Cancel", "Esc"),
    ),
    "On the Party tab": (
        ("Select all", "Ctrl+A"),
        ("Give coins, gain, spend", "G, +, -"),
        ("Award XP, wound", "X, W"),
        ("Use, notch, identify", "U, T, I"),
    ),
    "On the town board": (("Done", "D"),),
    "In the procedure editor": (("Add a step", "Ctrl+I"), ("Try it", "Ctrl+T")),
    "On the Downtime tab": (
        ("Give an order", "O"),
        ("Advance a day, a week, a month", "D, W, M"),
        ("To the next result, to a date", "X, T"),
    ),
    "On the Delve tab": (
        ("Wound, morale, dies, deserts", "W, M, D, X"),
        ("Use, notch, silver worn off", "U, T, O"),
        ("Light, end the turn, haul", "I, E, A"),
    ),
    "In the players' view": (
        ("Next sheet", "Right"),
        ("Previous sheet", "Left"),
        ("Full screen, on the player screen", "F11"),
    ),
}


class Shortcut(Struct, frozen=True):
    does: str
    keys: str


def _spelt(keys: QKeySequence) -> str:
    return keys.toString(QKeySequence.SequenceFormat.NativeText)


def _plain(label: str) -> str:
    """`&Undo: Buy Rope` is `Undo`."""
    return re.sub("&(.)", r"\1", label).partition(":")[0].rstrip("…")


def _groups(window: QMainWindow) -> Iterator[tuple[str, list[Shortcut]]]:
    menus: list[QMenu] = list(window.menuBar().findChildren(QMenu))
    for menu in menus:
        keyed = [action for action in menu.actions() if not action.shortcut().isEmpty()]
        if keyed:
            yield _plain(menu.title()), [Shortcut(_plain(action.text()), _spelt(action.shortcut())) for action in keyed]
    for title, keys in ELSEWHERE.items():
        yield title, [Shortcut(does, key_name(key)) for does, key in keys]


def open_shortcuts(window: QMainWindow) -> Dialog:
    dialog = Dialog(window, "Keyboard shortcuts", 84, 52)
    across = min(max(1, dialog.room.width() // em(COLUMN_EMS)), MOST_COLUMNS)  # fewer, with large text
    lists: list[list[Shortcut | Heading]] = [[] for _ in range(across)]
    for title, shortcuts in sorted(_groups(window), key=lambda group: -len(group[1])):
        min(lists, key=len).extend([Heading(title), *shortcuts])
    columns = [
        Column[Shortcut]("Does", lambda key: key.does),
        Column[Shortcut]("Keys", lambda key: key.keys, 8, True, tone=lambda _: "accent"),
    ]
    tables = [Table("Shortcuts", columns, lambda shortcut: shortcut) for _ in lists]
    for table, rows in zip(tables, lists, strict=True):
        table.setHeaderHidden(True)
        table.row_height = 1.45
        table.show_rows(rows)
        table.setCurrentIndex(QModelIndex())
    dialog.fill((row(*tables, gap=12), 1), footer=dialog.close_row())
    dialog.open()
    return dialog
