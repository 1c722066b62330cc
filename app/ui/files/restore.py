"""File > Restore."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QWidget

from app.ui.widgets.dialog import Dialog
from app.ui.widgets.layout import STRETCH, row
from app.ui.widgets.picker import Picker
from app.ui.widgets.table import Column, Table, Tone
from app.ui.widgets.text import Label, button
from app.views.backups import BackupRow, all_series, backups_in, real_date, series_of

AS_A_COPY = "The backup opens as a new file in your campaigns folder. Nothing is overwritten."
NONE_YET = "No backups yet. The first is made as soon as a campaign is opened."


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

    manual_page = "backups-and-limits.md#backups"

    def __init__(self, parent: QWidget, campaign_path: Path | None, restore: Callable[[Path, str], object]) -> None:
        super().__init__(parent, "Restore a backup", 60, 34)
        self._restore = restore
        choices = [(series, series.title) for series in all_series()]
        own = campaign_path and series_of(campaign_path)
        if campaign_path and not own:
            self.series = Picker("Campaign", [(None, campaign_path.stem), *choices])
        else:
            self.series = Picker("Campaign", choices or [(None, "None")])
            self.series.pick(own)
        self.backups = Table("Backups", COLUMNS, lambda backup: backup.path, NONE_YET)
        self.go = button("Restore as a copy", self._go, primary=True)
        self.go.setDefault(True)
        note = Label(AS_A_COPY, "muted", wrap=True)
        picker = row(Label("Campaign"), (self.series, 1))
        self.origin = Label("", "muted", wrap=True)
        self.fill(picker, self.origin, (self.backups, 1), note, footer=row(STRETCH, self.cancel_button(), self.go))
        self.series.currentIndexChanged.connect(self._list)
        self.backups.picked.connect(self._enable)
        self.backups.opened.connect(self.go.click)
        self._list()
        self.backups.setFocus()

    def _list(self) -> None:
        series = self.series.value
        self.origin.setText(f"Played in {series.origin}" if series and series.origin else "")
        self.origin.setVisible(bool(self.origin.text()))
        self.backups.show_rows(backups_in(series) if series else [])
        self.backups.pick_from(0)

    def _enable(self) -> None:
        self.go.setEnabled(self.backups.current is not None and not self.backups.current.problem)

    def _go(self) -> None:
        if backup := self.backups.current:
            self.accept()
            self._restore(backup.path, backup.restored_name)
