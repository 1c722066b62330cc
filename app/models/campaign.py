"""One open campaign file."""

from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from peewee import SqliteDatabase

from app.models.base import database
from app.models.journal import Journal
from app.models.schema import GAME_TABLES, TABLES

APPLICATION_ID = 0x42544F57  # "BTOW"
FORMAT_VERSION = 1
# No WAL: people copy and sync these files while they are open, and such a copy must hold every action.
PRAGMAS = {"journal_mode": "DELETE", "synchronous": "EXTRA", "foreign_keys": "ON", "temp_store": "MEMORY"}


class Campaign:
    def __init__(self, path: Path) -> None:
        self.path = path.absolute()
        self.database = SqliteDatabase(f"{self.path.as_uri()}?mode=rw", uri=True, pragmas=PRAGMAS, autoconnect=False)
        self.database.connect()
        self.journal = Journal(self.database, GAME_TABLES)
        self._connection = self.database.connection()
        self._memo: dict[Hashable, Any] = {}
        self._memo_changes = -1

    def create_tables(self) -> None:
        self.select()
        with self.database.atomic():
            self.database.create_tables(TABLES)
            self.database.pragma("application_id", APPLICATION_ID)
            self.database.pragma("user_version", FORMAT_VERSION)

    def select(self) -> dict[Hashable, Any]:
        """Points the tables at this campaign. Returns what the views have worked out since the last write."""
        if database.obj is not self.database:
            database.initialize(self.database)
        if self._memo_changes != self._connection.total_changes:
            self._memo, self._memo_changes = {}, self._connection.total_changes
        return self._memo

    @contextmanager
    def transaction(self) -> Iterator[None]:
        self.select()
        self.journal.watch()
        try:
            with self.database.atomic("IMMEDIATE"):
                yield
        finally:
            self._memo_changes = -1

    def close(self) -> None:
        self.database.close()
