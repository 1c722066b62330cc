"""A procedure with all the definitions that it needs, so that a run can keep what it began with."""

from collections.abc import Iterable, Iterator, Mapping

from msgspec import Struct, structs

from rules.abilities import ModifierRow
from rules.procedures.definitions import Definition, HoldingDefinition, Procedures, TableDefinition
from rules.procedures.parsing import lines_of, parse_formula, parse_line, parse_text
from rules.procedures.syntax import CallNode, NameNode, Node, StepNode, TextNode
from rules.procedures.vocabulary import key, quoted


class Program(Struct, frozen=True, omit_defaults=True, cache_hash=True):
    """It can be stored as JSON."""

    name: str
    steps: str = ""
    cost: str = ""
    days: str = ""
    who: str = ""
    why_not: str = ""
    holding: str = ""  # the id of the definition, if it is a holding's
    tables: tuple[TableDefinition, ...] = ()
    # The ids of what the steps name, by the key of that name.
    holdings: tuple[tuple[str, str], ...] = ()
    categories: tuple[tuple[str, str], ...] = ()
    modifiers: tuple[ModifierRow, ...] = ()
    classes: tuple[tuple[str, str], ...] = ()  # each id with the name that the steps know it by


def program_for(
    definition: Definition,
    procedures: Procedures,
    categories: Mapping[str, str],
    modifiers: tuple[ModifierRow, ...],
    classes: tuple[tuple[str, str], ...] = (),
) -> Program:
    """For checked definitions. `categories` gives the market's ids by name. A table's program rolls it once."""
    texts = {field: getattr(definition, field, "") for field in ("steps", "cost", "days", "who", "why_not")}
    if isinstance(definition, TableDefinition):
        texts["steps"] = f"table {quoted(definition.name)}"
    whole = Program(
        definition.name,
        holding=definition.id if isinstance(definition, HoldingDefinition) else "",
        tables=procedures.table,
        holdings=tuple((key(holding.name), holding.id) for holding in procedures.holding),
        categories=tuple((key(name), id) for name, id in categories.items()),
        modifiers=modifiers,
        classes=classes,
        **texts,
    )
    return trimmed(whole)


def trimmed(program: Program) -> Program:
    """Without the definitions that it never names."""
    tables = {key(table.name): table for table in program.tables}
    named: dict[str, set[str]] = {"table": set(), "holding": set(), "category": set()}
    formulas = [parse_formula(text) for text in (program.cost, program.days, program.who) if text.strip()]
    waiting: list[Iterable[Node]] = [formulas, [parse_text(program.why_not)], nodes_of(program.steps)]
    uses_mod = uses_class = False
    while waiting:
        roots = list(waiting.pop())
        nodes = [node for root in roots for node in root.walk()]
        uses_mod |= any(isinstance(node, CallNode) and node.function == "mod" for node in nodes)
        uses_class |= any(isinstance(node, NameNode) and node.name == "class" for node in nodes)
        for kind, text in (found for root in roots for found in references(root)):
            name = key(text.pieces[0])
            if kind == "table" and name not in named[kind]:
                waiting.append(nodes_of_table(tables[name]))
            named[kind].add(name)
    return structs.replace(
        program,
        tables=tuple(table for name, table in tables.items() if name in named["table"]),
        holdings=tuple(pair for pair in program.holdings if pair[0] in named["holding"]),
        categories=tuple(pair for pair in program.categories if pair[0] in named["category"]),
        modifiers=program.modifiers * uses_mod,
        classes=program.classes * uses_class,
    )


def nodes_of(steps: str) -> Iterator[Node]:
    for typed in lines_of(steps):
        if line := parse_line(typed):
            yield from line.nodes


def nodes_of_table(table: TableDefinition) -> Iterator[Node]:
    for row in table.rows:
        yield from (parse_text(row.text), parse_text(row.note), *nodes_of(row.steps))


def references(root: Node) -> Iterator[tuple[str, TextNode]]:
    """Each table, holding and category that it names."""
    kinds = {"table": "table", "open": "holding", "balance": "holding", "sold out": "category"}
    for node in root.walk():
        word = node.word if isinstance(node, StepNode) else node.function if isinstance(node, CallNode) else ""
        if word in kinds and isinstance(name := node.parts[0], TextNode):
            yield kinds[word], name
