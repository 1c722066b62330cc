"""The odds of a procedure: exact while its states are few, and sampled past that."""

from collections import Counter
from collections.abc import Callable, Mapping
from fractions import Fraction
from random import Random
from typing import Any

from msgspec import Struct, structs

from rules.dice import Formula, Pool
from rules.odds import MOST_WORK, can_count, ways, work_to_count
from rules.procedures.formulas import Chances, Halt, Possible
from rules.procedures.interpreter import Interpreter
from rules.procedures.linking import PURSE, RESULT, XP, Block, Inputs, LinkedProgram, TableRoll, linked
from rules.procedures.program import Program
from rules.procedures.running import DONE, Roller, RunFailed, cost_of
from rules.procedures.situation import Situation
from rules.procedures.slicing import Slicer, longest_path
from rules.procedures.vocabulary import MOST_STEPS
from rules.rollers import RandomDice

GM_DECIDES = "The GM decides"
CANNOT_RUN = "It cannot be run"
MOST_STATES = 2000
MOST_SAMPLES = 2000
WORK_OF_A_SAMPLED_STEP = 10
WORK_BETWEEN_BREATHS = 1000
Breathe = Callable[[], None]


class Extent(Struct, frozen=True):
    least: int
    mean: Fraction
    most: int


class ProcedureOdds(Struct, frozen=True):
    results: dict[str, Fraction]  # the likeliest first
    # These are None if no path ends without the GM.
    purse: Extent | None  # the change in copper, cost included
    xp: Extent | None
    exact: bool  # if not, say "about"
    problem: str = ""  # why some path cannot be run


class Tally(Struct, frozen=True):
    """How one place of the state ends."""

    ways: Mapping[Any, int]
    out_of: int
    halted: Mapping[str, Fraction]  # by the refusal, or by nothing where the GM decides
    exact: bool


class _PastTheBound(Exception):
    pass


class _Counter(Interpreter):
    """Takes every path at once."""

    def __init__(self, program: LinkedProgram, situation: Situation, breathe: Breathe) -> None:
        super().__init__(program, situation)
        self.breathe = breathe
        self.work = self._breathed = 0
        self.halted: dict[str, Fraction] = {}
        self._thrown: dict[Formula, Chances] = {}

    def spend(self, work: int) -> None:
        self.work += work
        if self.work > self._breathed + WORK_BETWEEN_BREATHS:
            if self.work > MOST_WORK:
                raise _PastTheBound
            self._breathed = self.work
            self.breathe()

    def begin(self, inputs: Inputs, spread: Chances) -> None:
        # Wide states and long numbers make each addition dearer.
        self.spend(5 + len(spread.ways) * (len(self.program.places) // 20 + spread.out_of.bit_length() // 500))
        if len(spread.ways) > MOST_STATES:
            raise _PastTheBound

    def halt(self, halt: Halt, inputs: Inputs, count: int, out_of: int) -> None:
        why = halt.cause and str(RunFailed(inputs, halt.cause))
        self.halted[why] = self.halted.get(why, 0) + Fraction(count, out_of)

    def _chances(self, formula: Formula) -> Chances:
        if formula not in self._thrown:
            if not can_count(formula):
                raise _PastTheBound
            self.spend(work_to_count(formula) // 4)
            self._thrown[formula] = Chances(ways(formula), sum(ways(formula).values()))
        return self._thrown[formula]

    def throw(self, pool: Pool) -> Possible:
        return self._chances(Formula.of(pool))

    def throw_for(self, roll: TableRoll, standing: Callable[[int], bool] | None) -> Possible:
        chances = self._chances(roll.dice)
        if not standing:
            return chances
        self.spend(len(chances.ways))
        totals = {total: count for total, count in chances.ways.items() if standing(total)}
        return Chances(totals, sum(totals.values()))

    def ask(self, question: str) -> Possible:
        return Halt()


class _Sampler(Roller):
    def halt(self, halt: Halt, inputs: Inputs, count: int, out_of: int) -> None:
        if halt.cause:
            raise RunFailed(inputs, halt.cause)

    def ask(self, question: str) -> Possible:
        return Halt()


def _sampled(program: LinkedProgram, block: Block, situation: Situation, place: int, breathe: Breathe) -> Tally:
    random, work, samples = Random(0), 0, 0
    ended, halted = Counter[Any](), Counter[str]()
    while samples < MOST_SAMPLES and work < MOST_WORK:
        sampler = _Sampler(program, situation, RandomDice(random))
        try:
            states = sampler.finish(block).ways
            ended.update(state[place] for state in states)
            halted.update([] if states else [""])
        except RunFailed as failure:
            halted[str(failure)] += 1
        samples, work = samples + 1, work + sampler.work + WORK_OF_A_SAMPLED_STEP * sampler.steps
        breathe()
    return Tally(ended, samples, {why: Fraction(count, samples) for why, count in halted.items()}, exact=False)


def tally(program: LinkedProgram, situation: Situation, place: int, breathe: Breathe = lambda: None) -> Tally:
    block, counter = program.block, _Counter(program, situation, breathe)
    try:
        if (goal := (place, bool(situation.subject))) not in program.slices:
            # Only whole runs can show whether the limit on steps is broken.
            if longest_path(block, {}) > MOST_STEPS:
                raise _PastTheBound
            program.slices[goal] = Slicer(program, *goal, _Counter(program, situation, breathe).spend).sliced()
        block = program.slices[goal]
        spread = counter.finish(block)
    except _PastTheBound:
        return _sampled(program, block, situation, place, breathe)
    ended: dict[Any, int] = {}
    for state, count in spread.ways.items():
        ended[state[place]] = ended.get(state[place], 0) + count
    return Tally(ended, spread.out_of, counter.halted, exact=True)


def _extent(ended: Tally, figure: Callable[[int], int]) -> Extent | None:
    if not ended.ways:
        return None
    total = sum(figure(value) * count for value, count in ended.ways.items())
    return Extent(figure(min(ended.ways)), Fraction(total, sum(ended.ways.values())), figure(max(ended.ways)))


def odds_of(program: Program, situation: Situation, breathe: Breathe = lambda: None) -> ProcedureOdds:
    """The situation is as it stands before the cost is paid. Raises RunFailed if the cost cannot be worked out.

    `breathe` is called about every millisecond, and may raise to give the count up.
    """
    paid = structs.replace(situation, purse=situation.purse - cost_of(program, situation))
    named, purse, xp = passes = [tally(linked(program), paid, place, breathe) for place in (RESULT, PURSE, XP)]
    results: dict[str, Fraction] = {}
    chances = [(result or DONE, Fraction(count, named.out_of)) for result, count in named.ways.items()]
    chances += [(CANNOT_RUN if why else GM_DECIDES, chance) for why, chance in named.halted.items()]
    for result, chance in chances:
        results[result] = results[result] + chance if result in results else chance

    def awarded(total: int) -> int:
        if not (subject := situation.subject):
            return 0
        return max(total if subject.xp_to_gain is None else min(total, subject.xp_to_gain), -subject.xp_to_lose)

    return ProcedureOdds(
        dict(sorted(results.items(), key=lambda result: -result[1])),
        _extent(purse, lambda copper: copper - situation.purse),
        _extent(xp, awarded),
        exact=all(each.exact for each in passes),
        problem=next((why for each in passes for why in each.halted if why), ""),
    )
