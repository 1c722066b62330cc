"""What the GM sends the players between sessions: the recap, their statements and the web page."""

from functools import partial

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QFileDialog, QMenu

from app.exchange.printouts.recap import NOTHING_TO_RECAP, recap_file, recap_messages
from app.exchange.printouts.statement import statement_text
from app.exchange.printouts.web_page import web_page
from app.ui.action_runner import ActionRunner
from app.ui.exchange.choosers import choose_target
from app.ui.widgets.text import no_mnemonic
from app.views.people import Player, active_players

TEXT = "Text (*.txt)"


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


def save_statement(runner: ActionRunner, player: Player) -> QFileDialog:
    what = f"statement for {player.name}"
    return choose_target(runner, runner.window, what, TEXT, lambda: statement_text(runner.campaign, player.id).encode())


def save_recap(runner: ActionRunner) -> QFileDialog:
    return choose_target(runner, runner.window, "recap", TEXT, lambda: recap_file(runner.campaign).encode())


def save_page(runner: ActionRunner) -> QFileDialog:
    return choose_target(runner, runner.window, "page", "Web page (*.html)", lambda: web_page(runner.campaign).encode())


def add_statements(menu: QMenu, runner: ActionRunner, *, to_file: bool = False) -> None:
    for player in active_players(runner.campaign):
        send = partial(save_statement if to_file else copy_statement, runner, player)
        menu.addAction(no_mnemonic(player.name) + "…" * to_file, send)
    if menu.isEmpty():
        menu.addAction("No players yet").setEnabled(False)


def add_exports(menu: QMenu, runner: ActionRunner) -> None:
    menu.addAction("The players' web page…", lambda: save_page(runner))
    menu.addAction("The recap…", lambda: save_recap(runner))
    add_statements(menu.addMenu("A player's statement"), runner, to_file=True)
