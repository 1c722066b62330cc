"""File > Save for the players."""

from functools import partial

from PySide6.QtWidgets import QFileDialog, QMenu

from app.exchange.printouts.recap import recap_file
from app.exchange.printouts.statement import statement_text
from app.exchange.printouts.web_page import web_page
from app.ui.action_runner import ActionRunner
from app.ui.exchange.choosers import choose_target
from app.ui.widgets.text import no_mnemonic
from app.views.people import Player, active_players

TEXT = "Text (*.txt)"


def save_statement(runner: ActionRunner, player: Player) -> QFileDialog:
    what = f"statement for {player.name}"
    return choose_target(runner, runner.window, what, TEXT, lambda: statement_text(runner.campaign, player.id).encode())


def save_recap(runner: ActionRunner) -> QFileDialog:
    return choose_target(runner, runner.window, "recap", TEXT, lambda: recap_file(runner.campaign).encode())


def save_page(runner: ActionRunner) -> QFileDialog:
    return choose_target(runner, runner.window, "page", "Web page (*.html)", lambda: web_page(runner.campaign).encode())


def add_handouts(menu: QMenu, runner: ActionRunner) -> None:
    menu.addAction("Web page…", lambda: save_page(runner))
    menu.addAction("Recap…", lambda: save_recap(runner))
    menu.addSeparator()
    for player in active_players(runner.campaign):
        menu.addAction(f"Statement for {no_mnemonic(player.name)}…", partial(save_statement, runner, player))
