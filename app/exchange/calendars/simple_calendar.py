"""Exports and presets of Simple Calendar and Simple Calendar Reborn, which are Foundry VTT modules."""

from collections.abc import Iterator
from functools import partial
from typing import Annotated, Any, Literal

from msgspec import Struct, convert, field

from app.exchange.calendars import foreign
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
from app.exchange.html_text import plain_text
from app.views.downtime.notes import Repeats
from rules.calendar import Calendar
from rules.calendar_rows import LeapDays, Month
from rules.leap_years import leap_years
from rules.words import counted

REPEATS = (Repeats.NEVER, Repeats.WEEKLY, Repeats.MONTHLY, Repeats.YEARLY)


class _Date(Struct, order=True):
    year: int
    month: int
    day: int  # from 0


class _Month(Struct, rename="camel"):
    name: str
    number_of_days: int
    number_of_leap_year_days: int | None = None
    intercalary: bool = False
    intercalary_include: bool = False
    starting_weekday: int | None = None
    numeric_representation_offset: int | None = None

    @property
    def outside_week(self) -> bool:
        return self.intercalary and not self.intercalary_include

    @property
    def first_day(self) -> int:
        return (self.numeric_representation_offset or 0) + 1

    @property
    def leap_extra(self) -> int:
        return 0 if self.number_of_leap_year_days is None else self.number_of_leap_year_days - self.number_of_days


class _Leap(Struct, rename="camel"):
    rule: Literal["none", "gregorian", "custom"] = "none"
    custom_mod: int | None = None
    starting_year: int | None = None

    @property
    def every(self) -> str:
        return {"none": "", "gregorian": foreign.GREGORIAN, "custom": str(self.custom_mod or "")}[self.rule]

    def picks(self, year: int) -> int:
        return leap_years(self.every, self.starting_year or 0).at(year) if self.every else 0

    def before(self, year: int) -> int:
        """The leap years after the starting year and before this one. Up to the starting year, it takes this one in."""
        since = year - (self.starting_year or 0)
        return leap_years(self.every, 0).before(since + (since <= 0)) if self.every else 0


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
    original: _Flag = field(default_factory=_Flag, name="foundryvtt-simple-calendar")
    reborn: _Flag = field(default_factory=_Flag, name="foundryvtt-simple-calendar-reborn")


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
    calendars: Annotated[list[_Calendar], AT_MOST_100] = []
    notes: list[_Note] | dict[str, list[_Note]] = []


class _MonthLayout:
    """Simple Calendar puts a festival inside a month by splitting the month in two. Here the halves are joined."""

    def __init__(self, source: _Calendar) -> None:
        self.rule, self.week = source.leap_year, len(source.weekdays) or 1
        self.months: list[Month] = []
        self.leap_days: list[LeapDays] = []
        self.places: list[tuple[int, int, str]] = []  # of each of the file's: our month, its first number, a festival
        groups = list(self._groups(source.months))
        self.names = [group[0].name for group in groups]
        for name, group in zip(distinct(self.names, "Month"), groups, strict=True):
            self._add(name, group)

    def date(self, date: _Date) -> ForeignDate:
        month, first, festival = self.places[date.month] if 0 <= date.month < len(self.places) else (-1, 1, "")
        return ForeignDate(date.year, month, first + date.day, festival, written=True)

    def _extra(self, month: _Month) -> int:
        return month.leap_extra if self.rule.every else 0

    def _groups(self, months: list[_Month]) -> Iterator[list[_Month]]:
        group: list[_Month] = []
        between: list[_Month] = []
        for month in months:
            if group and month.outside_week:
                between.append(month)
            elif group and self._continues(group, between, month):
                group, between = [*group, *between, month], []
            else:
                yield from filter(None, [group, *([festival] for festival in between)])
                group, between = [month], []
        yield from filter(None, [group, *([festival] for festival in between)])

    def _continues(self, group: list[_Month], between: list[_Month], month: _Month) -> bool:
        first, last = group[0], group[-1]
        gap = month.first_day - last.first_day - last.number_of_days
        festive = sum(festival.number_of_days for festival in between)
        passed = sum(part.number_of_days for part in group if not part.outside_week)
        runs_on = first.starting_weekday and (first.starting_weekday + passed - 1) % self.week + 1
        return (
            line(month.name) == line(first.name)
            and not (first.outside_week or self._extra(last))
            and (month.starting_weekday or None) == (runs_on or None)
            and all(self._extra(festival) >= 0 for festival in between)
            and (gap == 0 or (gap == festive and not any(map(self._extra, between))))
        )

    def _add(self, name: str, group: list[_Month]) -> None:
        first, every, offset = group[0], self.rule.every, self.rule.starting_year or 0
        days, number = 0, first.first_day
        for index, (part, own) in enumerate(
            zip(group, distinct((part.name for part in group), "Festival"), strict=True)
        ):
            inside = part is not first and part.outside_week
            numbered = not inside or next(rest for rest in group[index:] if not rest.outside_week).first_day != number
            self.places.append((len(self.months), number, "") if numbered else (len(self.months), 1, own))
            number += part.number_of_days if numbered else 0
            if inside:
                lengths = (("1", part.number_of_days), (every, self._extra(part)))
                self.leap_days += [LeapDays(name, when, offset, n, own, days, numbered) for when, n in lengths if n]
            else:
                days += part.number_of_days
                self.leap_days += [LeapDays(name, every, offset, part.leap_extra)] if self._extra(part) else []
        weekday = first.starting_weekday or None
        self.months.append(Month(name, days, first.outside_week, weekday, first_day=first.first_day))


def simple_calendars(document: dict[str, Any]) -> ForeignCalendars:
    file = convert(document, _SimpleExport, strict=False)
    sources = [file.calendar] if file.calendar else file.calendars
    return [(source.name, partial(_read, file, source)) for source in sources]


def _read(file: _SimpleExport, source: _Calendar) -> ForeignCalendar:
    layout = _MonthLayout(source)
    calendar = Calendar(
        name=line(source.name) or foreign.UNNAMED,
        months=tuple(layout.months),
        weekdays=foreign.weekday_names(day.name for day in source.weekdays),
        leap_days=tuple(layout.leap_days),
        year_label=line(f"{source.year.prefix}#{source.year.postfix}"),
    )
    year = source.current_date.year
    calendar = foreign.checked(calendar).week_from(year, _weekdays_before(source, year) + source.year.first_weekday)
    left_out = [*foreign.not_kept(moons=source.moons, seasons=source.seasons), *foreign.renamed(layout.names, calendar)]
    if source.year.year_names:
        left_out.append(("Year names", "Years are numbered."))
    notes = list(_notes(file, source, layout, left_out))
    return ForeignCalendar("Simple Calendar", calendar, layout.date(source.current_date), notes, left_out)


def _weekdays_before(source: _Calendar, year: int) -> int:
    """As Simple Calendar counts them from its year zero, which is a leap day out under some settings.

    Its users know today by the weekday that it shows, so the week is turned to agree with this count.
    """
    rule, zero = source.leap_year, source.year.year_zero
    in_week = [month for month in source.months if not month.outside_week]
    leaps = rule.before(year) - rule.before(zero)
    if year >= zero:
        leaps = abs(leaps) + (year > 0 and zero == 0 and rule.rule != "none")
    elif year <= 0 and rule.rule != "none":
        leaps += (zero == 0) - rule.picks(year)
    days, extra = sum(month.number_of_days for month in in_week), sum(month.leap_extra for month in in_week)
    return (year - zero) * days + leaps * extra


def _notes(
    file: _SimpleExport, source: _Calendar, layout: _MonthLayout, left_out: list[LeftOut]
) -> Iterator[ForeignNote]:
    filed = {source.id: file.notes} if isinstance(file.notes, list) else file.notes
    known = {source.id, *(other.id for other in file.calendars)}
    if strays := sum(len(notes) for calendar, notes in filed.items() if calendar not in known):
        left_out.append((counted(strays, "note"), "The calendar that they belong to is not in the file."))
    for note in filed.get(source.id, []):
        title = line(note.name)
        if (data := note.flags.reborn.note_data or note.flags.original.note_data) is None:
            left_out.append((title, "This note has no date."))
            continue
        if data.end_date and data.end_date > data.start_date:
            left_out.append(foreign.later_days(title))
        texts = [plain_text(part.content) for part in (note, *(page.text for page in note.pages)) if part]
        yield ForeignNote(title, "\n".join(filter(None, texts)), layout.date(data.start_date), REPEATS[data.repeats])
