"""Edit > Copy recap."""

from PySide6.QtGui import QGuiApplication

from app.exchange.printouts.recap import recap
from app.ui.action_runner import ActionRunner


def copy_recap(runner: ActionRunner) -> None:
    if text := recap(runner.campaign):
        QGuiApplication.clipboard().setText(text)
    runner.said.emit(
        "The recap is on the clipboard, with no secrets in it." if text else "There is nothing to recap yet."
    )
