"""The backups in the data folder: one folder to a campaign file, each backup a campaign file itself."""

import os
import re
import sqlite3
from collections.abc import Hashable, Sequence
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from app.folders import data_folder
from app.models import faults, storage

KEPT_LATEST = 10
DAILY_FOR = timedelta(days=14)
WEEKLY_FOR = timedelta(weeks=13)
_NAME = r"(\d{8}T\d{6}\.\d{6}Z) (.*)"


class Backup(NamedTuple):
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
    return root() / f"{file_name(Path(os.path.realpath(campaign_path)).stem)} {storage.path_key(campaign_path)}"


def is_backup(path: Path) -> bool:
    with suppress(OSError):
        return path.resolve().is_relative_to(root().resolve())
    return False


def listed(folder: Path) -> list[Backup]:
    """The newest first."""
    found = []
    for path in folder.glob(f"*{storage.SUFFIX}"):
        if name := re.fullmatch(_NAME, path.stem):
            with suppress(ValueError):
                found.append(Backup(datetime.fromisoformat(name[1]), name[2], path))
    return sorted(found, reverse=True)


def is_sound(path: Path) -> bool:
    try:
        with storage.reading(path) as connection:
            storage.check_whole(connection, path)
    except faults.FileFault:
        return False
    return True


def is_backed_up(campaign_path: Path) -> bool:
    with suppress(OSError):
        return any(storage.is_copy_of(newest.path, campaign_path) for newest in listed(folder_of(campaign_path))[:1])
    return False


def take(source: sqlite3.Connection, campaign_path: Path, reason: str) -> Path:
    """The caller holds the lock and has checked the source, so that a damaged file never displaces a good one."""
    try:
        folder = folder_of(campaign_path)
        folder.mkdir(parents=True, exist_ok=True)
        for left_by_a_crash in folder.glob(f".*{storage.PARTIAL}"):
            left_by_a_crash.unlink()
        target = folder / f"{now():%Y%m%dT%H%M%S.%fZ} {file_name(reason)}{storage.SUFFIX}"
        storage.write_copy(source, target)
    except (OSError, faults.FileFault) as error:
        why = "the disk is full" if isinstance(error, faults.DiskFull) else "the backups folder cannot be written to"
        raise faults.NotBackedUp(campaign_path, why) from error
    with suppress(OSError):
        thin([backup for backup in listed(folder) if backup.path != target])
    return target


def thin(earlier: Sequence[Backup]) -> None:
    """Past the latest few, keeps the newest sound backup of each day, then of each week, then of each month."""
    periods: dict[Hashable, list[Backup]] = {}
    for backup in earlier[KEPT_LATEST - 1 :]:
        periods.setdefault(_period(backup.taken), []).append(backup)
    for rivals in periods.values():
        if len(rivals) > 1 and (kept := next((backup for backup in rivals if is_sound(backup.path)), None)):
            for backup in rivals:
                if backup != kept:
                    backup.path.unlink()


def _period(taken: datetime) -> Hashable:
    age, day = now() - taken, taken.astimezone().date()
    if age < DAILY_FOR:
        return day
    return ("week", *day.isocalendar()[:2]) if age < WEEKLY_FOR else ("month", day.year, day.month)
