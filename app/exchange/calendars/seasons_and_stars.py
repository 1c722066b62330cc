"""Calendar files of Seasons & Stars, a Foundry VTT module."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal

from msgspec import Struct, convert, field

from app.exchange.calendars import foreign
from app.exchange.calendars.foreign import AT_MOST_100, ForeignCalendar, ForeignDate, ForeignNote, LeftOut, Named
from app.exchange.calendars.text import distinct, line
from app.exchange.html_text import plain_text
from app.views.downtime.notes import Repeats
from rules.calendar import Calendar
from rules.calendar_rows import LeapDays, Month
from rules.refusal import BadInput


class _StarsYear(Struct, rename="camel"):
    epoch: int
    current_year: int
    start_day: int  # the weekday on which the epoch's year starts
    prefix: str = ""
    suffix: str = ""


class _StarsLeap(Struct, rename="camel"):
    """What a file leaves out of this is Gregorian."""

    rule: Literal["none", "gregorian", "custom"] = "gregorian"
    interval: int | None = None
    offset: int = 0
    month: str | None = "February"
    extra_days: int = 1

    @property
    def years(self) -> tuple[str, int] | None:
        if self.rule == "gregorian":
            return foreign.GREGORIAN, 0
        return (str(self.interval), self.offset) if self.rule == "custom" and self.interval else None


class _StarsMonth(Struct):
    name: str
    days: int


class _Intercalary(Struct, rename="camel"):
    name: str
    days: int | None = None
    before: str | None = None
    after: str | None = None
    leap_year_only: bool = False
    counts_for_weekdays: bool = True


class _Recurrence(Struct):
    type: str
    month: int = 1
    day: int = 1


class _StarsEvent(Struct, rename="camel"):
    name: str
    recurrence: _Recurrence
    description: str | None = None
    start_year: int | None = None
    end_year: int | None = None
    exceptions: list[Any] = []


class _Translation(Struct):
    label: str = ""


class _StarsWeeks(Struct):
    names: list[Named] = []


class _StarsFile(Struct, rename="camel"):
    year: _StarsYear
    months: Annotated[list[_StarsMonth], AT_MOST_100]
    weekdays: list[Named]
    id: str = ""
    label: str = ""
    translations: dict[str, _Translation] = {}
    leap_year: _StarsLeap = field(default_factory=_StarsLeap)
    intercalary: Annotated[list[_Intercalary], AT_MOST_100] = []
    events: list[_StarsEvent] = []
    moons: list[Named] = []
    seasons: list[Named] = []
    canonical_hours: list[Named] = []
    weeks: _StarsWeeks = field(default_factory=_StarsWeeks)
    variants: dict[str, Named] = {}


def read_seasons_and_stars(document: dict[str, Any]) -> ForeignCalendar:
    file = convert(document, _StarsFile, strict=False)
    parts = _in_order(file)
    calendar = _calendar(file, parts)
    left_out = foreign.not_kept(
        moons=file.moons,
        seasons=file.seasons,
        named_hours=file.canonical_hours,
        named_weeks=file.weeks.names,
        variants=list(file.variants.values()),
    )
    left_out += foreign.renamed((part.name for part in parts), calendar)
    places = [index for index, part in enumerate(parts) if isinstance(part, _StarsMonth)]
    doubts = [
        f"Seasons & Stars leaves {line(part.name)} out of the weekdays of {line(part.before)} alone. "
        "Here the week runs on, so that month's weekdays differ."
        for part in file.intercalary
        if part.before and part.counts_for_weekdays and (part.days or 1) % len(calendar.weekdays)
    ]
    notes = list(_notes(file, places, left_out))
    return ForeignCalendar("Seasons & Stars", calendar, file.year.current_year, notes, left_out, doubts)


def _in_order(file: _StarsFile) -> list[_StarsMonth | _Intercalary]:
    for part in file.intercalary:
        if (part.before or part.after) not in [month.name for month in file.months]:
            raise BadInput(f"“{line(part.name)}” is beside a month that the calendar does not have.")
    festivals = [part for part in file.intercalary if file.leap_year.years or not part.leap_year_only]
    parts: list[_StarsMonth | _Intercalary] = []
    for month in file.months:
        parts += [*(part for part in festivals if part.before == month.name), month]
        parts += [part for part in festivals if part.after == month.name]
    return parts


def _calendar(file: _StarsFile, parts: list[_StarsMonth | _Intercalary]) -> Calendar:
    leap = file.leap_year
    months, leap_days = [], list[LeapDays]()
    for name, part in zip(distinct((part.name for part in parts), "Month"), parts, strict=True):
        if isinstance(part, _Intercalary):
            years = leap.years if part.leap_year_only and leap.years else ("1", 0)
            months.append(Month(name, part.days or 1, not part.counts_for_weekdays, None, *years))
            continue
        months.append(Month(name, part.days))
        if leap.years and part.name == leap.month and not leap_days:
            leap_days.append(LeapDays(name, *leap.years, max(leap.extra_days, 1 - part.days)))
    labels = [file.translations[language].label for language in sorted(file.translations, key="en".__ne__)]
    calendar = Calendar(
        name=next(filter(None, map(line, (*labels, file.label, file.id))), foreign.UNNAMED),
        months=tuple(months),
        weekdays=foreign.weekday_names(day.name for day in file.weekdays),
        leap_days=tuple(leap_days),
        year_label=line(f"{file.year.prefix}#{file.year.suffix}"),
    )
    return foreign.checked(calendar).week_from(file.year.epoch, file.year.start_day)


def _notes(file: _StarsFile, places: list[int], left_out: list[LeftOut]) -> Iterator[ForeignNote]:
    for event in file.events:
        title, when, start = line(event.name), event.recurrence, event.start_year
        once = start is not None and start == event.end_year
        if when.type != "fixed" or event.exceptions or not (once or event.end_year is None):
            left_out.append(foreign.not_a_date(title))
            continue
        month = places[when.month - 1] if 1 <= when.month <= len(places) else -1
        date = ForeignDate(file.year.current_year if start is None else start, month, when.day)
        repeats = Repeats.NEVER if once else Repeats.YEARLY
        yield ForeignNote(title, plain_text(event.description), date, repeats, starts=start is not None)
