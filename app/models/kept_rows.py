"""A long list of rows that is wanted after nearly every action."""

from typing import Any, Generic, TypeVar

from msgspec import Struct

from app.models.base import Record
from app.models.store import Store

S = TypeVar("S", bound=Struct)
MOST_READ_SINGLY = 30


class KeptRows(Generic[S]):
    """Gives what `Store.rows` does, but reads again only the rows that were written to. A table can have one."""

    def __init__(self, table: type[Record], row_type: type[S], /, **where: Any) -> None:
        self._table, self._row_type, self._where = table, row_type, where

    def __call__(self, store: Store) -> list[S]:
        name = self._table._meta.table_name
        rows, written = store.memo.kept.get(name, ({}, None))
        if written is None or len(written) > MOST_READ_SINGLY:
            rows = self._read(store)
        else:
            rows = {row_id: row for row_id, row in rows.items() if row_id not in written}
            for row_id in written:
                rows |= self._read(store, id=row_id)
        store.memo.kept[name] = rows, set()
        store.memo.note_read([name])
        return [rows[row_id] for row_id in sorted(rows)]

    def _read(self, store: Store, **which: int) -> dict[int, Any]:
        found: list[Any] = store.rows(self._table, self._row_type, **self._where, **which)
        return {row.id: row for row in found}
