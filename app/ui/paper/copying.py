"""Edit > Copy recap, and Copy a statement."""

from functools import partial

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QMenu

from app.exchange.printouts.recap import NOTHING_TO_RECAP, recap_messages
from app.exchange.printouts.statement import statement_text
from app.ui.action_runner import ActionRunner
from app.ui.widgets.text import no_mnemonic
from app.views.people import Player, active_players


def copy_recap(runner: ActionRunner) -> None:
    """Of several messages, the one after that which is on the clipboard."""
    messages, clipboard = recap_messages(runner.campaign), QGuiApplication.clipboard()
    if not messages:
        return runner.said.emit(NOTHING_TO_RECAP)
    at = (messages.index(clipboard.text()) + 1) % len(messages) if clipboard.text() in messages else 0
    clipboard.setText(messages[at])
    if len(messages) == 1:
        return runner.said.emit("The recap is on the clipboard, with no secrets in it.")
    then = " Paste it, then copy the recap again for the next." * (at + 1 < len(messages))
    return runner.said.emit(f"Part {at + 1} of {len(messages)} of the recap is on the clipboard.{then}")


def copy_statement(runner: ActionRunner, player: Player) -> None:
    QGuiApplication.clipboard().setText(statement_text(runner.campaign, player.id))
    runner.said.emit(f"{player.name}'s statement is on the clipboard. It has their secrets: send it to them alone.")


def add_statements(menu: QMenu, runner: ActionRunner) -> None:
    for player in active_players(runner.campaign):
        menu.addAction(no_mnemonic(player.name), partial(copy_statement, runner, player))
    if menu.isEmpty():
        menu.addAction("No players yet").setEnabled(False)
