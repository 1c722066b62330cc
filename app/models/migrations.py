"""Brings a campaign of an earlier format up to this one, all or nothing."""

import sqlite3
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from peewee import SqliteDatabase

from app.models import faults, storage
from app.models.format_2 import causes, delves, descent, ids, orders, party, procedures, ruleset, topics, town_board


class Migration(NamedTuple):
    """Each change spells out its own tables, columns and figures, since the models and the shipped rules move on."""

    changes: Sequence[Callable[[sqlite3.Connection], object]]
    recounts: tuple[str, ...] = ()  # the tables that are meant to gain or lose rows, or to go


# By the format version that each one leads to, from 2 up.
MIGRATIONS: dict[int, Migration] = {
    2: Migration(
        [
            descent.upgrade,
            ruleset.upgrade,
            causes.upgrade,
            orders.upgrade,
            ids.upgrade,
            party.upgrade,
            delves.upgrade,
            town_board.upgrade,
            procedures.upgrade,
            topics.upgrade,
        ],
        recounts=("report", "standing", "stint", "tally"),
    ),
}


def format_version() -> int:
    return max(MIGRATIONS, default=1)


def migrate(database: SqliteDatabase, path: Path) -> None:
    connection = database.connection()  # type: ignore[no-untyped-call]
    # With foreign keys on, rebuilding a table silently deletes its cascading children. The switch does nothing inside
    # a transaction.
    connection.execute("PRAGMA foreign_keys = OFF")
    try:
        with faults.blaming(path), database.atomic("EXCLUSIVE"):
            for version in range(storage.pragma(connection, "user_version") + 1, format_version() + 1):
                _apply(MIGRATIONS[version], connection)
            if connection.execute("PRAGMA foreign_key_check").fetchall():
                raise ValueError("a reference would be broken")
            for history in ("step", "patch"):  # The undo history speaks of the old columns.
                connection.execute(f"DELETE FROM {history}")
            connection.execute(f"PRAGMA user_version = {format_version()}")
    except faults.FileFault:
        raise
    except Exception as error:
        raise faults.NotUpgraded(path, str(error)) from error
    finally:
        connection.execute("PRAGMA foreign_keys = ON")


def _apply(migration: Migration, connection: sqlite3.Connection) -> None:
    before = _row_counts(connection)
    last_ids = connection.execute("SELECT name, seq FROM sqlite_sequence").fetchall()
    for change in migration.changes:
        change(connection)
    after = _row_counts(connection)
    for table, rows in before.items():
        if table not in migration.recounts and after.get(table) != rows:
            raise ValueError(f"{table} would go from {rows} rows to {after.get(table, 0)}")
    # A rebuilt table forgets the ids of its deleted rows, and would give them out again.
    for table, last_id in last_ids:
        if table in after:
            forgotten = connection.execute("DELETE FROM sqlite_sequence WHERE name = ? RETURNING seq", [table])
            highest = max([last_id, *(seq for (seq,) in forgotten)])
            connection.execute("INSERT INTO sqlite_sequence VALUES (?, ?)", [table, highest])


def _row_counts(connection: sqlite3.Connection) -> dict[str, int]:
    tables = (table for table in storage.table_names(connection) if not table.startswith("sqlite_"))
    return {table: connection.execute(f'SELECT count(*) FROM "{table}"').fetchone()[0] for table in tables}
