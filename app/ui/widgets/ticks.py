"""Menu items that carry a tick."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from PySide6.QtGui import QAction, QActionGroup
from PySide6.QtWidgets import QMenu

from app.ui.widgets.text import no_mnemonic

T = TypeVar("T")


def add_tick(menu: QMenu, label: str, ticked: bool, change: Callable[[bool], object]) -> QAction:
    action = menu.addAction(no_mnemonic(label))
    action.setCheckable(True)
    action.setChecked(ticked)
    action.triggered.connect(lambda: change(action.isChecked()))
    return action


def add_one_of(menu: QMenu, choices: Iterable[tuple[T, str]], chosen: T, choose: Callable[[T], object]) -> None:
    group = None
    for value, label in choices:
        action = add_tick(menu, label, value == chosen, lambda _, value=value: choose(value))  # type: ignore[misc]
        group = group or QActionGroup(action)  # goes when the menu is cleared
        group.addAction(action)
