"""The backups in the data folder: one folder to a campaign file, each backup a campaign file itself.

They are numbered as they are taken, since the clock may be wrong. Beside them is the latest copy: see `spare.py`.
"""

import os
import re
import sqlite3
from collections.abc import Hashable, Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, timedelta
from functools import cache
from pathlib import Path
from typing import NamedTuple

from app.folders import data_folder
from app.models import faults, storage
from app.models.descent import Descent, descent_of

KEPT_LATEST = 10
DAILY_FOR = timedelta(days=14)
WEEKLY_FOR = timedelta(weeks=13)
LATEST = "Latest"
_ORIGIN = "campaign file.txt"
_NAME = r"(\d{8}T\d{6}\.\d{6}Z) (.*?)(?: #(\d+))?"


class Backup(NamedTuple):
    number: int  # 0 for those of Basetown 1
    taken: datetime
    reason: str
    path: Path


def now() -> datetime:
    return datetime.now(UTC)


def root() -> Path:
    return data_folder() / "backups"


def file_name(words: str) -> str:
    """As much of some words as every system allows in the name of a file."""
    plain = " ".join(re.sub(r"[^\w ',()&+!-]", " ", words).split())
    return plain.encode()[:80].decode(errors="ignore").strip()


def folder_of(campaign_path: Path) -> Path:
    return root() / f"{file_name(storage.real(campaign_path).stem)} {storage.path_key(campaign_path)}"


def make_folder(folder: Path, campaign_path: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    if origin_of(folder) is None:
        (folder / _ORIGIN).write_bytes(os.fsencode(campaign_path))


def origin_of(folder: Path) -> Path | None:
    """The campaign file whose backups these are. Basetown 1 did not note it."""
    with suppress(OSError, ValueError):
        if noted := (folder / _ORIGIN).read_bytes():
            return Path(os.fsdecode(noted))
    return None


def is_backup(path: Path) -> bool:
    with suppress(OSError):
        return storage.real(path).is_relative_to(storage.real(root()))
    return False


def listed(folder: Path) -> list[Backup]:
    """The last taken comes first."""
    found = []
    for path in folder.glob(f"*{storage.SUFFIX}"):
        if name := re.fullmatch(_NAME, path.stem):
            with suppress(ValueError):
                found.append(Backup(int(name[3] or 0), datetime.fromisoformat(name[1]), name[2], path))
    return sorted(found, reverse=True)


def latest_path(folder: Path) -> Path:
    return folder / f"{LATEST}{storage.SUFFIX}"


def latest(folder: Path) -> Backup | None:
    path = latest_path(folder)
    found = storage.stamp(path)
    return found and Backup(0, datetime.fromtimestamp(found.modified / 1e9, UTC), LATEST, path)


def every_copy(folder: Path) -> list[Backup]:
    return [copy for copy in (latest(folder), *listed(folder)) if copy]


def is_sound(path: Path) -> bool:
    try:
        with storage.reading(path) as connection:
            storage.check_whole(connection, path)
    except faults.FileFault:
        return False
    return True


def descent_at(path: Path) -> Descent | None:
    """None if it cannot be told."""
    with suppress(faults.FileFault), storage.expecting_sound(path), storage.reading(path) as file:
        return descent_of(file)
    return None


@contextmanager
def backing_up(campaign_path: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error, faults.FileFault) as error:
        why = "the disk is full" if isinstance(error, faults.DiskFull) else "the backups folder cannot be written to"
        raise faults.NotBackedUp(campaign_path, why) from error


def take(source: sqlite3.Connection, campaign_path: Path, reason: str) -> Path:
    """The caller holds the lock and has checked the source."""
    with backing_up(campaign_path):
        folder = folder_of(campaign_path)
        make_folder(folder, campaign_path)
        storage.write_copy(source, target := next_path(folder, reason))
    return target


def next_path(folder: Path, reason: str, taken: datetime | None = None) -> Path:
    number = 1 + max((backup.number for backup in listed(folder)), default=0)
    return _path(folder, number, taken or now(), reason)


def relabel(backup: Backup, reason: str) -> Path:
    target = _path(backup.path.parent, backup.number, backup.taken, reason)
    return storage.patiently(lambda: backup.path.rename(target))


def _path(folder: Path, number: int, taken: datetime, reason: str) -> Path:
    return folder / f"{taken:%Y%m%dT%H%M%S.%fZ} {file_name(reason)} #{number}{storage.SUFFIX}"


def thin(folder: Path) -> None:
    """Past the latest few, keeps the last sound backup of each day, then of each week, then of each month.

    Any other goes only if a sound backup that stays is known to contain all that it does.
    """
    sound, descent = cache(is_sound), cache(descent_at)
    backups = listed(folder)
    staying, periods = backups[:KEPT_LATEST], dict[Hashable, list[Backup]]()
    for backup in backups[KEPT_LATEST:]:
        if descent(backup.path):
            periods.setdefault(_period(backup.taken), []).append(backup)
    surplus = []
    for rivals in periods.values():
        kept = next((backup for backup in rivals[:-1] if sound(backup.path)), rivals[-1])
        staying.append(kept)
        surplus += [backup for backup in rivals if backup != kept]

    def holds(other: Backup, held: Descent) -> bool:
        return (found := descent(other.path)) is not None and found.contains(held) and sound(other.path)

    for backup in sorted(surplus, reverse=True):
        if (held := descent(backup.path)) and (holder := next((b for b in staying if holds(b, held)), None)):
            storage.flush(holder.path)
            backup.path.unlink()
        else:
            staying.append(backup)


def _period(taken: datetime) -> Hashable:
    age, day = now() - taken, taken.astimezone().date()
    if age < DAILY_FOR:
        return day
    return ("week", *day.isocalendar()[:2]) if age < WEEKLY_FOR else ("month", day.year, day.month)
