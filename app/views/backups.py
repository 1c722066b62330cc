"""The backups, as File > Restore lists them, and what they have that an open file lacks."""

from contextlib import suppress
from datetime import datetime
from pathlib import Path

import msgspec

from app.models import backups, migrations, spare, storage
from app.models.campaign import Campaign
from app.models.descent import Kinship, descent_of
from app.models.faults import FileFault
from rules.calendar import Calendar
from rules.words import counted

__all__ = ["Kinship"]
CHARACTERS_NAMED = 3


class BackupRow(msgspec.Struct, frozen=True):
    path: Path
    taken: datetime  # in local time
    reason: str
    file_name: str
    campaign_id: str = ""  # empty for a backup by Basetown 1, and for one that cannot be read
    characters: tuple[str, ...] = ()
    game_date: str = ""
    session: int = 0
    problem: str = ""  # why it cannot be restored

    @property
    def where(self) -> str:
        return f"session {self.session}, {self.game_date}" if self.session else f"before session 1, {self.game_date}"

    @property
    def restored_name(self) -> str:
        return f"{self.file_name} (restored from {self.taken:%Y-%m-%d})"


class BackupSeries(msgspec.Struct, frozen=True):
    """The backups of one campaign under one file name, which may since have been moved or deleted."""

    folder: Path
    origin: Path | None
    last: BackupRow

    @property
    def title(self) -> str:
        last = self.last
        session = f"session {last.session}" if last.session else "before session 1"
        return " · ".join(filter(None, (last.file_name, last.problem or session, ", ".join(last.characters))))


class MissingPlay(msgspec.Struct, frozen=True):
    """What was played on this computer, and is not in the open file."""

    file: BackupRow
    copy: BackupRow
    kinship: Kinship  # what the file is to the copy
    lacking: int
    at_least: bool  # Play from before the upgrade to format 2 is not counted.
    gained: int  # the file's actions that the copy does not have
    played_in: Path | None  # another campaign file, which still has it

    @property
    def summary(self) -> str:
        name, actions = f"“{self.file.path.name}”", counted(self.lacking, "action")
        if self.kinship is Kinship.UNRELATED:
            return f"{name} is not the campaign that was last played under that name on this computer."
        where = f", in “{self.played_in.name}”" if self.played_in else ""
        return f"{name} lacks {'at least ' * self.at_least}{actions} played on this computer{where}."


def real_date(moment: datetime) -> str:
    return f"{moment.day} {moment:%B %Y, %H:%M}"


def all_series() -> list[BackupSeries]:
    """The last to be played comes first."""
    with suppress(OSError):
        found = [series for folder in backups.root().glob("*") for series in _series_in(folder)]
        return sorted(found, key=lambda series: series.last.taken, reverse=True)
    return []


def series_of(campaign_path: Path) -> BackupSeries | None:
    """Of the campaign that was last played in that file."""
    with suppress(OSError):
        return next(iter(_series_in(backups.folder_of(campaign_path))), None)
    return None


def _series_in(folder: Path) -> list[BackupSeries]:
    copies = backups.every_copy(folder)
    lasts: dict[str, BackupRow] = {}
    for copy in copies:
        row = _row(copy) if not lasts or copy.reason in spare.ENDINGS else None
        if row and not row.problem and (row.campaign_id or not lasts):
            lasts.setdefault(row.campaign_id, row)
    return [BackupSeries(folder, backups.origin_of(folder), row) for row in lasts.values() or map(_row, copies[:1])]


def backups_in(series: BackupSeries) -> list[BackupRow]:
    """The last taken comes first. One whose campaign cannot be told is in every series of its folder."""
    rows = map(_row, backups.every_copy(series.folder))
    return [row for row in rows if row.campaign_id in ("", series.last.campaign_id) or not series.last.campaign_id]


def last_good_backup(campaign_path: Path) -> BackupRow | None:
    with suppress(OSError):
        rows = map(_row, backups.every_copy(backups.folder_of(campaign_path)))
        return next((row for row in rows if not row.problem and backups.is_sound(row.path)), None)
    return None


def missing_play(campaign: Campaign) -> MissingPlay | None:
    """As it was found when the campaign was safeguarded or, for one that is only read, as it is now."""
    lack = campaign.safekeeping.lack
    if not campaign.safekeeping.opened and (found := descent_of(campaign.connection)):
        with suppress(OSError):
            lack = spare.lack_of(found, backups.folder_of(campaign.path), new_here=False)
    if lack is None:
        return None
    copy, played, found = lack
    origin = backups.origin_of(copy.path.parent) if copy.path.parent != backups.folder_of(campaign.path) else None
    there = backups.descent_at(origin) if origin and not storage.stamp(storage.journal_of(origin)) else None
    return MissingPlay(
        _row(copy._replace(path=campaign.path)),
        _row(copy),
        found.kinship(played),
        found.lacks(played),
        found.lacks_uncounted(played),
        played.lacks(found),
        origin if there and there.contains(played) else None,
    )


def has_all_that_is_open(campaign: Campaign) -> bool:
    """Of the file that has taken the open campaign's place. One with no other sitting has been tampered with."""
    found, played = backups.descent_at(campaign.path), campaign.has_spare and descent_of(campaign.content)
    return bool(found and played and found != played and found.contains(played))


def _game_date(calendar: str | None, day: int) -> str:
    try:
        return msgspec.json.decode(calendar or "", type=Calendar).format(day)
    except msgspec.ValidationError:  # The calendar of an earlier format, which restoring will upgrade.
        return f"day {day:,}"


def _row(backup: backups.Backup) -> BackupRow:
    file_name = backup.path.parent.name.rpartition(" ")[0] or "Campaign"
    row = BackupRow(backup.path, backup.taken.astimezone(), backup.reason, file_name)
    try:
        # Plain SQL, so that a backup of an earlier format is listed without being upgraded.
        with storage.expecting_sound(backup.path), storage.reading(backup.path) as file:
            if storage.pragma(file, "user_version") > migrations.format_version():
                return msgspec.structs.replace(row, problem="Needs a newer Basetown")
            query = "SELECT today, session, json_extract(ruleset.text, '$.calendar') FROM campaign, ruleset"
            [(today, session, calendar)] = file.execute(query).fetchall()
            query = "SELECT name FROM person WHERE rank = 'character' AND status = 'active' ORDER BY id LIMIT ?"
            descent = descent_of(file)
            return msgspec.structs.replace(
                row,
                campaign_id=descent.campaign_id if descent else "",
                characters=tuple(name for (name,) in file.execute(query, [CHARACTERS_NAMED])),
                game_date=_game_date(calendar, today),
                session=session,
            )
    except FileFault:
        return msgspec.structs.replace(row, problem="Damaged")
