"""One open campaign file."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from peewee import SchemaManager, SqliteDatabase

from app.models import backups, faults, migrations, spare, storage
from app.models.descent import SittingRecord, descent_of, new_mark
from app.models.journal import Journal
from app.models.lock import Lock
from app.models.recovery import drop_stale_journal
from app.models.safekeeping import Safekeeping, check_campaign
from app.models.schema import GAME_TABLES, TABLES
from app.models.store import Store

# The journal stays SQLite's default, not WAL: people copy and sync these files while they are open, and such a copy
# must hold every action. Without `fullfsync`, a Mac's commit stops at the drive's cache.
PRAGMAS = {"synchronous": "EXTRA", "fullfsync": "ON", "foreign_keys": "ON", "temp_store": "MEMORY"}


class Campaign(Store):
    """Reading needs nothing but the file. The first write takes the lock, checks the file whole and backs it up."""

    def __init__(self, path: Path, *, draft: bool = False) -> None:
        """A draft starts blank, in memory, and never touches `path`."""
        self.path = path.absolute()
        self.draft = draft
        self.backup_due = False
        self.safekeeping = Safekeeping(self.path)
        self._lock: Lock | None = None
        self._checked = draft
        self._sitting = 0
        self.actions = 0  # committed in this sitting
        source = ":memory:" if draft else storage.uri(self.path)
        super().__init__(
            SqliteDatabase(
                source,
                uri=True,
                pragmas=PRAGMAS,
                timeout=storage.PATIENCE,
                autoconnect=False,
                cached_statements=512,
                thread_safe=False,  # One connection, which `lent` hands from thread to thread.
                check_same_thread=False,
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
            self.add(SittingRecord, mark=new_mark())
            self.database.pragma("application_id", storage.APPLICATION_ID)
            self.database.pragma("user_version", migrations.format_version())

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """`recovery.py` relies on a sitting being opened by its own commit, and on the count being written first."""
        with self.in_use:
            self.safeguard()
            if not self._sitting:
                with self._committing():
                    sitting = self.add(SittingRecord, mark=new_mark())
                self._sitting = sitting
            with self._committing():
                self._count(actions := self.actions + 1)
                changes = self.connection.total_changes
                yield
                if self.connection.total_changes == changes:
                    self._count(actions := self.actions)
            self.actions = actions

    def _count(self, actions: int) -> None:
        self.change(SittingRecord, self._sitting, actions=actions)

    @contextmanager
    def _committing(self) -> Iterator[None]:
        try:
            self.journal.watch()
            with self.atomic():
                yield
        except faults.DATABASE_ERRORS as error:
            fault = faults.fault_behind(error, self.path)
            if isinstance(fault, faults.DiskFailed):  # SQLite says the same of a folder that denies it a journal.
                self._check_writable()
            if fault:
                raise fault from error
            raise
        finally:
            self._restamp()
        writes, self.writes = self.writes, []
        self.safekeeping.follow(writes, self.connection)

    def close(self) -> None:
        with self.in_use:
            self.safekeeping.close()
            self.database.close()
        if self._lock:
            self._lock.release()
        self._lock = None

    @property
    def content(self) -> sqlite3.Connection:
        """What is open, whatever has become of the file."""
        return self.safekeeping.spare or self.connection

    @property
    def has_spare(self) -> bool:
        return self.safekeeping.spare is not None

    @contextmanager
    def letting_go(self) -> Iterator[sqlite3.Connection]:
        """Gives what is open, to be written to `path`. Windows will not replace a file that SQLite holds."""
        content = self.safekeeping.spare or spare.open_temporary(self.connection, self.path)
        if content is None:
            raise faults.DiskFull(self.path)
        self.safekeeping.spare = content
        self.database.close()
        try:
            yield content
        except BaseException:
            self.database.init(":memory:")  # The window goes on showing what was open. Nothing can be written.
            self._connect()
            storage.copy_pages(content, self.connection, self.path)
            self._stamp = None
            raise
        self._reconnect()

    def _reconnect(self) -> None:
        self.database.init(storage.uri(self.path), timeout=storage.PATIENCE)
        self._connect()

    def claim(self) -> None:
        """Makes this the campaign's one writer."""
        if self.draft:
            return
        self.check_in_place()
        if not self._lock:
            if backups.is_backup(self.path):
                raise faults.IsABackup(self.path)
            self._check_writable()
            self._lock = Lock(self.path)
        with faults.blaming(self.path):
            if storage.is_write_protected(self.path):
                raise faults.ReadOnly(self.path)

    def _check_writable(self) -> None:
        with suppress(OSError):
            if not storage.is_writable(self.path):
                raise faults.ReadOnly(self.path)

    def safeguard(self) -> None:
        """Everything that must come before a write. The first call reads the whole file; later ones are instant."""
        self.safekeeping.wait_to_write()
        self.claim()
        if not self.draft and not self.safekeeping.opened:
            self._open_safekeeping()

    def safeguard_soon(self) -> None:
        """The same on another thread. `safeguard` waits for that, and raises what it found."""
        self.claim()
        if not self.safekeeping.opened and not self.safekeeping.busy:
            self.safekeeping.start(self._open_safekeeping)

    def _open_safekeeping(self) -> None:
        self.safekeeping.open(self._stamp, checked=self._checked, back_up=self.backup_due)
        self._checked = True

    def check_whole(self, *, again: bool = False) -> None:
        if again or not self._checked:
            check_campaign(self.connection, self.path)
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
        self.safekeeping.wait_for_reading()
        if not self._holds_the_same():
            raise faults.Replaced(self.path)
        self._reconnect()

    def is_in_place(self) -> bool:
        try:
            self.check_in_place()
        except faults.FileFault:
            return False
        return True

    def _holds_the_same(self) -> bool:
        """Sync tools also touch a file, or put an identical one in its place."""
        twin = self.safekeeping.spare
        with suppress(faults.FileFault):
            drop_stale_journal(self.path)
        with suppress(faults.FileFault), storage.expecting_sound(self.path), storage.reading(self.path) as file:
            if not twin or descent_of(file) != descent_of(twin):
                return False
            with suppress(OSError):
                if storage.is_copy_of(backups.latest_path(self.safekeeping.folder), self.path):
                    return True
            storage.check_whole(file, self.path)
            return storage.same_rows(file, twin)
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
