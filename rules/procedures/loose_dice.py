"""Dice outside any procedure, as the dice box takes them: any formula that names nothing."""

from collections import Counter
from functools import lru_cache

from rules.dice import Dice, read_formula
from rules.distribution import CountedTotals, Distribution, distribution_of
from rules.procedures.formulas import ROUNDING, number_of
from rules.procedures.linking import linked
from rules.procedures.odds import tally
from rules.procedures.parsing import parse_formula
from rules.procedures.program import Program
from rules.procedures.running import run
from rules.procedures.situation import Situation, live
from rules.procedures.syntax import CallNode, DiceNode, Misreading, NameNode, Node, TextNode
from rules.refusal import BadInput

NAME = "Dice box"


def _fits(node: Node) -> bool:
    if isinstance(node, CallNode):
        return node.function in (("min", "max") if node.parts[1:] else ROUNDING)
    return not isinstance(node, NameNode | TextNode)


def _program(text: str) -> Program | None:
    """None for a plain sum of dice, which needs no interpreter."""
    try:
        read_formula(text)
    except BadInput as not_a_sum:
        try:
            nodes = list(parse_formula(text).walk())
        except Misreading:
            raise not_a_sum from None
        is_more_than_a_sum = any(sign in text for sign in "(/<>=x×*")
        if not (is_more_than_a_sum and all(map(_fits, nodes)) and any(isinstance(n, DiceNode) for n in nodes)):
            raise
        return Program(NAME, f"total = {' '.join(text.split())}")
    return None


def roll_loose(text: str, dice: Dice) -> int:
    """A fraction is cut toward zero."""
    if program := _program(text):
        return int(number_of(live(run(program, Situation(), dice).names["total"])))
    return dice.roll(text, "dice box", NAME)


@lru_cache(maxsize=8)
def loose_distribution(text: str) -> Distribution:
    if not (program := _program(text)):
        return distribution_of(read_formula(text))
    ended = tally(linked(program), Situation(), linked(program).places["total"])
    for why in ended.halted:
        raise BadInput(why.partition(": ")[2])
    totals = Counter[int]()
    for total, count in ended.ways.items():
        totals[int(total)] += count
    return CountedTotals(totals, sampled=not ended.exact)
