"""Edit > Copy recap."""

from PySide6.QtGui import QGuiApplication

from app.exchange.printouts.recap import recap_messages
from app.ui.action_runner import ActionRunner


def copy_recap(runner: ActionRunner) -> None:
    """Of several messages, the one after that which is on the clipboard."""
    messages, clipboard = recap_messages(runner.campaign), QGuiApplication.clipboard()
    if not messages:
        return runner.said.emit("There is nothing to recap yet.")
    at = (messages.index(clipboard.text()) + 1) % len(messages) if clipboard.text() in messages else 0
    clipboard.setText(messages[at])
    if len(messages) == 1:
        return runner.said.emit("The recap is on the clipboard, with no secrets in it.")
    then = " Paste it, then copy the recap again for the next." * (at + 1 < len(messages))
    return runner.said.emit(f"Part {at + 1} of {len(messages)} of the recap is on the clipboard.{then}")
