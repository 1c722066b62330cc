"""What each step takes, and how it changes a state."""

from collections.abc import Callable, Hashable
from typing import Any

from msgspec import Struct

from rules.money import GP
from rules.procedures.formulas import Evaluator, State, item_of, number_of
from rules.procedures.linking import (
    BALANCE,
    BALANCES,
    DEAD,
    MARKS,
    PURSE,
    RESULT,
    SHORT,
    TOWN_MARKS,
    WOUNDS,
    XP,
    Instruction,
)
from rules.procedures.situation import Value, shown
from rules.procedures.vocabulary import MOST_DAYS, key
from rules.refusal import BadInput

MOST_ITEMS = 1_000_000
LONGEST_NAME = 120


def _whole(value: Value) -> int:
    return int(number_of(value))


def _count(value: Value) -> int:
    return max(0, _whole(value))


def _signed_copper(value: Value) -> int:
    return int(number_of(value) * GP)


def to_copper(value: Value) -> int:
    return max(0, _signed_copper(value))


def to_days(value: Value) -> int:
    if (days := _count(value)) > MOST_DAYS:
        raise BadInput(f"It comes to {days:,} days, and the most is {MOST_DAYS:,}.")
    return days


def _quantity(value: Value) -> int:
    if (number := _count(value)) > MOST_ITEMS:
        raise BadInput(f"It gives {number:,} items, and the most is {MOST_ITEMS:,}.")
    return number


def _label(value: Value) -> str:
    if not (label := " ".join(shown(value).split())[:LONGEST_NAME]):
        raise BadInput("A name comes out empty.")
    return label


def _as_it_is(value: Value) -> Value:
    return value


def put(state: State, place: int, value: Any) -> State:
    return (*state[:place], value, *state[place + 1 :])


def _tally(run: Evaluator, state: State, place: int, name: Hashable, amount: int) -> State:
    run.spend(len(state[place]) // 4)
    return put(state, place, frozenset({**dict(state[place]), name: amount}.items()))


def _pay(_: Evaluator, step: Instruction, state: State, amount: int) -> State:
    purse = state[PURSE]
    paid = amount if amount <= purse else max(purse, 0)
    return (purse - paid, amount - paid, *state[XP:])


def _gain(_: Evaluator, step: Instruction, state: State, amount: int) -> State:
    return (state[PURSE] + amount, *state[SHORT:])


def _xp(_: Evaluator, step: Instruction, state: State, amount: int) -> State:
    return put(state, XP, state[XP] + amount)


def _keep(run: Evaluator, step: Instruction, state: State, value: Value) -> State:
    return put(state, run.program.places[step.target], value)


def _add_to_balances(run: Evaluator, state: State, name: str, amount: int) -> State:
    return _tally(run, state, BALANCES, name, run.balance_of(name, state) + amount)


def _owe(run: Evaluator, step: Instruction, state: State, amount: int, creditor: str) -> State:
    return _add_to_balances(run, state, key(creditor), -amount)


def _open(run: Evaluator, step: Instruction, state: State, balance: int) -> State:
    return _add_to_balances(run, state, step.target, balance)


def _grow(run: Evaluator, step: Instruction, state: State, amount: int) -> State:
    if run.situation.balance is None:  # later steps may outlive their holding
        return state
    for name, id in run.program.holdings.items():
        if id == run.program.program.holding:
            state = _add_to_balances(run, state, name, amount)
    return put(state, BALANCE, state[BALANCE] + amount)


def _heal(_: Evaluator, step: Instruction, state: State, amount: int) -> State:
    return put(state, WOUNDS, max(0, state[WOUNDS] - amount))


def _hurt(run: Evaluator, step: Instruction, state: State, amount: int) -> State:
    wounds, hp = state[WOUNDS], run.subject.hp
    return put(state, WOUNDS, max(wounds, min(wounds + amount, hp - 1)) if hp else wounds + amount)


def _die(_: Evaluator, step: Instruction, state: State, cause: str) -> State:
    return put(state, DEAD, 1)


def _revive(run: Evaluator, step: Instruction, state: State) -> State:
    return put(put(state, DEAD, 0), WOUNDS, max(0, run.subject.hp - 1)) if state[DEAD] else state


def _mark(run: Evaluator, step: Instruction, state: State, name: str, amount: int, days: int = 0) -> State:
    town = step.word == "town mark"
    return _tally(run, state, TOWN_MARKS if town else MARKS, key(name), run.mark(key(name), state, town) + amount)


def _unmark(run: Evaluator, step: Instruction, state: State, name: str) -> State:
    return _tally(run, state, TOWN_MARKS if step.word == "town unmark" else MARKS, key(name), 0)


def _result(_: Evaluator, step: Instruction, state: State, result: str) -> State:
    return put(state, RESULT, result)


def _row(_: Evaluator, step: Instruction, state: State, *text: str) -> State:
    return state if state[RESULT] else put(state, RESULT, step.target)


class StepRule(Struct, frozen=True):
    uses: tuple[Callable[[Value], Any], ...] = ()
    change: Callable[..., State] | None = None
    writes: tuple[int, ...] = ()
    reads: tuple[int, ...] | None = None  # besides what its formulas read; None for all that it writes


STEP_RULES = {
    "=": StepRule((_as_it_is,), _keep, reads=()),
    "pay": StepRule((to_copper,), _pay, (PURSE, SHORT), (PURSE,)),
    "gain": StepRule((to_copper,), _gain, (PURSE,)),
    "owe": StepRule((to_copper, _label), _owe, (BALANCES,)),
    "xp": StepRule((_whole,), _xp, (XP,)),
    "give": StepRule((_quantity, _label, to_copper)),
    "take": StepRule((item_of,)),
    "identify": StepRule((item_of,)),
    "heal": StepRule((_count,), _heal, (WOUNDS,)),
    "hurt": StepRule((_count,), _hurt, (WOUNDS,)),
    "die": StepRule((_label,), _die, (DEAD,), ()),
    "revive": StepRule((), _revive, (DEAD, WOUNDS)),
    "busy": StepRule((to_days,)),
    "jail": StepRule((to_days,)),
    "charge": StepRule((_label,)),
    "mark": StepRule((_label, _whole, to_days), _mark, (MARKS,)),
    "unmark": StepRule((_label,), _unmark, (MARKS,)),
    "town mark": StepRule((_label, _whole, to_days), _mark, (TOWN_MARKS,)),
    "town unmark": StepRule((_label,), _unmark, (TOWN_MARKS,)),
    "sold out": StepRule(),
    "open": StepRule((_signed_copper,), _open, (BALANCES,)),
    "grow": StepRule((_signed_copper,), _grow, (BALANCE, BALANCES)),
    "close": StepRule(),
    "stop": StepRule(),
    "say": StepRule((shown,)),
    "note": StepRule((shown,)),
    "rumour": StepRule((shown,)),
    "result": StepRule((_label,), _result, (RESULT,), ()),
    "row": StepRule((shown,), _row, (RESULT,)),
    "after": StepRule((to_days,)),
    "modifier": StepRule((_whole,)),
    # What is left of a step that makes no difference to some odds, but may halt.
    "evaluate": StepRule((lambda _: 0,) * 3),
}
ENDINGS = ("stop", "close")
