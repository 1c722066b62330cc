"""What a GM's ruleset must satisfy for every rule to make sense of it."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Any

from msgspec import NODEFAULT, structs

from rules.dice import read_formula
from rules.fields import Faults, Field, Kind, fields_of
from rules.ids import with_ids
from rules.people import Person
from rules.refusal import BadInput
from rules.ruleset import Ruleset
from rules.settings import RULESET, BadSetting, Place
from rules.words import counted, listed


def check_ruleset(ruleset: Ruleset, sound: Ruleset | None = None) -> None:
    check_setting(RULESET, ruleset, (), sound)


def settled(new: Ruleset, old: Ruleset) -> Ruleset:
    """With an id for everything, and with steps that follow whatever was renamed."""
    new = with_ids(new, old)
    if not any(new.procedures):
        return new
    from rules.procedures.renaming import following

    rows: dict[str, Any] = {
        "category": (old.market.categories, new.market.categories),
        "class": (old.classes, new.classes),
    }
    return structs.replace(new, procedures=following(old.procedures, new.procedures, rows))


def check_procedures_of(ruleset: Ruleset, sound: Ruleset) -> None:
    same = (ruleset.procedures, ruleset.market.categories) == (sound.procedures, sound.market.categories)
    if any(ruleset.procedures) and not same:
        from rules.procedures.checking import require_sound

        require_sound(ruleset.procedures, [category.name for category in ruleset.market.categories])


def check_setting(field: Field, value: Any, place: Place, sound: Any = NODEFAULT) -> None:
    """Raises BadSetting for the first fault in a setting or anything under it.

    What it shares with an earlier, `sound` value is not gone through again: a market may hold thousands of goods.
    """
    if value is sound:
        return
    faults: Iterable[tuple[Place, str]] = ()
    if field.kind is Kind.GROUP:
        for part in fields_of(field.type):
            check_setting(part, getattr(value, part.name), (*place, part.name), getattr(sound, part.name, NODEFAULT))
        faults = value.faults()
    elif field.item:
        known = set(map(id, sound)) if isinstance(sound, tuple) else ()
        for row, item in enumerate(value):
            if id(item) not in known:
                check_setting(field.item, item, (*place, row))
        faults = _table(field, value)
    else:
        try:
            field.check(value)
        except BadInput as error:
            raise BadSetting(place, str(error)) from None
        if field.kind is Kind.DIE and value:
            faults = _die(field, value)
    for inside, reason in faults:
        raise BadSetting((*place, *inside), reason)


def check_classes_kept(ruleset: Ruleset, people: Iterable[Person]) -> None:
    ids = {"", *(calling.id for calling in ruleset.classes)}
    if stranded := [person for person in people if person.class_id not in ids]:
        missing = stranded[0].class_name
        users = [person.name for person in stranded if person.class_name == missing]
        who = listed(users) if len(users) <= 3 else f"{users[0]} and {len(users) - 1:,} others"
        raise BadSetting(("classes",), f"{missing} cannot be removed: it is the class of {who}.")


def _die(field: Field, die: str) -> Faults:
    formula = read_formula(die)
    if formula.span[1] < 1:
        yield (), f"{die} never shows more than 0."
    if formula.penetrating and not field.endless:
        yield (), "A penetrating die cannot be used here: its odds have no end."


def _table(field: Field, rows: Sequence[Any]) -> Faults:
    if len(rows) < (field.least or 0):
        yield (), f"It needs at least {counted(field.least or 0, 'row')}."
    if field.most is not None and len(rows) > field.most:
        yield (), f"It can have at most {counted(field.most, 'row')}."
    if rows and hasattr(rows[0], "least"):
        for row, (above, below) in enumerate(pairwise(rows), 1):
            if below.least <= above.least:
                yield (row, "least"), f"This overlaps the row above, which starts at {above.least}. Start higher."
    if rows and hasattr(rows[0], "name"):
        seen: set[str] = set()
        for row, item in enumerate(rows):
            if item.name.casefold() in seen:
                yield (row, "name"), f"“{item.name}” is in the table twice."
            seen.add(item.name.casefold())
