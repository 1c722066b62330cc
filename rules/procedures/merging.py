"""Two sets of definitions, made one."""

from msgspec import structs

from rules.procedures.definitions import KINDS, Procedures
from rules.procedures.vocabulary import key


def merged_by_name(old: Procedures, new: Procedures) -> Procedures:
    """Each new one takes the place and the id of its namesake, or joins the end of its list."""
    for kind in KINDS:
        places = {key(definition.name): index for index, definition in enumerate(old.all(kind))}
        merged = list(old.all(kind))
        for definition in new.all(kind):
            if (place := places.pop(key(definition.name), None)) is None:
                merged.append(definition)
            else:
                merged[place] = structs.replace(definition, id=merged[place].id)
        old = old.with_all(kind, tuple(merged))
    return structs.replace(old, packs=tuple({pack.name: pack for pack in (*old.packs, *new.packs)}.values()))
