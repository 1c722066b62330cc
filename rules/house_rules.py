"""What a GM's ruleset must satisfy for every rule to make sense of it."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise
from typing import Any

from msgspec import NODEFAULT, structs

from rules.abilities import read_prime
from rules.calendar import Calendar
from rules.calendar_rows import Era, LeapDays, Month
from rules.classes import CharacterClass
from rules.dice import read_formula
from rules.downtime.common import Getaway
from rules.fields import Banded, Field, Kind, fields_of
from rules.hiring import LOCKED_OUT, NOBODY, SPECIAL, HiringRules
from rules.ids import with_ids
from rules.leap_years import leap_years
from rules.market import GENERAL_GEAR, MarketRules
from rules.people import Person
from rules.refusal import BadInput
from rules.ruleset import Ruleset
from rules.settings import RULESET, BadSetting, Place
from rules.words import counted, listed

MOST_LEAP_TERMS = 60
# These are only ever rolled. Every other die also feeds exact odds, which an endless roll does not have.
MAY_PENETRATE = ("hit_die", "band", "ability_die", "drift_die", "recruits_die", "damage")

Faults = Iterator[tuple[Place, str]]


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
        if field.type in GROUP_FAULTS:
            faults = GROUP_FAULTS[field.type](value)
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
    if formula.penetrating and field.name not in MAY_PENETRATE:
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


def _covers(table: str, rows: Sequence[Banded], die: str) -> Faults:
    lowest, highest = read_formula(die).span
    if rows[0].least > lowest:
        yield (table, 0, "least"), f"This leaves a gap: {die} can show {lowest}."
    if rows[-1].least > highest:
        yield (table, len(rows) - 1, "least"), f"{die} never reaches this row. Use a bigger die, or remove the row."


def _ruleset(ruleset: Ruleset) -> Faults:
    if ruleset.charisma[0].least > 3:
        yield ("charisma", 0, "least"), "This leaves a gap: the first row starts at 3."


def _hiring(hiring: HiringRules) -> Faults:
    if hiring.locked_out_on >= hiring.rows[0].least:
        yield ("locked_out_on",), f"This overlaps the hiring table, which starts at {hiring.rows[0].least}."
    if hiring.special_on <= hiring.rows[-1].least:
        yield ("special_on",), f"This overlaps the hiring table, whose last row starts at {hiring.rows[-1].least}."
    yield from _covers("specials", hiring.specials, hiring.special_die)
    yield from _covers("alignments", hiring.alignments, hiring.alignment_die)
    taken = {LOCKED_OUT, NOBODY, SPECIAL}
    for table in ("rows", "specials"):
        for row, hireling in enumerate(getattr(hiring, table)):
            if hireling.name.casefold() in taken:
                yield (table, row, "name"), f"“{hireling.name}” is another result of hiring already."
            taken.add(hireling.name.casefold())
    prices = [drinks.price for drinks in hiring.drinks]
    for row, price in enumerate(prices):
        if price in prices[:row]:
            yield ("drinks", row, "price"), "Another row has this price already."


def _getaway(getaway: Getaway) -> Faults:
    return _covers("charges", getaway.charges, getaway.charge_die)


def _market(market: MarketRules) -> Faults:
    names = [category.name for category in market.categories]
    for row, name in enumerate(names):
        if name.casefold() == GENERAL_GEAR.casefold():
            yield ("categories", row, "name"), f"{GENERAL_GEAR} is always there, and is never short."
    known = {*names, GENERAL_GEAR}
    for row, goods in enumerate(market.goods):
        if goods.category not in known:
            yield ("goods", row, "category"), f"{goods.name} is in “{goods.category}”, which is not a category."


def _class(calling: CharacterClass) -> Faults:
    try:
        read_prime(calling.prime)
    except BadInput as error:
        yield ("prime",), str(error)
    for level, (below, above) in enumerate(pairwise((0, *calling.xp)), 2):
        if above <= below:
            yield ("xp",), f"Level {level} must need more XP than level {level - 1}."


def _leap_rule(part: Month | LeapDays) -> Faults:
    try:
        leap_years(part.every, part.offset)
    except BadInput as error:
        yield ("every",), str(error)


def _calendar(calendar: Calendar) -> Faults:
    week = f"The week has {counted(len(calendar.weekdays), 'day')}."
    shortest = Counter({month.name: month.days for month in calendar.months})
    for row, leap in enumerate(calendar.leap_days):
        if leap.month not in shortest:
            yield ("leap_days", row, "month"), f"There is no month “{leap.month}”."
        if leap.festival and leap.days < 1:
            yield ("leap_days", row, "days"), "A festival lasts at least a day."
        shortest[leap.month] += min(leap.days, 0)
        if shortest[leap.month] < 0:
            yield ("leap_days", row, "days"), f"That takes away more days than {leap.month} has."
    for row, month in enumerate(calendar.months):
        if (month.first_weekday or 0) > len(calendar.weekdays):
            yield ("months", row, "first_weekday"), week
    if not any(shortest[month.name] and month.every == "1" for month in calendar.months):
        yield ("months",), "At least one month must have days in every year."
    leap_rules = [month.every for month in calendar.months] + [leap.every for leap in calendar.leap_days]
    if "".join(leap_rules).count(",") > MOST_LEAP_TERMS:
        yield ("leap_days",), "The leap rules have too many exceptions."
    if calendar.first_weekday > len(calendar.weekdays):
        yield ("first_weekday",), week
    if "#" not in calendar.year_label:
        yield ("year_label",), "Put # where the year's number goes."
    if calendar.start_year == 0 and not calendar.year_zero:
        yield ("start_year",), "This calendar has no year 0."
    if calendar.start_day > (days := len(calendar.days_of_year(calendar.start_year))):
        yield ("start_day",), f"That year has {counted(days, 'day')}."
    for row, era in enumerate(calendar.eras):
        yield from ((("eras", row, *column), reason) for column, reason in _era(era, calendar))


def _era(era: Era, calendar: Calendar) -> Faults:
    if era.label and "#" not in era.label:
        yield ("label",), "Put # where the year's number goes."
    if (first := next(other for other in calendar.eras if other.start == era.start)) is not era:
        yield ("year",), f"{first.name} starts on that day too."
    if era.year is None:
        if era.first_year is not None or era.cut or era.day > 1:
            yield ("year",), "Give the year in which it starts."
        return
    if era.year == 0 and not calendar.year_zero:
        yield ("year",), "This calendar has no year 0."
    days = calendar.days_of_year(era.year)
    if era.day > len(days):
        yield ("day",), f"That year has {counted(len(days), 'day')}."
    if era.cut and era.cut > (kept := len(calendar.days_of_year(calendar.month_of(days.start - 1).year))):
        yield ("cut",), f"The year before has only {counted(kept, 'day')}."


GROUP_FAULTS: dict[type, Callable[[Any], Faults]] = {
    Ruleset: _ruleset,
    HiringRules: _hiring,
    Getaway: _getaway,
    MarketRules: _market,
    CharacterClass: _class,
    Month: _leap_rule,
    LeapDays: _leap_rule,
    Calendar: _calendar,
}
