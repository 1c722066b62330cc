"""Which row of a table is which, through renaming. An id is the row's first name, numbered if that was taken."""

from collections.abc import Callable, Collection, Iterable, Sequence
from itertools import count
from typing import Any, TypeVar

from msgspec import Struct, structs

from rules.fields import Identified

S = TypeVar("S", bound=Struct)
Row = TypeVar("Row", bound=Identified)


def by_id(rows: Iterable[Row]) -> dict[str, Row]:
    return {row.id: row for row in rows}


def with_ids(new: S, old: S | None = None) -> S:
    """`new`, with an id for each row at any depth. A row whose id `old` does not know takes that of its namesake."""
    if new is old:
        return new
    changes: dict[str, Any] = {}
    tables: dict[type, list[str]] = {}  # Tables of one sort of row share their ids, as the two hiring tables do.
    for name in new.__struct_fields__:
        part = getattr(new, name)
        if isinstance(part, Struct):
            changes[name] = with_ids(part, getattr(old, name, None))
        elif isinstance(part, tuple) and part and isinstance(part[0], Identified):
            tables.setdefault(type(part[0]), []).append(name)
    for names in tables.values():
        rows, known = ([row for name in names for row in getattr(group, name, ())] for group in (new, old))
        identified = iter(_identified(rows, by_id(known)))
        changes |= {name: tuple(next(identified) for _ in getattr(new, name)) for name in names}
    return structs.replace(new, **changes) if any(v != getattr(new, k) for k, v in changes.items()) else new


def _identified(rows: Sequence[Any], known: dict[str, Any]) -> list[Any]:
    named = {row.name.casefold(): row.id for row in known.values()}
    holders: dict[str, int] = {}
    claims: tuple[Callable[[Any], str], ...] = (
        lambda row: row.id if row.id == named.get(row.name.casefold()) else "",  # before any copy of that row
        lambda row: row.id if row.id in known else "",
        lambda row: named.get(row.name.casefold(), ""),
        lambda row: _unused(row.id or row.name, holders),
    )
    waiting = list(range(len(rows)))
    for claim in claims:
        waiting = [at for at in waiting if not (key := claim(rows[at])) or holders.setdefault(key, at) != at]
    ids = {at: key for key, at in holders.items()}
    rows = [row if row.id == ids[at] else structs.replace(row, id=ids[at]) for at, row in enumerate(rows)]
    return [with_ids(row, known.get(row.id)) for row in rows]


def _unused(wanted: str, taken: Collection[str]) -> str:
    return next(key for number in count(1) if (key := f"{wanted} {number}" if number > 1 else wanted) not in taken)
