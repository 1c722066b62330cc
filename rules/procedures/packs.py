"""A pack: definitions that travel together, and are switched on and off together."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any

from msgspec import Struct, structs

from rules.procedures.checking import check_procedures
from rules.procedures.copying import with_all_it_names
from rules.procedures.definitions import (
    KINDS,
    Definition,
    PackHeading,
    Procedures,
    TableDefinition,
    write_definition,
    written_fields,
)
from rules.procedures.mistakes import BadProcedure, Mistake, Spot, unknown
from rules.procedures.program import nodes_of
from rules.procedures.reading import LIST_WORDS, read_definitions, read_heading
from rules.procedures.shapes import namesakes, too_much
from rules.procedures.syntax import StepNode, TextNode
from rules.procedures.vocabulary import key

HEADING = "pack"


class Pack(Struct, frozen=True):
    heading: PackHeading
    procedures: Procedures

    @property
    def name(self) -> str:
        return self.heading.name


def read_pack(document: Mapping[str, Any], name: str) -> Pack:
    """`name` serves if it has no heading. Its steps are checked when it joins a campaign, whose tables it may roll."""
    lists = {word.lower(): part for word, part in document.items()}
    if len(lists) < len(document):
        raise BadProcedure(Mistake(Spot("", ""), "Two of its lists differ only in capitals. Spell them alike."))
    for word in lists:
        if word not in (HEADING, *LIST_WORDS):
            raise BadProcedure(unknown(Spot("", ""), "list in a pack called", word, (HEADING, *LIST_WORDS)))
    heading, procedures = read_heading(lists.get(HEADING, {"name": name})), read_definitions(lists)
    if not any(procedures):
        raise BadProcedure(Mistake(Spot("", ""), "It has no services, activities, events, holdings or tables."))
    for fault in (*too_much(procedures), *namesakes(procedures)):
        raise BadProcedure(fault)
    return Pack(structs.replace(heading, on=True), procedures)


def write_pack(heading: PackHeading, definitions: Iterable[Definition]) -> dict[str, Any]:
    document: dict[str, Any] = {HEADING: written_fields(structs.replace(heading, on=True))}
    for definition in definitions:
        document.setdefault(definition.word, []).append(write_definition(definition))
    return document


def gathered(definitions: Iterable[Definition], packs: Iterable[PackHeading] = ()) -> Procedures:
    lists: dict[str, list[Any]] = {kind.word: [] for kind in KINDS}
    for definition in definitions:
        lists[definition.word].append(definition)
    return Procedures(**{word: tuple(each) for word, each in lists.items()}, packs=tuple(packs))


def heading_of(procedures: Procedures, name: str) -> PackHeading | None:
    return next((heading for heading in procedures.packs if key(heading.name) == key(name)), None)


def switched(procedures: Procedures, name: str, on: bool) -> Procedures:
    """Each part keeps its own switch."""
    packs = (structs.replace(each, on=on) if each.name == name else each for each in procedures.packs)
    return structs.replace(procedures, packs=tuple(packs))


def without_pack(procedures: Procedures, name: str, shipped: Pack) -> Procedures:
    """Edited parts go too. One that came with both packs stays, if the campaign still uses the shipped one.

    So does a table or holding that another part names.
    """
    in_use = name != shipped.name and any(each.pack == shipped.name for each in procedures)
    shared = {each.digest() for each in shipped.procedures} if in_use else set()
    kept = [
        structs.replace(each, pack=shipped.name) if each.pack == name else each
        for each in procedures
        if each.pack != name or each.original in shared
    ]
    parts = (*procedures.table, *procedures.holding)
    gone = [each for each in parts if each.pack == name and each.original not in shared]
    while needed := _still_named(kept, gone):
        kept += needed
    return gathered(kept, (heading for heading in procedures.packs if heading.name != name))


def _still_named(kept: Sequence[Definition], gone: list[Definition]) -> list[Definition]:
    """Takes them out of `gone`. Each joins the pack of the first part that names it."""
    found: list[Definition] = []
    for fault in check_procedures(gathered(kept), ()).faults if gone else ():
        namesakes = (each for each in gone if key(each.name) == key(fault.unknown))
        if part := next((each for each in namesakes if fault.sought.startswith(each.word)), None):
            gone.remove(part)
            found.append(structs.replace(part, pack=next((e.pack for e in kept if fault.spot.is_in(e)), "")))
    return found


def with_needs(chosen: Sequence[Definition], among: Procedures, categories: Collection[str]) -> list[Definition]:
    """With all that they must have to be sound by themselves. `among` must be sound."""
    found = set(chosen)
    while len(found) < sum(1 for _ in among):
        found = {named for each in found for named in with_all_it_names(each, among)}
        faults = check_procedures(gathered(each for each in among if each in found), categories).faults
        # A table may read a name that its caller sets, and a balance may be that of a debt which another runs up.
        helpers = [each for each in among if each not in found and _helps(each, faults, among)] if faults else []
        if not helpers:
            break
        found.add(helpers[0])
    return [each for each in among if each in found]


def _helps(definition: Definition, faults: Sequence[Mistake], among: Procedures) -> bool:
    rows = definition.rows if isinstance(definition, TableDefinition) else ()
    roots = (
        node for steps in (getattr(definition, "steps", ""), *(row.steps for row in rows)) for node in nodes_of(steps)
    )
    creditors = (node.parts[1] for node in roots if isinstance(node, StepNode) and node.word == "owe")
    owed = {key(text.pieces[0]) for text in creditors if isinstance(text, TextNode)}
    named = with_all_it_names(definition, among)
    return any(key(fault.unknown) in owed or any(map(fault.spot.is_in, named)) for fault in faults)
