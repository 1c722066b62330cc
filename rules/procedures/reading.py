"""Definitions from the plain values of a TOML file: a pack, or house rules."""

from collections.abc import Mapping
from typing import Any, TypeVar

from msgspec import NODEFAULT, Struct, structs

from rules.fields import Field, Kind
from rules.procedures.definitions import KINDS, AskDefinition, PackHeading, Procedures, RowDefinition
from rules.procedures.mistakes import BadProcedure, Mistake, Spot, unknown
from rules.procedures.shapes import LISTS, simple_fields
from rules.procedures.vocabulary import MOST_DEFINITIONS, MOST_ROWS, key
from rules.refusal import BadInput

S = TypeVar("S", bound=Struct)
LIST_WORDS = tuple(kind.word for kind in KINDS)
SPELLINGS = {"license": "licence"}


def read_definitions(document: Mapping[str, Any]) -> Procedures:
    """The five lists of a document, and none of its other keys. It checks fields, not steps. Raises BadProcedure."""
    procedures = Procedures()
    for kind in KINDS:
        entries = document.get(kind.word, [])
        if not isinstance(entries, list) or not all(isinstance(entry, dict) for entry in entries):
            raise BadProcedure(
                Mistake(Spot("", ""), f"Begin each {kind.word} with [[{kind.word}]], in double brackets.")
            )
        if len(entries) > MOST_DEFINITIONS:
            raise BadProcedure(
                Mistake(Spot("", ""), f"There can be at most {MOST_DEFINITIONS:,} procedures and tables.")
            )
        spots = (Spot(kind.word, str(entry.get("name", f"number {n}"))) for n, entry in enumerate(entries, 1))
        procedures = procedures.with_all(kind, tuple(map(_read, [kind] * len(entries), entries, spots)))
    return procedures


def read_heading(plain: Any) -> PackHeading:
    name = plain.get("name", "") if isinstance(plain, dict) else ""
    return _read(PackHeading, plain, Spot("pack", str(name)))


def _read(struct: type[S], plain: Any, spot: Spot) -> S:
    if not isinstance(plain, dict):
        example = 'from = 1, text = "…"' if struct is RowDefinition else "name = …"
        raise BadProcedure(Mistake(spot, f"Its fields were expected here, like {{ {example} }}."))
    fields = {spelling: field for spelling, field in simple_fields(struct).items() if spelling != "id"}
    lists = [name for name in LISTS if name in struct.__struct_fields__]
    values: dict[str, Any] = {}
    for typed, value in plain.items():
        spelling = SPELLINGS.get(typed.lower(), typed.lower())
        here = structs.replace(spot, field=spelling)
        if spelling in fields:
            values[fields[spelling].name] = _value(fields[spelling], value, here)
        elif spelling in lists:
            values[spelling] = _choices(value, here) if spelling == "choices" else _parts(value, here)
        else:
            raise BadProcedure(unknown(spot, "field", typed, [*fields, *lists]))
    needed = [spelling for spelling, field in fields.items() if field.default is NODEFAULT and field.name not in values]
    for spelling in needed + ["rows"] * ("rows" in lists and "rows" not in values):
        raise BadProcedure(Mistake(spot, f"It needs “{spelling}”."))
    if values.get("choices") and "kind" not in values:
        values["kind"] = fields["kind"].type.CHOICE
    return struct(**values)


def _value(field: Field, value: Any, spot: Spot) -> Any:
    if field.name == "steps" and isinstance(value, list) and all(isinstance(line, str) for line in value):
        value = "\n".join(value)
    if not isinstance(value, str | int | float):
        raise BadProcedure(Mistake(spot, "One value was expected here."))
    text = str(value).lower() if isinstance(value, bool) else str(value)
    if field.name == "steps":
        return text.replace("\r\n", "\n").rstrip()
    if field.kind is Kind.CHOICE and key(text) not in list(field.type):
        known = " or ".join(f"“{member}”" for member in field.type)
        raise BadProcedure(Mistake(spot, f"It is {known}, not “{text[:40]}”."))
    try:
        return field.read(text)
    except BadInput as error:
        raise BadProcedure(Mistake(spot, str(error))) from None


def _parts(entries: Any, spot: Spot) -> tuple[Struct, ...]:
    if not isinstance(entries, list) or len(entries) > MOST_ROWS:
        raise BadProcedure(Mistake(spot, f"A list in square brackets was expected, of at most {MOST_ROWS:,}."))
    struct: type[Struct] = RowDefinition if spot.field == "rows" else AskDefinition
    return tuple(_read(struct, entry, structs.replace(spot, field="", row=n)) for n, entry in enumerate(entries))


def _choices(choices: Any, spot: Spot) -> dict[str, int | float]:
    if not isinstance(choices, dict) or not all(type(number) in (int, float) for number in choices.values()):
        raise BadProcedure(Mistake(spot, 'Give each label a number, like { "A tavern" = 6, "The whole town" = 10 }.'))
    return choices
