"""What a definition's fields must be, before any of its steps are read."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from math import isfinite

from msgspec import Struct, structs

from rules.dice import read_formula
from rules.fields import Field, describe
from rules.procedures import vocabulary as limits
from rules.procedures.definitions import (
    AskDefinition,
    AskingProcedure,
    AskKind,
    Definition,
    EventDefinition,
    HoldingDefinition,
    Procedures,
    TableDefinition,
)
from rules.procedures.mistakes import Mistake, Spot
from rules.procedures.syntax_errors import not_a_free_name
from rules.procedures.vocabulary import RESERVED, key
from rules.refusal import BadInput

LISTS = ("asks", "rows", "choices")
FORMULA_FIELDS = ("cost", "days", "who")


@cache
def simple_fields(struct: type[Struct]) -> dict[str, Field]:
    """Those that hold one value, by their spelling in a pack."""
    fields = (field for field in structs.fields(struct) if field.name not in LISTS)
    return {field.encode_name: describe(field.name, field.type, field.default) for field in fields}


def spot_of(definition: Definition, field: str = "", row: int | None = None) -> Spot:
    return Spot(definition.word, definition.name, definition.id, field, row)


def too_much(procedures: Procedures) -> Iterator[Mistake]:
    definitions = list(procedures)
    if len(definitions) > limits.MOST_DEFINITIONS:
        yield Mistake(Spot("", ""), f"There can be at most {limits.MOST_DEFINITIONS:,} procedures and tables.")
    texts = [getattr(each, field, "") for each in definitions for field in ("steps", "why_not", *FORMULA_FIELDS)]
    rows = [row for table in procedures.table for row in table.rows]
    texts += [row.steps for row in rows]
    texts += [text[text.find("{") : text.rfind("}")] for row in rows for text in (row.text, row.note) if "{" in text]
    if sum(map(len, texts)) > limits.MOST_CHARACTERS:
        yield Mistake(Spot("", ""), f"Steps and formulas can come to at most {limits.MOST_CHARACTERS:,} characters.")


def namesakes(procedures: Procedures) -> Iterator[Mistake]:
    """A table may share its name with the procedure that rolls it."""
    seen: dict[tuple[str, str], Definition] = {}
    for definition in procedures:
        family = definition.word if isinstance(definition, TableDefinition) else ""
        if (family, key(definition.name)) in seen:
            other = seen[family, key(definition.name)]
            yield Mistake(spot_of(definition, "name"), f"There is another {other.word} of this name.")
        seen[family, key(definition.name)] = definition


def misshapen(definition: Definition) -> Iterator[Mistake]:
    yield from _outside_limits(definition, definition, None)
    if isinstance(definition, EventDefinition) and (definition.when is None) == (definition.every is None):
        yield Mistake(spot_of(definition, "when"), "An event has either “when” or “every”, and not both.")
    if isinstance(definition, HoldingDefinition) and definition.steps.strip() and definition.every is None:
        yield Mistake(spot_of(definition, "every"), "A holding with steps needs the days between its runs.")
    if isinstance(definition, AskingProcedure):
        yield from _asks(definition)
    if isinstance(definition, TableDefinition):
        yield from _table(definition)


def _outside_limits(definition: Definition, part: Struct, row: int | None) -> Iterator[Mistake]:
    for spelling, field in simple_fields(type(part)).items():
        try:
            field.check(getattr(part, field.name))
        except BadInput as error:
            yield Mistake(spot_of(definition, spelling, row), str(error))


def _asks(procedure: AskingProcedure) -> Iterator[Mistake]:
    if len(procedure.asks) > limits.MOST_ASKS:
        yield Mistake(spot_of(procedure, "asks"), f"It can have at most {limits.MOST_ASKS} asks.")
        return
    for index, ask in enumerate(procedure.asks):
        yield from _outside_limits(procedure, ask, index)
        name, spot = ask.name.lower(), spot_of(procedure, "name", index)
        if not re.fullmatch(r"(?!d\d)[^\W\d]\w*", name):
            yield Mistake(spot, f"“{ask.name[:60]}” cannot be used in steps. Write one word, like stake or how_many.")
        elif name in RESERVED:
            yield Mistake(spot, not_a_free_name(name))
        elif any(name == earlier.name.lower() for earlier in procedure.asks[:index]):
            yield Mistake(spot, f"Another ask is called “{ask.name}” already.")
        if cause := _choices(ask):
            yield Mistake(spot_of(procedure, "choices", index), cause)


def _choices(ask: AskDefinition) -> str | None:
    if ask.kind is not AskKind.CHOICE:
        return "Only an ask of the kind “choice” has choices." if ask.choices else None
    if not 1 <= len(ask.choices) <= limits.MOST_CHOICES:
        return f"A choice needs 1 to {limits.MOST_CHOICES} labels, each with its number."
    if not all(0 < len(label.strip()) <= 120 and label.isprintable() for label in ask.choices):
        return "Each label is one line of 1 to 120 characters."
    if len({key(label) for label in ask.choices}) < len(ask.choices):
        return "Two choices have the same label."
    if not all(abs(number) <= limits.LARGEST and isfinite(number) for number in ask.choices.values()):
        return f"A number can be at most {limits.LARGEST:,}."
    return None


def _table(table: TableDefinition) -> Iterator[Mistake]:
    try:
        read_formula(table.dice)
    except BadInput as error:
        yield Mistake(spot_of(table, "dice"), str(error), 0, len(table.dice))
    if not 1 <= len(table.rows) <= limits.MOST_ROWS:
        yield Mistake(spot_of(table, "rows"), f"A table has 1 to {limits.MOST_ROWS:,} rows.")
        return
    for index, row in enumerate(table.rows):
        yield from _outside_limits(table, row, index)
    for index, (above, below) in enumerate(pairwise(table.rows), 1):
        if below.least <= above.least:
            yield Mistake(spot_of(table, "from", index), f"The row above is from {above.least}. Start higher.")
