"""Checks all of a GM's definitions together."""

from collections.abc import Callable, Collection, Iterator
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise

from msgspec import Struct

from rules.dice import read_formula
from rules.procedures.chances import rows_reached
from rules.procedures.definitions import (
    Definition,
    EventDefinition,
    EventScope,
    HoldingDefinition,
    Procedures,
    TableDefinition,
)
from rules.procedures.doubts import doubts, unanswered_choices
from rules.procedures.inspecting import Found, Inspection, Surroundings
from rules.procedures.mistakes import BadProcedure, Mistake, Spot, unknown
from rules.procedures.parsing import plain_name
from rules.procedures.shapes import misshapen, namesakes, spot_of, too_much
from rules.procedures.syntax import Node, StepNode, TextNode
from rules.procedures.vocabulary import DEEPEST_TABLES, key

MOST_FAULTS = 200
MOST_SWEEPS = 3 * DEEPEST_TABLES  # a name travels at least one table or holding further in each


class Findings(Struct, frozen=True):
    faults: list[Mistake]
    warnings: list[Mistake]  # legal, but likely wrong
    rolls: dict[tuple[str, str], set[str]] | None = None  # by kind and key: the tables rolled, if that can be told

    def in_the_way_of(self, definition: Definition) -> list[Mistake]:
        """Its own faults, and then any others that keep it from being run."""
        own = [fault for fault in self.faults if fault.spot.is_in(definition)]
        others = [fault for fault in self.faults if not fault.spot.is_in(definition)]
        if self.rolls is None:
            return own + others
        needed, waiting = set[str](), list(self.rolls.get((definition.word, key(definition.name)), ()))
        while waiting:
            if (name := waiting.pop()) not in needed:
                needed.add(name)
                waiting += self.rolls.get(("table", name), ())
        return own + [fault for fault in others if fault.spot.kind == "table" and key(fault.spot.name) in needed]


def check_procedures(
    procedures: Procedures,
    categories: Collection[str],
    classes: Collection[str] = (),
    breathe: Callable[[], None] = lambda: None,
) -> Findings:
    """Categories and classes are given by name. `breathe` is called between definitions, and may raise to give up."""
    if faults := list(too_much(procedures)):
        return Findings(faults, [])
    faults += namesakes(procedures)
    around = Surroundings(procedures, categories)
    inspections = _inspected(procedures, around, breathe)
    for inspection in inspections:
        faults += [*misshapen(inspection.definition), *inspection.faults]
    tables = {key(each.definition.name): each for each in inspections if each.definition.word == "table"}
    faults += _unknown_balances(inspections, around)
    for table in tables.values():
        faults += _rolling_itself(table, sound=not any(misshapen(table.definition)))
    circles = list(_circles(tables))
    faults += circles or _unmet_needs(inspections, tables)
    rolls = {(each.definition.word, key(each.definition.name)): set(_rolled_by(each)) for each in inspections}
    warnings = [*doubts(inspections, classes), *unanswered_choices(procedures, inspections)]
    whole = not circles and len(faults) <= MOST_FAULTS
    return Findings(faults[:MOST_FAULTS], warnings, rolls if whole else None)


def require_sound(procedures: Procedures, categories: Collection[str]) -> None:
    """Raises BadProcedure for the first fault."""
    for fault in check_procedures(procedures, categories).faults:
        raise BadProcedure(fault)


def _inspected(procedures: Procedures, around: Surroundings, breathe: Callable[[], None]) -> list[Inspection]:
    """Names pass from callers to rows and back, and to holdings, so each is read again while what it knows grows."""
    definitions = list(procedures)
    inspections: dict[int, Inspection] = {}
    knew: dict[int, tuple[int, ...]] = {}

    def knows(index: int) -> tuple[int, ...]:
        definition, rolls = definitions[index], inspections[index].rolls if index in inspections else ()
        left = (around.left.get(key(step.target), 0) for _, step, _ in rolls)
        return around.given.get((definition.word, key(definition.name)), 0), *left

    for _ in range(MOST_SWEEPS):
        stale = [index for index in range(len(definitions)) if knew.get(index) != knows(index)]
        faults = 0
        for index in stale:
            breathe()
            inspection = inspections[index] = Inspection(definition := definitions[index], around)
            knew[index], name = knows(index), key(definition.name)
            if isinstance(definition, HoldingDefinition):
                inspection.passes["holding", name] = inspection.known
            elif isinstance(definition, TableDefinition):
                around.left[name] = around.left.get(name, 0) | inspection.sets
            for receiver, names in inspection.passes.items():
                around.given[receiver] = around.given.get(receiver, 0) | names
            faults += inspection.unread
            if faults > MOST_FAULTS:
                return list(inspections.values())
        if not stale:
            break
    return list(inspections.values())


def _at(spot: Spot, node: Node, cause: str) -> Mistake:
    return Mistake(spot, cause, node.start, node.end)


def _unknown_balances(inspections: list[Inspection], around: Surroundings) -> Iterator[Mistake]:
    steps = (node for each in inspections for _, _, node in each.read if isinstance(node, StepNode))
    creditors = (step.parts[1] for step in steps if step.word == "owe")
    names = [text.pieces[0] for text in creditors if isinstance(text, TextNode) and not text.parts]
    known = around.names["holding"] | {key(name): name for name in names}
    for spot, text in (found for each in inspections for found in each.balances):
        if key(name := plain_name(text)) not in known:
            yield unknown(spot, "holding or debt", name, known.values(), (text.start, text.end))


def _rolling_itself(inspection: Inspection, sound: bool) -> Iterator[Mistake]:
    table, again = inspection.definition, set()
    assert isinstance(table, TableDefinition)
    for spot, step, later in inspection.rolls:
        if key(step.target) == key(table.name):
            again.add(spot.row)
            if later:
                yield _at(spot, step, "A row cannot roll its own table after some days: that would never end.")
            elif step.parts[1].end > step.parts[1].start:
                yield _at(spot, step.parts[1], "A row may roll its own table only with no modifier.")
    if again and sound and again >= rows_reached(table, read_formula(table.dice), 0):
        yield Mistake(spot_of(table, "rows"), "Every row that its dice reach rolls it again, so it would never end.")


def _rolled_by(inspection: Inspection) -> dict[str, Found]:
    own = key(inspection.definition.name) if inspection.definition.word == "table" else None
    return {key(step.target): (spot, step) for spot, step, _ in inspection.rolls if key(step.target) != own}


def _innermost_first(tables: dict[str, Inspection]) -> list[str]:
    graph = {name: [inner for inner in _rolled_by(table) if inner in tables] for name, table in tables.items()}
    return list(TopologicalSorter(graph).static_order())


def _circles(tables: dict[str, Inspection]) -> Iterator[Mistake]:
    try:
        order = _innermost_first(tables)
    except CycleError as error:
        circle = error.args[1][::-1]
        names = " rolls ".join(f"“{tables[name].definition.name}”" for name in circle[: DEEPEST_TABLES + 1])
        for outer, inner in pairwise(circle[:MOST_FAULTS]):
            yield _at(*_rolled_by(tables[outer])[inner], f"This is a circle of tables: {names}.")
        return
    depths: dict[str, int] = {}
    for name in order:
        rolled = _rolled_by(tables[name])
        depths[name] = 1 + max((depths.get(inner, 0) for inner in rolled), default=0)
        if depths[name] > DEEPEST_TABLES:
            deepest = max(rolled, key=lambda inner: depths.get(inner, 0))
            yield _at(*rolled[deepest], f"Tables can roll each other at most {DEEPEST_TABLES} deep.")
            return


def _unmet_needs(inspections: list[Inspection], tables: dict[str, Inspection]) -> list[Mistake]:
    """A town event has no subject, and only a holding has a balance. That goes for the tables that they roll, too."""
    through: dict[str, dict[str, Found]] = {}
    for name in _innermost_first(tables):
        inherited = (through.get(inner, {}).items() for inner in _rolled_by(tables[name]))
        through[name] = {need: found for needs in inherited for need, found in needs} | tables[name].needs
    faults = []
    for inspection in inspections:
        definition, lacks = inspection.definition, {}
        if isinstance(definition, EventDefinition) and definition.scope is EventScope.TOWN:
            lacks["subject"] = "needs a character, and a town event has none. Make the event for each character."
        if not isinstance(definition, HoldingDefinition | TableDefinition):
            lacks["holding"] = 'belongs in a holding. For a holding\'s balance elsewhere, write balance("Loan").'
        for need, cause in lacks.items():
            if need in inspection.needs:
                faults.append(_at(*inspection.needs[need], f"This {cause}"))
            for name, found in _rolled_by(inspection).items():
                if need in through.get(name, {}):
                    faults.append(_at(*found, f"{through[name][need][0]} {cause}"))
    return faults
