"""What every format of calendar is read into."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from msgspec import Meta, Struct

from app.exchange.calendars.text import line
from app.views.downtime.notes import Repeats
from rules.calendar import Calendar
from rules.house_rules import check_setting
from rules.leap_years import leap_years
from rules.refusal import BadInput
from rules.settings import field_at
from rules.words import capital, counted, listed

AT_MOST_100 = Meta(max_length=100)
GREGORIAN = "400,!100,4"
UNNAMED = "Imported calendar"
YEARS_COMPARED = 400

LeftOut = tuple[str, str]  # what cannot be carried over, and why


class ForeignDate(Struct, frozen=True):
    year: int
    month: int  # an index into the months as they come in
    day: int  # its place in the month, from 1, unless `written`
    festival: str = ""
    written: bool = False  # `day` and `festival` are as in a Date

    def day_in(self, calendar: Calendar) -> int:
        if self.written:
            return calendar.day_number(self.year, self.month, self.day, self.festival)
        span = calendar.month_in(self.year, self.month)
        if not 1 <= self.day <= span.length:
            raise BadInput(f"{span.name} has {counted(span.length, 'day')} in {calendar.format_year(self.year)}.")
        return span.first + self.day - 1


class ForeignNote(Struct, frozen=True):
    title: str
    text: str
    date: ForeignDate
    repeats: Repeats = Repeats.NEVER
    starts: bool = False  # It repeats only from its date. Otherwise it falls on earlier days too.


class ForeignCalendar(Struct, frozen=True):
    format: str
    calendar: Calendar
    today: ForeignDate | int  # only a year, if the file has no current date
    notes: Sequence[ForeignNote]
    left_out: Sequence[LeftOut]
    doubts: Sequence[str] = ()


# The calendars of one file by name. Only the one that the GM picks is read.
ForeignCalendars = Sequence[tuple[str, Callable[[], ForeignCalendar]]]


class Named(Struct):
    name: str | None = None


def checked(calendar: Calendar) -> Calendar:
    check_setting(field_at(("calendar",)), calendar, ("calendar",))
    return calendar


def weekday_names(names: Iterable[str | None]) -> tuple[str, ...]:
    return tuple(line(name) or f"Day {number}" for number, name in enumerate(names, 1))


def not_kept(**parts: Sequence[Named]) -> list[LeftOut]:
    kinds = ((kind.replace("_", " "), named) for kind, named in parts.items() if named)
    return [
        (f"{capital(kind)}: {listed(line(part.name) or 'unnamed' for part in named)}", f"Basetown keeps no {kind}.")
        for kind, named in kinds
    ]


def renamed(names: Iterable[str | None], calendar: Calendar) -> Iterator[LeftOut]:
    for name, month in zip(map(line, names), calendar.months, strict=True):
        if name and name != month.name:
            yield f"The repeated name {name}", f"That month comes in as {month.name}."


def own_week(month: str | None) -> LeftOut:
    return f"The week of {line(month)}", "Every month has the same week."


def later_days(title: str) -> LeftOut:
    return f"The later days of {title}", "A note stands on its first day."


def not_a_date(title: str) -> LeftOut:
    return title, "Its conditions are more than a date."


def monthly_date(calendar: Calendar, year: int, day: int) -> ForeignDate:
    """One of the dates of a note that falls on this day of every month."""
    fitting = (index for index, month in enumerate(calendar.months) if month.days >= day and month.every == "1")
    return ForeignDate(year, next((index for index in fitting if not calendar.months[index].festival), 0), day)


def longest_first(rule: str) -> str:
    """Other tools take a leap rule's terms in any order. Here the first that fits decides."""
    terms = filter(None, "".join(rule.split()).split(","))
    return ",".join(sorted(terms, key=lambda term: term.lstrip("!+").zfill(9), reverse=True))


def leap_doubts(rule: str, offset: int, is_leap: Callable[[int], bool], since: int) -> Iterator[str]:
    """Holds a rule as it comes in against the other tool's own test of a year."""
    ours = leap_years(rule, offset)
    for year in range(since, since + YEARS_COMPARED):
        if bool(ours.at(year)) != is_leap(year):
            yield f"The leap rule {rule} is counted differently here, first in year {year}. Check the leap days."
            return
