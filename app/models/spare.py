"""The latest copy: a twin of the campaign among its backups, which repeats each action before the window shows it.

It outlasts the program. It is never overwritten with a file that differs, but becomes a backup like the others.
"""

import sqlite3
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from app.models import backups, faults, storage
from app.models.descent import Descent, Kinship, descent_of
from app.models.store import Write, run

OVERTAKEN = "Last played here"
LACKING = "Missing from the file"  # The GM is told at each opening, until they have chosen.
SET_ASIDE = "Played here, and set aside"
REPLACED = "Before being replaced"
ENDINGS = (OVERTAKEN, LACKING, SET_ASIDE, REPLACED)  # After one of these, the file may hold another campaign.


class Lack(NamedTuple):
    """A copy with play that a file does not have."""

    copy: backups.Backup
    played: Descent
    found: Descent


def open_lasting(source: sqlite3.Connection, path: Path, folder: Path) -> sqlite3.Connection:
    """The source is the campaign at `path`, checked and locked."""
    with backups.backing_up(path):
        backups.make_folder(folder, path)
        target, found = backups.latest_path(folder), descent_of(source)
        played = backups.descent_at(target)  # Reading it also takes back what a crash left half written.
        if not (played and played == found and _holds_the_same(target, source, path)):
            retire(folder, OVERTAKEN if played and found and found.contains(played) else LACKING)
            storage.write_copy(source, target)
        spare = sqlite3.connect(storage.uri(target), uri=True, isolation_level=None, check_same_thread=False)
        spare.execute("PRAGMA synchronous = NORMAL")
        spare.execute("PRAGMA cache_size = -400")  # kB. It only writes, and mostly at the ends of its tables.
        return spare


def _holds_the_same(copy: Path, source: sqlite3.Connection, path: Path) -> bool:
    with suppress(OSError, faults.FileFault), storage.expecting_sound(copy), storage.reading(copy) as file:
        return storage.is_copy_of(copy, path) or (storage.same_rows(file, source) and backups.is_sound(copy))
    return False


def open_temporary(source: sqlite3.Connection, path: Path) -> sqlite3.Connection | None:
    """For when the backups folder is out of order. It goes with the process. None if there is no room for it."""
    spare = sqlite3.connect("", isolation_level=None, check_same_thread=False)
    try:
        storage.copy_pages(source, spare, path)
    except (sqlite3.Error, faults.FileFault):
        spare.close()
        return None
    return spare


def follow(spare: sqlite3.Connection, writes: Sequence[Write]) -> None:
    """Repeats a committed transaction."""
    spare.execute("BEGIN IMMEDIATE")
    for write in writes:
        run(spare, write)
    spare.execute("COMMIT")


def retire(folder: Path, reason: str) -> None:
    """Makes a backup of the latest copy, which nothing may have open."""
    if copy := backups.latest(folder):
        backups.descent_at(copy.path)  # so that no journal of its own is left behind
        storage.patiently(lambda: copy.path.rename(backups.next_path(folder, reason, copy.taken)))


def lack_of(found: Descent, folder: Path, *, new_here: bool) -> Lack | None:
    """What was played on this computer and is not in a file, whose backups are in `folder`.

    A copy under another name is compared too, until both have been played in and so have gone their own ways.
    """
    for copy in backups.every_copy(folder):
        played = backups.descent_at(copy.path) if copy.reason in (backups.LATEST, LACKING) else None
        if played and found.lacks(played):
            return Lack(copy, played, found)
    worth_telling = (Kinship.OLDER, Kinship.DIVERGED) if new_here else (Kinship.OLDER,)
    copies = (backups.latest(other) for other in folder.parent.glob("*") if other != folder)
    lacks = [Lack(copy, played, found) for copy in copies if copy and (played := backups.descent_at(copy.path))]
    lacks = [lack for lack in lacks if found.kinship(lack.played) in worth_telling and found.lacks(lack.played)]
    return max(lacks, key=lambda lack: found.lacks(lack.played), default=None)


def set_aside(copy: backups.Backup) -> Path:
    """The GM knows of it, and is not told again. Gives where it now is."""
    if copy.reason == LACKING:
        with suppress(OSError):
            return backups.relabel(copy, SET_ASIDE)
    return copy.path
