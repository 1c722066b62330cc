"""The system's dialogs for picking a campaign file."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from app.actions.files import SUFFIX
from app.folders import campaigns_folder
from app.ui.widgets.disk import ALL_FILES, file_chooser

KINDS = [f"Basetown campaigns (*{SUFFIX})", ALL_FILES]


def campaign_chooser(parent: QWidget, beside: Path | None, chosen: Callable[[Path], object]) -> QFileDialog:
    dialog = file_chooser(parent, "Open a campaign", KINDS, "", chosen)
    with suppress(OSError):
        dialog.setDirectory(str(beside.parent if beside else campaigns_folder()))
    return dialog


def target_chooser(parent: QWidget, title: str, suggested: Path, chosen: Callable[[Path], object]) -> QFileDialog:
    return file_chooser(parent, title, KINDS, str(suggested.parent), chosen, suggested.name)
