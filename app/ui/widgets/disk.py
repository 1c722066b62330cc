"""The system's file dialog, and writing the file that was chosen in it."""

import re
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QSaveFile
from PySide6.QtWidgets import QFileDialog, QWidget

ALL_FILES = "All files (*)"
NOT_IN_A_NAME = re.compile(r'[\\/:*?"<>|]')


def file_chooser(
    parent: QWidget, title: str, kinds: list[str], folder: str, chosen: Callable[[Path], object], save_as: str = ""
) -> QFileDialog:
    """For a file that exists or, given a name to suggest in `save_as`, for a place to save. It is not yet open."""
    dialog = QFileDialog(parent, title, folder)
    dialog.setNameFilters(kinds)
    dialog.accepted.connect(lambda: chosen(Path(dialog.selectedFiles()[0])))
    dialog.finished.connect(dialog.deleteLater)  # Only then: events are handled while a long `chosen` works.
    if save_as:
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix(Path(save_as).suffix)
        dialog.selectFile(NOT_IN_A_NAME.sub("_", save_as))
    else:
        dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    return dialog


def write_whole(path: Path, content: bytes) -> None:
    """An existing file is replaced only by a whole new one."""
    file = QSaveFile(str(path))
    if not (file.open(QSaveFile.OpenModeFlag.WriteOnly) and file.write(content) == len(content) and file.commit()):
        raise OSError(file.errorString())
