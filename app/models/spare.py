"""A private twin of the open campaign, so that it can still be saved when its file is overwritten or unplugged."""

import sqlite3
from pathlib import Path
from typing import Any

from peewee import SqliteDatabase

from app.models import storage
from app.models.memo import Memo

Write = tuple[str, Any]


class NotingDatabase(SqliteDatabase):
    """Tells the memo of each statement, and keeps those that are not reads."""

    memo: Memo
    writes: list[Write]

    @property
    def sqlite(self) -> sqlite3.Connection:
        return self.connection()  # type: ignore[no-untyped-call, no-any-return]

    def execute_sql(self, sql: str, params: Any = None) -> Any:
        self.memo.note(sql)
        cursor = super().execute_sql(sql, params)  # type: ignore[no-untyped-call]
        if not sql.startswith("SELECT") and self.in_transaction():
            self.writes.append((sql, params or ()))
        return cursor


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


def follow(spare: sqlite3.Connection, writes: list[Write]) -> sqlite3.Connection | None:
    """Repeats a committed transaction. A spare that cannot keep up is dropped, never left behind the times."""
    try:
        for write in [("BEGIN", ()), *writes, ("COMMIT", ())]:
            spare.execute(*write)
    except sqlite3.Error:
        spare.close()
        return None
    return spare
