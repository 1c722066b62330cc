"""Exports of Calendarium, an Obsidian plugin, and its data.json."""

from collections.abc import Iterator
from functools import partial
from typing import Annotated, Any

from msgspec import Meta, Struct, convert, field

from app.exchange.calendars import foreign
from app.exchange.calendars.eras import YEAR, ForeignEra, with_eras
from app.exchange.calendars.foreign import (
    AT_MOST_100,
    ForeignCalendar,
    ForeignCalendars,
    ForeignDate,
    ForeignNote,
    LeftOut,
    Named,
)
from app.exchange.calendars.text import distinct, line
from app.views.downtime.notes import Repeats
from rules.calendar import Calendar
from rules.calendar_rows import LeapDays, Month
from rules.leap_years import MOST_TERMS
from rules.refusal import BadInput

YEARS_AHEAD = 20

_Bit = int | list[int | None] | None  # A list is a range, open at an end that is None.


class _VaultDate(Struct):
    year: _Bit = None
    month: _Bit = None
    day: _Bit = None

    @property
    def whole(self) -> ForeignDate | None:
        if isinstance(self.year, int) and isinstance(self.month, int) and isinstance(self.day, int):
            return ForeignDate(self.year, self.month, self.day)
        return None


class _VaultMonth(Struct):
    length: int
    name: str | None = None
    type: str = "month"
    interval: int | None = None
    offset: int | None = None
    week: list[Named] | None = None


class _Interval(Struct):
    interval: int | None = None
    exclusive: bool = False
    ignore: bool = False


class _VaultLeapDay(Struct):
    timespan: int
    interval: Annotated[list[_Interval], Meta(max_length=MOST_TERMS)]
    name: str | None = None
    offset: int | None = None
    intercalary: bool = False
    after: int | None = None

    @property
    def terms(self) -> list[tuple[int, _Interval]]:
        """The shortest first."""
        return sorted(((term.interval, term) for term in self.interval if term.interval), key=lambda pair: pair[0])

    @property
    def rule(self) -> str:
        """An exception with nothing to be an exception to is one to every year."""
        terms = [f"{'!' * term.exclusive}{years}" for years, term in reversed(self.terms)]
        return ",".join(terms + ["1"] * terms[-1].startswith("!"))

    def falls_in(self, year: int) -> bool:
        """Calendarium's test: an exception holds only against the next shorter interval."""
        fits = [((year - (self.offset or 0)) % years == 0, term.exclusive) for years, term in self.terms]
        pairs = zip(fits, [*fits[1:], None], strict=True)
        return fits[0] == (False, True) or any(own == (True, False) and longer != (True, True) for own, longer in pairs)

    def times_up_to(self, year: int) -> int:
        """Calendarium's count, for weekdays. It adds the offset that its test subtracts."""
        times = [((year + (0 if term.ignore else self.offset or 0)) // years, term) for years, term in self.terms]
        total = longer = 0
        for count, term in reversed(times):
            total += longer - count if term.exclusive else count - longer
            longer += 0 if term.exclusive else count
        return total


class _VaultEra(Struct, rename="camel"):
    name: str | None = None
    format: str | None = None
    date: _VaultDate = field(default_factory=_VaultDate)
    end: _VaultDate | None = None
    is_starting_era: bool = False
    ends_year: bool = False


class _VaultSeasons(Struct):
    seasons: list[Named] = []


class _VaultStatic(Struct, rename="camel"):
    weekdays: list[Named]
    months: Annotated[list[_VaultMonth], AT_MOST_100]
    first_week_day: int | None = None
    offset: int | None = None
    overflow: bool = True
    leap_days: Annotated[list[_VaultLeapDay], AT_MOST_100] = []
    eras: Annotated[list[_VaultEra], AT_MOST_100] = []
    moons: list[Named] = []
    use_custom_years: bool = False


class _VaultEvent(Struct):
    name: str | None = None
    description: str | None = None
    type: str | None = None
    date: _VaultDate = field(default_factory=_VaultDate)
    end: _VaultDate | None = None
    formulas: list[Any] | None = None


class _VaultCalendar(Struct, rename="camel"):
    static: _VaultStatic
    name: str | None = None
    current: _VaultDate = field(default_factory=_VaultDate)
    events: list[_VaultEvent] = []
    seasonal: _VaultSeasons = field(default_factory=_VaultSeasons)
    display_absolute_year: bool = False


def calendarium_calendars(documents: object) -> ForeignCalendars:
    sources = convert(documents, Annotated[list[_VaultCalendar], AT_MOST_100], strict=False)
    return [(source.name or "", partial(_read, source)) for source in sources]


def _read(source: _VaultCalendar) -> ForeignCalendar:
    static, today = source.static, source.current.whole
    year = today.year if today else 1
    left_out = foreign.not_kept(moons=static.moons, seasons=source.seasonal.seasons)
    left_out += [foreign.own_week(month.name) for month in static.months if month.week]
    if static.use_custom_years:
        left_out.append(("Year names", "Years are numbered."))
    calendar = _calendar(source, year, left_out)
    calendar = with_eras(calendar, list(_eras(source, year, left_out)), left_out)
    calendar = calendar.week_from(year, _first_weekday(static, year))
    left_out += foreign.renamed((month.name for month in static.months), calendar)
    notes = list(_notes(source.events, calendar, year, left_out))
    doubts = list(_doubts(static, calendar, year))
    return ForeignCalendar("Calendarium", calendar, today or year, notes, left_out, doubts)


def _calendar(source: _VaultCalendar, year: int, left_out: list[LeftOut]) -> Calendar:
    static = source.static
    months = tuple(
        Month(name, month.length, month.type == "intercalary", None, str(month.interval or 1), month.offset or 0)
        for name, month in zip(distinct((m.name or "" for m in static.months), "Month"), static.months, strict=True)
    )
    leap_days = []
    for leap in static.leap_days:
        name = line(leap.name) or "Leap day"
        if not 0 <= leap.timespan < len(months):
            raise BadInput(f"The leap day “{name}” is in a month that the calendar does not have.")
        month = months[leap.timespan]
        if not leap.terms:
            left_out.append((f"The leap day {name}", "It has no interval, so it falls in no year."))
        elif leap.intercalary:
            leap_days.append(LeapDays(month.name, leap.rule, leap.offset or 0, 1, name, leap.after, month.days != 1))
        else:
            leap_days.append(LeapDays(month.name, leap.rule, leap.offset or 0))
    calendar = Calendar(
        name=line(source.name) or foreign.UNNAMED,
        months=months,
        weekdays=foreign.weekday_names(day.name for day in static.weekdays),
        leap_days=tuple(leap_days),
        weeks_restart=not static.overflow,
        year_zero=year <= 0,  # Calendarium has none, yet counts leap years below 1 as if it had.
    )
    return foreign.checked(calendar)


def _eras(source: _VaultCalendar, now: int, left_out: list[LeftOut]) -> Iterator[ForeignEra]:
    """Every era restarts the year that Calendarium shows, unless it is told not to. That count passes through 0."""
    for era in source.static.eras:
        name, start, template = era.name or "", era.date.whole, era.format or ""
        if era.is_starting_era:
            yield ForeignEra(name, None, template)
            continue
        if start is None:
            left_out.append((f"The era {line(name)}", "It has no date."))
            continue
        if era.end and era.end.whole:
            left_out.append((f"The end of {line(name)}", "An era lasts until the next one starts."))
        if source.display_absolute_year or start.year == 1:
            template = template.replace("era_year", "year").replace("era_nth_year", "year")
        elif not any("era" in year for year in YEAR.findall(template)):
            template = "Year {{era_year}} - {{era_name}}"
        yield ForeignEra(name, start, template, 1 + (start.year < 0 < now), era.ends_year)


def _first_weekday(static: _VaultStatic, year: int) -> int:
    """As Calendarium counts: from year 1, or afresh after an era ended a year, with a leap month in every year."""
    ends = [era.date.year for era in static.eras if era.ends_year and not era.is_starting_era]
    year -= next((end for end in ends if isinstance(end, int) and end < year), 0)
    first = static.first_week_day or 0
    if year == 1:
        return first
    years = year - 1 if year > 0 else -year
    days = years * sum(month.length for month in static.months if month.type == "month")
    days += sum(leap.times_up_to(years) for leap in static.leap_days if not leap.intercalary)
    return first + (static.offset or 0) + (days if year > 0 else -days)


def _doubts(static: _VaultStatic, calendar: Calendar, now: int) -> Iterator[str]:
    for leap in static.leap_days:
        yield from foreign.leap_doubts(leap.rule, leap.offset or 0, leap.falls_in, now) if leap.terms else ()
    for year in range(now + 1, now + YEARS_AHEAD) if static.overflow else ():
        if calendar.week_from(year, _first_weekday(static, year)).first_weekday != calendar.first_weekday:
            yield f"Calendarium's week jumps as year {year} starts. Here it runs on, so weekdays differ from then."
            return


def _notes(events: list[_VaultEvent], calendar: Calendar, now: int, left_out: list[LeftOut]) -> Iterator[ForeignNote]:
    for event in events:
        title, text, date = line(event.name), (event.description or "").strip(), event.date
        if event.type == "Undated" or date.day is None:
            left_out.append((title, "This event has no date."))
        elif event.formulas or (when := _when(date, calendar, now)) is None:
            left_out.append(foreign.not_a_date(title))
        else:
            if event.end and event.end.day is not None and event.end != date:
                left_out.append(foreign.later_days(title))
            yield ForeignNote(title, text, *when)


def _when(date: _VaultDate, calendar: Calendar, now: int) -> tuple[ForeignDate, Repeats, bool] | None:
    match date.year, date.month, date.day:
        case int(year), int(month), int(day):
            return ForeignDate(year, month, day), Repeats.NEVER, False
        case None | [None, None], int(month), int(day):
            return ForeignDate(now, month, day), Repeats.YEARLY, False
        case [int(year), None], int(month), int(day):
            return ForeignDate(year, month, day), Repeats.YEARLY, True
        case None | [None, None], None | [None, None], int(day):
            return foreign.monthly_date(calendar, now, day), Repeats.MONTHLY, False
        case [int(year), None], [None, None], int(day):
            return foreign.monthly_date(calendar, year, day), Repeats.MONTHLY, True
    return None
