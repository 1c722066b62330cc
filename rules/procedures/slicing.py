"""Cuts a program down to what bears on one figure, and forgets each value after its last reader."""

from collections.abc import Callable

from msgspec import structs

from rules.procedures.linking import USED_ROWS, Block, Forget, Fork, Inputs, Instruction, LinkedProgram, TableRoll
from rules.procedures.steps import ENDINGS, STEP_RULES

Places = frozenset[int]


class Slicer:
    """Works backward. `needed` is always the places that something later reads."""

    def __init__(self, program: LinkedProgram, goal: int, has_subject: bool, spend: Callable[[int], None]) -> None:
        self.program, self.goal, self.has_subject, self.spend = program, frozenset({goal}), has_subject, spend
        self._rows: dict[tuple[int, Places], tuple[list[Block], list[Places]]] = {}

    def sliced(self) -> Block:
        return self._block(self.program.block, self.goal)[0]

    def _may_halt(self, inputs: Inputs) -> bool:
        return inputs.may_halt or (inputs.needs_subject and not self.has_subject)

    def _block(self, block: Block, needed: Places) -> tuple[Block, Places]:
        self.spend(len(block))
        kept: Block = ()
        for part in reversed(block):
            if isinstance(part, Instruction):
                parts, needed = self._step(part, needed)
            elif isinstance(part, Fork):
                parts, needed = self._fork(part, needed)
            else:
                assert isinstance(part, TableRoll)
                parts, needed = self._table(part, needed)
            kept = parts + kept
        return kept, needed

    def _step(self, step: Instruction, needed: Places) -> tuple[Block, Places]:
        if step.word in ENDINGS:
            return (step,), self.goal
        rule, inputs = STEP_RULES[step.word], step.inputs
        writes = frozenset((self.program.places[step.target],) if step.word == "=" else rule.writes)
        if not writes & needed:
            if not self._may_halt(inputs):
                return (), needed
            before = needed.union(inputs.reads)
            return (Instruction("evaluate", inputs), *_forgetting(before - needed)), before
        if step.word == "row" and not self._may_halt(inputs):  # the result is its text as written
            inputs = structs.replace(inputs, formulas=(), reads=(), size=0)
            step = structs.replace(step, inputs=inputs)
        before = (needed - writes).union(inputs.reads, writes if rule.reads is None else rule.reads)
        return (step, *_forgetting((before | writes) - needed)), before

    def _fork(self, fork: Fork, needed: Places) -> tuple[Block, Places]:
        otherwise, before = self._block(fork.otherwise, needed)
        branches = [(otherwise, before)]
        conditions: list[Inputs] = []
        for condition, block in reversed(fork.arms):
            branch = self._block(block, needed)
            if branch[0] or otherwise or conditions or self._may_halt(condition):
                conditions.append(condition)
                branches.append(branch)
                before = before.union(branch[1], condition.reads)
        if not conditions:
            return (), needed
        last, *blocks = ((*_forgetting(before - wanted), *block) for block, wanted in branches)
        return (Fork(tuple(zip(conditions, blocks, strict=True))[::-1], last),), before

    def _table(self, roll: TableRoll, needed: Places) -> tuple[Block, Places]:
        if (id(roll.rows), needed) not in self._rows:
            sliced = [self._block(row, needed) for row in roll.rows]
            self._rows[id(roll.rows), needed] = [row for row, _ in sliced], [wanted for _, wanted in sliced]
        rows, wants = self._rows[id(roll.rows), needed]
        self.spend(len(rows))
        once = roll.table.once
        if not any(rows) and not (once and USED_ROWS in needed) and not self._may_halt(roll.modifier):
            return (), needed
        before = frozenset(roll.modifier.reads).union(*wants, [USED_ROWS] * once)
        blocks = tuple((*_forgetting(before - wanted), *row) for row, wanted in zip(rows, wants, strict=True))
        return (structs.replace(roll, rows=blocks),), before


def _forgetting(places: Places) -> Block:
    return (Forget(tuple(places)),) if places else ()


def longest_path(block: Block, tables: dict[int, int]) -> int:
    """The most steps that a run of it could take."""
    steps = 0
    for part in block:
        if isinstance(part, Fork):
            steps += len(part.arms) + max(
                longest_path(arm, tables) for arm in (part.otherwise, *dict(part.arms).values())
            )
        elif isinstance(part, TableRoll):
            if id(part.rows) not in tables:
                tables[id(part.rows)] = max(longest_path(row, tables) for row in part.rows)
            steps += 1 + tables[id(part.rows)]
        else:
            steps += 1
    return steps
