"""Works a formula out. Dice give one value in a run, and every value with its ways in the odds."""

import operator
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Mapping, Sequence
from fractions import Fraction
from math import ceil, floor, lcm
from typing import Any

from msgspec import Struct

from rules.dice import Pool
from rules.fields import row_for
from rules.money import COINS, GP
from rules.people import USUAL_SCORE
from rules.procedures import syntax
from rules.procedures.linking import BALANCES, DEAD, MARKS, PLACES_OF_NAMES, TOWN_MARKS, WOUNDS, LinkedProgram
from rules.procedures.situation import AskedItem, Chosen, Situation, Subject, Value, in_gold, live, shown
from rules.procedures.syntax import Node, Number, tidy
from rules.procedures.vocabulary import ABILITY_NAMES, LARGEST, LONGEST_TEXT, SUBJECT_NAMES, key
from rules.refusal import BadInput

State = tuple[Any, ...]
FINEST = 4096  # bits in a denominator: some 600 rounds of exact compound interest
COMPARISONS = {"=": operator.eq, "!=": operator.ne, "<": operator.lt, "<=": operator.le, ">": operator.gt}
COMPARISONS |= {">=": operator.ge}


class Halt(Struct, frozen=True):
    """In place of a value: this path cannot go on. With no cause, it waits on the GM."""

    cause: str = ""


class Chances(Struct, frozen=True):
    ways: Mapping[Any, int]
    out_of: int


# A value, a Halt, or the Chances of several.
Possible = Any


def number_of(value: Value) -> Number:
    if type(value) is int or isinstance(value, Fraction | int):
        return value
    if isinstance(value, Chosen):
        return number_of(live(value.number))
    raise BadInput(f"“{shown(value)[:40]}” is not a number.")


def bounded(number: Number) -> Number:
    if type(number) is not int:
        number = tidy(number)
        if number.denominator.bit_length() > FINEST:
            raise BadInput("A fraction has grown too fine to keep exactly. Round it with down() or up().")
    if not -LARGEST <= number <= LARGEST:
        raise BadInput(f"A number has grown past {LARGEST:,}.")
    return number


def _divided(dividend: Value, divisor: Value) -> Number:
    if not number_of(divisor):
        raise BadInput("It divides by zero.")
    return bounded(Fraction(number_of(dividend), number_of(divisor)))


ARITHMETIC: dict[str, Callable[[Value, Value], Number]] = {
    "+": lambda a, b: bounded(number_of(a) + number_of(b)),
    "-": lambda a, b: bounded(number_of(a) - number_of(b)),
    "x": lambda a, b: bounded(number_of(a) * number_of(b)),
    "/": _divided,
    "min": lambda a, b: min(number_of(a), number_of(b)),
    "max": lambda a, b: max(number_of(a), number_of(b)),
}
ROUNDING: dict[str, Callable[[Number], int]] = {"down": floor, "up": ceil}


def _compared(sign: str, left: Value, right: Value) -> int:
    if isinstance(left, str) or isinstance(right, str):
        return int(COMPARISONS[sign](key(shown(left)), key(shown(right))))
    return int(COMPARISONS[sign](number_of(left), number_of(right)))


def truth(value: Value) -> int:
    return int(bool(number_of(value)))


def _joined(text: str, value: Value, piece: str) -> str:
    if len(text := text + shown(value) + piece) > LONGEST_TEXT:
        raise BadInput(f"A text has grown past {LONGEST_TEXT:,} characters.")
    return text


def item_of(value: Value) -> AskedItem:
    if not isinstance(value, AskedItem):
        raise BadInput("No item was asked for.")
    return value


class Evaluator(ABC):
    def __init__(self, program: LinkedProgram, situation: Situation) -> None:
        self.program, self.situation = program, situation

    @abstractmethod
    def throw(self, pool: Pool) -> Possible: ...

    @abstractmethod
    def ask(self, question: str) -> Possible: ...

    @abstractmethod
    def spend(self, work: int) -> None:
        """Raises once the work is past its bound."""

    def then(self, first: Possible, following: Callable[[Any], Possible]) -> Possible:
        """What `following` makes of each value that `first` may have."""
        if type(first) is not Chances:
            try:
                return first if type(first) is Halt else following(first)
            except BadInput as error:
                return Halt(str(error))
        self.spend(len(first.ways))
        ways: dict[Any, int] = {}
        scale = 1
        for value, count in first.ways.items():
            outcome = self.then(value, following)
            if type(outcome) is not Chances:
                ways[outcome] = ways.get(outcome, 0) + count * scale
                continue
            if scale % outcome.out_of:
                factor = lcm(scale, outcome.out_of) // scale
                ways, scale = {known: so_far * factor for known, so_far in ways.items()}, scale * factor
            count *= scale // outcome.out_of
            for inner, inner_count in outcome.ways.items():
                ways[inner] = ways.get(inner, 0) + count * inner_count
        return Chances(ways, first.out_of * scale) if len(ways) > 1 else next(iter(ways))

    def _with(self, left: Possible, node: Node, state: State, combine: Callable[[Any, Any], Possible]) -> Possible:
        if type(left) is Halt:
            return left
        right = self.value(node, state)
        if type(left) is Chances or type(right) is Chances:
            return self.then(left, lambda a: self.then(right, lambda b: combine(a, b)))
        try:
            return right if type(right) is Halt else combine(left, right)
        except BadInput as error:
            return Halt(str(error))

    def values(self, nodes: Sequence[Node], uses: Sequence[Callable[[Value], Any]], state: State) -> Possible:
        """Tuples, each value in the form in which it is used."""
        so_far: Possible = ()
        for node, use in zip(nodes, uses, strict=False):
            so_far = self._with(so_far, node, state, lambda known, value, use=use: (*known, use(value)))  # type: ignore[misc]
        return so_far

    def value(self, node: Node, state: State) -> Possible:
        return RULES[type(node)](self, node, state)

    @property
    def subject(self) -> Subject:
        if not self.situation.subject:
            raise BadInput("It needs a character, and is being done for the party or the town.")
        return self.situation.subject

    def _name(self, node: syntax.NameNode, state: State) -> Possible:
        name = node.name
        if place := self.program.places.get(name):
            return state[place]
        if name in SUBJECT_NAMES:
            return self.then(name, lambda name: self._fact(self.subject, name, state))
        if name in PLACES_OF_NAMES:
            return in_gold(state[PLACES_OF_NAMES[name]])
        return live(self.situation.names.get(name, 0))

    def _fact(self, subject: Subject, name: str, state: State) -> Any:
        if name in ABILITY_NAMES:
            return subject.scores.get(name, USUAL_SCORE)
        match name:
            case "wounds":
                return state[WOUNDS]
            case "dead":
                return state[DEAD]
            case "days_dead":
                return subject.days_dead * state[DEAD]
            case "in_town":
                return int(not state[DEAD] and (subject.in_town or subject.dead))
        fact = getattr(subject, "class_name" if name == "class" else name)
        return fact if isinstance(fact, str) else int(fact)

    def _text(self, node: syntax.TextNode, state: State) -> Possible:
        text: Possible = node.pieces[0]
        for part, piece in zip(node.parts, node.pieces[1:], strict=True):
            text = self._with(text, part, state, lambda text, value, piece=piece: _joined(text, value, piece))  # type: ignore[misc]
        return text

    def _dice(self, node: syntax.DiceNode, state: State) -> Possible:
        def thrown(how_many: Value, of: Value) -> Possible:
            number, sides = int(number_of(how_many)), int(number_of(of))
            if number < 1 or sides < 1:
                return 0
            keep = max(-number, min(node.keep, number))
            return self.throw(Pool(number, sides, node.penetrating, keep, node.digits).checked())

        return self._with(self.value(node.parts[0], state), node.parts[1], state, thrown)

    def _unit(self, node: syntax.UnitNode, state: State) -> Possible:
        worth = Fraction(1, 100) if node.unit == "%" else in_gold(COINS[node.unit])
        return self.then(self.value(node.parts[0], state), lambda amount: bounded(number_of(amount) * worth))

    def _arithmetic(self, node: syntax.SumNode | syntax.ProductNode, state: State) -> Possible:
        total = self.value(node.parts[0], state)
        if node.signs[0] == "-":
            total = self.then(total, lambda value: -number_of(value))
        for sign, part in zip(node.signs[1:], node.parts[1:], strict=True):
            total = self._with(total, part, state, ARITHMETIC[sign])
        return total

    def _comparison(self, node: syntax.ComparisonNode, state: State) -> Possible:
        left = self.value(node.parts[0], state)
        return self._with(left, node.parts[1], state, lambda a, b: _compared(node.sign, a, b))

    def _logic(self, node: syntax.LogicNode, state: State) -> Possible:
        known = self.then(self.value(node.parts[0], state), truth)
        if node.word == "not":
            return self.then(known, lambda true: 1 - true)
        decided = int(node.word == "or")
        for part in node.parts[1:]:

            def further(so_far: int, part: Node = part) -> Possible:
                return so_far if so_far == decided else self.then(self.value(part, state), truth)

            known = self.then(known, further)
        return known

    def _call(self, node: syntax.CallNode, state: State) -> Possible:
        first, function = self.value(node.parts[0], state), node.function
        if function in ("min", "max"):
            for part in node.parts[1:]:
                first = self._with(first, part, state, ARITHMETIC[function])
            return first
        return self.then(first, lambda value: self._applied(function, value, state))

    def _applied(self, function: str, value: Value, state: State) -> Possible:
        if function in ROUNDING:
            return ROUNDING[function](number_of(value))
        if function == "mod":
            return row_for(self.program.program.modifiers, int(number_of(value))).modifier
        if function == "value":
            return tidy(Fraction(item_of(value).price, GP))
        if function == "ask":
            return self.ask(shown(value))
        name = key(shown(value))
        if function == "balance":
            return in_gold(self.balance_of(name, state))
        return self.mark(name, state, town=function == "town")

    def _tallied(self, tally: frozenset[tuple[Hashable, int]], name: Hashable, otherwise: int) -> int:
        self.spend(len(tally) // 10)
        return next((amount for known, amount in tally if known == name), otherwise)

    def mark(self, name: str, state: State, town: bool) -> int:
        if town:
            return self._tallied(state[TOWN_MARKS], name, self.situation.town_marks.get(name, 0))
        return self._tallied(state[MARKS], name, self.situation.marks.get(name, 0))

    def balance_of(self, name: str, state: State) -> int:
        before = self.situation.holdings.get(self.program.holdings.get(name, ""), 0) + self.situation.debts.get(name, 0)
        return self._tallied(state[BALANCES], name, before)


RULES: dict[type[Node], Callable[[Evaluator, Any, State], Possible]] = {
    syntax.NumberNode: lambda _, node, state: node.number,
    syntax.BracketNode: lambda evaluator, node, state: evaluator.value(node.parts[0], state),
    syntax.NameNode: Evaluator._name,
    syntax.TextNode: Evaluator._text,
    syntax.DiceNode: Evaluator._dice,
    syntax.UnitNode: Evaluator._unit,
    syntax.SumNode: Evaluator._arithmetic,
    syntax.ProductNode: Evaluator._arithmetic,
    syntax.ComparisonNode: Evaluator._comparison,
    syntax.LogicNode: Evaluator._logic,
    syntax.CallNode: Evaluator._call,
}
