"""How likely each total of some dice is, quickly, for up to a thousand dice."""

from abc import ABC, abstractmethod
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Mapping
from functools import lru_cache
from itertools import accumulate, count
from math import erf, exp, gcd, lgamma, log, pi, sqrt
from random import Random

from msgspec import Struct

from rules.dice import Formula, Pool
from rules.odds import MOST_WORK, can_count, ways
from rules.rollers import RandomDice

NEGLIGIBLE = 1e-16
TAIL = 0.0005  # left off each end of a chart that is too wide to show whole
WORK_OF_A_THROW = 25


class TotalsRange(Struct, frozen=True):
    least: int
    most: int
    chance: float


class Distribution(ABC):
    least: int
    most: int | None  # None if a die penetrates
    mean: float
    sampled = False
    totals: range  # all that are worth a look, and some that cannot come up

    @abstractmethod
    def at_most(self, total: int) -> float: ...

    def at_least(self, total: int) -> float:
        return max(0.0, 1 - self.at_most(total - 1))

    def between(self, least: int, most: int) -> float:
        return max(0.0, self.at_most(most) - self.at_most(least - 1))

    def bars(self, most_bars: int, including: int | None = None) -> list[TotalsRange]:
        """Bars of one width, over all the likely totals and the one given."""
        totals, step = self.totals, self.totals.step
        low, high = totals[0], totals[-1]
        if self.most is None or len(totals) > most_bars:
            low, high = (totals[bisect_left(totals, tail, key=self.at_most)] for tail in (TAIL, 1 - TAIL))
        if including is not None:
            low, high = min(low, including), max(high, including)
        width = -(-((high - low) // step + 1) // most_bars) * step
        last = high + width if self.most is None else max(self.most, high)
        spans = ((start, min(start + width - step, last)) for start in range(low, high + 1, width))
        return [TotalsRange(least, most, self.between(least, most + step - 1)) for least, most in spans]


class CountedTotals(Distribution):
    def __init__(self, counts: Mapping[int, int], sampled: bool = False) -> None:
        self._totals = sorted(counts)
        self._running = [0, *accumulate(counts[total] for total in self._totals)]
        self.least, self.most, self.sampled = self._totals[0], self._totals[-1], sampled
        self.mean = sum(total * number for total, number in counts.items()) / self._running[-1]
        self.totals = range(self.least, self.most + 1, gcd(*(total - self.least for total in counts)) or 1)

    def at_most(self, total: int) -> float:
        return self._running[bisect_right(self._totals, total)] / self._running[-1]


class SummedDice(Distribution):
    """One pool, all kept, that penetrates or is too big to count.

    A penetrating die of s sides is a plain die of s - 1 sides, plus s - 1 for each time that it goes on.
    """

    def __init__(self, formula: Formula) -> None:
        [(pool, self._times)], self._plus = formula.pools, formula.plus
        self._number, self._sides = pool.number, pool.sides - pool.penetrating
        self._extras = _extra_rolls(pool.number, pool.sides) if pool.penetrating else {0: 1.0}
        plain = Formula.of(Pool(pool.number, self._sides))
        self._counted = CountedTotals(ways(plain)) if self._sides == 1 or can_count(plain) else None
        self.least, self.most = formula.span[0], None if pool.penetrating else formula.span[1]
        self.mean = pool.number * ((self._sides + 1) / 2 + pool.penetrating) * self._times + self._plus
        furthest = formula.total((pool.number + max(self._extras)) * self._sides)
        self.totals = range(self.least, furthest + 1, self._times)

    def _plain_at_most(self, total: int) -> float:
        number, sides = self._number, self._sides
        if not number <= total < number * sides:
            return float(total >= number)
        if self._counted:
            return self._counted.at_most(total)
        # Edgeworth's series with Sheppard's correction, which so many dice follow to four places or better.
        variance = (number * (sides**2 - 1) - 1) / 12
        kurtosis = (1 - number * (sides**4 - 1)) / 120 / variance**2
        z = (total + 0.5 - number * (sides + 1) / 2) / sqrt(variance)
        bell = exp(-z * z / 2) / sqrt(2 * pi)
        return min(1.0, max(0.0, (1 + erf(z / sqrt(2))) / 2 - bell * kurtosis / 24 * (z**3 - 3 * z)))

    def at_most(self, total: int) -> float:
        natural = (total - self._plus) // self._times
        return sum(chance * self._plain_at_most(natural - n * self._sides) for n, chance in self._extras.items())


@lru_cache(maxsize=8)
def distribution_of(formula: Formula) -> Distribution:
    if can_count(formula):
        return CountedTotals(ways(formula))
    (pool, times), *others = formula.pools
    if not (others or pool.keep or pool.digits) and times > 0:
        return SummedDice(formula)
    dice = RandomDice(Random(0))
    work = sum(pool.number * (3 + 10 * pool.penetrating) + WORK_OF_A_THROW for pool, _ in formula.pools)
    return CountedTotals(Counter(dice.throw_apart(formula, "", "") for _ in range(MOST_WORK // work)), sampled=True)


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
