"""Formulas and steps, once they are read. Every part knows its columns in the line."""

from collections.abc import Iterator
from fractions import Fraction

from msgspec import Struct

Number = int | Fraction


class Misreading(Exception):
    """A mistake at some columns of a line."""

    def __init__(self, start: int, end: int, cause: str, nearest: str = "") -> None:
        super().__init__(cause)
        self.start, self.end, self.cause, self.nearest = start, end, cause, nearest


class Node(Struct, frozen=True, eq=False):
    start: int
    end: int
    parts: "tuple[Node, ...]"

    def walk(self) -> "Iterator[Node]":
        """Itself and all within it, from left to right."""
        waiting: list[Node] = [self]
        while waiting:
            node = waiting.pop()
            yield node
            waiting += node.parts[::-1]


class NumberNode(Node, frozen=True):
    number: Number


class NameNode(Node, frozen=True):
    name: str


class TextNode(Node, frozen=True):
    """Its parts are the formulas between its pieces."""

    pieces: tuple[str, ...]


class DiceNode(Node, frozen=True):
    """Its parts are how many, and of how many sides."""

    penetrating: bool
    keep: int
    digits: bool


class UnitNode(Node, frozen=True):
    unit: str  # a coin, or %


class BracketNode(Node, frozen=True):
    pass


class CallNode(Node, frozen=True):
    function: str


class SumNode(Node, frozen=True):
    signs: str  # + or - for each part


class ProductNode(Node, frozen=True):
    signs: str  # x or / for each part


class ComparisonNode(Node, frozen=True):
    sign: str


class LogicNode(Node, frozen=True):
    word: str  # and, or, not


class StepNode(Node, frozen=True):
    """The parts are in the order in which they are written, and what may be left out is filled in."""

    word: str  # `=` for keeping a value
    target: str = ""  # the name that keeps it, or the name of a table, holding or category


class ScriptLine(Struct, frozen=True, eq=False):
    opening: str  # if, else if, else, after, or nothing
    formula: Node | None
    steps: tuple[StepNode, ...]

    @property
    def nodes(self) -> tuple[Node, ...]:
        return (self.formula, *self.steps) if self.formula else self.steps


def tidy(number: Number) -> Number:
    """Whole numbers are ints, which are many times quicker."""
    return number if type(number) is int or number.denominator != 1 else number.numerator


def unbracketed(node: Node) -> Node:
    while isinstance(node, BracketNode):
        node = node.parts[0]
    return node
