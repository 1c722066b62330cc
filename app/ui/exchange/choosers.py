"""The system's dialogs for a file to import, and a place to export to."""

import re
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QSaveFile, Qt
from PySide6.QtWidgets import QFileDialog, QWidget

from app.actions.files import SUFFIX, is_at
from app.ui.desk import Desk
from app.ui.preferences import recall, remember
from app.ui.widgets.dialog import tell
from app.ui.widgets.working import working


def _chooser(parent: QWidget, title: str, kinds: str, folder: Path, chosen: Callable[[Path], object]) -> QFileDialog:
    def accepted() -> None:
        path = Path(dialog.selectedFiles()[0])
        remember("exchange_folder", str(path.parent))
        chosen(path)

    dialog = QFileDialog(parent, title, recall("exchange_folder", str, str(folder)))
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.setNameFilters([kinds, "All files (*)"])
    dialog.accepted.connect(accepted)
    return dialog


def choose_file(parent: QWidget, title: str, kinds: str, chosen: Callable[[Path], object]) -> QFileDialog:
    dialog = _chooser(parent, title, kinds, Path.home(), chosen)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    dialog.open()
    return dialog


def choose_target(desk: Desk, parent: QWidget, what: str, kinds: str, content: Callable[[], bytes]) -> QFileDialog:
    """`kinds` is a name filter with one extension: `CSV (*.csv)`."""
    campaign, suffix = desk.campaign.path, re.findall(r"\*\.(\w+)", kinds)[0]
    dialog = _chooser(parent, f"Export the {what}", kinds, campaign.parent, lambda to: _save(desk, what, to, content))
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(suffix)
    dialog.selectFile(f"{campaign.stem} {what}.{suffix}")
    dialog.open()
    return dialog


def _save(desk: Desk, what: str, path: Path, make: Callable[[], bytes]) -> None:
    """An existing file is replaced only by a whole new one."""
    if path.suffix.lower() == SUFFIX or is_at(desk.campaign, path):
        tell(desk.window, "Nothing was exported", f"{path.name} is the name of a campaign. Pick another.")
        return
    with working(desk.window, f"Exporting the {what}…"):
        content = make()
    file = QSaveFile(str(path))
    if file.open(QSaveFile.OpenModeFlag.WriteOnly) and file.write(content) == len(content) and file.commit():
        desk.said.emit(f"Exported the {what} to {path}")
    else:
        tell(desk.window, "Nothing was exported", f"{path} cannot be written: {file.errorString()}.")
