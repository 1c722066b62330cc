"""The ruleset as a tree of settings: written out as plain values, read back, and compared."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any

from msgspec import NODEFAULT, Struct, structs

from rules.fields import Field, Identified, Kind, Line, describe, fields_of
from rules.market import GENERAL_GEAR
from rules.procedures.definitions import KINDS, Procedures
from rules.refusal import BadInput
from rules.ruleset import Ruleset
from rules.words import counted, listed

# Field names and row indexes, from the top of the ruleset.
Place = tuple[str | int, ...]
RULESET = describe("house_rules", Ruleset)
ID = describe("id", Line)
# A table's column that names a row of another table: the column, that table, and any names that it may hold besides.
REFERENCES: dict[Place, tuple[str, Place, tuple[str, ...]]] = {
    ("market", "goods"): ("category", ("market", "categories"), (GENERAL_GEAR,)),
    ("calendar", "leap_days"): ("month", ("calendar", "months"), ()),
}


class BadSetting(BadInput):
    def __init__(self, place: Place, reason: str) -> None:
        super().__init__(f"{format_place(place)}: {reason}", ".".join(map(str, place)))
        self.place = place
        self.reason = reason


class Difference(Struct, frozen=True):
    place: Place
    change: str  # `100 gp → 50 gp`

    def __str__(self) -> str:
        return f"{format_place(self.place)}: {self.change}"


def field_at(place: Place) -> Field:
    field = RULESET
    for step in place:
        field = field.item or next(part for part in fields_of(field.type) if part.name == step)
    return field


def value_at(value: Any, place: Place) -> Any:
    for step in place:
        value = value[step] if isinstance(step, int) else getattr(value, step)
    return value


def with_value(group: Any, place: Place, value: Any) -> Any:
    """A copy with one setting replaced. The place is not inside a table."""
    if not place:
        return value
    name = str(place[0])
    return structs.replace(group, **{name: with_value(getattr(group, name), place[1:], value)})


def format_place(place: Place) -> str:
    """`Hiring › Hiring table › row 2 › Fee`"""
    steps = [f"row {s + 1}" if isinstance(s, int) else field_at(place[: n + 1]).title for n, s in enumerate(place)]
    return " › ".join(step for step, _ in groupby(steps)) or RULESET.title


def written(field: Field, value: Any) -> Any:
    """Plain dicts, lists, text, numbers and switches. Money carries its coin, so that it cannot be misread."""
    if field.kind is Kind.GROUP:
        plain = {part.name: written(part, getattr(value, part.name)) for part in fields_of(field.type)}
        renamed = isinstance(value, Identified) and value.id not in ("", plain["name"])
        return plain | {"id": value.id} if renamed else plain
    if field.item:
        return [written(field.item, item) for item in value]
    return value if field.kind in (Kind.WHOLE, Kind.SWITCH) and value is not None else field.show(value)


def read(field: Field, plain: Any, place: Place, base: Any = NODEFAULT) -> Any:
    """The reverse of `written`, which also takes any value as typed text. What is left out comes from `base`."""
    if field.kind is Kind.GROUP:
        return _read_group(field, plain, place, base)
    if field.item:
        if not isinstance(plain, list):
            raise BadSetting(place, "A list was expected.")
        known = [row for row in base if isinstance(row, Identified)] if isinstance(base, tuple) else []
        bases = {(key, getattr(row, key).casefold()): row for key in ("id", "name") for row in known}
        return tuple(read(field.item, item, (*place, row), _base(item, bases)) for row, item in enumerate(plain))
    if isinstance(plain, dict | list):
        raise BadSetting(place, "A single value was expected.")
    if field.kind is Kind.MONEY and plain and not isinstance(plain, str):
        raise BadSetting(place, 'Write money with its coin, like "20 gp".')
    if plain == "" and base is not NODEFAULT and field.least and not field.optional:
        raise BadSetting(place, f"{field.title} is needed.")
    try:
        return field.read_typed(str(plain))
    except BadInput as error:
        raise BadSetting(place, str(error)) from None


def _base(plain: Any, bases: dict[tuple[str, str], Identified]) -> Any:
    """The row that a written one stands for, so that a file older than a column leaves that column alone."""
    keys = [(key, str(plain.get(key)).casefold()) for key in ("id", "name")] if isinstance(plain, dict) else []
    return next((bases[key] for key in keys if key in bases), NODEFAULT)


def _read_group(field: Field, plain: Any, place: Place, base: Any) -> Any:
    parts = fields_of(field.type)
    if not isinstance(plain, dict):
        raise BadSetting(place, "A table of settings was expected.")
    values = {}
    if issubclass(field.type, Identified):
        values["id"] = read(ID, plain.get("id", ""), place)
    if unknown := plain.keys() - {part.name for part in parts} - values.keys():
        known = listed(part.name for part in parts)
        raise BadSetting(place, f"There is no setting “{min(unknown)[:40]}”. There are {known}.")
    for part in parts:
        kept = getattr(base, part.name, NODEFAULT)
        if part.name in plain:
            values[part.name] = read(part, plain[part.name], (*place, part.name), kept)
        elif kept is not NODEFAULT:
            values[part.name] = kept
        elif part.default is NODEFAULT:
            raise BadSetting((*place, part.name), f"{part.title} is needed.")
    if isinstance(base, Ruleset):
        values["procedures"] = base.procedures
    return field.type(**values)


def differences(old: Any, new: Any, field: Field = RULESET, place: Place = ()) -> Iterator[Difference]:
    """One for each setting that differs. A table is one setting."""
    if old == new:
        return
    if field.kind is Kind.GROUP:
        for part in fields_of(field.type):
            yield from differences(getattr(old, part.name), getattr(new, part.name), part, (*place, part.name))
    elif field.item and field.item.kind is not Kind.GROUP:
        yield Difference(place, ", ".join(map(field.item.show, new)) or "emptied")
    elif field.item:
        yield Difference(place, _rows_changed(old, new))
    else:
        yield Difference(place, f"{field.show(old) or 'nothing'} → {field.show(new) or 'nothing'}")


def procedure_changes(old: Procedures, new: Procedures) -> list[tuple[str, str]]:
    """The title of each list that differs, and how: `added Sage; changed Healing`."""
    lists = [("Packs", old.packs, new.packs), *((kind.title, old.all(kind), new.all(kind)) for kind in KINDS)]
    return [(title, _rows_changed(was, now, "part")) for title, was, now in lists if was != now]


def _rows_changed(old: tuple[Any, ...], new: tuple[Any, ...], word: str = "row") -> str:
    before, after = (
        {getattr(row, "id", "") or getattr(row, "name", f"row {number}"): row for number, row in enumerate(rows, 1)}
        for rows in (old, new)
    )
    was, now = ({key: getattr(row, "name", key) for key, row in rows.items()} for rows in (before, after))
    changed = [key for key, row in after.items() if before.get(key, row) != row]
    changes = {
        "added": [now[key] for key in after if key not in before],
        "renamed": [f"{was[key]} to {now[key]}" for key in changed if was[key] != now[key]],
        "changed": [now[key] for key in changed if was[key] == now[key] or _more_than_renamed(before[key], after[key])],
        "removed": [was[key] for key in before if key not in after],
    }
    parts = (
        f"{verb} {listed(names) if len(names) <= 4 else counted(len(names), word)}"
        for verb, names in changes.items()
        if names
    )
    return "; ".join(parts) or "reordered"


def _more_than_renamed(old: Any, new: Any) -> bool:
    return bool(structs.replace(old, name=new.name) != new)
