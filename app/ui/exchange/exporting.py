"""File > Export."""

from PySide6.QtWidgets import QFileDialog

from app.exchange.export import export_csv
from app.ui.action_runner import ActionRunner
from app.ui.exchange.choosers import choose_target


def choose_export(runner: ActionRunner, table: str) -> QFileDialog:
    return choose_target(runner, runner.window, table, "CSV (*.csv)", lambda: export_csv(runner.campaign, table))


def choose_workbook(runner: ActionRunner) -> QFileDialog:
    from app.exchange.export_workbook import export_workbook

    return choose_target(
        runner, runner.window, "workbook", "Workbook (*.xlsx)", lambda: export_workbook(runner.campaign)
    )
