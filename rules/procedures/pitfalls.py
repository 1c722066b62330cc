"""What the grammar allows but a GM means otherwise. Each is refused, with the right way to write it."""

from itertools import pairwise

from rules.procedures.syntax import (
    BracketNode,
    DiceNode,
    LogicNode,
    Misreading,
    Node,
    NumberNode,
    ProductNode,
    StepNode,
    SumNode,
    UnitNode,
    unbracketed,
)

# For each step, the parts in which a negative counts as 0, and the step that does the opposite.
AT_LEAST_ZERO = {"give": (0, 2), "mark": (2,), "town mark": (2,)} | dict.fromkeys(
    ("pay", "gain", "owe", "heal", "hurt", "busy", "jail"), (0,)
)
OPPOSITES = {"pay": "gain", "gain": "pay", "heal": "hurt", "hurt": "heal"}


def refuse_pitfalls(root: Node, line: str, at_least_zero: bool) -> None:
    nodes = list(root.walk())
    _ranges(nodes, line)
    _percentages(nodes, line)
    for node in nodes:
        if isinstance(node, LogicNode) and node.word != "not":
            _lone_numbers(node, line)
        elif isinstance(node, SumNode):
            _unclear_coins(node)
        elif isinstance(node, ProductNode):
            _small_divisors(node)
    if at_least_zero:
        _negative(root, "")
    if isinstance(root, StepNode):
        for index in AT_LEAST_ZERO.get(root.word, ()):
            for part in root.parts[index : index + 1]:
                _negative(part, root.word)


def _ranges(nodes: list[Node], line: str) -> None:
    in_dice = {id(part) for node in nodes if isinstance(node, DiceNode) for part in node.parts}
    numbers = [node for node in nodes if isinstance(node, NumberNode) and id(node) not in in_dice]
    for low, high in pairwise(number for number in numbers if number.end > number.start):
        if line[low.end : high.start] == "-":
            a, b = line[low.start : low.end], line[high.start : high.end]
            raise Misreading(
                low.start,
                high.end,
                f"{a}-{b} would be a subtraction, not a range. For a random amount write dice, like d6 x 10; "
                f"to test a range, r >= {a} and r <= {b}; to subtract, {a} - {b}.",
            )


def _unsigned(node: Node) -> Node:
    while isinstance(node, BracketNode | SumNode) and len(node.parts) == 1:
        node = node.parts[0]
    return node


def _percentages(nodes: list[Node], line: str) -> None:
    multiplying = {
        id(_unsigned(part))
        for node in nodes
        if isinstance(node, ProductNode) and "x" in node.signs[1:]
        for sign, part in zip(node.signs, node.parts, strict=True)
        if sign == "x"
    }
    for node in nodes:
        if isinstance(node, UnitNode) and node.unit == "%" and id(node) not in multiplying:
            number = line[node.start : node.end - 1].strip()[:40]
            cause = f"A percentage may only multiply, like gold x {number}%. For a chance, write d100 <= {number}."
            raise Misreading(node.start, node.end, cause)


def _lone_numbers(logic: LogicNode, line: str) -> None:
    for side in logic.parts:
        bare = _unsigned(side)
        if isinstance(bare.parts[0] if isinstance(bare, UnitNode) else bare, NumberNode):
            number = line[side.start : side.end][:40]
            cause = (
                f"{number} alone is not a comparison. Write each side in full, like r = 1 {logic.word} r = {number}."
            )
            raise Misreading(side.start, side.end, cause)


def _coins(node: Node) -> set[str]:
    return {inner.unit for inner in node.walk() if isinstance(inner, UnitNode)} - {"%"}


def _unclear_coins(total: SumNode) -> None:
    coins = [_coins(term) for term in total.parts]
    if not all(coins) and (small := set().union(*coins) - {"gp"}):
        coin = min(small)
        cause = f"It is unclear how much of this is in {coin}. Write (2d6 + 1) {coin}, or give each part its coin."
        raise Misreading(total.start, total.end, cause)


def _small_divisors(product: ProductNode) -> None:
    for sign, part in zip(product.signs, product.parts, strict=True):
        if sign == "/" and (small := _coins(part) - {"gp"}):
            cause = f"This divides by {min(small)}. Put the fraction in brackets, like (1/2) {min(small)}."
            raise Misreading(product.start, part.end, cause)


def _negative(amount: Node, word: str) -> None:
    node = unbracketed(amount)
    first, *others = node.parts if isinstance(node, ProductNode) else (node,)
    first = unbracketed(first.parts[0] if isinstance(first, UnitNode) else first)
    if isinstance(first, SumNode) and first.signs == "-" and all(map(_positive, (*first.parts, *others))):
        instead = f" Write {OPPOSITES[word]} with no minus." if word in OPPOSITES else " Leave the minus out."
        raise Misreading(amount.start, amount.end, f"A negative amount would count as 0 here.{instead}")


def _positive(node: Node) -> bool:
    """It is written out, so that the minus before it cannot be meant to turn a debt into a price."""
    if isinstance(node, SumNode | ProductNode | UnitNode | BracketNode):
        return "-" not in getattr(node, "signs", "") and all(map(_positive, node.parts))
    return isinstance(node, NumberNode | DiceNode) or getattr(node, "name", "") == "level"
