"""File > Restore."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QWidget

from app.ui.widgets.dialog import Dialog
from app.ui.widgets.layout import STRETCH, row
from app.ui.widgets.picker import Picker
from app.ui.widgets.table import Column, Table, Tone
from app.ui.widgets.text import Label, button
from app.views.backups import BackupRow, backups_on, real_date, shelf_of, shelves

AS_A_COPY = "The backup opens as a new file in your campaigns folder. Nothing is overwritten."
NONE_YET = "No backups yet. One is made when a session ends, before an import, and when a changed campaign is opened."


def _tone(backup: BackupRow) -> Tone:
    return "bad" if backup.problem else ""


COLUMNS = (
    Column[BackupRow]("Taken", lambda backup: real_date(backup.taken), 14),
    Column[BackupRow]("Game date", lambda backup: backup.problem or backup.game_date, tone=_tone),
    Column[BackupRow]("Session", lambda backup: backup.session or None, 5),
    Column[BackupRow]("Occasion", lambda backup: backup.reason, tone=lambda _: "muted"),
)


class RestoreDialog(Dialog):
    """Lists every campaign that has backups, since the one that is wanted may be the one that will not open."""

    def __init__(self, parent: QWidget, campaign_path: Path | None, restore: Callable[[Path, str], object]) -> None:
        super().__init__(parent, "Restore a backup", 50, 34)
        self._restore = restore
        choices = [(shelf, f"{shelf.name} (last backed up {real_date(shelf.latest)})") for shelf in shelves()]
        own = campaign_path and shelf_of(campaign_path)
        if campaign_path and not own:
            self.shelf = Picker("Campaign", [(None, campaign_path.stem), *choices])
        else:
            self.shelf = Picker("Campaign", choices or [(None, "None")])
            self.shelf.pick(own)
        self.backups = Table("Backups", COLUMNS, lambda backup: backup.path, NONE_YET)
        self.go = button("Restore as a copy", self._go, primary=True)
        self.go.setDefault(True)
        note = Label(AS_A_COPY, "muted", wrap=True)
        picker = row(Label("Campaign"), (self.shelf, 1))
        self.fill(picker, (self.backups, 1), note, footer=row(STRETCH, self.cancel_button(), self.go))
        self.shelf.currentIndexChanged.connect(self._list)
        self.backups.picked.connect(self._enable)
        self.backups.opened.connect(self.go.click)
        self._list()
        self.backups.setFocus()

    def _list(self) -> None:
        self.backups.show_rows(backups_on(self.shelf.value) if self.shelf.value else [])
        self.backups.pick_from(0)

    def _enable(self) -> None:
        self.go.setEnabled(self.backups.current is not None and not self.backups.current.problem)

    def _go(self) -> None:
        if backup := self.backups.current:
            self.accept()
            self._restore(backup.path, backup.restored_name)
