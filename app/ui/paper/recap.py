"""Edit > Copy recap."""

from PySide6.QtGui import QGuiApplication

from app.exchange.printouts.recap import recap
from app.ui.desk import Desk


def copy_recap(desk: Desk) -> None:
    if text := recap(desk.campaign):
        QGuiApplication.clipboard().setText(text)
    desk.said.emit(
        "The recap is on the clipboard, with no secrets in it." if text else "There is nothing to recap yet."
    )
