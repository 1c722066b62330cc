"""What the menus open. Each is imported when it is first used, so that launch does not wait for it."""

from collections.abc import Mapping

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMainWindow

from app.ui.action_runner import ActionRunner
from app.ui.files.campaign_files import CampaignFiles


def new_campaign(campaign_files: CampaignFiles) -> None:
    from app.ui.welcome import open_new

    open_new(campaign_files)


def import_file(runner: ActionRunner) -> None:
    from app.ui.exchange.importing import choose_import

    choose_import(runner)


def paste_cells(runner: ActionRunner) -> None:
    from app.ui.exchange.importing import paste_import

    paste_import(runner)


def paste_orders(runner: ActionRunner) -> None:
    from app.ui.exchange.orders import open_pasted_orders

    open_pasted_orders(runner)


def search(runner: ActionRunner, commands: Mapping[str, QAction]) -> None:
    from app.ui.today.search import SearchDialog

    SearchDialog(runner, commands).open()


def export(runner: ActionRunner, table: str) -> None:
    from app.ui.exchange.exporting import choose_export

    choose_export(runner, table)


def export_workbook(runner: ActionRunner) -> None:
    from app.ui.exchange.exporting import choose_workbook

    choose_workbook(runner)


def printouts(runner: ActionRunner) -> None:
    from app.ui.paper.dialog import open_print

    open_print(runner)


def recap(runner: ActionRunner) -> None:
    from app.ui.paper.copying import copy_recap

    copy_recap(runner)


def new_note(runner: ActionRunner) -> None:
    from app.ui.forms.notes import open_new_note

    open_new_note(runner)


def new_card(runner: ActionRunner) -> None:
    from app.ui.today.board import open_card

    open_card(runner)


def new_character(runner: ActionRunner) -> None:
    from app.ui.forms.people import open_new_character

    open_new_character(runner)


def graveyard(runner: ActionRunner) -> None:
    from app.ui.forms.gone import open_graveyard

    open_graveyard(runner)


def rename_campaign(runner: ActionRunner) -> None:
    from app.ui.forms.people import open_rename_campaign

    open_rename_campaign(runner)


def house_rules(runner: ActionRunner) -> None:
    from app.ui.house_rules.dialog import open_house_rules

    open_house_rules(runner)


def roll_on_a_table(runner: ActionRunner) -> None:
    from app.ui.procedures.rolling import open_roll

    open_roll(runner)


def dice_box(window: QMainWindow, runner: ActionRunner | None) -> None:
    from app.ui.dice_box import open_dice_box

    open_dice_box(window, runner)


def manual(window: QMainWindow, page: str) -> None:
    from app.ui.help.manual import open_manual

    open_manual(window, page)


def shortcuts(window: QMainWindow) -> None:
    from app.ui.help.shortcuts import open_shortcuts

    open_shortcuts(window)


def about(window: QMainWindow) -> None:
    from app.ui.help.about import open_about

    open_about(window)


def pin(window: QMainWindow) -> None:
    from app.ui.players.pin import choose_pin

    choose_pin(window)
