"""What another tool's calendar would do to the campaign."""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache, cached_property

import msgspec
from msgspec import structs

from app.actions.importing import NewNote, adopt_calendar
from app.exchange.calendars.foreign import ForeignCalendar, ForeignDate, ForeignNote
from app.exchange.calendars.formats import calendars_in
from app.exchange.calendars.text import distinct
from app.exchange.files import MOST_ROWS
from app.exchange.plan import Change, Plan, PlanLine
from app.exchange.questions import ImportQuestions
from app.views.base import Campaign, ruleset, today
from app.views.downtime.notes import DatedNote, Repeats, every_dated_note, first_days, recurrences
from rules.calendar import Calendar
from rules.calendar_edits import same_date
from rules.fields import Prose, describe, fields_of
from rules.refusal import BadInput
from rules.words import counted, listed

NOTE = describe("note", Prose)
YEARS_SEARCHED = 12
REWORDED = "Some of its notes are in the campaign already, in other words."


def calendar_planner(document: object) -> Callable[[Campaign, ImportQuestions], Plan] | None:
    """What plans the import of decoded JSON, or None if it is not a calendar."""
    with _naming_the_field():
        found = calendars_in(document)
    if found is None:
        return None
    if not found:
        raise BadInput("It holds no calendar.")
    names = distinct((name for name, _ in found), "Calendar")
    readers = {name: cache(read) for name, (_, read) in zip(names, found, strict=True)}

    def plan(campaign: Campaign, questions: ImportQuestions) -> Plan:
        read = questions.ask("Which of its calendars?", readers) if names[1:] else readers[names[0]]
        with _naming_the_field():
            return _plan(campaign, read(), questions)

    return plan


@contextmanager
def _naming_the_field() -> Iterator[None]:
    try:
        yield
    except msgspec.ValidationError as error:
        what, at, where = str(error).replace("`", "").partition(" - at ")
        if most := re.search(r"length <= (\d+)", what):
            what = f"It has more than {most[1]} rows, the most that can be imported"
        raise BadInput(f"The calendar in it cannot be read. {what[:100]}{at}{where[-100:]}.") from None


def _plan(campaign: Campaign, foreign: ForeignCalendar, questions: ImportQuestions) -> Plan:
    if len(foreign.notes) > MOST_ROWS:
        raise BadInput(f"It has more than {MOST_ROWS:,} notes, the most that can be imported.")
    old, now = ruleset(campaign).calendar, today(campaign)
    calendar, day = _placed(foreign, old, now, _keeps_own(old, foreign.calendar, questions))
    year = calendar.date(day).year
    shape = (
        f"{counted(len(calendar.days_of_year(year)), 'day')} in {calendar.format_year(year)}, "
        f"in weeks of {counted(len(calendar.weekdays), 'day')}"
    )
    eras = f". Eras: {listed(era.name for era in calendar.eras)}" if calendar.eras else ""
    date = calendar.format_long(day)
    moved = day != now or date != old.format_long(now)
    lines = [
        PlanLine(Change.SAME if calendar == old else Change.CHANGE, "Calendar", f"{calendar.name}: {shape}{eras}"),
        PlanLine(Change.CHANGE if moved else Change.SAME, "Today", f"{old.format(now)} → {date}" if moved else date),
    ]
    notes = _NotePlan(calendar, foreign.calendar, min(0, day))
    lines += notes.compare(foreign.notes, every_dated_note(campaign), questions)
    lines += [PlanLine(Change.SKIP, what, why) for what, why in foreign.left_out]
    undated = " The file has no current date: set yours in Downtime." if isinstance(foreign.today, int) else ""
    remarks = [f"Today is {date}.{undated * moved}", *foreign.doubts]
    return Plan(
        f"calendar from {foreign.format}", lines, lambda play: adopt_calendar(play, calendar, day, notes.new), remarks
    )


def _keeps_own(own: Calendar, new: Calendar, questions: ImportQuestions) -> bool:
    """Either may have been edited since the last import. The file's is offered first if it only adds rows."""
    new = structs.replace(new, start_year=own.start_year, start_day=own.start_day)
    if new == own or new.name != own.name or _month_names(new).isdisjoint(_month_names(own)):
        return False
    parts = [field for field in fields_of(Calendar) if getattr(new, field.name) != getattr(own, field.name)]
    only_adds = all(field.item and set(getattr(own, field.name)) < set(getattr(new, field.name)) for field in parts)
    choices = [("Keep the campaign's", True), ("Take the file's", False)]
    asked = f"The file's {new.name} differs from the campaign's: {listed(field.title for field in parts)}."
    return questions.offer(asked, dict(choices[::-1] if only_adds else choices))


def _month_names(calendar: Calendar) -> set[str]:
    return {month.name for month in calendar.months}


def _placed(foreign: ForeignCalendar, old: Calendar, now: int, keeps_own: bool) -> tuple[Calendar, int]:
    """A new calendar gives today's day number a new name, so nothing moves. The campaign's own again sets the date."""
    calendar, date = foreign.calendar, foreign.today
    known = keeps_own or _arithmetic(calendar) == _arithmetic(old)
    if known:
        calendar = old if keeps_own else structs.replace(calendar, start_year=old.start_year, start_day=old.start_day)
    try:
        day = _new_year(calendar, date) if isinstance(date, int) else _day_of(date, foreign.calendar, calendar)
    except BadInput as error:
        raise BadInput(f"Its current date does not exist. {error}") from None
    if known:
        return calendar, now if isinstance(date, int) else day
    return calendar.calling(now, day), now


def _day_of(date: ForeignDate, written_in: Calendar, calendar: Calendar) -> int:
    return same_date(calendar, written_in, date.day_in(written_in))


def _new_year(calendar: Calendar, year: int) -> int:
    return calendar.month_in(year, calendar.months_of(year)[0].month).first


def _arithmetic(calendar: Calendar) -> object:
    """What makes it the same calendar, though an era was added or a month was renamed since."""
    months = [(month.days, month.festival, month.every) for month in calendar.months]
    return calendar.name, months, len(calendar.weekdays), [(leap.every, leap.days) for leap in calendar.leap_days]


class _NotePlan:
    def __init__(self, calendar: Calendar, written_in: Calendar, start: int) -> None:
        self.calendar, self.written_in, self.start = calendar, written_in, start
        self.new: list[NewNote] = []

    def compare(
        self, notes: Sequence[ForeignNote], own: Sequence[DatedNote], questions: ImportQuestions
    ) -> Iterator[PlanLine]:
        """A note with the title and the day of one that the file lacks is that one, edited here or there."""
        read = [(note.title[:80] or "A note", self._read(note)) for note in notes]
        there, in_file = set(map(self._key, own)), {self._key(note) for _, note in read if isinstance(note, NewNote)}
        edited: dict[Hashable, list[DatedNote]] = defaultdict(list)
        for old in (each for each in reversed(own) if self._key(each) not in in_file):
            edited[self._heading(old)].append(old)
        for title, note in read:
            if isinstance(note, BadInput):
                yield PlanLine(Change.SKIP, title, str(note))
                continue
            again = "" if note.repeats is Repeats.NEVER else f", then {note.repeats}"
            detail = f"Note on {self.calendar.format(note.day)}{again}"
            if self._key(note) in there:
                yield PlanLine(Change.SAME, title, detail)
            elif not (namesakes := edited[self._heading(note)]):
                self.new.append(note)
                yield PlanLine(Change.ADD, title, detail)
            elif questions.offer(REWORDED, {"Keep the campaign's": False, "Take the file's": True}):
                self.new.append(structs.replace(note, replaces=(old := namesakes.pop())))
                yield PlanLine(Change.CHANGE, title, f"{detail}: new words" + ", and GM-only again" * (not old.secret))
            else:
                namesakes.pop()
                yield PlanLine(Change.SKIP, title, f"{detail}. The campaign has it in other words.")
            there.add(self._key(note))

    def _read(self, note: ForeignNote) -> NewNote | BadInput:
        try:
            return NewNote(self._first_day(note), NOTE.read(f"{note.title}\n{note.text}") or "A note", note.repeats)
        except BadInput as error:
            return error

    def _key(self, note: NewNote | DatedNote) -> Hashable:
        return note.text, self._when(note)

    def _heading(self, note: NewNote | DatedNote) -> Hashable:
        return note.text.partition("\n")[0], self._when(note)

    def _when(self, note: NewNote | DatedNote) -> Hashable:
        """A repeating note is the same one from whichever of its days it starts."""
        return note.day if note.repeats is Repeats.NEVER else recurrences(self.calendar.date(note.day))[note.repeats]

    def _first_day(self, note: ForeignNote) -> int:
        """Here a note repeats only forward, so one that falls in all years starts in the campaign's first."""
        day = self._a_day(note)
        if note.repeats is Repeats.NEVER or note.starts:
            return day
        return min(day, self._earliest.get(recurrences(self.calendar.date(day))[note.repeats], day))

    def _a_day(self, note: ForeignNote) -> int:
        """A yearly note on a leap day needs a year that has one."""
        for years in range(YEARS_SEARCHED if note.repeats is Repeats.YEARLY else 0):
            with suppress(BadInput):
                year = note.date.year + (years if note.starts else -years)
                return _day_of(structs.replace(note.date, year=year), self.written_in, self.calendar)
        return _day_of(note.date, self.written_in, self.calendar)

    @cached_property
    def _earliest(self) -> dict[Hashable, int]:
        return first_days(self.calendar, self.start)
