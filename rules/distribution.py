"""How likely each total of a dice formula is, quickly, for up to a thousand dice."""

from bisect import bisect_left
from itertools import accumulate, count
from math import erf, exp, lgamma, log, pi, sqrt

from msgspec import Struct

from rules.dice import Formula
from rules.odds import ways

MOST_STEPS = 300_000  # of exact counting: about a twentieth of a second
NEGLIGIBLE = 1e-16
TAIL = 0.0005  # left off each end of a chart that is too wide to show whole


class TotalsRange(Struct, frozen=True):
    """Natural totals from `least` to `most`."""

    least: int
    most: int
    chance: float


class Distribution:
    """Of the natural total, before any multiplier or addition.

    A penetrating die of s sides is a plain die of s - 1 sides, plus s - 1 for each time that it goes on.
    """

    def __init__(self, formula: Formula) -> None:
        number, sides = formula.number, formula.sides
        self._sides = sides - formula.penetrating
        self._extras = _extra_rolls(number, sides) if formula.penetrating else {0: 1.0}
        self.least = number
        self.most = None if formula.penetrating else number * sides
        self.mean = number * (self._sides + 1) / 2 + number * formula.penetrating
        self.counted = self._sides == 1 or number * number * self._sides <= MOST_STEPS
        self._running = list(accumulate(ways(number, self._sides))) if self.counted else []

    def _plain_at_most(self, total: int) -> float:
        number, sides = self.least, self._sides
        if not number <= total < number * sides:
            return float(total >= number)
        if self.counted:
            return self._running[total - number] / self._running[-1]
        # Edgeworth's series with Sheppard's correction, which so many dice follow to four places or better.
        variance = (number * (sides**2 - 1) - 1) / 12
        kurtosis = (1 - number * (sides**4 - 1)) / 120 / variance**2
        z = (total + 0.5 - number * (sides + 1) / 2) / sqrt(variance)
        bell = exp(-z * z / 2) / sqrt(2 * pi)
        return min(1.0, max(0.0, (1 + erf(z / sqrt(2))) / 2 - bell * kurtosis / 24 * (z**3 - 3 * z)))

    def at_most(self, total: int) -> float:
        return sum(chance * self._plain_at_most(total - extra * self._sides) for extra, chance in self._extras.items())

    def at_least(self, total: int) -> float:
        return max(0.0, 1 - self.at_most(total - 1))

    def between(self, least: int, most: int) -> float:
        return max(0.0, self.at_most(most) - self.at_most(least - 1))

    def bars(self, most_bars: int, including: int) -> list[TotalsRange]:
        """Bars of one width, over all the likely totals and the one given."""
        totals = range(self.least, (self.least + max(self._extras)) * self._sides + 1)
        low, high = totals[0], totals[-1]
        if self.most is None or len(totals) > most_bars:
            low, high = (totals[bisect_left(totals, tail, key=self.at_most)] for tail in (TAIL, 1 - TAIL))
        low, high = min(low, including), max(high, including)
        width = -(-(high - low + 1) // most_bars)
        spans = ((start, min(start + width - 1, self.most or start + width)) for start in range(low, high + 1, width))
        return [TotalsRange(least, most, self.between(least, most)) for least, most in spans]


def _extra_rolls(number: int, sides: int) -> dict[int, float]:
    """The chance that the dice go on so many times in all: a negative binomial."""
    chances = {}
    for extra in count():
        orders = lgamma(number + extra) - lgamma(number) - lgamma(extra + 1)
        chance = exp(orders + number * log(1 - 1 / sides) - extra * log(sides))
        if chance > NEGLIGIBLE:
            chances[extra] = chance
        elif chances:
            break
    return chances
