"""A pack: definitions that travel together, and are switched on and off together."""

from collections.abc import Iterable, Mapping
from typing import Any

from msgspec import Struct, structs

from rules.procedures.definitions import (
    KINDS,
    Definition,
    PackHeading,
    Procedures,
    write_definition,
    written_fields,
)
from rules.procedures.mistakes import BadProcedure, Mistake, Spot, unknown
from rules.procedures.reading import LIST_WORDS, read_definitions, read_heading
from rules.procedures.shapes import namesakes, too_much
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
