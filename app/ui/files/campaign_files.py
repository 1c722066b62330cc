"""Holds the window's campaign: opens it, locks it, watches its file and lets it go."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QDialog, QMainWindow

from app.actions import files
from app.actions.files import FileFault, faults
from app.ui.preferences import remember_recent
from app.ui.widgets.working import working
from app.views.base import Campaign, state

FIRST_LOOK_MS = 150
LOOK_EVERY_MS = 2000


class CampaignFiles(QObject):
    def __init__(
        self, window: QMainWindow, show_campaign: Callable[[Campaign], None], show_welcome: Callable[[], None]
    ) -> None:
        super().__init__(window)
        self.window, self._show_campaign, self._show_welcome = window, show_campaign, show_welcome
        self.campaign: Campaign | None = None
        self.dialog: QDialog | None = None  # the one that is showing
        self.astray = False  # The file is known not to be what is open, and the GM has been told.
        self._watch = QTimer(self)
        self._watch.timeout.connect(self.look)

    @property
    def _path(self) -> Path | None:
        return self.campaign.path if self.campaign else None

    def new(self, name: str) -> None:
        self._create(name, None)

    def open_sample(self) -> None:
        from app.actions.sample import play_sample

        with working(self.window, "Playing the sample campaign…"):
            self._create("Sample campaign", play_sample)

    def _create(self, name: str, fill: Callable[[Campaign], object] | None) -> None:
        with self._telling_faults():
            self._adopt(files.create_campaign(files.free_path(name), name, fill))

    def choose_and_open(self) -> None:
        from app.ui.files.choosers import campaign_chooser

        self._show(campaign_chooser(self.window, self._path, self.open))

    def open(self, path: Path) -> bool:
        """On failure it says why, and the window keeps what it had."""
        if self.campaign and files.is_at(self.campaign, path):
            with suppress(FileFault):
                self.campaign.check_in_place()
                return True
            self.close()
        with self._telling_faults():
            self._adopt(files.open_campaign(path, check_later=True))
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
            try:
                campaign.check_in_place()
            except FileFault:
                self._rescue(campaign)
            campaign.close()
        self.astray = False

    def _rescue(self, campaign: Campaign) -> None:
        """Whatever the GM answers, what is open is not lost."""
        if not self.astray:
            self.astray = True
            with suppress(FileFault):
                files.rescue(campaign)

    def look(self) -> None:
        """Once the window is painted, checks and backs up the file. From then on, notices if it goes or changes."""
        campaign, surface = self.campaign, self.window.windowHandle()
        if not campaign or self.astray or self.dialog or not (surface and surface.isExposed()):
            return
        with self._telling_faults():
            if self._watch.interval() == FIRST_LOOK_MS:
                self._watch.setInterval(LOOK_EVERY_MS)
                with working(self.window, "Checking the campaign and backing it up…"):
                    campaign.safeguard()
            campaign.check_in_place()
            if fault := campaign.backup_fault:
                campaign.backup_fault = None
                raise fault

    def session_ended(self) -> None:
        if campaign := self.campaign:
            with self._telling_faults(), working(self.window, "Backing up the campaign…"):
                files.back_up(campaign, f"End of session {state(campaign).session}")

    def restore(self) -> None:
        from app.ui.files.restore import RestoreDialog

        self._show(RestoreDialog(self.window, self._path, self.open_a_copy))

    def open_a_copy(self, source: Path, name: str) -> None:
        with self._telling_faults(), working(self.window, "Copying the campaign…"):
            self.open(files.copy_campaign(source, name))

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
        if self.campaign:
            try:
                with working(self.window, "Saving a copy…"):
                    files.save_a_copy(self.campaign, target)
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
            self.open(target)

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
            self._rescue(campaign)
        self._show(fault_notice(self, error, is_open=campaign is not None))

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
