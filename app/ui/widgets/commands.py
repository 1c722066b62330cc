"""What can be done to the picked row of a list: its buttons, context menu and keys, from one description."""

from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from msgspec import Struct
from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QPushButton, QWidget

from app.ui.widgets.keys import bindings
from app.ui.widgets.layout import on_key, row
from app.ui.widgets.paragraphs import ParagraphList
from app.ui.widgets.table import Table
from app.ui.widgets.text import button

R = TypeVar("R")


class Command(Struct, Generic[R], frozen=True):
    label: str
    run: Callable[[R], object]
    applies: Callable[[R], object] | None = None
    key: str = ""
    tucked: bool = False  # under "More" instead of having a button


class CommandBar(QWidget, Generic[R]):
    """Enter or a double click runs the first command."""

    def __init__(
        self, rows: Table[R] | ParagraphList[R], commands: Sequence[Command[R]], keys_shown: bool = False
    ) -> None:
        super().__init__()
        self._rows = rows
        self._controls: list[tuple[Command[R], QAction, QPushButton | None]] = []
        self._more = QPushButton("More")
        menu = QMenu(self._more)
        for command in commands:
            action = QAction(command.label, rows)
            action.setShortcuts(bindings(command.key))
            action.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
            action.triggered.connect(lambda _=False, command=command: self._run(command))
            rows.addAction(action)
            if command.tucked:
                menu.addAction(action)
            shown = None if command.tucked else button(command.label, action.trigger, tip=command.key)
            if shown and keys_shown:
                shown.setAccessibleName(command.label.rstrip("…"))
                shown.setText(f"{shown.text().rstrip('…')}  ({command.key})")
            self._controls.append((command, action, shown))
        self._more.setProperty("menu", True)
        self._more.setMenu(menu)
        buttons = [shown for _, _, shown in self._controls if shown]
        self.buttons = [*buttons, *([] if menu.isEmpty() else [self._more])]
        for each in self.buttons:  # After a click, the arrow keys still move in the list.
            each.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setLayout(row(*self.buttons, gap=6))
        rows.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        on_key(rows, "Shift+F10", self._offer_all)  # Only Windows does this by itself.
        rows.picked.connect(self._enable)
        rows.opened.connect(self._controls[0][1].trigger)
        self._enable()

    def take_keys_in(self, tab: QWidget) -> None:
        """Its one-letter keys then work wherever the focus is in the tab, since its picked row shows all the while."""
        for command, action, _ in self._controls:
            if len(command.key.removeprefix("Shift+")) == 1:
                action.setShortcutContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
                tab.addAction(action)

    @property
    def _current(self) -> R | None:
        return self._rows.current

    def _offer_all(self) -> None:
        rows, menu = self._rows, QMenu(self._rows)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addActions(rows.actions())
        menu.popup(rows.viewport().mapToGlobal(rows.visualRect(rows.currentIndex()).bottomLeft()))

    def _run(self, command: Command[R]) -> None:
        if self._current is not None and self._rows.isVisible():
            command.run(self._current)

    def _enable(self) -> None:
        current = self._current
        self._more.setEnabled(current is not None)
        for command, action, shown in self._controls:
            applies = current is not None and (command.applies is None or bool(command.applies(current)))
            action.setEnabled(applies)
            if shown and shown.hasFocus() and not applies:
                self._rows.setFocus()
            if shown:
                shown.setEnabled(applies)
