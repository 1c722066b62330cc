"""File > Export."""

from PySide6.QtWidgets import QFileDialog

from app.exchange.export import export_csv
from app.ui.desk import Desk
from app.ui.exchange.choosers import choose_target


def choose_export(desk: Desk, table: str) -> QFileDialog:
    return choose_target(desk, desk.window, table, "CSV (*.csv)", lambda: export_csv(desk.campaign, table))
