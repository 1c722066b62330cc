"""Uses the window as a GM does: by its keys, its buttons and its fields."""

from pathlib import Path
from typing import Any, TypeVar

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox, QLabel, QLineEdit, QPlainTextEdit, QWidget

from app.ui.action_runner import ActionRunner
from app.ui.campaign_page import CampaignPage
from app.ui.window import MainWindow
from app.views.base import Campaign

MOST_TRIES = 5
W = TypeVar("W", bound=QWidget)


class Unmet(AssertionError):
    """The window did not do what was expected."""


class Driver:
    def __init__(self, window: MainWindow, folder: Path, theme: str = "light") -> None:
        self.window, self.folder, self.theme = window, folder, theme
        self.met: list[str] = []
        self.keystrokes = 0

    @property
    def runner(self) -> ActionRunner:
        assert self.window.runner is not None
        return self.window.runner

    @property
    def campaign(self) -> Campaign:
        return self.runner.campaign

    @property
    def page(self) -> CampaignPage:
        assert self.window.page is not None
        return self.window.page

    @property
    def top(self) -> QWidget:
        """The dialog that is open, or else the window."""
        return QApplication.activeModalWidget() or self.window

    @property
    def panel(self) -> Any:
        return self.page.panel(self.page.tab.title)

    def settle(self) -> None:
        QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        for _ in range(MOST_TRIES):  # On a busy machine, an earlier change of focus may arrive late.
            QApplication.processEvents()
            if QApplication.activeWindow() is self.top:
                break
            self.top.activateWindow()  # With no window manager, nobody else does this.
            QTest.qWaitForWindowActive(self.top, 1000)

    def press(self, *keys: str) -> None:
        """Keys such as "H", "Enter" or "Ctrl+Z", to whatever has the focus."""
        for key in keys:
            self.settle()
            pressed = QKeySequence("Return" if key == "Enter" else key)[0]  # type: ignore[index]
            QTest.keyClick(self.top.focusWidget() or self.top, pressed.key(), pressed.keyboardModifiers())
            self.keystrokes += 1
        self.settle()

    def write(self, text: str) -> None:
        self.settle()
        QTest.keyClicks(self.top.focusWidget(), text)
        self.settle()

    def find(self, kind: type[W], name: str = "") -> W:
        """The first showing widget of a kind, by its accessible name or its text."""
        self.settle()
        found: W
        for found in self.top.findChildren(kind):
            text: str = found.text().replace("&&", "&").rstrip("…") if isinstance(found, QAbstractButton) else ""
            if found.isVisible() and (not name or name in (found.accessibleName(), text)):
                return found
        raise Unmet(f"no {kind.__name__} “{name}” is showing in “{self.top.windowTitle()}”")

    def click(self, name: str) -> None:
        control = self.find(QAbstractButton, name)
        if not control.isEnabled():
            raise Unmet(f"“{name}” is disabled: {self.text()}")
        spot = control.rect().center()
        if control.isCheckable():
            spot.setX(8)  # A check box answers only on its box and its words.
        QTest.mouseClick(control, Qt.MouseButton.LeftButton, pos=spot)
        self.settle()

    def fill(self, values: dict[str, str]) -> None:
        """Types into fields, or picks from lists, by their titles."""
        for name, text in values.items():
            control = self.find(QWidget, name)
            if isinstance(control, QComboBox):
                if (index := control.findText(text, Qt.MatchFlag.MatchStartsWith)) < 0:
                    raise Unmet(f"{name} does not offer “{text}”")
                control.setCurrentIndex(index)
            elif isinstance(control, QPlainTextEdit):
                control.setPlainText(text)
            else:
                self.find(QLineEdit, name).setText(text)
        self.settle()

    def menu(self, name: str) -> None:
        action = self.window.menus.named[name]
        if not action.isEnabled():
            raise Unmet(f"the menu item “{name}” is disabled")
        action.trigger()
        self.settle()

    def text(self) -> str:
        """Every label that is showing."""
        labels: list[QLabel] = list(self.top.findChildren(QLabel))
        return "\n".join(label.text() for label in labels if label.isVisible())

    def expect(self, holds: object, what: str) -> None:
        if not holds:
            raise Unmet(what)
        self.met.append(what)

    def shot(self, name: str, widget: QWidget | None = None) -> None:
        self.settle()
        if not (widget or self.top).grab().save(str(self.folder / f"{name}-{self.theme}.png")):
            raise Unmet(f"the picture {name} could not be saved")
