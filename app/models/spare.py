"""A private twin of the open campaign, so that it can still be saved when its file is overwritten or unplugged."""

import sqlite3
from pathlib import Path

from app.models import storage
from app.models.queries import Statement


def make_spare(source: sqlite3.Connection, path: Path) -> sqlite3.Connection | None:
    """A nameless database lives in a temporary file that goes with the process. None if there is no room for it."""
    spare = sqlite3.connect("", isolation_level=None)
    try:
        storage.copy_pages(source, spare, path)
        spare.execute("CREATE TEMP TABLE change (change TEXT)")  # The journal's statements name it.
    except sqlite3.Error:
        spare.close()
        return None
    return spare


def follow(spare: sqlite3.Connection, writes: list[Statement]) -> sqlite3.Connection | None:
    """Repeats a committed transaction. A spare that cannot keep up is dropped, never left behind the times."""
    try:
        for write in [("BEGIN", []), *writes, ("COMMIT", [])]:
            spare.execute(*write)
    except sqlite3.Error:
        spare.close()
        return None
    return spare
