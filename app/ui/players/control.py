"""The GM's controls for the player screen."""

from collections.abc import Callable
from functools import partial

from msgspec import structs
from PySide6.QtCore import QObject, QTimer
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QApplication, QDialog, QMenu, QWidget

from app.ui.action_runner import ActionRunner
from app.ui.players.board import Board
from app.ui.players.contents import PAGES, disclosure
from app.ui.players.following import TableWatcher
from app.ui.players.pin import PinTries, ask_pin, choose_pin, has_pin
from app.ui.players.screen import PlayerScreen, display_names
from app.ui.players.takeover import Takeover
from app.ui.preferences import HANDED_ROUND, recall, remember
from app.ui.widgets.dialog import DialogHold
from app.ui.widgets.layout import on_key
from app.ui.widgets.ticks import add_one_of, add_tick

BLANK_KEY = "F9"
DISCLOSURES = {
    "purses": "Show purses",
    "morale": "Show followers' morale, and its rolls",
    "alignment": "Show followers' alignment, and its rolls",
}


class Players(QObject):
    def __init__(self, window: QWidget, take_over: Callable[[QWidget | None], None]) -> None:
        super().__init__(window)
        self.window, self._take_over = window, take_over
        self.runner: ActionRunner | None = None
        self.watcher: TableWatcher | None = None
        self.screen: PlayerScreen | None = None
        self.takeover: Takeover | None = None
        self._hold: DialogHold | None = None
        self.tries = PinTries()
        self._astray = False
        # Qt announces a display before it has finished moving windows about.
        self._replace = QTimer(self)
        self._replace.setSingleShot(True)
        self._replace.timeout.connect(self._place)
        application = QGuiApplication.instance()
        assert isinstance(application, QGuiApplication)
        application.screenAdded.connect(self._displays_changed)
        application.screenRemoved.connect(self._displays_changed)
        application.focusWindowChanged.connect(self._lend_blank_key)

    def attach(self, runner: ActionRunner | None) -> None:
        if runner is not self.runner:
            if self.takeover and not has_pin():
                self._take_back()
            self.runner, self.watcher = runner, TableWatcher(runner) if runner else None
            if self.watcher:
                self.watcher.moved.connect(self.refresh)
        if self.screen is None and runner and recall("players/open", bool, False):
            self._open()
        self.refresh()

    def refresh(self) -> None:
        if self.screen:
            self._fill(self.screen, recall("players/pinned", str, ""))
        if self.takeover:
            self._fill(self.takeover.board, self.takeover.page)

    def _fill(self, board: Board, pinned: str) -> None:
        board.show_page(*self.watcher.page(pinned) if self.watcher else ("", None))

    def toggle_screen(self) -> None:
        remember("players/open", self.screen is None)
        if self.screen:
            self.close()
        else:
            self._open()

    def _open(self) -> None:
        screen = self.screen = PlayerScreen()
        screen.dismissed.connect(self.toggle_screen)
        screen.full_screen_wanted.connect(self.set_full_screen)
        on_key(screen, BLANK_KEY, self.toggle_blank)
        on_key(screen, "Ctrl+Shift+P", self.toggle_screen)
        self.refresh()
        self._place()

    def close(self) -> None:
        """Closes the screen, but leaves it to open again at the next launch."""
        if screen := self.screen:
            self.screen, self._astray = None, False
            screen.close()  # Merely hidden, a full-screen window leaves a black Space on a Mac.
            screen.deleteLater()

    def _displays_changed(self) -> None:
        self._replace.start()

    def _place(self) -> None:
        if self.screen is None:
            return
        found = self.screen.place(self.window)
        if found.astray and not self._astray:
            self._say("The players' display is not plugged in. Their screen waits here, in a window.")
        elif self._astray and not found.astray:
            self._say("The player screen has a display again.")
        self._astray = found.astray
        if self.screen.screen() is not self.window.screen():
            # From now on it belongs there, so that pulling the plug does not spread it over the GM's display.
            remember("players/display", display_names()[found.display])

    def set_full_screen(self, full_screen: bool) -> None:
        if self.screen:  # It may have been dragged to another display.
            remember("players/display", display_names()[QGuiApplication.screens().index(self.screen.screen())])
        remember("players/full_screen", full_screen)
        self._place()

    def _lend_blank_key(self) -> None:
        """The menu's keys do not reach into a dialog, and blanking cannot wait for it to close."""
        dialog = QApplication.activeWindow()
        if isinstance(dialog, QDialog) and not dialog.property("blanks") and self.screen:
            dialog.setProperty("blanks", True)
            on_key(dialog, BLANK_KEY, self.toggle_blank)

    def toggle_blank(self) -> None:
        boards = [board for board in (self.screen, self.takeover and self.takeover.board) if board]
        blank = not any(board.blank for board in boards)
        for board in boards:
            board.set_blank(blank)
        state = "is not open" if not boards else "is blank. F9 brings it back" if blank else "is back"
        self._say(f"The player screen {state}.")

    def toggle_takeover(self) -> None:
        if self.takeover and has_pin():
            ask_pin(self.window, self.tries, self._take_back)
        elif self.takeover:
            self._take_back()
        elif self.runner:
            self._hand_round()
            if not (has_pin() or recall("players/pin_offered", bool, False)):
                remember("players/pin_offered", True)
                choose_pin(self.window)

    def resume_takeover(self) -> None:
        """Quitting is no way round the PIN."""
        if has_pin():
            self._hand_round()
        else:
            remember(HANDED_ROUND, False)

    def _hand_round(self) -> None:
        remember(HANDED_ROUND, True)
        self._hold = DialogHold(self.window)
        self.takeover = Takeover(self.toggle_takeover)
        self.takeover.page_wanted.connect(self.refresh)
        self.takeover.open_page(self.takeover.page)
        self._take_over(self.takeover)

    def _take_back(self) -> None:
        if self.takeover and self._hold:
            remember(HANDED_ROUND, False)
            leaving, hold, self.takeover, self._hold = self.takeover, self._hold, None, None
            self._take_over(None)
            leaving.deleteLater()
            hold.release()

    def _say(self, text: str) -> None:
        if self.runner:
            self.runner.said.emit(text)

    def _prefer(self, key: str, value: object) -> None:
        remember(f"players/{key}", value)
        if key == "display":
            self._place()
        self.refresh()

    def _disclose(self, name: str, shown: bool) -> None:
        self._prefer("disclosure", structs.replace(disclosure(), **{name: shown}))

    def fill_menu(self, menu: QMenu) -> None:
        pages = [("", "Follow play"), *((title, f"Pin {title}") for title in PAGES)]
        add_one_of(menu, pages, recall("players/pinned", str, ""), partial(self._prefer, "pinned"))
        menu.addSeparator()
        for name, label in DISCLOSURES.items():
            add_tick(menu, label, getattr(disclosure(), name), partial(self._disclose, name))
        menu.addSeparator()
        displays = [("", "On any other display")]
        for name, screen in zip(display_names(), QGuiApplication.screens(), strict=True):
            own = ", this one" if screen is self.window.screen() else ""
            displays.append((name, f"On {name} ({screen.size().width()}×{screen.size().height()}{own})"))
        chosen = recall("players/display", str, "")
        if chosen not in dict(displays):
            displays.append((chosen, f"On {chosen} (not plugged in)"))
        add_one_of(menu, displays, chosen, partial(self._prefer, "display"))
        full = self.screen.isFullScreen() if self.screen else recall("players/full_screen", bool, len(displays) > 2)
        add_tick(menu, "Full screen", full, self.set_full_screen)
