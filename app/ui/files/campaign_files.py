"""Holds the window's campaign: opens it, locks it, watches its file and lets it go."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QDialog, QMainWindow

from app.actions import files
from app.actions.files import FileFault, faults
from app.ui.preferences import remember_recent
from app.ui.waiting import wait_for
from app.views.base import Campaign, state

T = TypeVar("T")
FIRST_LOOK_MS = 150
LOOK_WHILE_BUSY_MS = 50
LOOK_EVERY_MS = 2000


class CampaignFiles(QObject):
    def __init__(
        self, window: QMainWindow, show_campaign: Callable[[Campaign], None], show_welcome: Callable[[], None]
    ) -> None:
        super().__init__(window)
        self.window, self._show_campaign, self._show_welcome = window, show_campaign, show_welcome
        self.campaign: Campaign | None = None
        self.dialog: QDialog | None = None  # the one that is showing
        self._told: object = None  # how the file stood when the GM was told that it is not what is open
        self._looks = 0  # of the two that opening takes: to start the check, and to hear what it found
        self._knowingly = False
        self._watch = QTimer(self)
        self._watch.timeout.connect(self.look)

    @property
    def _path(self) -> Path | None:
        return self.campaign.path if self.campaign else None

    @property
    def astray(self) -> bool:
        """The file is known not to be what is open."""
        return self._told is not None

    def new(self, name: str, town_life: bool = False) -> None:
        if not town_life:
            self._create(name, None)
            return
        from app.actions.packs import begin_with_town_life

        self._create(name, begin_with_town_life)

    def open_sample(self) -> None:
        from app.actions.sample import play_sample

        self._create("Sample campaign", play_sample)

    def _wait_for(self, message: str, job: Callable[[], T]) -> T:
        return wait_for(self.window, message, job, self.campaign, stoppable=False)

    def _create(self, name: str, fill: Callable[[Campaign], object] | None) -> None:
        with self._telling_faults():
            path = files.free_path(name)
            self._adopt(self._wait_for("Making the campaign…", lambda: files.create_campaign(path, name, fill)))

    def choose_and_open(self) -> None:
        from app.ui.files.choosers import campaign_chooser

        self._show(campaign_chooser(self.window, self._path, self.open))

    def open(self, path: Path, *, knowingly: bool = False) -> bool:
        """On failure it says why, and the window keeps what it had. `knowingly`: the GM knows what the file lacks."""
        if self.campaign and files.is_at(self.campaign, path):
            if self.campaign.is_in_place():
                return True
            self.close()
        with self._telling_faults():
            self._adopt(self._wait_for("Opening the campaign…", lambda: files.open_campaign(path, check_later=True)))
            self._knowingly = knowingly
            return True
        return False

    def _adopt(self, campaign: Campaign) -> None:
        try:
            campaign.claim()
        except FileFault:
            campaign.close()
            raise
        former, self.campaign = self.campaign, campaign
        try:
            self._show_campaign(campaign)
        except Exception as error:
            fault = files.diagnose(campaign, error)
            self.close()
            if fault:
                raise fault from error
            raise
        finally:
            self._let_go(former)
        remember_recent(campaign.path)
        self._looks, self._knowingly = 0, False
        self._watch.start(FIRST_LOOK_MS)

    def close(self) -> None:
        self._show_welcome()
        self.release()

    def release(self) -> None:
        self._watch.stop()
        former, self.campaign = self.campaign, None
        self._let_go(former)

    def _let_go(self, campaign: Campaign | None) -> None:
        if campaign:
            campaign.close()
        self._told = None

    def look(self) -> None:
        """Once the window is painted, has the file checked and backed up. Then notices each time it goes or changes."""
        campaign, surface = self.campaign, self.window.windowHandle()
        if not campaign or self.dialog or not (surface and surface.isExposed()) or campaign.safekeeping.busy:
            return
        self._looks += 1
        self._watch.setInterval(LOOK_WHILE_BUSY_MS if self._looks == 1 else LOOK_EVERY_MS)
        with self._telling_faults():
            if self._looks == 1:
                campaign.safeguard_soon()
            elif self._looks == 2:
                campaign.safekeeping.wait_to_write()
                self._tell_what_is_missing(campaign)
            if self._looks > 1 and not self.dialog and self._told != files.standing_of(campaign):
                campaign.check_in_place()
                self._told = None
            if self._looks > 1 and not self.dialog and campaign.safekeeping.faults:
                raise campaign.safekeeping.faults.popleft()

    def _tell_what_is_missing(self, campaign: Campaign) -> None:
        if self._knowingly:
            self.set_aside()
        elif campaign.safekeeping.lack:
            from app.ui.files.trouble import missing_play_notice
            from app.views.backups import missing_play

            if missing := missing_play(campaign):
                self._show(missing_play_notice(self, missing))

    def session_ended(self) -> None:
        if campaign := self.campaign:
            with self._telling_faults():
                files.back_up_soon(campaign, f"End of session {state(campaign).session}")

    def restore(self) -> None:
        from app.ui.files.restore import RestoreDialog

        self._show(RestoreDialog(self.window, self._path, self.open_a_copy))

    def open_a_copy(self, source: Path, name: str) -> None:
        with self._telling_faults():
            copy = self._wait_for("Copying the campaign…", lambda: files.copy_campaign(source, name))
            self.open(copy, knowingly=True)

    def put_back(self, source: Path) -> None:
        if path := self._path:
            self.close()
            with self._telling_faults():
                self._wait_for("Bringing the file up to date…", lambda: files.put_back(source, path))
                self.open(path)

    def set_aside(self) -> Path | None:
        return files.set_aside(self.campaign) if self.campaign else None

    def save_a_copy(self) -> None:
        self._choose_target("Save a copy", "copy", self._save)

    def save_what_is_open(self) -> None:
        """Play carries on in the new file."""
        self._choose_target("Save what is open", "saved", self._move_to)

    def _choose_target(self, title: str, tag: str, then: Callable[[Path], object]) -> None:
        from app.ui.files.choosers import target_chooser

        if self.campaign:
            with self._telling_faults():
                suggested = files.free_path(f"{self.campaign.path.stem} ({tag})")
                self._show(target_chooser(self.window, title, suggested, then))

    def _save(self, target: Path) -> bool:
        if campaign := self.campaign:
            try:
                self._wait_for("Saving a copy…", lambda: files.save_a_copy(campaign, target))
            except FileFault as fault:
                from app.ui.files.trouble import failed_save_notice

                self._show(failed_save_notice(self, fault))
            else:
                self.window.statusBar().showMessage(f"Saved a copy as {target}", 10_000)
                return True
        return False

    def _move_to(self, target: Path) -> None:
        if self._save(target):
            self.close()
            self.open(target, knowingly=True)

    def explains(self, error: BaseException) -> bool:
        """Whether an unexpected error comes down to the file. If so, the GM is told that instead."""
        if fault := self.campaign and files.diagnose(self.campaign, error):
            QTimer.singleShot(0, self, lambda: None if self.dialog else self.fault(fault))  # not from inside a paint
        return bool(fault)

    def fault(self, error: FileFault) -> None:
        """Says what is wrong, and offers the way out."""
        from app.ui.files.trouble import fault_notice

        campaign = self.campaign if self.campaign and self.campaign.path == error.path else None
        if campaign and isinstance(error, faults.Damaged) and not campaign.has_spare:
            self.close()
            campaign = None
        elif campaign and isinstance(error, faults.Damaged | faults.Gone | faults.Replaced):
            self._told = files.standing_of(campaign)
        self._show(fault_notice(self, error, campaign))

    def _show(self, dialog: QDialog) -> None:
        if self.dialog:
            self.dialog.reject()
        self.dialog = dialog
        dialog.finished.connect(lambda: self._dismissed(dialog))
        dialog.open()

    def _dismissed(self, dialog: QDialog) -> None:
        if self.dialog is dialog:
            self.dialog = None
        dialog.deleteLater()

    @contextmanager
    def _telling_faults(self) -> Iterator[None]:
        try:
            yield
        except FileFault as fault:
            self.fault(fault)
