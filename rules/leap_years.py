"""Which years a leap rule picks, in a form that is summed over any span of years without visiting them."""

import re
from collections import Counter
from math import gcd

from msgspec import Struct

from rules.refusal import BadInput

MOST_TERMS = 6
LONGEST_CYCLE = 100_000


class Yearly:
    """A number that depends on the year: the sum of the weights of each (modulus, remainder) that the year fits."""

    def __init__(self, weights: dict[tuple[int, int], int]) -> None:
        self.weights = {cycle: weight for cycle, weight in weights.items() if weight}

    @staticmethod
    def always(number: int) -> "Yearly":
        return Yearly({(1, 0): number})

    def __add__(self, other: "Yearly") -> "Yearly":
        weights = Counter(self.weights)
        weights.update(other.weights)
        return Yearly(weights)

    def __mul__(self, other: "Yearly") -> "Yearly":
        weights: Counter[tuple[int, int]] = Counter()
        for (m, a), left in self.weights.items():
            for (n, b), right in other.weights.items():
                shared = gcd(m, n)
                if (b - a) % shared == 0:  # The Chinese remainder theorem: else no year fits both.
                    steps = (b - a) // shared * pow(m // shared, -1, n // shared) % (n // shared)
                    weights[m * n // shared, a + m * steps] += left * right
        return Yearly(weights)

    def at(self, year: int) -> int:
        return sum(weight for (modulus, rest), weight in self.weights.items() if year % modulus == rest)

    def before(self, year: int) -> int:
        """The sum from year 1 up to this one, which is left out. Negative before year 1."""
        return sum(weight * ((year - 1 - rest) // m - -rest // m) for (m, rest), weight in self.weights.items())

    @property
    def mean(self) -> float:
        return sum(weight / modulus for (modulus, _), weight in self.weights.items())


class LeapTerm(Struct, frozen=True):
    interval: int
    denies: bool  # written `!`
    fixed: bool  # written `+`: it ignores the offset

    def fits(self, year: int, offset: int) -> bool:
        return (year - (0 if self.fixed else offset)) % self.interval == 0


def leap_terms(rule: str) -> list[LeapTerm]:
    found = [re.fullmatch(r"([!+]{0,2})([0-9]{1,6})", term) for term in "".join(rule.split()).split(",")]
    if len(found) > MOST_TERMS:
        raise BadInput(f"A leap rule has at most {MOST_TERMS} terms.")
    terms = [LeapTerm(int(term[2]), "!" in term[1], "+" in term[1]) for term in found if term]
    if len(terms) < len(found) or not all(1 <= term.interval <= LONGEST_CYCLE for term in terms):
        raise BadInput(f"“{rule[:40]}” is not a leap rule. Write it like 4, or 400,!100,4.")
    return terms


def leap_years(rule: str, offset: int) -> Yearly:
    """1 in the years that a rule such as `400,!100,4` picks, else 0. The first term that fits the year decides."""
    picked = Yearly({})
    for term in reversed(leap_terms(rule)):
        fits = Yearly({(term.interval, 0 if term.fixed else offset % term.interval): 1})
        picked += fits * (Yearly.always(not term.denies) + picked * Yearly.always(-1))
    return picked
