"""All that a run can know, taken before it starts."""

from collections.abc import Mapping
from fractions import Fraction

from msgspec import Struct

from rules.classes import CharacterClass
from rules.money import GP
from rules.people import ABILITIES, Person, Status
from rules.procedures.definitions import AskDefinition, AskKind
from rules.procedures.syntax import Number, tidy
from rules.procedures.vocabulary import ABILITY_NAMES, key
from rules.refusal import BadInput


class Ratio(Struct, frozen=True, tag=True):
    numerator: int
    denominator: int


class Chosen(Struct, frozen=True, tag=True):
    label: str
    number: int | Ratio


class AskedItem(Struct, frozen=True, tag=True):
    id: int
    name: str  # as the players know it
    price: int  # of one, in copper


# What a name holds between runs. It can be stored as JSON.
Kept = int | str | Ratio | Chosen | AskedItem
Names = dict[str, Kept]
# The same during a run.
Value = int | Fraction | str | Chosen | AskedItem


def kept(value: Value) -> Kept:
    return kept_number(value) if isinstance(value, Fraction) else value


def kept_number(number: Number) -> int | Ratio:
    return int(number) if number.denominator == 1 else Ratio(number.numerator, number.denominator)


def live(value: Kept) -> Value:
    return Fraction(value.numerator, value.denominator) if isinstance(value, Ratio) else value


def in_gold(copper: int) -> Number:
    return Fraction(copper, GP) if copper % GP else copper // GP


def shown(value: Value | Ratio) -> str:
    """As it reads in a text."""
    match value:
        case str():
            return value
        case Chosen():
            return value.label
        case AskedItem():
            return value.name
    signed = int(Fraction(value.numerator, value.denominator) * 100)
    whole, hundredths = divmod(abs(signed), 100)
    return "−" * (signed < 0) + f"{whole:,}.{hundredths:02}".rstrip("0").rstrip(".")


def answers(asks: tuple[AskDefinition, ...], given: Mapping[str, Value]) -> Names:
    """From what a form holds, by each ask's name: money in copper, a choice by its label, an item as an AskedItem."""
    names: Names = {}
    for ask in asks:
        if (answer := given.get(ask.name)) is None:
            raise BadInput(f"“{ask.label or ask.name}” needs an answer.", ask.name)
        if ask.kind is AskKind.CHOICE:
            label = next((label for label in ask.choices if key(label) == key(shown(answer))), None)
            if label is None:
                raise BadInput(f"“{shown(answer)[:40]}” is not a choice for “{ask.label or ask.name}”.", ask.name)
            answer = Chosen(label, kept_number(tidy(Fraction(str(ask.choices[label])))))
        elif ask.kind is AskKind.MONEY and isinstance(answer, int):
            answer = in_gold(answer)
        names[ask.name.lower()] = kept(answer)
    return names


def example_answers(asks: tuple[AskDefinition, ...]) -> dict[str, Value]:
    """Something to show odds for, before anyone has answered."""
    usual: dict[AskKind, Value] = {
        AskKind.NUMBER: 1,
        AskKind.MONEY: 100 * GP,
        AskKind.TEXT: "something",
        AskKind.ITEM: AskedItem(0, "an item", 100 * GP),
    }
    return {ask.name: usual.get(ask.kind) or next(iter(ask.choices), "") for ask in asks}


class Subject(Struct, frozen=True):
    """Whoever a procedure is done for."""

    name: str
    level: int = 1
    class_name: str = ""
    kin: str = "human"
    alignment: str = "Neutral"
    hp: int = 0
    wounds: int = 0
    scores: Mapping[str, int] = {}  # by `str`, `int` and so on
    followers: int = 0
    fights: bool = False
    thieves: bool = False
    casts: bool = False
    in_town: bool = True
    dead: bool = False
    days_dead: int = 0
    xp_to_lose: int = 0  # down to the level's least
    xp_to_gain: int | None = None  # the most that one award can bring


# For a table that is rolled for no one: it tells its rows and changes the town, and notes what it leaves undone.
NO_ONE = Subject("someone")


def subject_of(who: Person, calling: CharacterClass | None, *, today: int, followers: int, in_town: bool) -> Subject:
    dead = who.status is Status.DEAD
    limit = calling.next_level_xp(who.level + 1) if calling else None
    scores = zip(ABILITY_NAMES, (getattr(who, ability) for ability in ABILITIES), strict=True)
    return Subject(
        name=who.name,
        level=who.level,
        class_name=calling.name if calling else "",
        kin=who.kin.value,
        alignment=who.alignment.value,
        hp=who.hp or 0,
        wounds=who.wounds,
        scores={name: score for name, score in scores if score is not None},
        followers=followers,
        fights=bool(calling and calling.fights),
        thieves=bool(calling and calling.thieves),
        casts=bool(calling and calling.casts),
        in_town=in_town and not dead,
        dead=dead,
        days_dead=max(0, today - who.ended_day) if dead and who.ended_day is not None else 0,
        xp_to_lose=max(0, who.xp - (calling.least_xp(who.level) if calling else 0)),
        xp_to_gain=None if limit is None else max(0, limit - 1 - who.xp),
    )


class Situation(Struct, frozen=True):
    """Marks and debts are found by `key(name)`, and money is in copper."""

    subject: Subject | None = None  # None for the party or the town
    purse: int = 0
    names: Names = {}  # the answers, or what a holding or later steps have kept
    marks: Mapping[str, int] = {}
    town_marks: Mapping[str, int] = {}
    holdings: Mapping[str, int] = {}  # total balances, by the id of their definition
    debts: Mapping[str, int] = {}  # as balances, so negative
    balance: int | None = None  # of the holding that is running
    used_rows: Mapping[str, tuple[int, ...]] = {}  # by a table's id: the `from` of each row that has come up
