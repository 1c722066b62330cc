"""What another tool's calendar would do to the campaign."""

from collections.abc import Iterator
from contextlib import suppress

import msgspec
from msgspec import structs

from app.actions.importing import NewNote, adopt_calendar
from app.exchange.calendars.fantasy_calendar import read_fantasy_calendar
from app.exchange.calendars.foreign import ForeignCalendar, ForeignNote
from app.exchange.calendars.simple_calendar import read_simple_calendar
from app.exchange.files import MOST_ROWS
from app.exchange.plan import Change, Plan, PlanLine
from app.views.base import Campaign, ruleset, today
from app.views.downtime.notes import Repeats
from app.views.house_rules import every_dated_note
from rules.calendar import Calendar
from rules.fields import Prose, describe
from rules.refusal import BadInput
from rules.words import counted

NOTE = describe("note", Prose)
DEEPEST = 100
YEARS_SEARCHED = 12


def looks_like_calendar(document: object) -> bool:
    """Whether decoded JSON is for `read_calendar`, which may still refuse it with a cause."""
    return isinstance(document, dict) and bool(
        document.keys() & {"static_data", "calendar", "calendars", "monthSettings", "months", "static"}
    )


def read_calendar(text: str) -> ForeignCalendar:
    try:
        document = msgspec.json.decode(text)
        _check_depth(document)
        keys = document.keys() if isinstance(document, dict) else set()
        if "static_data" in keys:
            foreign = read_fantasy_calendar(document)
        elif keys & {"calendar", "calendars"}:
            foreign = read_simple_calendar(document)
        elif "monthSettings" in keys:
            raise BadInput("It is from version 1 of Simple Calendar. Import it into version 2, and export it again.")
        else:
            raise BadInput("It is JSON, but not an export of Simple Calendar or Fantasy Calendar.")
    except RecursionError:
        raise BadInput(f"It is nested more than {DEEPEST} deep, which no calendar is.") from None
    except msgspec.ValidationError as error:
        what, at, where = str(error).replace("`", "").partition(" - at ")
        raise BadInput(f"The calendar in it cannot be read. {what[:100]}{at}{where[-100:]}.") from None
    except msgspec.DecodeError as error:
        raise BadInput(f"It is damaged or cut short. {error}.") from None
    if len(foreign.notes) > MOST_ROWS:
        raise BadInput(f"It has more than {MOST_ROWS:,} notes, the most that can be imported.")
    return foreign


def _check_depth(document: object) -> None:
    level = [document]
    for _ in range(DEEPEST):
        nested = (part.values() if isinstance(part, dict) else part for part in level if isinstance(part, dict | list))
        level = [child for children in nested for child in children]
    if level:
        raise RecursionError


def plan_calendar(campaign: Campaign, foreign: ForeignCalendar) -> Plan:
    """A new calendar gives today's day number a new name, so nothing in the campaign moves."""
    old, now = ruleset(campaign).calendar, today(campaign)
    known = structs.replace(foreign.calendar, start_year=old.start_year, start_day=old.start_day) == old
    try:
        calendar = old if known else foreign.calendar.calling(now, *foreign.today)
        day = calendar.day_number(*foreign.today)
    except BadInput as error:
        raise BadInput(f"Its current date does not exist. {error}") from None
    year = calendar.date(day).year
    shape = (
        f"{counted(len(calendar.days_of_year(year)), 'day')} in {calendar.format_year(year)}, "
        f"in weeks of {counted(len(calendar.weekdays), 'day')}"
    )
    date = calendar.format_long(day)
    moved = not known or day != now
    lines = [
        PlanLine(Change.SAME if known else Change.CHANGE, "Calendar", f"{calendar.name}: {shape}"),
        PlanLine(Change.CHANGE if moved else Change.SAME, "Today", f"{old.format(now)} → {date}" if moved else date),
    ]
    notes: list[NewNote] = []
    lines += _notes(campaign, calendar, foreign, notes)
    lines += [PlanLine(Change.SKIP, what, why) for what, why in foreign.left_out]
    remarks = [f"Today is {date}.", *filter(None, [foreign.doubt])]
    return Plan(
        f"calendar from {foreign.format}", lines, lambda play: adopt_calendar(play, calendar, day, notes), remarks
    )


def _notes(campaign: Campaign, calendar: Calendar, foreign: ForeignCalendar, new: list[NewNote]) -> Iterator[PlanLine]:
    there = {NewNote(note.day, note.text, note.repeats) for note in every_dated_note(campaign)}
    for note in foreign.notes:
        title = note.title[:80] or "A note"
        try:
            text = NOTE.read(f"{note.title}\n{note.text}")
            dated = NewNote(_first_day(calendar, note), text or title, note.repeats)
        except BadInput as error:
            yield PlanLine(Change.SKIP, title, str(error))
            continue
        again = "" if note.repeats is Repeats.NEVER else f", then {note.repeats}"
        yield PlanLine(
            Change.SAME if dated in there else Change.ADD, title, f"Note on {calendar.format(dated.day)}{again}"
        )
        if dated not in there:
            there.add(dated)
            new.append(dated)


def _first_day(calendar: Calendar, note: ForeignNote) -> int:
    """A yearly note on a leap day starts in the latest year that had one."""
    year, month, day = note.date
    for earlier in range(YEARS_SEARCHED if note.repeats is Repeats.YEARLY else 0):
        with suppress(BadInput):
            return calendar.day_number(year - earlier, month, day)
    return calendar.day_number(year, month, day)
