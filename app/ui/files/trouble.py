"""What the GM is told when a file is at fault, and the ways out that are offered."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Protocol

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from app.actions.files import FileFault, faults, present
from app.ui.waiting import wait_for
from app.ui.widgets.dialog import Dialog
from app.ui.widgets.layout import STRETCH, row
from app.ui.widgets.text import Label, button, restyle
from app.views.backups import Kinship, MissingPlay, has_all_that_is_open, last_good_backup, real_date
from app.views.base import Campaign
from rules.words import counted

WaysOut = dict[str, Callable[[], object]]
UNTOUCHED = "Basetown has not changed it."


class FileCommands(Protocol):
    """What the ways out may do."""

    @property
    def window(self) -> QWidget: ...
    @property
    def astray(self) -> bool: ...
    def open(self, path: Path, *, knowingly: bool = False) -> bool: ...
    def put_back(self, source: Path) -> None: ...
    def set_aside(self) -> Path | None: ...
    def open_a_copy(self, source: Path, name: str) -> None: ...
    def choose_and_open(self) -> None: ...
    def restore(self) -> None: ...
    def save_a_copy(self) -> None: ...
    def save_what_is_open(self) -> None: ...


class Notice(Dialog):
    """The first way out is the default."""

    manual_page = "backups-and-limits.md#when-something-is-wrong-with-a-file"

    def __init__(self, parent: QWidget, heading: str, text: str, ways: WaysOut) -> None:
        super().__init__(parent, heading, 36)
        self.message = Label(text, wrap=True)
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


def fault_notice(campaign_files: FileCommands, fault: FileFault, campaign: Campaign | None) -> Notice:
    """`campaign` is the one at fault, if it is open."""
    advice, ways = _while_open(campaign_files, fault, campaign) if campaign else _on_opening(campaign_files, fault)
    return Notice(campaign_files.window, fault.heading, f"{fault} {advice}", ways)


def missing_play_notice(campaign_files: FileCommands, missing: MissingPlay) -> Notice:
    file, copy = missing.file, missing.copy

    def open_what_was_played() -> None:
        kept = campaign_files.set_aside() or copy.path
        if missing.played_in:
            campaign_files.open(missing.played_in)
        else:
            campaign_files.open_a_copy(kept, f"{copy.file_name} (played here)")

    ways: WaysOut = {"Open what was played here": open_what_was_played}
    if missing.kinship is Kinship.OLDER:
        heading, why = "This file is behind", "It is an earlier version, with nothing of its own."
        if not missing.played_in:
            ways = {
                "Bring the file up to date": lambda: campaign_files.put_back(campaign_files.set_aside() or copy.path)
            }
    elif missing.kinship is Kinship.DIVERGED:
        its_own = counted(missing.gained, "action") if missing.gained else "play"
        heading, why = "There are two versions", f"It has {its_own} from elsewhere instead. The two cannot be merged."
    else:
        heading, why = "This is another campaign", "A sync tool or a copy may have put it in the other's place."
    text = (
        f"{missing.summary} {why}\n\nThis file: {file.where}\nPlayed here: {copy.where} ({real_date(copy.taken)})"
        "\n\nWhichever you choose, both are kept. File › Restore lists them."
    )
    return Notice(campaign_files.window, heading, text, ways | {"Carry on with this file": campaign_files.set_aside})


def failed_save_notice(campaign_files: FileCommands, fault: FileFault) -> Notice:
    ways: WaysOut = {
        "Save somewhere else…": campaign_files.save_what_is_open
        if campaign_files.astray
        else campaign_files.save_a_copy
    }
    return Notice(campaign_files.window, fault.heading, f"{fault} No copy was made. The campaign is still open.", ways)


def _while_open(campaign_files: FileCommands, fault: FileFault, campaign: Campaign) -> tuple[str, WaysOut]:
    save: WaysOut = {"Save what is open…": campaign_files.save_what_is_open}
    match fault:
        case faults.NotBackedUp():
            return "The campaign itself is saved, and you can play on.", {"Save a copy…": campaign_files.save_a_copy}
        case faults.Gone():
            advice = "All that you have played is still here. Save it to carry on, or open the file where it is now."
            return advice, save | {"Find the file…": campaign_files.choose_and_open}
        case faults.Replaced() if has_all_that_is_open(campaign):
            advice = "It comes from another computer, and has all that you played here."
            return advice, {"Open the newer version": lambda: campaign_files.open(fault.path)}
        case faults.Replaced():
            advice = (
                "A sync tool may have brought in another version. All that you have played is still here: "
                "save it to keep both, or switch to the file as it is now."
            )
            return advice, save | {
                "Open the file as it is now": lambda: campaign_files.open(fault.path, knowingly=True)
            }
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
        case faults.ReadOnly() if present([fault.path]):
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
            advice = UNTOUCHED if present([fault.path]) else "Nothing was changed."
    look = partial(last_good_backup, fault.path)
    if backup := wait_for(campaign_files.window, "Looking for the last good backup…", look, stoppable=False):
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
