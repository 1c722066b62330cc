"""The backups, as File > Restore lists them. These read the data folder, not an open campaign."""

from contextlib import suppress
from datetime import datetime
from pathlib import Path

import msgspec

from app.models import backups, migrations, storage
from app.models.faults import FileFault
from rules.calendar import Calendar


class BackupFolder(msgspec.Struct, frozen=True):
    """The backups of one campaign file, which may since have been moved or deleted."""

    name: str
    folder: Path
    latest: datetime


class BackupRow(msgspec.Struct, frozen=True):
    path: Path
    taken: datetime  # in local time
    reason: str
    file_name: str
    game_date: str = ""
    session: int = 0
    problem: str = ""  # why it cannot be restored

    @property
    def where(self) -> str:
        return f"session {self.session}, {self.game_date}" if self.session else f"before session 1, {self.game_date}"

    @property
    def restored_name(self) -> str:
        return f"{self.file_name} (restored from {self.taken:%Y-%m-%d})"


def real_date(moment: datetime) -> str:
    return f"{moment.day} {moment:%B %Y, %H:%M}"


def shelves() -> list[BackupFolder]:
    """The latest to be backed up comes first."""
    found = []
    with suppress(OSError):
        for folder in backups.root().glob("*"):
            found += [
                BackupFolder(_name(folder), folder, last.taken.astimezone()) for last in backups.listed(folder)[:1]
            ]
    return sorted(found, key=lambda shelf: shelf.latest, reverse=True)


def shelf_of(campaign_path: Path) -> BackupFolder | None:
    return next((shelf for shelf in shelves() if shelf.folder == backups.folder_of(campaign_path)), None)


def backups_on(shelf: BackupFolder) -> list[BackupRow]:
    return [_row(backup) for backup in backups.listed(shelf.folder)]


def last_good_backup(campaign_path: Path) -> BackupRow | None:
    shelf = shelf_of(campaign_path)
    rows = map(_row, backups.listed(shelf.folder) if shelf else ())
    return next((row for row in rows if not row.problem and backups.is_sound(row.path)), None)


def _name(folder: Path) -> str:
    return folder.name.rpartition(" ")[0] or "Campaign"


def _row(backup: backups.Backup) -> BackupRow:
    row = BackupRow(backup.path, backup.taken.astimezone(), backup.reason, _name(backup.path.parent))
    try:
        # Plain SQL, so that a backup of an earlier format is listed without being upgraded.
        with storage.expecting_sound(backup.path), storage.reading(backup.path) as file:
            if storage.pragma(file, "user_version") > migrations.format_version():
                return msgspec.structs.replace(row, problem="Needs a newer Basetown")
            query = "SELECT today, session, json_extract(ruleset.text, '$.calendar') FROM campaign, ruleset"
            [(today, session, calendar)] = file.execute(query).fetchall()
            game_date = msgspec.json.decode(calendar or "", type=Calendar).format(today)
    except FileFault:
        return msgspec.structs.replace(row, problem="Damaged")
    return msgspec.structs.replace(row, game_date=game_date, session=session)
