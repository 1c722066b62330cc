"""The changes that reverse a step. They are data rather than SQL, so a file cannot smuggle in a query."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import msgspec

from app.models.base import Record
from app.models.queries import Statement
from app.models.store import Batch, Store

ROWS_AT_ONCE = 2000
Values = dict[str, int | float | str | None]


class RemoveRows(msgspec.Struct, array_like=True, tag="-"):
    table: str
    first: int
    last: int


class RestoreRows(msgspec.Struct, array_like=True, tag="="):
    table: str
    rows: dict[int, Values]  # only the columns that differ


class AddRows(msgspec.Struct, array_like=True, tag="+"):
    """Rows that were once removed together. No other row has an id between theirs."""

    table: str
    first: int
    last: int
    columns: list[str]
    rows: msgspec.Raw  # a list of values for each


Change = RemoveRows | RestoreRows | AddRows


class Patcher:
    def __init__(self, store: Store, tables: Sequence[type[Record]]) -> None:
        self._store = store
        self._tables = {table._meta.table_name: table for table in tables}
        self._columns = {name: list(table._meta.columns) for name, table in self._tables.items()}
        self._watching = False

    def watch(self) -> None:
        """Makes the triggers, which last as long as the connection. Only a row's first write is noted."""
        if self._watching:
            return
        execute = self._store.connection.execute
        execute("CREATE TEMP TABLE IF NOT EXISTS unwatched (yes)")
        execute("CREATE TEMP TABLE IF NOT EXISTS touched (name, row_id, was, PRIMARY KEY (name, row_id)) WITHOUT ROWID")
        for name, columns in self._columns.items():
            whole = f"json_array({_listed(columns, 'old.')})"
            for event, row, was in (("INSERT", "new", "NULL"), ("UPDATE", "old", whole), ("DELETE", "old", whole)):
                execute(
                    f'CREATE TEMP TRIGGER IF NOT EXISTS "{name} {event}" AFTER {event} ON main."{name}" '
                    "WHEN NOT EXISTS (SELECT 1 FROM unwatched) "
                    f"AND NOT EXISTS (SELECT 1 FROM touched WHERE name = '{name}' AND row_id = +{row}.id) "
                    f"BEGIN INSERT INTO touched VALUES ('{name}', {row}.id, {was}); END"
                )
        self._watching = True

    @contextmanager
    def unwatched(self) -> Iterator[None]:
        """Inside a transaction, whose rollback ends it too."""
        self._store.connection.execute("INSERT INTO unwatched VALUES (1)")
        yield
        self._store.connection.execute("DELETE FROM unwatched")

    def take_changes(self) -> list[Change] | None:
        """What reverses the writes since the last call, in an order that no unique column can object to."""
        removals: list[RemoveRows] = []
        restorals: dict[str, RestoreRows] = {}
        gone: list[tuple[str, int, str]] = []
        touched = False
        for name, row_id, was in self._store.connection.execute("SELECT * FROM touched ORDER BY name, row_id"):
            touched = True
            if was is None:
                if removals and (removals[-1].table, removals[-1].last) == (name, row_id - 1):
                    removals[-1].last = row_id
                else:
                    removals.append(RemoveRows(name, row_id, row_id))
            elif (now := self._row(name, row_id)) is None:
                gone.append((name, row_id, was))
            elif old := {c: v for c, v in zip(now, msgspec.json.decode(was), strict=True) if v != now[c]}:
                restorals.setdefault(name, RestoreRows(name, {})).rows[row_id] = old
        self._store.connection.execute("DELETE FROM touched")
        return [*removals, *restorals.values(), *self._additions(gone)] if touched else None

    def _additions(self, gone: list[tuple[str, int, str]]) -> Iterator[AddRows]:
        start = 0
        for end, (name, row_id, _) in enumerate(gone, 1):
            if end == len(gone) or gone[end][:2] != (name, row_id + 1) or end - start == ROWS_AT_ONCE:
                rows = ",".join(was for _, _, was in gone[start:end])
                yield AddRows(name, gone[start][1], row_id, self._columns[name], msgspec.Raw(f"[{rows}]"))
                start = end

    def make(self, change: Change) -> Iterator[Change]:
        """Makes a change, and gives what reverses it."""
        if change.table not in self._tables:
            raise ValueError("The undo history names a table that the campaign lacks.")
        match change:
            case RemoveRows():
                yield from self._remove(change)
            case RestoreRows():
                yield self._restore(change)
            case AddRows(name, first, last, columns, rows):
                self._check(name, columns)
                insert = f'INSERT INTO "{name}" ({_listed(columns)}) VALUES ({", ".join("?" * len(columns))})'
                self._store.execute_batch(Batch(insert, bytes(rows), len(columns)))
                yield RemoveRows(name, first, last)

    def _remove(self, change: RemoveRows) -> Iterator[AddRows]:
        name, columns = change.table, self._columns[change.table]
        between = f'FROM "{name}" WHERE id BETWEEN ? AND ?'
        read = f"SELECT min(id), max(id), json_group_array(json_array({_listed(columns)})) {between}"
        highest = self._store.scalar(Statement(f"SELECT max(id) {between}", [change.first, change.last])) or 0
        for top in range(highest, change.first - 1, -ROWS_AT_ONCE):
            span = [max(change.first, top - ROWS_AT_ONCE + 1), top]
            [(first, last, rows)] = self._store.execute(Statement(read, span))
            if first is not None:
                self._store.execute(Statement(f"DELETE {between}", span))
                yield AddRows(name, first, last, columns, msgspec.Raw(rows))

    def _restore(self, change: RestoreRows) -> RestoreRows:
        table, back, crowded_out = self._tables[change.table], {}, []
        for row_id, values in change.rows.items():
            self._check(change.table, list(values))
            if (now := self._row(change.table, row_id)) is None:
                raise ValueError(f"The undo history names a row that {change.table} lacks.")
            back[row_id] = {column: now[column] for column in values}
            try:
                self._store.change(table, row_id, **values)
            except sqlite3.IntegrityError:  # Another row has yet to give up a unique value.
                self._store.remove(table, row_id)
                crowded_out.append(now | values)
        for row in crowded_out:
            self._store.add(table, **row)
        return RestoreRows(change.table, back)

    def _row(self, name: str, row_id: int) -> Values | None:
        columns = self._columns[name]
        rows = self._store.connection.execute(f'SELECT {_listed(columns)} FROM "{name}" WHERE id = ?', [row_id])
        return next((dict(zip(columns, row, strict=True)) for row in rows.fetchall()), None)

    def _check(self, name: str, columns: list[str]) -> None:
        if not set(columns) <= set(self._columns[name]):
            raise ValueError(f"The undo history names a column that {name} lacks.")


def _listed(columns: Sequence[str], prefix: str = "") -> str:
    return ", ".join(f'{prefix}"{column}"' for column in columns)
