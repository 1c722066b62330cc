"""The `-journal` that a crash leaves. SQLite rolls it into whatever file has the name, even one put there since."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from app.models import faults, storage
from app.models.descent import Descent, descent_of


class _Reading(NamedTuple):
    commits: int  # SQLite's own count, in the header
    descent: Descent | None


def drop_stale_journal(path: Path) -> None:
    """Comes before SQLite sees the file. A copy is read with the journal and without, to learn whose it is."""
    journal = storage.journal_of(path)
    before = storage.stamp(path), storage.stamp(journal)
    if not all(before):
        return
    from tempfile import TemporaryDirectory

    storage.check_header(path)
    with faults.blaming(path), TemporaryDirectory() as folder:
        trial = Path(folder, "trial")
        shutil.copyfile(path, trial)
        as_it_is = _read(trial)
        try:
            shutil.copyfile(journal, storage.journal_of(trial))
        except FileNotFoundError:
            return
        rolled_back = _read(trial)
        if before != (storage.stamp(path), storage.stamp(journal)):
            return  # Another program is writing at this moment, and the journal is its own.
        if not as_it_is and not rolled_back:
            raise faults.Damaged(path)
        if as_it_is and not (rolled_back and _is_one_write_on(as_it_is, rolled_back)):
            storage.patiently(journal.unlink)


def _read(trial: Path) -> _Reading | None:
    try:
        with storage.expecting_sound(trial), closing(sqlite3.connect(trial)) as file:
            storage.check_whole(file, trial)
            descent = descent_of(file)
    except faults.Damaged:
        return None
    return _Reading(int.from_bytes(storage.header_of(trial)[24:28]), descent)


def _is_one_write_on(found: _Reading, start: _Reading) -> bool:
    """Whether a write that began at `start` could have left this: by opening a sitting, or by one action in it."""
    if found.commits - start.commits not in (0, 1):
        return False
    if start.descent is None:
        return True
    if found.descent is None or not found.descent.contains(start.descent):
        return False
    gained = start.descent.lacks(found.descent)
    return gained == 0 or (gained == 1 and found.descent.sittings.keys() == start.descent.sittings.keys())
