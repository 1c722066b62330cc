"""The one port through which every roll and mid-roll choice goes."""

import re
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any, TypeVar

from msgspec import Struct

from rules.refusal import BadInput
from rules.words import signed

MOST_DICE = 1000
MOST_SIDES = 1000

S = TypeVar("S", bound=Struct)
# For each form field whose values depend on the campaign: what may be picked, as (value, label).
Choices = Mapping[str, Sequence[tuple[Any, str]]]


class Formula(Struct, frozen=True):
    number: int
    sides: int
    penetrating: bool = False
    times: int = 1
    plus: int = 0

    def total(self, natural: int) -> int:
        return natural * self.times + self.plus

    @property
    def span(self) -> tuple[int, int]:
        """The lowest and highest results, with no penetration."""
        return self.total(self.number), self.total(self.number * self.sides)


@lru_cache(maxsize=256)
def read_formula(text: str) -> Formula:
    """Reads `d8`, `2d6+1`, `1D6x100`, `1d4p` and `d%`."""
    pattern = r"\s*(\d{0,9})\s*d\s*(\d{1,9}|%)\s*(p?)\s*(?:[x×*]\s*(\d{1,9})\s*)?(?:([-+])\s*(\d{1,9})\s*)?"
    found = re.fullmatch(pattern, " ".join(text.lower().replace("−", "-").split()))
    if not found:
        raise BadInput(f"“{text.strip()[:40]}” is not dice. Write them like d8, 2d6+1, 1d6x100 or 1d4p.")
    number, sides = int(found[1] or 1), 100 if found[2] == "%" else int(found[2])
    if not 1 <= number <= MOST_DICE:
        raise BadInput(f"A roll has 1 to {MOST_DICE:,} dice.")
    if not 1 + bool(found[3]) <= sides <= MOST_SIDES:
        raise BadInput(f"A die has {1 + bool(found[3])} to {MOST_SIDES:,} sides.")
    if found[4] and not int(found[4]):
        raise BadInput("A roll cannot be multiplied by 0.")
    return Formula(number, sides, bool(found[3]), int(found[4] or 1), int(found[5] + found[6]) if found[5] else 0)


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
    number: int
    sides: int
    terms: Sequence[Term] = ()
    needs: str = ""

    @property
    def die(self) -> str:
        return short(f"{self.number}d{self.sides}")

    def checked(self, natural: int) -> int:
        if not self.number <= natural <= self.number * self.sides:
            raise BadInput(f"{self.die} shows {self.number} to {self.number * self.sides}, not {natural}.")
        return natural


class Pick(Struct, frozen=True):
    """Asks for a number below `among`, which nobody would roll by hand: a name from a list."""

    name: str
    among: int


class Option(Struct, frozen=True):
    key: str
    label: str
    detail: str = ""


class Choice(Struct, frozen=True):
    """Asks for the key of one option. The first is the usual answer."""

    name: str
    label: str
    options: Sequence[Option]


class Blanks(Struct, frozen=True):
    """Asks for a small form to be filled in, starting from `start`."""

    name: str
    label: str
    start: Struct
    choices: Choices


Question = Roll | Pick | Choice | Blanks


class Rolled(Struct, frozen=True):
    label: str
    die: str
    natural: int
    terms: Sequence[Term]
    total: int
    needs: str

    def __str__(self) -> str:
        """`d10 7 + 1 Charisma − 2 attempts = 6`"""
        modifiers = format_terms(self.terms)
        rolled = f"{short(self.die)} {self.natural:,}{modifiers}" if modifiers else short(self.die)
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
        roll = Roll(name, label, 1 if formula.penetrating else formula.number, formula.sides, terms, needs)
        if formula.penetrating:
            natural = sum(self._penetrate(roll) for _ in range(formula.number))
        else:
            natural = self.answer(roll) if natural is None else roll.checked(natural)
        result = total = formula.total(natural)
        for term in terms:
            total += term.amount
        self.rolled.append(Rolled(label, die, result, terms, total, needs))
        return total

    def _penetrate(self, roll: Roll) -> int:
        total: int = self.answer(roll)
        face = total
        while face == roll.sides:
            face = self.answer(Roll(roll.name, f"{roll.label}, again", 1, roll.sides))
            total += face - 1
        return total

    def pick(self, name: str, among: Sequence[str]) -> str:
        index: int = self.answer(Pick(name, len(among)))
        return among[index]

    def choose(self, name: str, label: str, options: Sequence[Option]) -> str:
        return options[0].key if len(options) == 1 else str(self.answer(Choice(name, label, options)))

    def ask(self, name: str, label: str, start: S, choices: Choices | None = None) -> S:
        filled: S = self.answer(Blanks(name, label, start, choices or {}))
        return filled
