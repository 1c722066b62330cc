"""Steps name tables, holdings, categories and classes. When one is renamed, the steps follow."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Protocol

from msgspec import structs

from rules.procedures.definitions import KINDS, Definition, Procedures, RowDefinition, TableDefinition
from rules.procedures.doubts import compared_texts
from rules.procedures.parsing import lines_of, parse_formula, parse_line, parse_text
from rules.procedures.program import references
from rules.procedures.shapes import FORMULA_FIELDS
from rules.procedures.syntax import Misreading, Node
from rules.procedures.vocabulary import key, quoted

# By "table", "holding", "category" or "class": the new name for the key of each old one.
Renames = Mapping[str, Mapping[str, str]]


class NamedRow(Protocol):
    @property
    def id(self) -> str: ...

    @property
    def name(self) -> str: ...


def renamed(old: Iterable[NamedRow], new: Iterable[NamedRow]) -> dict[str, str]:
    names = {row.id: row.name for row in new}
    return {key(row.name): names[row.id] for row in old if row.id and names.get(row.id, row.name) != row.name}


def with_renames(procedures: Procedures, renames: Renames) -> Procedures:
    if not any(renames.values()):
        return procedures
    for kind in KINDS:
        procedures = procedures.with_all(kind, tuple(_definition(each, renames) for each in procedures.all(kind)))
    return procedures


def _definition(old: Definition, renames: Renames) -> Definition:
    if isinstance(old, TableDefinition):
        new: Definition = structs.replace(old, rows=tuple(_row(row, renames) for row in old.rows))
    else:
        texts = {field: getattr(old, field) for field in FORMULA_FIELDS if hasattr(old, field)}
        texts = {field: _rewritten(text, lambda t: [parse_formula(t)], renames) for field, text in texts.items()}
        texts["why_not"] = _text(getattr(old, "why_not", ""), renames)
        new = structs.replace(old, steps=_steps(getattr(old, "steps", ""), renames), **texts)
    return old if new == old else new


def _row(row: RowDefinition, renames: Renames) -> RowDefinition:
    return RowDefinition(row.least, _text(row.text, renames), _steps(row.steps, renames), _text(row.note, renames))


def _text(text: str, renames: Renames) -> str:
    return _rewritten(text, lambda typed: [parse_text(typed)], renames) if "{" in text else text


def _steps(steps: str, renames: Renames) -> str:
    def nodes(typed: str) -> Iterable[Node]:
        return line.nodes if (line := parse_line(typed)) else ()

    lines = lines_of(steps)
    new = [_rewritten(line, nodes, renames) for line in lines]
    return steps if new == lines else "\n".join(new)


def _rewritten(typed: str, parse: Callable[[str], Iterable[Node]], renames: Renames) -> str:
    try:
        roots = list(parse(typed)) if typed.strip() else []
    except Misreading:
        return typed
    named = [found for root in roots for found in references(root)]
    named += [found for root in roots for node in root.walk() for found in compared_texts(node) if found[0] == "class"]
    for kind, text in sorted(named, key=lambda found: -found[1].start):
        if name := renames.get(kind, {}).get(key(text.pieces[0])):
            typed = typed[: text.start] + quoted(name) + typed[text.end :]
    return typed


def following(
    old: Procedures, new: Procedures, rows: Mapping[str, tuple[Sequence[NamedRow], Sequence[NamedRow]]]
) -> Procedures:
    """`new`, with steps that follow what was renamed since `old`. `rows` has the categories and classes, then and now.

    Steps that were edited meanwhile may use the new names already, so there only names that are gone are replaced.
    """
    lists = {"table": (old.table, new.table), "holding": (old.holding, new.holding), **rows}
    every = {kind: renamed(then, now) for kind, (then, now) in lists.items()}
    if not any(every.values()):
        return new
    taken = {kind: {key(row.name) for row in now} for kind, (_, now) in lists.items()}
    gone = {kind: {was: now for was, now in names.items() if was not in taken[kind]} for kind, names in every.items()}
    untouched, sure = set(old), gone | {kind: every[kind] for kind in rows}
    for kind in KINDS:
        new = new.with_all(
            kind, tuple(_definition(each, sure if each in untouched else gone) for each in new.all(kind))
        )
    return new
