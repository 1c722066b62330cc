"""The system's dialogs for a file to import, and a place to export to."""

import re
from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from app.actions.files import SUFFIX, is_at
from app.ui.action_runner import ActionRunner
from app.ui.preferences import recall, remember
from app.ui.waiting import Stopped, wait_for
from app.ui.widgets.dialog import tell
from app.ui.widgets.disk import ALL_FILES, file_chooser, write_whole


def _choose(
    parent: QWidget, title: str, kinds: str, folder: Path, chosen: Callable[[Path], object], save_as: str = ""
) -> QFileDialog:
    def accepted(path: Path) -> None:
        remember("exchange_folder", str(path.parent))
        chosen(path)

    dialog = file_chooser(
        parent, title, [kinds, ALL_FILES], recall("exchange_folder", str, str(folder)), accepted, save_as
    )
    dialog.open()
    return dialog


def choose_file(parent: QWidget, title: str, kinds: str, chosen: Callable[[Path], object]) -> QFileDialog:
    return _choose(parent, title, kinds, Path.home(), chosen)


def choose_target(
    runner: ActionRunner, parent: QWidget, what: str, kinds: str, content: Callable[[], bytes]
) -> QFileDialog:
    """`kinds` is a name filter with one extension: `CSV (*.csv)`."""
    campaign, suffix = runner.campaign.path, re.findall(r"\*\.(\w+)", kinds)[0]
    name = f"{campaign.stem} {what}.{suffix}"
    return _choose(
        parent, f"Export the {what}", kinds, campaign.parent, lambda to: _save(runner, what, to, content), name
    )


def _save(runner: ActionRunner, what: str, path: Path, make: Callable[[], bytes]) -> None:
    if path.suffix.lower() == SUFFIX or is_at(runner.campaign, path):
        tell(runner.window, "Nothing was exported", f"{path.name} is the name of a campaign. Pick another.")
        return
    try:
        write_whole(path, wait_for(runner.window, f"Exporting the {what}…", make, runner.campaign))
    except Stopped:
        runner.said.emit("Stopped. Nothing was exported.")
    except OSError as error:
        tell(runner.window, "Nothing was exported", f"{path} cannot be written: {error}.")
    else:
        runner.said.emit(f"Exported the {what} to {path}")
