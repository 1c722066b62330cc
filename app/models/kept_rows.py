"""A long list of rows that is wanted after nearly every action."""

from typing import Any, Generic, TypeVar

from msgspec import Struct

from app.models.base import Record
from app.models.store import Store

S = TypeVar("S", bound=Struct)
ROWS_FOR_ONE = 10  # Reading one row by itself costs as much as so many among all the rest.


class KeptRows(Generic[S]):
    """Gives what `Store.rows` does, but reads again only the rows that were written to. A table can have one."""

    def __init__(self, table: type[Record], row_type: type[S], /, **where: Any) -> None:
        self._table, self._row_type, self._where = table, row_type, where
        self._name = table._meta.table_name

    def __call__(self, store: Store) -> list[S]:
        rows, written = store.memo.kept.get(self._name, ({}, None))
        if written is None or len(written) > 1 + len(rows) // ROWS_FOR_ONE:
            rows = self._read(store)
        else:
            rows = {row_id: row for row_id, row in rows.items() if row_id not in written}
            for row_id in written:
                rows |= self._read(store, id=row_id)
        store.memo.kept[self._name] = rows, set()
        store.memo.note_read([self._name])
        return [rows[row_id] for row_id in sorted(rows)]

    def any_row(self, store: Store, row_id: int) -> S | None:
        """Of the table, whether it is among these or not."""
        rows, written = store.memo.kept.get(self._name, ({}, set()))
        if row_id in written or row_id not in rows:
            return store.row(self._table, self._row_type, row_id)
        store.memo.note_read([self._name], row_id)
        found: S = rows[row_id]
        return found

    def _read(self, store: Store, **which: int) -> dict[int, Any]:
        found: list[Any] = store.rows(self._table, self._row_type, **self._where, **which)
        return {row.id: row for row in found}
