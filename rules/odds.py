"""Exact odds, from the same code that resolves a roll."""

from collections.abc import Callable, Hashable
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate
from math import comb, lcm
from typing import Any, TypeVar

from rules.dice import Dice, Formula, Pool, Question, Roll
from rules.refusal import BadInput

T = TypeVar("T", bound=Hashable)
MOST_WORK = 300_000  # additions in any one count of odds: about a twentieth of a second
WORK_OF_A_RUN = 6
MOST_TOTALS = 200  # of a die in a field, so that a verdict of two such dice stays within MOST_WORK
# In how many ways the dice show each total, from the least up. Shared, so never changed.
Ways = dict[int, int]


class TooManyOutcomes(BadInput):
    def __init__(self) -> None:
        super().__init__("These dice have too many outcomes for exact odds.")


def work_to_count(formula: Formula) -> int:
    work, totals = 0, 1
    for pool, _ in formula.pools:
        kept, (least, most) = abs(pool.keep), pool.span
        work += pool.sides * kept * (kept * pool.sides + pool.number) if kept else pool.number * (most - least + 1)
        work += pool.number * (most - least + 1) * 36 * pool.digits + totals * (most - least + 1)
        totals = min(totals * (most - least + 1), formula.span[1] - formula.span[0] + 1)
    return work


def can_count(formula: Formula) -> bool:
    return not formula.penetrating and work_to_count(formula) <= MOST_WORK


def too_big_for_a_field(formula: Formula) -> bool:
    faces = sum(pool.number * pool.sides for pool, _ in formula.pools)
    return faces > MOST_TOTALS or (not formula.penetrating and len(ways(formula)) > MOST_TOTALS)


@lru_cache(maxsize=256)
def ways(formula: Formula) -> Ways:
    if not can_count(formula):
        raise TooManyOutcomes
    counts = {formula.plus: 1}
    for pool, times in formula.pools:
        counts = _added(counts, {total * times: count for total, count in _pool_ways(pool).items()})
    return dict(sorted(counts.items()))


def _added(first: Ways, second: Ways) -> Ways:
    counts: Ways = {}
    for one, ones in first.items():
        for other, others in second.items():
            counts[one + other] = counts.get(one + other, 0) + ones * others
    return counts


def _one_more_die(counts: list[int], sides: int) -> list[int]:
    running = [0] * sides + list(accumulate(counts + [0] * (sides - 1)))
    return [high - low for low, high in zip(running, running[sides:], strict=False)]


def _pool_ways(pool: Pool) -> Ways:
    if pool.digits:
        totals = {0: 1}
        for _ in range(pool.number):
            totals = _added(totals, {10 * tens + units: 1 for tens in range(1, 7) for units in range(1, 7)})
        return totals
    if pool.keep:
        highest = _highest(pool.number, pool.sides, abs(pool.keep))
        return highest if pool.keep > 0 else {-pool.keep * (pool.sides + 1) - t: n for t, n in highest.items()}
    counts = [1]
    for _ in range(pool.number):
        counts = _one_more_die(counts, pool.sides)
    return dict(enumerate(counts, pool.number))


def _highest(number: int, sides: int, kept: int) -> Ways:
    """Counts by the lowest face that is kept, and by how many dice show more than it."""
    totals: Ways = {}
    for face in range(1, sides + 1):
        sums = [1]
        for above in range(kept if face < sides else 1):
            rest = number - above
            too_few = sum(comb(rest, same) * (face - 1) ** (rest - same) for same in range(kept - above))
            orders = comb(number, above) * (face**rest - too_few)
            for total, count in enumerate(sums, kept * face + above):
                totals[total] = totals.get(total, 0) + orders * count
            sums = _one_more_die(sums, sides - face)
    return totals


@lru_cache(maxsize=64)
def _listed(formula: Formula) -> tuple[list[tuple[int, int]], int]:
    return list(ways(formula).items()), sum(ways(formula).values())


class _EveryTotal(Dice):
    """Walks the tree of totals, one leaf a run, like an odometer."""

    def __init__(self) -> None:
        super().__init__()
        self.path: list[list[int]] = []  # for each roll: the index of its total, and the last index
        self.depth = 0
        self.ways = self.out_of = 1

    def answer(self, question: Question) -> Any:
        assert isinstance(question, Roll), "Only a verdict of plain rolls has odds."
        standing = question.standing
        totals, out_of = (list(standing.items()), sum(standing.values())) if standing else _listed(question.dice)
        if self.depth == len(self.path):
            self.path.append([0, len(totals) - 1])
        total, count = totals[self.path[self.depth][0]]
        self.depth += 1
        self.ways *= count
        self.out_of *= out_of
        return total

    def advance(self) -> bool:
        path = self.path
        while path and path[-1][0] == path[-1][1]:
            path.pop()
        if path:
            path[-1][0] += 1
        self.depth = 0
        self.ways = self.out_of = 1
        return bool(path)


def odds(verdict: Callable[[Dice], T]) -> dict[T, Fraction]:
    """The chance of each outcome. Keep detail rolls out of the verdict, or the runs multiply."""
    dice = _EveryTotal()
    tally: dict[T, int] = {}
    out_of = 1
    for _ in range(MOST_WORK // WORK_OF_A_RUN):
        outcome = verdict(dice)
        if out_of % dice.out_of:
            factor = lcm(out_of, dice.out_of) // out_of
            tally = {known: count * factor for known, count in tally.items()}
            out_of *= factor
        tally[outcome] = tally.get(outcome, 0) + dice.ways * (out_of // dice.out_of)
        if not dice.advance():
            return {outcome: Fraction(count, out_of) for outcome, count in tally.items()}
    raise TooManyOutcomes


def chance_that(verdict: Callable[[Dice], bool]) -> Fraction:
    return odds(verdict).get(True, Fraction())
