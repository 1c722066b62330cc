"""Exports of Fantasy Calendar."""

from collections.abc import Iterator
from html import unescape
from typing import Annotated, Any

from msgspec import Struct, ValidationError, convert, field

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


class _Timespan(Struct):
    name: str
    length: int
    type: str = "month"
    interval: int | str = 1
    offset: int = 0
    week: list[str] | None = None


class _LeapDay(Struct):
    timespan: int
    interval: int | str
    name: str = ""
    offset: int = 0
    intercalary: bool = False
    day: int | None = None
    cyclic_interval: bool = False
    adds_week_day: bool = False
    not_numbered: bool = False


class _YearData(Struct):
    global_week: list[str]
    timespans: Annotated[list[_Timespan], AT_MOST_100]
    first_day: int = 1
    overflow: bool = True
    leap_days: list[_LeapDay] = []


class _Parts(Struct):
    data: list[Named] = []


class _Settings(Struct):
    year_zero_exists: bool = False


class _Today(Struct):
    year: int
    timespan: int
    day: int
    epoch: int | None = None


class _When(Struct):
    date: list[int] | None = None
    conditions: list[Any] = []
    has_duration: bool = False
    duration: int | None = None


class _Event(Struct):
    name: str = ""
    description: str | None = None
    data: _When = field(default_factory=_When)


class _EventData(Struct):
    events: list[_Event] = []


class _Static(Struct):
    year_data: _YearData
    settings: _Settings = field(default_factory=_Settings)
    moons: list[Named] = []
    eras: list[Named] = []
    seasons: _Parts = field(default_factory=_Parts)
    cycles: _Parts = field(default_factory=_Parts)
    event_data: _EventData = field(default_factory=_EventData)  # where older exports keep their events


class _FantasyExport(Struct):
    static_data: _Static
    dynamic_data: _Today
    name: str = ""
    events: list[_Event] = []


def read_fantasy_calendar(document: dict[str, Any]) -> ForeignCalendar:
    file = convert(document, _FantasyExport, strict=False)
    static, now = file.static_data, file.dynamic_data
    calendar, today = _calendar(file), (now.year, now.timespan, now.day)
    left_out = not_kept(moons=static.moons, eras=static.eras, seasons=static.seasons.data, cycles=static.cycles.data)
    left_out += _lost_rules(static.year_data)
    notes = []
    for event in file.events or static.event_data.events:
        if (when := _when(event.data, now.year)) is None:
            left_out.append((line(event.name), "This event's conditions are more than a date."))
            continue
        if event.data.has_duration and (event.data.duration or 0) > 1:
            left_out.append((f"The later days of {line(event.name)}", "A note stands on its first day."))
        html = event.description or ""  # Older exports escape it once more.
        notes.append(ForeignNote(line(event.name), plain_text(html if "<" in html else unescape(html)), *when))
    try:
        epoch = calendar.day_number(*today) - calendar.days_of_year(0 if calendar.year_zero else 1).start
    except BadInput as error:
        raise BadInput(f"Its current date does not exist. {error}") from None
    doubt = (
        f"The file counts {now.epoch:,} days up to today, but its months and leap days give {epoch:,}. "
        "Check today's weekday and the leap days."
        if now.epoch not in (None, epoch)
        else ""
    )
    return ForeignCalendar("Fantasy Calendar", calendar, today, notes, left_out, doubt)


def _calendar(file: _FantasyExport) -> Calendar:
    year = file.static_data.year_data
    names = distinct((span.name for span in year.timespans), "Month")
    leap_days = []
    for leap in year.leap_days:
        if not 0 <= leap.timespan < len(names):
            raise BadInput(f"The leap day “{line(leap.name)}” is in a month that the calendar does not have.")
        if not leap.cyclic_interval:
            festival, after = (line(leap.name) or "Leap day", leap.day or 0) if leap.intercalary else ("", None)
            leap_days.append(LeapDays(names[leap.timespan], str(leap.interval), leap.offset, 1, festival, after))
    calendar = Calendar(
        name=line(file.name) or "Imported calendar",
        months=tuple(
            Month(name, span.length, span.type == "intercalary", None, str(span.interval), span.offset)
            for name, span in zip(names, year.timespans, strict=True)
        ),
        weekdays=tuple(line(name) or f"Day {number}" for number, name in enumerate(year.global_week, 1)),
        leap_days=tuple(leap_days),
        weeks_restart=not year.overflow,
        year_zero=file.static_data.settings.year_zero_exists,
    )
    return checked(calendar).week_from(0 if calendar.year_zero else 1, year.first_day - 1)


def _lost_rules(year: _YearData) -> Iterator[tuple[str, str]]:
    for span in year.timespans:
        if span.week:
            yield f"The week of {line(span.name)}", "Every month has the same week."
    for leap in year.leap_days:
        if leap.cyclic_interval:
            yield f"The leap day {line(leap.name)}", "Its rule is cyclic."
        elif leap.adds_week_day and not leap.intercalary:
            yield f"The extra weekday of {line(leap.name)}", "It comes in as an ordinary day."
        elif leap.not_numbered and leap.intercalary:
            yield f"The numbering around {line(leap.name)}", "It is counted among its month's days."


def _when(when: _When, this_year: int) -> tuple[tuple[int, int, int], Repeats] | None:
    """A date, or conditions that only say “the month is …” and “the day is …”."""
    if when.date and len(when.date) == 3:
        return (when.date[0], when.date[1], when.date[2]), Repeats.NEVER
    try:
        tests = convert(when.conditions[::2], list[tuple[str, int, list[int]]], strict=False)
    except ValidationError:
        return None
    if any(joint != ["&&"] for joint in when.conditions[1::2]) or any(relation for _, relation, _ in tests):
        return None
    match sorted((name, values) for name, _, values in tests):
        case [("Date", [year, month, day, *_])] | [("Day", [day]), ("Month", [month]), ("Year", [year])]:
            return (year, month, day), Repeats.NEVER
        case [("Day", [day]), ("Month", [month])]:
            return (this_year, month, day), Repeats.YEARLY
        case [("Day", [day])]:
            return (this_year, 0, day), Repeats.MONTHLY
    return None
