"""The one interpreter. It carries a spread of states from step to step; in a run, that spread has one state."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from math import lcm
from operator import itemgetter
from typing import Any

from rules.procedures.chances import row_at, rows_reached
from rules.procedures.formulas import Chances, Evaluator, Halt, Possible, State, truth
from rules.procedures.linking import USED_ROWS, Block, Forget, Fork, Inputs, Instruction, LinkedProgram, TableRoll
from rules.procedures.situation import Situation, live
from rules.procedures.steps import ENDINGS, STEP_RULES, put

NOTHING = Chances({}, 1)
Ways = dict[State, int]


def merged(spreads: Sequence[Chances]) -> Chances:
    spreads = [spread for spread in spreads if spread.ways]
    if len(spreads) < 2:
        return spreads[0] if spreads else NOTHING
    out_of = lcm(*(spread.out_of for spread in spreads))
    states: Ways = {}
    for spread in spreads:
        factor = out_of // spread.out_of
        for state, count in spread.ways.items():
            states[state] = states.get(state, 0) + count * factor
    return Chances(states, out_of)


class Interpreter(Evaluator):
    def __init__(self, program: LinkedProgram, situation: Situation) -> None:
        super().__init__(program, situation)
        self.ended: list[Chances] = []
        self.at: Inputs | None = None

    @abstractmethod
    def throw_for(self, roll: TableRoll, standing: Callable[[int], bool] | None) -> Possible:
        """The total of a table's dice. Those that are not `standing` are rolled over."""

    @abstractmethod
    def halt(self, halt: Halt, inputs: Inputs, count: int, out_of: int) -> None: ...

    def begin(self, inputs: Inputs, spread: Chances) -> None:
        """Called before each step and condition."""
        self.at = inputs

    def did(self, step: Instruction, values: tuple[Any, ...], before: State, after: State) -> None:
        """Called once for each way in which a step goes, with one of the states that it changed."""

    def modified(self, modifier: int) -> None:
        """Called when the modifier of the latest table roll is known."""

    def first_state(self) -> State:
        situation, subject, none = self.situation, self.situation.subject, frozenset[Any]()
        wounds, dead = (subject.wounds, int(subject.dead)) if subject else (0, 0)
        tables = self.program.program.tables
        used = frozenset((t.id, row) for t in tables if t.once for row in situation.used_rows.get(t.id, ()))
        names = (live(situation.names.get(name, 0)) for name in self.program.places)
        return (situation.purse, 0, 0, "", wounds, dead, situation.balance or 0, none, none, none, used, *names)

    def finish(self, block: Block) -> Chances:
        """Every state in which the steps can end."""
        self.ended = []
        return merged([self._block(block, Chances({self.first_state(): 1}, 1)), *self.ended])

    def _block(self, block: Block, spread: Chances) -> Chances:
        for part in block:
            if not spread.ways:
                break
            if type(part) is Instruction:
                spread = self._step(part, spread)
            elif type(part) is Fork:
                spread = self._fork(part, spread)
            elif type(part) is TableRoll:
                spread = self._table(part, spread)
            elif type(part) is Forget:
                spread = self._forget(part, spread)
        return spread

    def _cases(
        self, inputs: Inputs, reads: Sequence[int], spread: Chances, work_out: Callable[[State], Possible]
    ) -> tuple[Iterator[tuple[Any, int, Ways]], int]:
        """Each value that comes up, its ways, and the states that it comes up in; and what the ways are out of.

        States that agree on all that is read are worked out together.
        """
        self.begin(inputs, spread)
        groups: Iterable[Any] = (spread.ways,)
        if reads and len(spread.ways) > 1:
            read, alike = itemgetter(*reads), dict[Any, Ways]()
            for state, count in spread.ways.items():
                alike.setdefault(read(state), {})[state] = count
            groups = alike.values()
        worked_out, scale = [], 1
        for states in groups:
            self.spend(inputs.size)
            if inputs.needs_subject and not self.situation.subject:
                outcome = self.then(0, lambda _: self.subject)
            else:
                outcome = work_out(next(iter(states)))
            if type(outcome) is Chances:
                scale = lcm(scale, outcome.out_of)
                worked_out.append((outcome.ways, outcome.out_of, states))
            else:
                worked_out.append(({outcome: 1}, 1, states))

        def cases() -> Iterator[tuple[Any, int, Ways]]:
            for outcomes, out_of, states in worked_out:
                self.spend(len(outcomes) * len(states))
                for value, count in outcomes.items():
                    count *= scale // out_of
                    if type(value) is Halt:
                        self.halt(value, inputs, count * sum(states.values()), spread.out_of * scale)
                    else:
                        yield value, count, states

        return cases(), spread.out_of * scale

    def _step(self, step: Instruction, spread: Chances) -> Chances:
        rule, inputs = STEP_RULES[step.word], step.inputs
        cases, out_of = self._cases(inputs, inputs.reads, spread, lambda s: self.values(inputs.formulas, rule.uses, s))
        change, following = rule.change, Ways()
        for values, times, states in cases:
            for state, count in states.items():
                after = change(self, step, state, *values) if change else state
                following[after] = following.get(after, 0) + count * times
            self.did(step, values, state, after)
        if step.word in ENDINGS:
            self.ended.append(Chances(following, out_of))
            return NOTHING
        return Chances(following, out_of)

    def _split(
        self, inputs: Inputs, reads: Sequence[int], spread: Chances, work_out: Callable[[State], Possible]
    ) -> dict[Any, Chances]:
        cases, out_of = self._cases(inputs, reads, spread, work_out)
        parts: dict[Any, Ways] = {}
        for value, times, states in cases:
            parts.setdefault(value, {}).update({state: count * times for state, count in states.items()})
        return {value: Chances(states, out_of) for value, states in parts.items()}

    def _fork(self, fork: Fork, spread: Chances) -> Chances:
        done = []
        for condition, block in fork.arms:
            if spread.ways:

                def holds(state: State, condition: Inputs = condition) -> Possible:
                    return self.then(self.value(condition.formulas[0], state), truth)

                sides = self._split(condition, condition.reads, spread, holds)
                done.append(self._block(block, sides.get(1, NOTHING)))
                spread = sides.get(0, NOTHING)
        return merged([*done, self._block(fork.otherwise, spread)])

    def _table(self, roll: TableRoll, spread: Chances) -> Chances:
        reads = (*roll.modifier.reads, *[USED_ROWS] * roll.table.once)
        done = []
        for (index, used), part in self._split(roll.modifier, reads, spread, lambda s: self._row(roll, s)).items():
            if used is not None:
                part = Chances({put(state, USED_ROWS, used): count for state, count in part.ways.items()}, part.out_of)
            done.append(self._block(roll.rows[index], part))
        return merged(done)

    def _row(self, roll: TableRoll, state: State) -> Possible:
        """The index of the row that comes up and, for a `once` table, all the rows that are then used."""
        table, used = roll.table, state[USED_ROWS]

        def modifier() -> Possible:
            return self.values(roll.modifier.formulas, STEP_RULES["modifier"].uses, state)

        def landed(total: int, added: int, used: frozenset[Any]) -> Possible:
            self.modified(added)
            index = row_at(table, total + added)
            return index, used | {(table.id, table.rows[index].least)} if table.once else None

        def rolled_over(added: int) -> Possible:
            self.spend(len(table.rows))
            reached = {(table.id, table.rows[n].least) for n in rows_reached(table, roll.dice, added) - roll.barred}
            still_used = used - reached if used >= reached else used
            closed = roll.barred | {n for n, row in enumerate(table.rows) if (table.id, row.least) in still_used}
            totals = self.throw_for(roll, lambda total: row_at(table, total + added) not in closed)
            return self.then(totals, lambda total: landed(total, added, still_used))

        if roll.barred or (table.once and any(table_id == table.id for table_id, _ in used)):
            # Which totals stand depends on the modifier, so here it comes first.
            return self.then(modifier(), lambda added: rolled_over(*added))
        totals = self.throw_for(roll, None)
        return self.then(modifier(), lambda added: self.then(totals, lambda total: landed(total, added[0], used)))

    def _forget(self, forget: Forget, spread: Chances) -> Chances:
        if len(spread.ways) == 1 and spread.out_of == 1:
            return spread
        self.spend(len(spread.ways))
        blank = self.first_state()
        size = len(blank)
        blanked = itemgetter(*(place + size * (place in forget.places) for place in range(size)))
        states: Ways = {}
        for state, count in spread.ways.items():
            state = blanked(state + blank)
            states[state] = states.get(state, 0) + count
        return Chances(states, spread.out_of)
