"""The Qt application: how Basetown introduces itself to the desktop, and how the desktop hands it a file."""

import sys
from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QEvent, Signal
from PySide6.QtGui import QFileOpenEvent, QIcon
from PySide6.QtWidgets import QApplication

import resources
from app import __version__
from app.ui.widgets.keys import AnyLayout


class Application(QApplication):
    # Carries a Path. A Mac sends this in place of a command-line argument, once the event loop runs.
    file_opened = Signal(object)

    def __init__(self, arguments: Sequence[str] = ()) -> None:
        # The style sheet is written for Fusion. Naming it here is 10 ms quicker than setStyle().
        super().__init__([*(arguments or ["basetown"]), "-style", "Fusion"])
        self.setApplicationName("Basetown")
        self.setApplicationVersion(__version__)
        self.setDesktopFileName("basetown")  # Wayland finds the menu entry, and so the icon, by this name.
        self.focusChanged.connect(AnyLayout(self).watch)
        if sys.platform != "darwin":  # The Dock already shows the bundle's icon, drawn to the Mac's margins.
            self.setWindowIcon(QIcon(str(resources.FOLDER / "icons" / "basetown.svg")))

    # Defined only where it is needed: an override makes Qt call into Python for each of the application's events.
    if sys.platform == "darwin":

        def event(self, event: QEvent) -> bool:
            if isinstance(event, QFileOpenEvent) and event.file():
                self.file_opened.emit(Path(event.file()))
                return True
            return super().event(event)
