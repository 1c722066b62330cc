"""Says so when work takes more than a moment."""

from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QApplication, QMainWindow, QWidget


@contextmanager
def working(window: QWidget, message: str) -> Iterator[None]:
    bar = window.statusBar() if isinstance(window, QMainWindow) else None
    if bar:
        bar.showMessage(message)
    QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
    window.repaint()  # What led to this work is on the screen before it starts.
    QApplication.setOverrideCursor(Qt.CursorShape.WaitCursor)
    try:
        yield
    finally:
        QApplication.restoreOverrideCursor()
        if bar and bar.currentMessage() == message:
            bar.clearMessage()
