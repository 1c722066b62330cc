"""The second window, and which display it goes on."""

from collections.abc import Sequence

from msgspec import Struct
from PySide6.QtCore import QRect, QSize, Qt, Signal
from PySide6.QtGui import QCloseEvent, QGuiApplication, QMouseEvent, QScreen
from PySide6.QtWidgets import QWidget

from app.ui.players.board import HEIGHT, WIDTH, Board
from app.ui.preferences import recall, remember
from app.ui.widgets.layout import on_key


class Placement(Struct, frozen=True):
    display: int
    full_screen: bool
    astray: bool = False  # Its own display is not plugged in.


def placement(displays: Sequence[str], gm: int, chosen: str, full_screen: bool | None) -> Placement:
    """Left to itself it fills a display that the GM is not using. Astray, it never covers the GM's."""
    if not chosen:
        display = next((index for index in range(len(displays)) if index != gm), gm)
    elif chosen in displays:
        display = displays.index(chosen)
    else:
        return Placement(gm, False, astray=True)
    return Placement(display, display != gm if full_screen is None else full_screen)


def display_names() -> list[str]:
    """Two monitors of one make may share a name."""
    names = [screen.name() or "Display" for screen in QGuiApplication.screens()]
    return [name if name not in names[:index] else f"{name} ({index + 1})" for index, name in enumerate(names)]


class PlayerScreen(Board):
    """It has no parent and is nobody's parent, so no dialog is ever placed on it."""

    dismissed = Signal()
    full_screen_wanted = Signal(bool)

    def __init__(self) -> None:
        super().__init__()
        self.setWindowTitle("Player screen")
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)  # The keyboard stays with the GM.
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.setFocus()  # Its keys need the focus once it is active, and it has no control to take that.
        on_key(self, "Right; PgDown; Space", lambda: self.turn(1))
        on_key(self, "Left; PgUp", lambda: self.turn(-1))
        on_key(self, "F11", lambda: self.full_screen_wanted.emit(not self.isFullScreen()))
        on_key(self, "Esc", lambda: self.full_screen_wanted.emit(False) if self.isFullScreen() else None)

    def place(self, gm_window: QWidget) -> Placement:
        screens = QGuiApplication.screens()
        gm = screens.index(gm_window.screen()) if gm_window.screen() in screens else 0
        chosen = recall("players/display", str, "")
        full_screen: bool | None = recall("players/full_screen", bool | None, None)  # type: ignore[arg-type]
        found = placement(display_names(), gm, chosen, full_screen)
        screen = screens[found.display]
        if self.isVisible() and (self.screen(), self.isFullScreen()) == (screen, found.full_screen):
            return found
        if self.isVisible():
            # Most desktops will not move a window that is full screen, and hiding one leaves a black Space on a Mac.
            self.close()
        self.setWindowState(Qt.WindowState.WindowFullScreen if found.full_screen else Qt.WindowState.WindowNoState)
        self.setScreen(screen)
        self.setGeometry(screen.geometry() if found.full_screen else _windowed(screen))
        self.setCursor(
            Qt.CursorShape.BlankCursor if found.full_screen and found.display != gm else Qt.CursorShape.ArrowCursor
        )
        self.show()
        if found.full_screen and found.display == gm:
            self.activateWindow()  # It covers the GM's window, so Esc must reach it.
        return found

    def note_geometry(self) -> None:
        if self.isVisible() and not self.isFullScreen():
            remember("players/geometry", self.geometry().getRect())

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.full_screen_wanted.emit(not self.isFullScreen())

    def closeEvent(self, event: QCloseEvent) -> None:
        self.note_geometry()
        if event.spontaneous():  # not because the app is quitting
            self.dismissed.emit()


def _windowed(screen: QScreen) -> QRect:
    room = screen.availableGeometry()
    known = QRect(*recall("players/geometry", tuple[int, int, int, int], (0, 0, 0, 0)))
    if known.isValid() and room.contains(known.center()):
        return known
    size = QSize(WIDTH, HEIGHT)
    fresh = QRect(room.topLeft(), size.scaled(size.boundedTo(room.size() * 0.7), Qt.AspectRatioMode.KeepAspectRatio))
    fresh.moveCenter(room.center())
    return fresh
