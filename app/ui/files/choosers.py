"""The system's dialogs for picking a campaign file."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from app.actions.files import SUFFIX
from app.folders import campaigns_folder


def campaign_chooser(parent: QWidget, beside: Path | None, chosen: Callable[[Path], object]) -> QFileDialog:
    dialog = _chooser(parent, "Open a campaign", chosen)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    with suppress(OSError):
        dialog.setDirectory(str(beside.parent if beside else campaigns_folder()))
    return dialog


def target_chooser(parent: QWidget, title: str, suggested: Path, chosen: Callable[[Path], object]) -> QFileDialog:
    dialog = _chooser(parent, title, chosen)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(SUFFIX)
    dialog.setDirectory(str(suggested.parent))
    dialog.selectFile(suggested.name)
    return dialog


def _chooser(parent: QWidget, title: str, chosen: Callable[[Path], object]) -> QFileDialog:
    dialog = QFileDialog(parent, title)
    dialog.setNameFilters([f"Basetown campaigns (*{SUFFIX})", "All files (*)"])
    dialog.accepted.connect(lambda: chosen(Path(dialog.selectedFiles()[0])))
    return dialog
