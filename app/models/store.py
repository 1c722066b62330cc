"""The rows of one campaign. Every read and write goes through its handle."""

import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from threading import Event, RLock
from typing import Any, NamedTuple, TypeVar

import msgspec
from peewee import Query, SqliteDatabase

from app.models.base import Record
from app.models.memo import ANY_OWNER, Memo, Owner
from app.models.queries import Statement, deleting, inserting, selecting, statement_of, updating

S = TypeVar("S", bound=msgspec.Struct)
NEW_ROW = -1
OWNER_COLUMNS = ("person_id", "owner_id")
ROWS_AT_ONCE = 400  # While sqlite3 fetches, no other thread gets a turn.
WRITES = (sqlite3.SQLITE_INSERT, sqlite3.SQLITE_UPDATE, sqlite3.SQLITE_DELETE)


class Footprint(NamedTuple):
    """The tables that a statement touches, its triggers included."""

    read: set[str]
    written: set[str]


class Batch(NamedTuple):
    """One statement for many rows. They stay JSON until it runs, which takes a tenth of the memory."""

    sql: str
    rows: bytes
    width: int


Write = Statement | Batch


def run(connection: sqlite3.Connection, statement: Write) -> sqlite3.Cursor:
    if isinstance(statement, Batch):
        return connection.executemany(statement.sql, msgspec.json.decode(statement.rows))
    return connection.execute(*statement)


def _owners(values: Mapping[str, Any]) -> list[Owner]:
    return [(name, values[name]) for name in OWNER_COLUMNS if values.get(name)]


class Interrupted(Exception):
    """The GM has stopped the work that the campaign was lent to."""


class Store:
    def __init__(self, database: SqliteDatabase) -> None:
        self.database = database
        self.memo = Memo()
        self.in_use = RLock()
        self._stopping = Event()
        self.writes: list[Write] = []  # of the latest transaction
        self._touched: list[tuple[set[str], int | None]] = []  # the tables and the row of each
        self._footprints: dict[str, Footprint] = {}
        self._compiling = Footprint(set(), set())

    @property
    def connection(self) -> sqlite3.Connection:
        return self.database.connection()  # type: ignore[no-untyped-call, no-any-return]

    def connect(self) -> None:
        """Also after the file has been replaced, so it forgets whatever was read before."""
        self.database.connect()
        self.connection.set_authorizer(self._note_table)
        self.memo, self._footprints = Memo(), {}

    def _note_table(self, action: int, table: str | None, *_: str | None) -> int:
        """SQLite calls this while it compiles a statement."""
        if table and action == sqlite3.SQLITE_READ:
            self._compiling.read.add(table)
        elif table and action in WRITES:
            self._compiling.written.add(table)
        return sqlite3.SQLITE_OK

    @contextmanager
    def lent(self, stopping: Event) -> Iterator[None]:
        """To the thread that calls this. Any other waits for it. Once `stopping` is set, a read or write raises."""
        with self.in_use:
            outer, self._stopping = self._stopping, stopping
            try:
                yield
            finally:
                self._stopping = outer

    @contextmanager
    def atomic(self) -> Iterator[None]:
        self.writes, self._touched = [], []
        self.memo.trim()
        try:
            with self.database.atomic("IMMEDIATE"):
                yield
        except BaseException:
            self._forget_writes(0)
            raise

    @contextmanager
    def savepoint(self) -> Iterator[None]:
        """Within a transaction, a part that is all or nothing by itself."""
        before = len(self.writes)
        self.connection.execute("SAVEPOINT part")
        try:
            yield
        except Exception:
            if self.connection.in_transaction:  # A full disk may have ended it.
                self.connection.execute("ROLLBACK TO part")
                self.connection.execute("RELEASE part")
                self._forget_writes(before)
            raise
        self.connection.execute("RELEASE part")

    def _forget_writes(self, since: int) -> None:
        """They have been rolled back, which may have returned a row to any owner."""
        for tables, row_id in self._touched[since:]:
            self.memo.forget(tables, row_id, [ANY_OWNER])
        del self.writes[since:], self._touched[since:]

    def execute(
        self, query: Query | Statement, row_id: int | None = None, owners: Sequence[Owner] = ()
    ) -> sqlite3.Cursor:
        """Give `row_id` if it touches no other row, so that what was read from the others is not forgotten.

        `owners` are those that a write gives the row, or the one whose rows are read.
        """
        statement = statement_of(query)
        with self.in_use:
            return self._run(statement, statement.values, row_id, owners)

    def execute_batch(self, batch: Batch) -> None:
        self._run(batch, [None] * batch.width)

    def _run(
        self, statement: Write, values: list[Any], row_id: int | None = None, owners: Sequence[Owner] = ()
    ) -> sqlite3.Cursor:
        if self._stopping.is_set():
            raise Interrupted
        footprint = self._footprints.get(statement.sql)
        if footprint is None:
            # Compiled apart from being run, since a statement that fails in running is not compiled again.
            self._compiling = footprint = Footprint(set(), set())
            try:
                self.connection.execute(f"EXPLAIN {statement.sql}", values).close()
            finally:
                self._compiling = Footprint(set(), set())
            self._footprints[statement.sql] = footprint
        cursor = run(self.connection, statement)
        if footprint.written:
            self._touched.append((footprint.written, cursor.lastrowid if row_id == NEW_ROW else row_id))
            self.memo.forget(*self._touched[-1], owners)
            self.writes.append(statement)
        else:
            self.memo.note_read(footprint.read, *(owners if row_id is None else [row_id]))
        return cursor

    def fetch(self, row_type: type[S], query: Query | Statement) -> list[S]:
        """As frozen rows, matching columns to fields by name."""
        return self._converted(row_type, self.execute(query))

    def _converted(self, row_type: type[S], cursor: sqlite3.Cursor) -> list[S]:
        names = [column[0] for column in cursor.description]
        found: list[S] = []
        while True:
            rows = [dict(zip(names, row, strict=True)) for row in cursor.fetchmany(ROWS_AT_ONCE)]
            found += msgspec.convert(rows, list[row_type], strict=False)  # type: ignore[valid-type]
            if len(rows) < ROWS_AT_ONCE:
                return found

    def scalar(self, query: Query | Statement) -> Any:
        """The first column of the first row, or None."""
        rows = self.execute(query).fetchall()
        return rows[0][0] if rows else None

    def rows(self, table: type[Record], row_type: type[S], /, **where: Any) -> list[S]:
        """The oldest first."""
        owners = _owners(where) if len(where) == 1 and "id" in row_type.__struct_fields__ else []
        cursor = self.execute(selecting(table, tuple(where))(*where.values()), where.get("id"), owners)
        found: list[Any] = self._converted(row_type, cursor)
        if owners:
            self.memo.note_read([table._meta.table_name], ANY_OWNER, *(row.id for row in found))
        return found

    def row(self, table: type[Record], row_type: type[S], row_id: int) -> S | None:
        return next(iter(self.rows(table, row_type, id=row_id)), None)

    def id_where(self, table: type[Record], /, **where: Any) -> int | None:
        found: int | None = self.scalar(selecting(table, tuple(where))(*where.values()))
        return found

    def add(self, table: type[Record], /, **values: Any) -> int:
        return self.execute(inserting(table, tuple(values))(*values.values()), NEW_ROW, _owners(values)).lastrowid or 0

    def change(self, table: type[Record], row_id: int, /, **values: Any) -> None:
        self.change_where(table, {"id": row_id}, **values)

    def change_where(self, table: type[Record], where: dict[str, Any], /, **values: Any) -> None:
        if values:
            update = updating(table, tuple(values), tuple(where))
            row_id = None if "id" in values else where.get("id")
            self.execute(update(*values.values(), *where.values()), row_id, _owners(values))

    def remove(self, table: type[Record], row_id: int) -> None:
        self.remove_where(table, id=row_id)

    def remove_where(self, table: type[Record], /, **where: Any) -> None:
        """With no condition, every row."""
        self.execute(deleting(table, tuple(where))(*where.values()), where.get("id"))
