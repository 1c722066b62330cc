"""What a coming run will ask of a purse. It takes three runs at most, where the odds may take half a second."""

from collections.abc import Sequence
from fractions import Fraction
from random import Random
from typing import Any

from msgspec import Struct

from rules.dice import Option, Pool
from rules.procedures.formulas import State
from rules.procedures.linking import Instruction, linked
from rules.procedures.program import Program
from rules.procedures.running import Roller, RunFailed, why_not
from rules.procedures.situation import Situation
from rules.rollers import RandomDice

SHARES = (Fraction(0), Fraction(1, 2), Fraction(1))  # of the way from a die's lowest face to its highest


class Forecast(Struct, frozen=True):
    cost: int = 0  # what it asks, less what it brings in; below 0 for an income
    sure: bool = True  # If not, dice or the GM may decide, and this is the cheapest of low, middling and high rolls.


class _LoadedDice(RandomDice):
    def __init__(self, share: Fraction) -> None:
        super().__init__(Random(0))
        self._share, self._thrown, self.asked = share, 0, False

    def choose(self, name: str, label: str, options: Sequence[Option]) -> str:
        self.asked = True
        return options[0 if self._share else -1].key

    def faces(self, pool: Pool) -> list[int]:
        """Only at first, or a die that is rolled over would never stop."""
        self._thrown += 1
        if pool.digits or self._thrown > 20:
            return super().faces(pool)
        return [1 + int((pool.sides - 1) * self._share)] * pool.number


class _Accountant(Roller):
    cost = 0

    def did(self, step: Instruction, values: tuple[Any, ...], before: State, after: State) -> None:
        if step.word in ("pay", "gain"):
            self.cost += values[0] if step.word == "pay" else -values[0]


def forecast(program: Program, situation: Situation) -> Forecast:
    """Nothing for one that would not run."""
    costs, sure = set(), True
    try:
        for share in SHARES if why_not(program, situation) is None else ():
            accountant = _Accountant(linked(program), situation, dice := _LoadedDice(share))
            accountant.finish(accountant.program.block)
            costs.add(accountant.cost)
            if sure := not (dice.rolled or dice.asked):
                break
    except RunFailed:
        return Forecast()
    return Forecast(min(costs, default=0), sure)
