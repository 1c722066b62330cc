"""What the GM is told when a file is at fault, and the ways out that are offered."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Protocol

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from app.actions.files import FileFault, faults
from app.ui.widgets.dialog import Dialog
from app.ui.widgets.layout import STRETCH, row
from app.ui.widgets.text import Label, button, restyle
from app.views.backups import last_good_backup, real_date

WaysOut = dict[str, Callable[[], object]]
UNTOUCHED = "Basetown has not changed it."


class FileCommands(Protocol):
    """What the ways out may do."""

    @property
    def window(self) -> QWidget: ...
    @property
    def astray(self) -> bool: ...
    def open(self, path: Path) -> bool: ...
    def open_a_copy(self, source: Path, name: str) -> None: ...
    def choose_and_open(self) -> None: ...
    def restore(self) -> None: ...
    def save_a_copy(self) -> None: ...
    def save_what_is_open(self) -> None: ...


class Notice(Dialog):
    """The first way out is the default."""

    def __init__(self, parent: QWidget, fault: FileFault, advice: str, ways: WaysOut) -> None:
        super().__init__(parent, fault.heading, 36)
        self.message = Label(f"{fault} {advice}", wrap=True)
        self.message.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.ways = {text: button(text, partial(self._take, way)) for text, way in ways.items()}
        first, *others = *self.ways.values(), self.cancel_button("Not now" if ways else "Close")
        self.fill(self.message, footer=row(*others[:-1], STRETCH, *others[-1:], first))
        restyle(first, "primary", True)
        first.setDefault(True)
        first.setFocus()

    def _take(self, way: Callable[[], object]) -> None:
        self.accept()
        way()


def fault_notice(campaign_files: FileCommands, fault: FileFault, *, is_open: bool) -> Notice:
    return Notice(campaign_files.window, fault, *(_while_open if is_open else _on_opening)(campaign_files, fault))


def failed_save_notice(campaign_files: FileCommands, fault: FileFault) -> Notice:
    ways: WaysOut = {
        "Save somewhere else…": campaign_files.save_what_is_open
        if campaign_files.astray
        else campaign_files.save_a_copy
    }
    return Notice(campaign_files.window, fault, "No copy was made. The campaign is still open.", ways)


def _while_open(campaign_files: FileCommands, fault: FileFault) -> tuple[str, WaysOut]:
    save: WaysOut = {"Save what is open…": campaign_files.save_what_is_open}
    match fault:
        case faults.NotBackedUp():
            return "The campaign itself is saved, and you can play on.", {"Save a copy…": campaign_files.save_a_copy}
        case faults.Gone():
            advice = "All that you have played is still here. Save it to carry on, or open the file where it is now."
            return advice, save | {"Find the file…": campaign_files.choose_and_open}
        case faults.Replaced():
            advice = (
                "A sync tool may have brought in another version. All that you have played is still here: "
                "save it to keep both, or switch to the file as it is now."
            )
            return advice, save | {"Open the file as it is now": lambda: campaign_files.open(fault.path)}
        case faults.Damaged():
            return "What is open was sound when it was last checked. Save it to a new file to carry on.", save
        case faults.Busy():
            remedy = "Try again in a moment"
        case faults.ReadOnly():
            remedy = "Allow changes to it and try again"
        case _:
            remedy = "Make room on the disk and try again"
    return f"The last step was not made; everything before it is safe. {remedy}, or carry on in a file elsewhere.", save


def _on_opening(campaign_files: FileCommands, fault: FileFault) -> tuple[str, WaysOut]:
    another: WaysOut = {"Open another…": campaign_files.choose_and_open}
    copy: WaysOut = {"Open a copy": lambda: campaign_files.open_a_copy(fault.path, f"{fault.path.stem} (copy)")}
    match fault:
        case faults.IsABackup():
            return "You can play on from a copy of it, made in your campaigns folder.", copy
        case faults.ReadOnly() if fault.path.exists():
            return "Basetown saves as you play, so it needs to change the file. You can play in a copy instead.", copy
        case faults.AlreadyOpen():
            return "Switch to that window, or close it and try again. A copy goes its own way from here.", {
                "Try again": lambda: campaign_files.open(fault.path)
            } | copy
        case faults.Busy():
            return UNTOUCHED, {"Try again": lambda: campaign_files.open(fault.path)}
        case faults.DiskFull() | faults.NotBackedUp():
            return "Nothing was changed. Make room on the disk and try again.", {}
        case faults.TooNew():
            advice = f"Install the latest Basetown to open it. {UNTOUCHED}"
        case faults.Missing():
            advice = "It may have been moved, renamed or deleted."
        case _:
            advice = UNTOUCHED if fault.path.exists() else "Nothing was changed."
    if backup := last_good_backup(fault.path):
        taken = real_date(backup.taken)
        advice += f"\n\nThe last good backup is from {taken} ({backup.where}). It is restored as a new file."
        restore: WaysOut = {
            "Restore that backup": lambda: campaign_files.open_a_copy(backup.path, backup.restored_name)
        }
        return advice, restore | {"All backups…": campaign_files.restore} | another
    if isinstance(fault, faults.Damaged):
        advice += " No backup was made under this name and folder, but there may be one from before it was moved."
        return advice, {"All backups…": campaign_files.restore} | another
    return advice, another
