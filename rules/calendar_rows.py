"""The rows of a calendar's tables: its months, leap days and eras."""

from math import inf
from typing import Annotated

from rules.fields import OURS, Faults, Line, Name, Rules, about, between
from rules.leap_years import leap_years
from rules.refusal import BadInput

LAST_YEAR = 1_000_000
LONGEST_MONTH = 1000
LONGEST_WEEK = 100

Year = Annotated[int, between(-LAST_YEAR, LAST_YEAR)]
Weekday = Annotated[int, between(1, LONGEST_WEEK)]
DayOfYear = Annotated[int, between(1, 200_000)]
Length = Annotated[int, between(0, LONGEST_MONTH)]
Every = Annotated[
    Name,
    about(
        "Every … years",
        "4 is every fourth year. In 400,!100,4 the first number that divides the year decides, and ! means no.",
        OURS,
    ),
]
Offset = Annotated[Year, about("Counted from", "The year from which those years are counted.", OURS)]


class Month(Rules, frozen=True):
    name: Annotated[Name, about("Month", "What the month or festival is called.", OURS)]
    days: Annotated[Length, about("Days", "Its length, before any leap days.", OURS)]
    festival: Annotated[bool, about("Festival", "Its days stand outside the week.", OURS)] = False
    first_weekday: Annotated[
        Weekday | None, about("Starts on weekday", "1 is the first weekday. Leave empty to let weeks run on.", OURS)
    ] = None
    every: Every = "1"
    offset: Offset = 0
    first_day: Annotated[Length, about("First day", "The number of its first day.", OURS)] = 1

    def faults(self) -> Faults:
        return _leap_faults(self.every, self.offset)


class LeapDays(Rules, frozen=True):
    month: Annotated[Name, about("Month", "The month that they change.", OURS)]
    every: Every
    offset: Offset = 0
    days: Annotated[
        int, between(-LONGEST_MONTH, LONGEST_MONTH), about("Days", "How many are added. Below 0 takes days away.", OURS)
    ] = 1
    festival: Annotated[Line, about("Festival", "Name them, and they stand outside the week.", OURS)] = ""
    after: Annotated[
        Length | None, about("After day", "Where a festival falls: 0 opens the month. Leave empty for its end.", OURS)
    ] = None
    numbered: Annotated[
        bool, about("Numbered", "Untick, and the month's days are numbered round the festival: 6, festival, 7.", OURS)
    ] = True

    def faults(self) -> Faults:
        return _leap_faults(self.every, self.offset)


class Era(Rules, frozen=True):
    """It lasts until the next one starts."""

    name: Annotated[Name, about("Era", "What the era is called.", OURS)]
    year: Annotated[
        Year | None, about("From year", "By the calendar's own count. Leave empty for the earliest era.", OURS)
    ] = None
    day: Annotated[DayOfYear, about("On day", "1 is the first day of that year.", OURS)] = 1
    first_year: Annotated[
        Year | None, about("As year", "What that year is called: 1 starts again. Empty lets years run on.", OURS)
    ] = None
    label: Annotated[Line, about("Written", "# stands for the year's number: “# NR”. It may be empty.", OURS)] = ""
    unsigned: Annotated[bool, about("No minus", "Year −44 is written 44, as in 44 BC.", OURS)] = False
    cut: Annotated[
        DayOfYear | None, about("Cuts to", "If it ends the year before early, the days that that year has.", OURS)
    ] = None

    @property
    def start(self) -> tuple[float, int]:
        return -inf if self.year is None else self.year, self.day

    @property
    def renumbers(self) -> bool:
        return self.first_year is not None or self.unsigned

    def year_label(self, usual: str) -> str:
        """A number that is not the calendar's own needs the era's name beside it."""
        if self.label or not self.renumbers:
            return self.label or usual
        if self.first_year is None:
            return f"# {self.name}"
        return f"year # of {'' if self.name.casefold().startswith('the ') else 'the '}{self.name}"


def _leap_faults(every: str, offset: int) -> Faults:
    try:
        leap_years(every, offset)
    except BadInput as error:
        yield ("every",), str(error)
