"""Which words a procedure uses, so that nothing is looked up for it in vain."""

from collections.abc import Iterable
from functools import lru_cache

from rules.procedures.parsing import parse_formula, parse_text
from rules.procedures.program import Program, nodes_of, nodes_of_table
from rules.procedures.syntax import CallNode, DiceNode, NameNode, Node, ProductNode, StepNode


def _words(roots: Iterable[Node]) -> frozenset[str]:
    found = set()
    for node in (node for root in roots for node in root.walk()):
        match node:
            case NameNode(name=word) | CallNode(function=word) | StepNode(word=word):
                found.add(word)
    return frozenset(found)


def words_of(formula: str) -> frozenset[str]:
    return _words([parse_formula(formula)] if formula.strip() else [])


@lru_cache(maxsize=4096)
def mentions(program: Program) -> frozenset[str]:
    """Its names, functions and steps, with those of its tables. A row's GM-only note counts as a `note`."""
    tables = (node for table in program.tables for node in nodes_of_table(table))
    noted = ["note"] * any(row.note for table in program.tables for row in table.rows)
    fields = map(words_of, (program.cost, program.days, program.who))
    return _words([*nodes_of(program.steps), *tables, parse_text(program.why_not)]).union(noted, *fields)


def shows_level(program: Program) -> bool:
    return not mentions(program).isdisjoint(("level", "hp"))


@lru_cache(maxsize=4096)
def is_price_a_level(formula: Node) -> bool:
    """Like `5 gp x level`: each level adds the same."""
    if not isinstance(formula, ProductNode) or "/" in formula.signs:
        return False
    with_level = [part for part in formula.parts if "level" in _words([part])]
    return len(with_level) == 1 and isinstance(with_level[0], NameNode)


@lru_cache(maxsize=4096)
def only_charges_by_level(program: Program) -> bool:
    """Whether it goes the same way at any level for those who can pay, and can be tried without dice or questions."""
    if program.tables or not mentions(program).isdisjoint(("hp", "gold", "ask")) or "level" in words_of(program.who):
        return False
    nodes = [node for root in nodes_of(program.steps) for node in root.walk()]
    prices = sum(is_price_a_level(node.parts[0]) for node in nodes if isinstance(node, StepNode) and node.word == "pay")
    uses = sum(isinstance(node, NameNode) and node.name == "level" for node in nodes)
    return 0 < prices == uses and not any(isinstance(node, DiceNode) for node in nodes)


def has_notes(program: Program) -> bool:
    """Then even whether a die was rolled may betray what only the GM is told."""
    return "note" in mentions(program)
