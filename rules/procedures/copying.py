"""New definitions, made from old ones."""

from itertools import count

from msgspec import structs

from rules.ids import with_ids
from rules.procedures.definitions import Definition, Procedures, TableDefinition
from rules.procedures.program import program_for
from rules.procedures.renaming import with_renames
from rules.procedures.vocabulary import key


def name_is_taken(procedures: Procedures, definition: Definition, name: str) -> bool:
    """By any other that could be taken for it."""
    is_table = isinstance(definition, TableDefinition)
    others = (each for each in procedures if isinstance(each, TableDefinition) == is_table and each != definition)
    return key(name) in {key(each.name) for each in others}


def with_copies(procedures: Procedures, originals: list[Definition]) -> tuple[Procedures, Definition]:
    """The copies get free names, and name each other. Also gives the copy of the first."""
    copies, renames = Procedures(), dict[str, dict[str, str]]()
    for original in originals:
        copy = structs.replace(original, id="", on=True, pack="", original="")
        stranger = structs.replace(copy, id="\0")
        names = (f"{copy.name[:110]} {number}" if number > 1 else copy.name for number in count(1))
        name = next(name for name in names if not name_is_taken(procedures, stranger, name))
        renames.setdefault(copy.word, {})[key(copy.name)] = name
        copies = copies.with_one(structs.replace(copy, name=name))
    kind, before = type(originals[0]), procedures
    for copy in with_renames(copies, renames):
        procedures = procedures.with_one(copy)
    procedures = with_ids(procedures, before)
    return procedures, procedures.all(kind)[len(before.all(kind))]


def with_all_it_names(definition: Definition, among: Procedures) -> list[Definition]:
    """Itself, then the tables that it rolls and the holdings that it opens. They must be sound."""
    found = [definition]
    for each in found:
        program = program_for(each, among, {}, ())
        holdings = [holding for holding in among.holding if key(holding.name) in dict(program.holdings)]
        found += [named for named in (*program.tables, *holdings) if named not in found]
    return found
