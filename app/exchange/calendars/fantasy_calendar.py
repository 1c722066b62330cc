"""Exports of Fantasy Calendar."""

from collections.abc import Iterator
from html import unescape
from typing import Annotated, Any

from msgspec import Struct, ValidationError, convert, field

from app.exchange.calendars import foreign
from app.exchange.calendars.eras import ForeignEra, with_eras
from app.exchange.calendars.foreign import AT_MOST_100, ForeignCalendar, ForeignDate, ForeignNote, LeftOut, Named
from app.exchange.calendars.text import distinct, line
from app.exchange.html_text import plain_text
from app.views.downtime.notes import Repeats
from rules.calendar import Calendar
from rules.calendar_rows import LeapDays, Month
from rules.leap_years import leap_terms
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
    leap_days: Annotated[list[_LeapDay], AT_MOST_100] = []


class _Parts(Struct):
    data: list[Named] = []


class _Settings(Struct):
    year_zero_exists: bool = False


class _FantasyDate(Struct):
    year: int
    timespan: int
    day: int
    epoch: int | None = None

    @property
    def foreign(self) -> ForeignDate:
        return ForeignDate(self.year, self.timespan, self.day)


class _EraSettings(Struct):
    starting_era: bool = False
    restart: bool = False
    ends_year: bool = False
    use_custom_format: bool = False


class _FantasyEra(Struct):
    date: _FantasyDate
    name: str = ""
    formatting: str | None = None
    settings: _EraSettings = field(default_factory=_EraSettings)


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
    eras: Annotated[list[_FantasyEra], AT_MOST_100] = []
    seasons: _Parts = field(default_factory=_Parts)
    cycles: _Parts = field(default_factory=_Parts)
    event_data: _EventData = field(default_factory=_EventData)  # where older exports keep their events


class _FantasyExport(Struct):
    static_data: _Static
    dynamic_data: _FantasyDate
    name: str = ""
    events: list[_Event] = []


def read_fantasy_calendar(document: dict[str, Any]) -> ForeignCalendar:
    file = convert(document, _FantasyExport, strict=False)
    static, now = file.static_data, file.dynamic_data
    left_out = foreign.not_kept(moons=static.moons, seasons=static.seasons.data, cycles=static.cycles.data)
    left_out += [foreign.own_week(span.name) for span in static.year_data.timespans if span.week]
    calendar = _calendar(file, left_out)
    calendar = with_eras(calendar, _eras(static), left_out)
    left_out += foreign.renamed((span.name for span in static.year_data.timespans), calendar)
    notes = list(_notes(file, calendar, left_out))
    return ForeignCalendar("Fantasy Calendar", calendar, now.foreign, notes, left_out, list(_doubts(calendar, now)))


def _doubts(calendar: Calendar, now: _FantasyDate) -> Iterator[str]:
    try:
        epoch = now.foreign.day_in(calendar) - calendar.days_of_year(0 if calendar.year_zero else 1).start
    except BadInput as error:
        raise BadInput(f"Its current date does not exist. {error}") from None
    if now.epoch not in (None, epoch):
        yield (
            f"The file counts {now.epoch:,} days up to today, but its months and leap days give {epoch:,}. "
            "Check today's weekday and the leap days."
        )


def _calendar(file: _FantasyExport, left_out: list[LeftOut]) -> Calendar:
    year, year_zero = file.static_data.year_data, file.static_data.settings.year_zero_exists
    months = tuple(
        Month(name, span.length, span.type == "intercalary", None, str(span.interval), span.offset)
        for name, span in zip(distinct((span.name for span in year.timespans), "Month"), year.timespans, strict=True)
    )
    calendar = Calendar(
        name=line(file.name) or foreign.UNNAMED,
        months=months,
        weekdays=foreign.weekday_names(year.global_week),
        leap_days=tuple(_leap_days(year.leap_days, months, year_zero, left_out)),
        weeks_restart=not year.overflow,
        year_zero=year_zero,
    )
    return foreign.checked(calendar).week_from(0 if year_zero else 1, year.first_day - 1)


def _leap_days(
    leaps: list[_LeapDay], months: tuple[Month, ...], year_zero: bool, left_out: list[LeftOut]
) -> Iterator[LeapDays]:
    for leap in leaps:
        name = line(leap.name) or "Leap day"
        if not 0 <= leap.timespan < len(months):
            raise BadInput(f"The leap day “{name}” is in a month that the calendar does not have.")
        month = months[leap.timespan]
        if leap.cyclic_interval or not (years := _leap_years(leap, month, year_zero)):
            left_out.append((f"The leap day {name}", "Its rule is more than a list of intervals."))
        elif leap.intercalary:
            yield LeapDays(month.name, *years, 1, name, leap.day or 0, not leap.not_numbered)
        else:
            if leap.adds_week_day:
                left_out.append((f"The extra weekday of {name}", "It comes in as an ordinary day."))
            yield LeapDays(month.name, *years)


def _leap_years(leap: _LeapDay, month: Month, year_zero: bool) -> tuple[str, int] | None:
    """Its rule and offset in years. In the file they count the times that the month has come, from year 0 or 1."""
    rule, step = foreign.longest_first(str(leap.interval)), leap_terms(month.every)[0].interval
    if step == 1:
        return rule, leap.offset
    terms, before_first = leap_terms(rule), month.offset % step
    before_first -= step if before_first and not year_zero else 0
    fixed = bool(leap.offset) and any(term.fixed for term in terms)
    if fixed and before_first:
        return None
    rule = ",".join(f"{'!' * term.denies}{'+' * (fixed and term.fixed)}{term.interval * step}" for term in terms)
    return rule, before_first + leap.offset * step


def _eras(static: _Static) -> Iterator[ForeignEra]:
    """An era's year counts from the latest era that restarted the count, which may be an earlier one."""
    year_zero, year_1 = static.settings.year_zero_exists, 1
    for era in sorted(static.eras, key=lambda era: (era.date.year, era.date.timespan, era.date.day)):
        settings, template = era.settings, era.formatting or ""
        if settings.starting_era:
            yield ForeignEra(era.name, None, template)
            continue
        count = era.date.year + (era.date.year < 0 and not year_zero)
        if settings.restart:
            year_1 = count + settings.ends_year
        if not settings.use_custom_format:
            template = "Year {{era_year}} - {{era_name}}" if settings.restart else template
        if year_1 == 1 and not settings.restart:
            template = template.replace("era_year", "year")
        yield ForeignEra(era.name, era.date.foreign, template, count - year_1 + 1, settings.ends_year)


def _notes(file: _FantasyExport, calendar: Calendar, left_out: list[LeftOut]) -> Iterator[ForeignNote]:
    for event in file.events or file.static_data.event_data.events:
        title = line(event.name)
        if (when := _when(event.data, calendar, file.dynamic_data.year)) is None:
            left_out.append(foreign.not_a_date(title))
            continue
        if event.data.has_duration and (event.data.duration or 0) > 1:
            left_out.append(foreign.later_days(title))
        html = event.description or ""  # Older exports escape it once more.
        yield ForeignNote(title, plain_text(html if "<" in html else unescape(html)), *when)


def _when(when: _When, calendar: Calendar, this_year: int) -> tuple[ForeignDate, Repeats] | None:
    """A date, or conditions that only say “the month is …” and “the day is …”."""
    if when.date and len(when.date) == 3:
        return ForeignDate(when.date[0], when.date[1], when.date[2]), Repeats.NEVER
    try:
        tests = convert(when.conditions[::2], list[tuple[str, int, list[int]]], strict=False)
    except ValidationError:
        return None
    if any(joint != ["&&"] for joint in when.conditions[1::2]) or any(relation for _, relation, _ in tests):
        return None
    match sorted((name, values) for name, _, values in tests):
        case [("Date", [year, month, day, *_])] | [("Day", [day]), ("Month", [month]), ("Year", [year])]:
            return ForeignDate(year, month, day), Repeats.NEVER
        case [("Day", [day]), ("Month", [month])]:
            return ForeignDate(this_year, month, day), Repeats.YEARLY
        case [("Day", [day])]:
            return foreign.monthly_date(calendar, this_year, day), Repeats.MONTHLY
    return None
