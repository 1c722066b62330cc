"""A field is described once, in its type. Forms, imports and house rules all read that description."""

from collections.abc import Iterator, Sequence
from enum import Enum, StrEnum, auto
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Protocol, TypeVar, Union, get_args, get_origin

from msgspec import NODEFAULT, Meta, Struct, structs

from rules.dice import read_formula
from rules.money import MOST_COPPER, money, read_money
from rules.numbers import plain, read_whole
from rules.odds import MOST_TOTALS, too_big_for_a_field
from rules.refusal import BadInput
from rules.sums import SUM, read_sum
from rules.words import capital, listed


class Origin(StrEnum):
    POSTS = "the posts"
    BX = "B/X"
    OURS = "our ruling"


POSTS, BX, OURS = Origin


class Kind(Enum):
    WHOLE = auto()
    MONEY = auto()
    TEXT = auto()
    PROSE = auto()
    DIE = auto()
    SWITCH = auto()
    CHOICE = auto()
    LIST = auto()
    GROUP = auto()


def about(title: str, help: str = "", origin: Origin | None = None) -> Meta:
    return Meta(title=title, description=help, extra={"origin": origin})


def between(least: int, most: int) -> Meta:
    return Meta(ge=least, le=most)


APART = Meta(extra={"apart": True})  # for a field that has its own editor and file form, which `fields_of` leaves out
Name = Annotated[str, Meta(min_length=1, max_length=120)]
Line = Annotated[str, Meta(max_length=300)]
Prose = Annotated[str, Meta(max_length=10_000, extra={"kind": Kind.PROSE})]
Die = Annotated[str, Meta(min_length=1, max_length=30, extra={"kind": Kind.DIE})]
# One that is only ever rolled, and so may penetrate. Any other also feeds exact odds, which an endless roll lacks.
EndlessDie = Annotated[Die, Meta(extra={"endless": True})]
Copper = Annotated[int, Meta(ge=0, le=MOST_COPPER, extra={"kind": Kind.MONEY})]
Balance = Annotated[int, Meta(ge=-MOST_COPPER, le=MOST_COPPER, extra={"kind": Kind.MONEY})]
Count = Annotated[int, between(0, 1000)]
Quantity = Annotated[int, between(1, 1_000_000)]
Modifier = Annotated[int, between(-100, 100)]
Percent = Annotated[int, between(0, 100)]
Xp = Annotated[int, between(0, 1_000_000_000)]
Faults = Iterator[tuple[tuple[str | int, ...], str]]  # the field names and row indexes that lead to each, and why


class Rules(Struct, frozen=True, forbid_unknown_fields=True):
    """A part of the ruleset."""

    def faults(self) -> Faults:
        """What is wrong between its fields, each of which is sound by itself."""
        yield from ()


class Identified(Rules, frozen=True, kw_only=True):
    """A table row with a `name`, which others refer to by id. Forms never show the id; `rules.ids` gives it out."""

    id: str = ""


class Banded(Protocol):
    """A table row that runs from `least` up to the next row. The first row also takes everything lower."""

    @property
    def least(self) -> int: ...


B = TypeVar("B", bound=Banded)


def row_for(rows: Sequence[B], total: int) -> B:
    for row in reversed(rows):
        if total >= row.least:
            return row
    return rows[0]


def uncovered(table: str, rows: Sequence[Banded], die: str) -> Faults:
    lowest, highest = read_formula(die).span
    if rows[0].least > lowest:
        yield (table, 0, "least"), f"This leaves a gap: {die} can show {lowest}."
    if rows[-1].least > highest:
        yield (table, len(rows) - 1, "least"), f"{die} never reaches this row. Use a bigger die, or remove the row."


class Field(Struct, frozen=True):
    name: str
    title: str
    help: str
    origin: Origin | None
    kind: Kind
    optional: bool
    least: int | None  # of a number's value, or of a text's or list's length
    most: int | None
    default: Any
    type: Any  # the enum of a CHOICE, the struct of a GROUP
    item: "Field | None"  # what a LIST holds
    endless: bool = False  # a DIE that may penetrate

    def show(self, value: Any) -> str:
        if value is None:
            return ""
        if self.kind is Kind.SWITCH:
            return "yes" if value else "no"
        return money(value) if self.kind is Kind.MONEY else str(value)

    def read(self, text: str, decimal_comma: bool = False) -> Any:
        """The value of what somebody typed. Nothing typed means the default."""
        text = text.strip() if self.kind is Kind.PROSE else " ".join(text.split())
        try:
            if not text and self.optional:
                return None
            if not text and self.default is not NODEFAULT:
                return self.default
            if not text and (self.least or self.kind not in (Kind.TEXT, Kind.PROSE)):
                raise BadInput(f"{self.title} is needed.")
            value = self._parse(text, decimal_comma)
        except BadInput as error:
            raise BadInput(str(error), self.name) from None
        self.check(value)
        return value

    def read_typed(self, text: str, was: Any = None) -> Any:
        """Like `read`, but a number may be a sum, and `+100` or `-100` changes an amount that `was` there."""
        typed = plain(text)
        if self.kind not in (Kind.MONEY, Kind.WHOLE) or not SUM.search(typed):
            return self.read(text)
        if typed == self.show(was):  # a debt, as it was shown
            return was
        amount = self.kind is Kind.MONEY or (self.least in (0, 1) and (self.most or 0) >= 10_000)
        changes = amount and was and (typed[0] == "+" or (typed[0] in "-−" and was > 0))
        try:
            value: int = read_sum(typed, lambda term: self._parse(term, False)) + (was if changes else 0)
        except BadInput as error:
            raise BadInput(str(error), self.name) from None
        self.check(value)
        return value

    def _parse(self, text: str, decimal_comma: bool) -> Any:
        if self.kind is Kind.MONEY:
            return read_money(text, decimal_comma)
        if self.kind is Kind.WHOLE:
            return read_whole(text, decimal_comma)
        if self.kind is Kind.CHOICE:
            matches = [member for member in self.type if member.value.casefold().startswith(text.casefold())]
            if len(matches) != 1:
                raise BadInput(f"{self.title} is {listed(self.type, 'or')}, not “{text[:40]}”.")
            return matches[0]
        if self.kind is Kind.SWITCH:
            if text.casefold() not in ("yes", "y", "true", "x", "1", "no", "n", "false", "0"):
                raise BadInput(f"{self.title} is yes or no, not “{text[:40]}”.")
            return text.casefold()[0] in "ytx1"
        return text

    def check(self, value: Any) -> None:
        if value is None and self.optional:
            return
        if problem := f"{self.title} is needed." if value is None else self._problem(value):
            raise BadInput(problem, self.name)

    def _problem(self, value: Any) -> str | None:
        if self.kind in (Kind.WHOLE, Kind.MONEY) and self.least is not None and self.most is not None:
            written = money if self.kind is Kind.MONEY else "{:,}".format
            if not self.least <= value <= self.most:
                return f"{self.title} runs from {written(self.least)} to {written(self.most)}."
        if self.kind in (Kind.TEXT, Kind.PROSE, Kind.DIE):
            if self.least and not value.strip():
                return f"{self.title} is needed."
            if self.most and len(value) > self.most:
                return f"{self.title} can be at most {self.most:,} characters long."
            if "\0" in value or value.encode(errors="replace").decode() != value:
                return f"{self.title} holds something that is not text."
        if self.kind is Kind.DIE:
            try:
                if too_big_for_a_field(read_formula(value)):
                    return f"{value} is too many dice: their faces may add up to {MOST_TOTALS:,}."
            except BadInput as error:
                return str(error)
        return None


@cache
def fields_of(struct: type[Struct]) -> tuple[Field, ...]:
    shown = (field for field in structs.fields(struct) if field.name != "id" or not issubclass(struct, Identified))
    shown = (field for field in shown if APART not in get_args(field.type))
    return tuple(describe(field.name, field.type, field.default) for field in shown)


def describe(name: str, annotation: Any, default: Any = NODEFAULT) -> Field:
    metas: list[Meta] = []
    optional = False
    while get_origin(annotation) in (Annotated, Union, UnionType):
        parts = get_args(annotation)
        optional = optional or NoneType in parts
        metas += [part for part in parts if isinstance(part, Meta)]
        annotation = parts[0]

    def stated(*keys: str) -> Any:
        found = (getattr(meta, key, None) if hasattr(meta, key) else (meta.extra or {}).get(key)
                 for meta in metas for key in keys)  # fmt: skip
        return next((value for value in found if value is not None), None)

    title = stated("title") or capital(name.replace("_", " "))
    kind = stated("kind") or _kind_of(annotation)
    item = describe(name, get_args(annotation)[0]) if kind is Kind.LIST else None
    return Field(
        name=name,
        title=title,
        help=stated("description") or "",
        origin=stated("origin"),
        kind=kind,
        optional=optional,
        least=stated("ge", "min_length"),
        most=stated("le", "max_length"),
        default=default,
        type=annotation,
        endless=bool(stated("endless")),
        item=item and structs.replace(item, title=title),
    )


def _kind_of(annotation: Any) -> Kind:
    if get_origin(annotation) is tuple:
        return Kind.LIST
    kinds = ((bool, Kind.SWITCH), (Enum, Kind.CHOICE), (int, Kind.WHOLE), (str, Kind.TEXT), (Struct, Kind.GROUP))
    return next(kind for base, kind in kinds if issubclass(annotation, base))


def validate(values: Struct) -> None:
    """Refuses the first field that is outside its limits."""
    for field in fields_of(type(values)):
        field.check(getattr(values, field.name))
