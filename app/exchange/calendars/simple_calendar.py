"""Exports and presets of Simple Calendar, a Foundry VTT module."""

from typing import Annotated, Any, Literal

from msgspec import Struct, convert, field

from app.exchange.calendars.foreign import (
    AT_MOST_100,
    ForeignCalendar,
    ForeignNote,
    Named,
    checked,
    distinct,
    line,
    not_kept,
    plain_text,
)
from app.views.downtime.notes import Repeats
from rules.calendar import Calendar, LeapDays, Month
from rules.refusal import BadInput

REPEATS = (Repeats.NEVER, Repeats.WEEKLY, Repeats.MONTHLY, Repeats.YEARLY)


class _Date(Struct):
    year: int
    month: int
    day: int

    @property
    def from_1(self) -> tuple[int, int, int]:
        return self.year, self.month, self.day + 1


class _Month(Struct, rename="camel"):
    name: str
    number_of_days: int
    number_of_leap_year_days: int | None = None
    intercalary: bool = False
    intercalary_include: bool = False
    starting_weekday: int | None = None
    numeric_representation_offset: int | None = None


class _Leap(Struct, rename="camel"):
    rule: Literal["none", "gregorian", "custom"] = "none"
    custom_mod: int | None = None
    starting_year: int | None = None


class _Year(Struct, rename="camel"):
    year_zero: int = 0
    first_weekday: int = 0
    prefix: str = ""
    postfix: str = ""
    year_names: list[str] = []


class _Calendar(Struct, rename="camel"):
    current_date: _Date
    months: Annotated[list[_Month], AT_MOST_100]
    weekdays: list[Named]
    id: str = "default"
    name: str = ""
    leap_year: _Leap = field(default_factory=_Leap)
    year: _Year = field(default_factory=_Year)
    moons: list[Named] = []
    seasons: list[Named] = []


class _NoteData(Struct, rename="camel"):
    start_date: _Date
    end_date: _Date | None = None
    repeats: Literal[0, 1, 2, 3] = 0


class _Flag(Struct, rename="camel"):
    note_data: _NoteData | None = None


class _Flags(Struct):
    ours: _Flag = field(default_factory=_Flag, name="foundryvtt-simple-calendar")


class _PageText(Struct):
    content: str | None = None


class _Page(Struct):
    text: _PageText | None = None


class _Note(_PageText):
    name: str = ""
    pages: list[_Page] = []
    flags: _Flags = field(default_factory=_Flags)


class _SimpleExport(Struct):
    calendar: _Calendar | None = None
    calendars: list[_Calendar] = []
    notes: list[_Note] | dict[str, list[_Note]] = []


def read_simple_calendar(document: dict[str, Any]) -> ForeignCalendar:
    file = convert(document, _SimpleExport, strict=False)
    if not (sources := [file.calendar] if file.calendar else file.calendars):
        raise BadInput("It holds no calendar.")
    source, *others = sources
    left_out = [(f"The calendar {line(other.name)}", "Only a file's first calendar comes in.") for other in others]
    left_out += not_kept(moons=source.moons, seasons=source.seasons)
    if source.year.year_names:
        left_out.append(("Year names", "Years are numbered."))
    left_out += [
        (f"Day numbers of {line(month.name)}", "A month's days count from 1.")
        for month in source.months
        if month.numeric_representation_offset
    ]
    notes = []
    for note in file.notes if isinstance(file.notes, list) else file.notes.get(source.id, []):
        if (data := note.flags.ours.note_data) is None:
            left_out.append((line(note.name), "This note has no date."))
            continue
        if data.end_date and data.end_date.from_1 > data.start_date.from_1:
            left_out.append((f"The later days of {line(note.name)}", "A note stands on its first day."))
        texts = [plain_text(part.content) for part in (note, *(page.text for page in note.pages)) if part]
        text = "\n".join(filter(None, texts))
        notes.append(ForeignNote(line(note.name), text, data.start_date.from_1, REPEATS[data.repeats]))
    return ForeignCalendar("Simple Calendar", _calendar(source), source.current_date.from_1, notes, left_out)


def _calendar(source: _Calendar) -> Calendar:
    leap = source.leap_year
    every = {"none": "", "gregorian": "400,!100,4", "custom": str(leap.custom_mod or "")}[leap.rule]
    months, leap_days = [], []
    for name, month in zip(distinct((month.name for month in source.months), "Month"), source.months, strict=True):
        festival = month.intercalary and not month.intercalary_include
        months.append(Month(name, month.number_of_days, festival, month.starting_weekday or None))
        if every and month.number_of_leap_year_days not in (None, month.number_of_days):
            extra = (month.number_of_leap_year_days or 0) - month.number_of_days
            leap_days.append(LeapDays(name, every, leap.starting_year or 0, extra))
    calendar = Calendar(
        name=line(source.name) or "Imported calendar",
        months=tuple(months),
        weekdays=tuple(line(day.name) or f"Day {number}" for number, day in enumerate(source.weekdays, 1)),
        leap_days=tuple(leap_days),
        year_label=line(f"{source.year.prefix}#{source.year.postfix}"),
    )
    return checked(calendar).week_from(source.year.year_zero, source.year.first_weekday)
