"""The one port through which every roll and mid-roll choice goes."""

import re
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from functools import lru_cache
from random import Random
from typing import Any, TypeVar

from msgspec import Struct

from rules.refusal import BadInput
from rules.words import signed

MOST_DICE = 1000
MOST_SIDES = 1000
LONGEST_FORMULA = 100
TERM = (
    r" ?(?P<sign>[-+]?) ?(?:(?P<before>\d{1,9}) ?[x×*] ?)?"
    r"(?:(?P<number>\d{0,9}) ?d ?(?P<sides>\d{1,9}|%) ?(?P<suffix>p|k[hl]\d{0,9})?"
    r"|(?P<plain>\d{1,9})|\((?P<inner>[^()]+)\))"
    r" ?(?:[x×*] ?(?P<after>\d{1,9}) ?)?"
)

S = TypeVar("S", bound=Struct)
# For each form field whose values depend on the campaign: what may be picked, as (value, label).
Choices = Mapping[str, Sequence[tuple[Any, str]]]


class Pool(Struct, frozen=True):
    """Dice of one kind, thrown together."""

    number: int
    sides: int
    penetrating: bool = False
    keep: int = 0  # so many of the highest, or of the lowest if negative; 0 for all
    digits: bool = False  # d66: each is two d6, as tens and units

    def __str__(self) -> str:
        keep = f"k{'h' if self.keep > 0 else 'l'}{abs(self.keep)}" if self.keep else ""
        return f"{self.number}d{self.sides}{'p' * self.penetrating}{keep}"

    def checked(self) -> "Pool":
        if not 1 <= self.number <= MOST_DICE:
            raise BadInput(f"A roll has 1 to {MOST_DICE:,} dice.")
        if not 1 + self.penetrating <= self.sides <= MOST_SIDES:
            raise BadInput(f"A die has {1 + self.penetrating} to {MOST_SIDES:,} sides.")
        if abs(self.keep) > self.number:
            raise BadInput(f"{self} keeps more dice than it rolls.")
        if self.digits and (self.keep or self.penetrating):
            raise BadInput("d66 is two d6, as tens and units. It cannot penetrate or be kept.")
        return self

    @property
    def span(self) -> tuple[int, int]:
        kept = abs(self.keep) or self.number
        return kept * (11 if self.digits else 1), kept * self.sides

    def faces(self, random: Random) -> list[int]:
        if self.digits:
            return [10 * random.randint(1, 6) + random.randint(1, 6) for _ in range(self.number)]
        return [random.randint(1, self.sides) for _ in range(self.number)]

    def total(self, faces: list[int]) -> int:
        return sum(sorted(faces, reverse=self.keep > 0)[: abs(self.keep)] if self.keep else faces)


class Formula(Struct, frozen=True):
    """Pools, each with what it is multiplied by, and a number added to them."""

    pools: tuple[tuple[Pool, int], ...]
    plus: int = 0

    @classmethod
    def of(cls, pool: Pool) -> "Formula":
        return cls(((pool, 1),))

    def __str__(self) -> str:
        pools = (f"{'-' if by < 0 else '+'}{pool}{f'x{abs(by)}' * (abs(by) != 1)}" for pool, by in self.pools)
        return "".join(pools).removeprefix("+") + (f"{self.plus:+}" if self.plus else "")

    @property
    def penetrating(self) -> bool:
        return any(pool.penetrating for pool, _ in self.pools)

    @property
    def natural(self) -> "Formula":
        """What the dice themselves show, which is what a GM types."""
        return Formula.of(self.pools[0][0]) if len(self.pools) == 1 else Formula(self.pools)

    def total(self, natural: int) -> int:
        return natural * (self.pools[0][1] if len(self.pools) == 1 else 1) + self.plus

    @property
    def span(self) -> tuple[int, int]:
        """The lowest and highest results, with no penetration."""
        ends = [[end * times for end in pool.span] for pool, times in self.pools]
        return sum(map(min, ends)) + self.plus, sum(map(max, ends)) + self.plus


def read_keeping(suffix: str) -> tuple[bool, int]:
    """Whether `p`, `kh3` or `kl1` makes dice penetrate, and how many it keeps."""
    if not suffix.startswith("k"):
        return suffix == "p", 0
    if not (kept := int(suffix[2:] or 1)):
        raise BadInput("Keep at least one die.")
    return False, kept if suffix[1] == "h" else -kept


@lru_cache(maxsize=1024)
def read_formula(text: str) -> Formula:
    """Reads `d8`, `2d6+1`, `1D6x100`, `1d4p`, `d%`, `2d6+1d4`, `4d6kh3`, `d66` and `(2d6+1)x10`."""
    typed = " ".join(re.sub("[−–—]", "-", text.lower()).split())
    formula = _read_sum(typed) if len(typed) <= LONGEST_FORMULA else None
    if not formula or not formula.pools:
        raise BadInput(f"“{text.strip()[:40]}” is not dice. Write them like d8, 2d6+1d4, 1d6x100, 4d6kh3 or 1d4p.")
    if sum(pool.number for pool, _ in formula.pools) > MOST_DICE:
        raise BadInput(f"A roll has 1 to {MOST_DICE:,} dice.")
    return formula


def _read_sum(text: str) -> Formula | None:
    pools: list[tuple[Pool, int]] = []
    plus = at = 0
    while at < len(text):
        term = re.compile(TERM).match(text, at)
        if not term or (at and not term["sign"]):
            return None
        at, times = term.end(), int(f"{term['sign']}1") * int(term["before"] or 1) * int(term["after"] or 1)
        if not times:
            raise BadInput("A roll cannot be multiplied by 0.")
        if term["sides"]:
            sides = 100 if term["sides"] == "%" else int(term["sides"])
            pool = Pool(int(term["number"] or 1), sides, *read_keeping(term["suffix"] or ""), digits=sides == 66)
            pools.append((pool.checked(), times))
        elif term["plain"]:
            plus += int(term["plain"]) * times
        elif inner := _read_sum(term["inner"]):
            pools += [(pool, by * times) for pool, by in inner.pools]
            plus += inner.plus * times
        else:
            return None
    return Formula(tuple(pools), plus)


def short(die: str) -> str:
    """`1d8` as people say it: `d8`."""
    return die[1:] if die.startswith("1d") else die


class Term(Struct, frozen=True):
    """One named part of a sum, such as +1 for Charisma."""

    amount: int
    why: str


def total_of(terms: Sequence[Term]) -> int:
    return sum(term.amount for term in terms)


def format_terms(terms: Sequence[Term]) -> str:
    """` + 1 Charisma − 2 attempts`"""
    return "".join(f" {signed(term.amount)[0]} {abs(term.amount):,} {term.why}" for term in terms if term.amount)


def format_score(terms: Sequence[Term]) -> str:
    """`7 archer + 1 Lawful master = 8`"""
    first, *rest = terms
    return f"{first.amount} {first.why}{format_terms(rest)} = {total_of(terms)}"


class Roll(Struct, frozen=True):
    """Asks for the natural total of some dice."""

    name: str
    label: str
    dice: Formula
    terms: Sequence[Term] = ()
    needs: str = ""
    standing: Mapping[int, int] | None = None  # if others are rolled over: the totals that stand, and their ways

    @property
    def die(self) -> str:
        return short(str(self.dice))

    def checked(self, natural: int) -> int:
        least, most = self.dice.span
        if not least <= natural <= most:
            raise BadInput(f"{self.die} shows {least} to {most}, not {natural}.")
        if self.dice == read_formula("d66") and not 1 <= natural % 10 <= 6:
            raise BadInput(f"d66 is two d6, as tens and units, so it cannot show {natural}.")
        if self.standing is not None and natural not in self.standing:
            raise BadInput(f"{natural} is rolled over here. Roll again, and type the total that stands.")
        return natural


class Pick(Struct, frozen=True):
    """Asks for a number below `among`, which nobody would roll by hand: a name from a list."""

    name: str
    among: int


class Option(Struct, frozen=True):
    key: str
    label: str
    detail: str = ""
    drawback: str = ""  # for the GM's eyes


class Choice(Struct, frozen=True):
    """Asks for the key of one option. The first is the usual answer."""

    name: str
    label: str
    options: Sequence[Option]


class Preset(Struct, frozen=True):
    """Fills in some of a form's blanks and gives the answer, at one key."""

    label: str
    key: str
    values: Mapping[str, Any]


class Blanks(Struct, frozen=True):
    """Asks for a small form to be filled in, starting from `start`."""

    name: str
    label: str
    start: Struct
    choices: Choices
    preset: Preset | None = None


Question = Roll | Pick | Choice | Blanks


class Rolled(Struct, frozen=True):
    label: str
    die: str
    natural: int
    terms: Sequence[Term]
    total: int
    needs: str

    def __str__(self) -> str:
        """`d10 (7) + 1 Charisma − 2 attempts = 6`"""
        modifiers = format_terms(self.terms)
        rolled = f"{short(self.die)} ({self.natural:,}){modifiers}" if modifiers else short(self.die)
        return f"{self.label}: {rolled} = {self.total:,}" + (f" ({self.needs})" if self.needs else "")


class Dice(ABC):
    def __init__(self) -> None:
        self.rolled: list[Rolled] = []
        self.told = 0  # how many of them the chronicle has taken up

    @abstractmethod
    def answer(self, question: Question) -> Any: ...

    def roll(self, die: str, name: str, label: str, *terms: Term, needs: str = "", natural: int | None = None) -> int:
        """The die's result plus the terms. `natural` is a total that the GM has typed already."""
        formula = read_formula(die)
        if formula.penetrating:
            result = self.throw_apart(formula, name, label, terms, needs)
        else:
            roll = Roll(name, label, formula.natural, terms, needs)
            result = formula.total(self.answer(roll) if natural is None else roll.checked(natural))
        total = result + total_of(terms)
        self.rolled.append(Rolled(label, die, result, terms, total, needs))
        return total

    def at_most(
        self, limit: int, die: str, name: str, label: str, *terms: Term, needs: str, natural: int | None = None
    ) -> bool:
        """Whether the total is the limit or less. Dice that cannot change the answer are not rolled."""
        formula = read_formula(die)
        least, most = (end + total_of(terms) for end in formula.span)
        if natural is None and not formula.penetrating and not least <= limit < most:
            self.forgo(name)
            return most <= limit
        return self.roll(die, name, label, *terms, needs=needs, natural=natural) <= limit

    def at_least(self, limit: int, die: str, name: str, label: str, *terms: Term, needs: str) -> bool:
        return not self.at_most(limit - 1, die, name, label, *terms, needs=needs)

    def forgo(self, name: str) -> None:  # noqa: B027
        """A roll of this name is not made after all. It matters to whoever has its total ready."""

    def throw_apart(self, formula: Formula, name: str, label: str, terms: Sequence[Term] = (), needs: str = "") -> int:
        """Asks for each pool by itself, and for penetrating dice one by one. It adds nothing to `rolled`."""
        total = formula.plus
        for pool, times in formula.pools:
            if pool.penetrating:
                one = Roll(name, label, Formula.of(Pool(1, pool.sides)), terms, needs)
                total += times * sum(self._penetrate(one, pool.sides) for _ in range(pool.number))
            else:
                total += times * self.answer(Roll(name, label, Formula.of(pool), terms, needs))
        return total

    def _penetrate(self, roll: Roll, sides: int) -> int:
        total: int = self.answer(roll)
        face = total
        while face == sides:
            face = self.answer(Roll(roll.name, f"{roll.label}, again", roll.dice))
            total += face - 1
        return total

    def pick(self, name: str, among: Sequence[str]) -> str:
        index: int = self.answer(Pick(name, len(among)))
        return among[index]

    def choose(self, name: str, label: str, options: Sequence[Option]) -> str:
        return options[0].key if len(options) == 1 else str(self.answer(Choice(name, label, options)))

    def ask(self, name: str, label: str, start: S, choices: Choices | None = None, preset: Preset | None = None) -> S:
        filled: S = self.answer(Blanks(name, label, start, choices or {}, preset))
        return filled
