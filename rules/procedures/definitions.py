"""What a GM defines. The structs have the shape of a pack's TOML, and hold their steps as typed."""

from collections.abc import Container, Iterator
from enum import StrEnum
from functools import cache
from typing import Annotated, Any, ClassVar, Self, TypeVar

import msgspec
from msgspec import Struct, field, structs

from rules.fields import Identified, Line, Name, Prose, Rules, about, between
from rules.procedures.vocabulary import key
from rules.words import listed

Days = Annotated[int, between(1, 36_500)]
About = Annotated[Prose, about("About", "What it is, in a line or two.")]


class AskKind(StrEnum):
    NUMBER = "number"
    MONEY = "money"
    TEXT = "text"
    ITEM = "item"
    CHOICE = "choice"


class Occasion(StrEnum):
    SESSION_STARTS = "session starts"
    PARTY_RETURNS = "party returns"


class EventScope(StrEnum):
    TOWN = "town"
    EACH_CHARACTER = "each character"


class AskDefinition(Rules, frozen=True):
    name: Annotated[Name, about("Name in the steps")]
    label: Annotated[Line, about("Question")] = ""
    kind: Annotated[AskKind, about("Kind")] = AskKind.NUMBER
    choices: dict[str, int | float] = field(default_factory=dict)

    def __hash__(self) -> int:
        return hash((self.name, self.label, self.kind, *self.choices.items()))


class RowDefinition(Rules, frozen=True):
    least: Annotated[int, between(-(10**12), 10**12), about("From")] = field(name="from")
    text: Annotated[Prose, about("Text")] = ""
    steps: str = ""
    note: Annotated[Prose, about("GM's note")] = ""


class Definition(Identified, frozen=True, kw_only=True):
    word: ClassVar[str]  # the name of its list
    title: ClassVar[str]

    name: Annotated[Name, about("Name")]
    about: About = ""
    on: bool = True
    pack: str = ""  # the name of the pack that it came from
    original: str = ""  # its digest as that pack had it

    def digest(self) -> str:
        """Of what a pack can say, so that a switch or an id makes no difference."""
        from hashlib import sha256

        return sha256(msgspec.json.encode(write_definition(self))).hexdigest()[:16]

    @property
    def edited(self) -> bool:
        """Whether it came from a pack, and the GM has changed more than its name since."""
        as_first_named = (structs.replace(self, name=name) for name in (self.name, self.id) if name)
        return bool(self.original) and all(self.original != each.digest() for each in as_first_named)

    def from_pack(self, pack: str) -> Self:
        return structs.replace(self, pack=pack, original=self.digest())


class Procedure(Definition, frozen=True, kw_only=True):
    steps: str = ""
    who: Annotated[Line, about("Who may", "A condition, such as level >= 3. Empty for anyone.")] = ""
    why_not: Annotated[Line, about("Why not", "What anyone else is told.")] = ""
    secret: Annotated[bool, about("Secret from the players")] = False


class AskingProcedure(Procedure, frozen=True, kw_only=True):
    asks: tuple[AskDefinition, ...] = ()


class ServiceDefinition(AskingProcedure, frozen=True, kw_only=True):
    word = "service"
    title = "Services"

    cost: Annotated[Line, about("Cost", "Such as 25 gp x level.")] = ""
    takes_turn: Annotated[bool, about("Takes the turn")] = True
    once_a_session: Annotated[bool, about("Once a session", "For each character.")] = False
    for_others: Annotated[bool, about("Can be bought for another", "Living or dead.")] = False


class ActivityDefinition(AskingProcedure, frozen=True, kw_only=True):
    word = "activity"
    title = "Activities"

    cost: Annotated[Line, about("Cost", "Falls due at the start.")] = ""
    days: Annotated[Line, about("Days", "Such as 7 x weeks.")] = "1"
    occupies: Annotated[bool, about("Occupies them", "If not, it runs beside their other orders.")] = True


class EventDefinition(Procedure, frozen=True, kw_only=True):
    word = "event"
    title = "Events"

    when: Annotated[Occasion | None, about("When")] = None
    every: Annotated[Days | None, about("Every", "Days between one run and the next.")] = None
    scope: Annotated[EventScope, about("For")] = field(name="for", default=EventScope.TOWN)


class HoldingDefinition(AskingProcedure, frozen=True, kw_only=True):
    word = "holding"
    title = "Holdings"

    every: Annotated[Days | None, about("Every", "Days between one run and the next.")] = None

    def unchosen(self, answered: Container[str]) -> str:
        """Its choices that have no answer, in words. Any other ask can count as 0."""
        lacking = (ask for ask in self.asks if ask.kind is AskKind.CHOICE and ask.name.lower() not in answered)
        return listed(f"“{ask.label or ask.name}”" for ask in lacking)


class TableDefinition(Definition, frozen=True, kw_only=True):
    word = "table"
    title = "Tables"

    dice: Annotated[Name, about("Dice", "Such as d20, 2d6 or d66.")]
    rows: tuple[RowDefinition, ...]
    once: Annotated[bool, about("Each row once", "A row that has come up is rolled over, until all have.")] = False


class PackHeading(Rules, frozen=True):
    name: Annotated[Name, about("Name")]
    author: Annotated[Line, about("Author")] = ""
    licence: Annotated[Line, about("Licence")] = ""
    about: About = ""
    on: bool = True


D = TypeVar("D", bound=Definition)
KINDS: tuple[type[Definition], ...] = (
    ServiceDefinition, ActivityDefinition, EventDefinition, HoldingDefinition, TableDefinition,
)  # fmt: skip


class Procedures(Rules, frozen=True):
    service: tuple[ServiceDefinition, ...] = ()
    activity: tuple[ActivityDefinition, ...] = ()
    event: tuple[EventDefinition, ...] = ()
    holding: tuple[HoldingDefinition, ...] = ()
    table: tuple[TableDefinition, ...] = ()
    packs: tuple[PackHeading, ...] = ()

    def __iter__(self) -> Iterator[Definition]:
        for kind in KINDS:
            yield from self.all(kind)

    def all(self, kind: type[D]) -> tuple[D, ...]:
        definitions: tuple[D, ...] = getattr(self, kind.word)
        return definitions

    def is_on(self, definition: Definition) -> bool:
        """One that is off is not offered and does not run by itself, but a step that names it still finds it."""
        return definition.on and all(pack.on for pack in self.packs if pack.name == definition.pack)

    def offered(self, kind: type[D]) -> list[D]:
        return [definition for definition in self.all(kind) if self.is_on(definition)]

    def find(self, kind: type[D], id: str) -> D | None:
        return next((definition for definition in self.all(kind) if definition.id == id), None)

    def named(self, kind: type[D], name: str) -> D | None:
        wanted = key(name)
        return next((definition for definition in self.all(kind) if key(definition.name) == wanted), None)

    def with_all(self, kind: type[D], definitions: tuple[D, ...]) -> "Procedures":
        return structs.replace(self, **{kind.word: definitions})

    def with_one(self, new: Definition) -> "Procedures":
        """In place of the one with its id, or else at the end of its list."""
        kept = self.all(type(new))
        if not (new.id and self.find(type(new), new.id)):
            return self.with_all(type(new), (*kept, new))
        return self.with_all(type(new), tuple(new if old.id == new.id else old for old in kept))

    def without(self, gone: Definition) -> "Procedures":
        return self.with_all(type(gone), tuple(old for old in self.all(type(gone)) if old.id != gone.id))


def write_definition(definition: Definition, provenance: bool = False) -> dict[str, Any]:
    """As a pack has it. `provenance` adds its switch and where it came from, as a house-rules file has them."""
    bare = definition if provenance else structs.replace(definition, on=True, pack="", original="")
    plain = written_fields(structs.replace(bare, id=""))
    last = [field for field in ("asks", "steps", "rows") if field in plain]
    return {field: plain[field] for field in [*(field for field in plain if field not in last), *last]}


def written_fields(part: Struct) -> dict[str, Any]:
    """Those that are not at their defaults, by their spelling in a pack."""
    values = zip(part.__struct_encode_fields__, structs.astuple(part), _defaults(type(part)), strict=True)
    return {
        spelling: [*map(written_fields, value)] if isinstance(value, tuple) else msgspec.to_builtins(value)
        for spelling, value, default in values
        if value != default and value != {}
    }


@cache
def _defaults(struct: type[Struct]) -> list[Any]:
    return [each.default for each in structs.fields(struct)]
