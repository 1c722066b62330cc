"""One open campaign file."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from peewee import SchemaManager, SqliteDatabase

from app.models import backups, faults, migrations, storage
from app.models.journal import Journal
from app.models.lock import Lock
from app.models.schema import GAME_TABLES, TABLES
from app.models.spare import follow, make_spare
from app.models.store import Store
from app.stored_rules import read_ruleset

# The journal stays SQLite's default, not WAL: people copy and sync these files while they are open, and such a copy
# must hold every action.
PRAGMAS = {"synchronous": "EXTRA", "foreign_keys": "ON", "temp_store": "MEMORY"}


class Campaign(Store):
    """Reading needs nothing but the file. The first write takes the lock, checks the file whole and backs it up."""

    def __init__(self, path: Path, *, draft: bool = False) -> None:
        """A draft starts blank, in memory, and never touches `path`."""
        self.path = path.absolute()
        self.draft = draft
        self.backup_due = False
        self.backup_fault: faults.FileFault | None = None  # Play goes on without the opening backup.
        self._lock: Lock | None = None
        self._spare: sqlite3.Connection | None = None
        self._checked = self._safeguarded = draft
        source = ":memory:" if draft else storage.uri(self.path)
        super().__init__(
            SqliteDatabase(
                source, uri=True, pragmas=PRAGMAS, timeout=storage.PATIENCE, autoconnect=False, cached_statements=512
            )
        )
        self._connect()

    def _connect(self) -> None:
        with storage.expecting_sound(self.path):
            self.connect()
        self._stamp = storage.stamp(self.path)  # Connecting has rolled back what a crash left half written.
        self.journal = Journal(self, GAME_TABLES)

    def create_tables(self) -> None:
        with self.database.atomic():
            for table in TABLES:
                SchemaManager(table, self.database).create_all()
            self.database.pragma("application_id", storage.APPLICATION_ID)
            self.database.pragma("user_version", migrations.format_version())

    @contextmanager
    def transaction(self) -> Iterator[None]:
        self.safeguard()
        try:
            self.journal.watch()
            with self.atomic():
                yield
        except BaseException as error:
            if isinstance(error, faults.DATABASE_ERRORS) and (fault := faults.fault_behind(error, self.path)):
                raise fault from error
            raise
        finally:
            self._restamp()
        if self._spare:
            self._spare = follow(self._spare, self.writes)

    def close(self) -> None:
        self.database.close()
        if self._spare:
            self._spare.close()
        if self._lock:
            self._lock.release()
        self._spare = self._lock = None

    @property
    def content(self) -> sqlite3.Connection:
        """What is open, whatever has become of the file."""
        return self._spare or self.connection

    @property
    def has_spare(self) -> bool:
        return self._spare is not None

    def claim(self) -> None:
        """Makes this the campaign's one writer."""
        if self.draft:
            return
        self.check_in_place()
        if not self._lock and backups.is_backup(self.path):
            raise faults.IsABackup(self.path)
        with faults.blaming(self.path):
            if not storage.is_writable(self.path):
                raise faults.ReadOnly(self.path)
        self._lock = self._lock or Lock(self.path)

    def safeguard(self) -> None:
        """Everything that must come before a write. The first call reads the whole file; later ones are instant."""
        self.claim()
        if self._safeguarded:
            return
        if not backups.is_backed_up(self.path):  # A backup was checked when it was taken.
            self.check_whole()
            if self.backup_due:
                try:
                    backups.take(self.connection, self.path, "Opened")
                except faults.NotBackedUp as fault:
                    self.backup_fault = fault
        self._spare = make_spare(self.connection, self.path)
        self._safeguarded = True

    def check_whole(self, *, again: bool = False) -> None:
        if again or not self._checked:
            storage.check_whole(self.connection, self.path)
            with storage.expecting_sound(self.path):
                for (text,) in self.connection.execute("SELECT text FROM ruleset").fetchall():
                    read_ruleset(text)
            self._checked = True

    def check_columns(self) -> None:
        """Raises if a table or column of this format is missing."""
        with storage.expecting_sound(self.path):
            for table in TABLES:
                columns = ", ".join(f"[{column}]" for column in table._meta.columns)
                self.connection.execute(f"SELECT {columns} FROM [{table._meta.table_name}] LIMIT 0")

    def check_in_place(self) -> None:
        """Raises if the file at `path` is no longer what is open."""
        found = storage.stamp(self.path)
        if self.draft or (found and found == self._stamp):
            return
        if found is None:
            raise faults.Gone(self.path)
        if not self._holds_the_same():
            raise faults.Replaced(self.path)
        self.database.close()
        self._connect()

    def _holds_the_same(self) -> bool:
        """Sync tools also touch a file, or put an identical one in its place."""
        with suppress(faults.FileFault), storage.expecting_sound(self.path), storage.reading(self.path) as file:
            if self._spare and storage.same_rows(file, self._spare):
                storage.check_whole(file, self.path)
                return True
        return False

    def _restamp(self) -> None:
        """Our own writes change the time and size, but never which file it is."""
        found = storage.stamp(self.path)
        if found and self._stamp and found.inode == self._stamp.inode:
            self._stamp = found

    def migrate(self) -> None:
        self.claim()
        storage.check_whole(self.connection, self.path)
        if not self.draft:
            backups.take(self.connection, self.path, "Before an upgrade")
        migrations.migrate(self.database, self.path)
        self._restamp()
