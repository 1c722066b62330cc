"""Exact odds, from the same code that resolves a roll."""

from collections.abc import Callable, Hashable
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate
from math import lcm
from typing import Any, TypeVar

from rules.dice import Dice, Question, Roll
from rules.refusal import BadInput

T = TypeVar("T", bound=Hashable)
MOST_RUNS = 50_000


@lru_cache(maxsize=64)
def ways(number: int, sides: int) -> tuple[int, ...]:
    """In how many ways the dice show each total, from the least up."""
    counts = [1]
    for _ in range(number):
        running = [0] * sides + list(accumulate(counts + [0] * (sides - 1)))
        counts = [high - low for low, high in zip(running, running[sides:], strict=False)]
    return tuple(counts)


class _EveryTotal(Dice):
    """Walks the tree of totals, one leaf a run, like an odometer."""

    def __init__(self) -> None:
        super().__init__()
        self.path: list[list[int]] = []  # for each roll: the index of its total, and the last index
        self.depth = 0
        self.ways = self.out_of = 1

    def answer(self, question: Question) -> Any:
        assert isinstance(question, Roll), "Only a verdict of plain rolls has odds."
        counts = ways(question.number, question.sides)
        if self.depth == len(self.path):
            self.path.append([0, len(counts) - 1])
        index = self.path[self.depth][0]
        self.depth += 1
        self.ways *= counts[index]
        self.out_of *= question.sides**question.number
        return question.number + index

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
    for _ in range(MOST_RUNS):
        outcome = verdict(dice)
        if out_of % dice.out_of:
            factor = lcm(out_of, dice.out_of) // out_of
            tally = {known: count * factor for known, count in tally.items()}
            out_of *= factor
        tally[outcome] = tally.get(outcome, 0) + dice.ways * (out_of // dice.out_of)
        if not dice.advance():
            return {outcome: Fraction(count, out_of) for outcome, count in tally.items()}
    raise BadInput("These dice have too many outcomes for exact odds.")


def chance_that(verdict: Callable[[Dice], bool]) -> Fraction:
    return odds(verdict).get(True, Fraction())
