"""The campaign's calendar. A date is a day number; the calendar only gives it a name."""

from bisect import bisect_right
from functools import cached_property
from typing import Annotated

from msgspec import Meta, Struct, structs

from rules.fields import OURS, Line, Name, Rules, about, between
from rules.leap_years import Yearly, leap_years
from rules.refusal import BadInput
from rules.words import counted

LAST_YEAR = 1_000_000
LONGEST_MONTH = 1000
LONGEST_WEEK = 100
YEARS_KEPT = 64

Year = Annotated[int, between(-LAST_YEAR, LAST_YEAR)]
Weekday = Annotated[int, between(1, LONGEST_WEEK)]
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


class Date(Struct, frozen=True):
    year: int
    month: int  # an index into the calendar's months
    day: int  # from 1
    weekday: int | None  # an index into the calendar's weekdays; None on a festival


class MonthSpan(Struct, frozen=True):
    """One month of one year."""

    year: int
    month: int
    name: str
    first: int  # the day number of its first day
    length: int
    first_weekday: int | None  # of its first day inside the week; None if the whole month is a festival
    festivals: dict[int, str]  # leap days outside the week, by day of the month

    @property
    def days(self) -> range:
        return range(self.first, self.first + self.length)


class Calendar(Rules, frozen=True, dict=True):
    """Inside, years are counted as astronomers do, with a year 0, whether or not the calendar names one."""

    name: Annotated[Name, about("Calendar", "What the calendar is called.", OURS)]
    months: Annotated[
        tuple[Month, ...], Meta(min_length=1, max_length=100), about("Months", "With the festivals between them.", OURS)
    ]
    weekdays: Annotated[
        tuple[Name, ...],
        Meta(min_length=1, max_length=LONGEST_WEEK),
        about("Weekdays", "The days of the week. A week in the rules keeps its own length.", OURS),
    ]
    leap_days: Annotated[
        tuple[LeapDays, ...], Meta(max_length=50), about("Leap days", "Days that only some years have.", OURS)
    ] = ()
    first_weekday: Annotated[Weekday, about("Year 1 starts on weekday", "1 is the first weekday.", OURS)] = 1
    weeks_restart: Annotated[
        bool, about("Each month restarts the week", "Otherwise weeks run on from month to month.", OURS)
    ] = False
    year_label: Annotated[Name, about("Years are written", "# stands for the number: “year #”, “# AU”.", OURS)] = "#"
    year_zero: Annotated[bool, about("There is a year 0", "Otherwise year 1 follows year −1.", OURS)] = True
    start_year: Annotated[
        Year, about("The campaign starts in year", "Changing it renames every date, and moves nothing.", OURS)
    ] = 1
    start_day: Annotated[
        int, between(1, 200_000), about("On day of that year", "1 is the first day of the year.", OURS)
    ] = 1

    def date(self, day: int) -> Date:
        span = self.month_of(day)
        nth = day - span.first + 1
        if span.first_weekday is None or nth in span.festivals:
            return Date(span.year, span.month, nth, None)
        passed = nth - 1 - sum(festival < nth for festival in span.festivals)
        return Date(span.year, span.month, nth, (span.first_weekday + passed) % len(self.weekdays))

    def day_number(self, year: int, month: int, day: int) -> int:
        if abs(year) > LAST_YEAR:
            raise BadInput(f"Years run from −{LAST_YEAR:,} to {LAST_YEAR:,}.", "year")
        if year == 0 and not self.year_zero:
            raise BadInput("This calendar has no year 0.", "year")
        if not 0 <= month < len(self.months):
            raise BadInput(f"This calendar has {counted(len(self.months), 'month')}.", "month")
        span = next((span for span in self.months_of(year) if span.month == month), None)
        if span is None:
            raise BadInput(f"There is no {self.months[month].name} in {self.format_year(year)}.", "month")
        if not 1 <= day <= span.length:
            raise BadInput(f"{span.name} has {counted(span.length, 'day')} in {self.format_year(year)}.", "day")
        return span.first + day - 1

    def format(self, day: int) -> str:
        """`9 Thaw, year 3`, or `9 March 1203` where the year starts with its number."""
        year = self.format_year(self.month_of(day).year)
        return f"{self.format_short(day)}{'' if self.year_label.startswith('#') else ','} {year}"

    def format_long(self, day: int) -> str:
        """With the weekday, where the day has one."""
        return f"{self.weekday_name(day)}, {self.format(day)}".removeprefix(", ")

    def format_short(self, day: int) -> str:
        """`9 Thaw`. A festival of one day is just its name."""
        span = self.month_of(day)
        nth = day - span.first + 1
        if (name := span.festivals.get(nth)) and list(span.festivals.values()).count(name) == 1:
            return name
        return span.name if span.length == 1 else f"{nth} {span.name}"

    def format_year(self, year: int) -> str:
        return self.year_label.replace("#", str(year).replace("-", "−"))

    def weekday_name(self, day: int) -> str:
        """Empty on a festival."""
        weekday = self.date(day).weekday
        return "" if weekday is None else self.weekdays[weekday]

    def months_of(self, year: int) -> tuple[MonthSpan, ...]:
        """The months that this year has, in order."""
        return self._year(self._count(year))

    def month_of(self, day: int) -> MonthSpan:
        """The next month is `month_of(span.days.stop)`, and the one before is `month_of(span.first - 1)`."""
        for spans in reversed(self._years.values()):
            if spans[0].first <= day < spans[-1].first + spans[-1].length:
                break
        else:
            spans = self._year(self._count_holding(day))
        return spans[bisect_right(spans, day, key=lambda span: span.first) - 1]

    def days_of_year(self, year: int) -> range:
        spans = self.months_of(year)
        return range(spans[0].first, spans[-1].days.stop)

    def calling(self, day: int, year: int, month: int, day_of_month: int) -> "Calendar":
        """This calendar, shifted so that a day number has the given date."""
        start = self.day_number(year, month, day_of_month) - day
        start_year = self.month_of(start).year
        return structs.replace(self, start_year=start_year, start_day=start - self.days_of_year(start_year).start + 1)

    def week_from(self, year: int, weekday: int) -> "Calendar":
        """This calendar, with its week turned so that a year starts on the given weekday, counted from 0."""
        first = (weekday - self._lengths[1].before(self._count(year))) % len(self.weekdays)
        return structs.replace(self, first_weekday=first + 1)

    def _count(self, year: int) -> int:
        return year + 1 if year < 0 and not self.year_zero else year

    def _count_holding(self, day: int) -> int:
        length, since_year_1 = self._lengths[0], day + self._start
        guess, reach = int(since_year_1 / length.mean) + 1, 1
        while not length.before(guess - reach) <= since_year_1 < length.before(guess + reach):
            reach *= 2
        near = range(guess - reach, guess + reach)
        return near[bisect_right(near, since_year_1, key=length.before) - 1]

    def _year(self, count: int) -> tuple[MonthSpan, ...]:
        if count not in self._years:
            if len(self._years) >= YEARS_KEPT:
                self._years.clear()
            self._years[count] = self._lay_out(count)
        return self._years[count]

    def _lay_out(self, count: int) -> tuple[MonthSpan, ...]:
        year = count - 1 if count < 1 and not self.year_zero else count
        first = self._lengths[0].before(count) - self._start
        weekday = self._lengths[1].before(count) + self.first_weekday - 1
        spans = []
        for index, (month, years, leaps) in enumerate(self._rules):
            if not years.at(count):
                continue
            due = [leap for leap, leap_in in leaps if leap_in.at(count)]
            plain = month.days + sum(leap.days for leap in due if not leap.festival)
            festivals = _place_festivals([leap for leap in due if leap.festival], plain)
            starts_on = month.first_weekday - 1 if month.first_weekday else 0 if self.weeks_restart else weekday
            if length := plain + len(festivals):
                in_week = None if month.festival else starts_on % len(self.weekdays)
                spans.append(MonthSpan(year, index, month.name, first, length, in_week, festivals))
            first += length
            weekday += 0 if month.festival else plain
        return tuple(spans)

    @cached_property
    def _years(self) -> dict[int, tuple[MonthSpan, ...]]:
        return {}

    @cached_property
    def _rules(self) -> list[tuple[Month, Yearly, list[tuple[LeapDays, Yearly]]]]:
        leaps = [(leap, leap_years(leap.every, leap.offset)) for leap in self.leap_days]
        return [
            (month, leap_years(month.every, month.offset), [pair for pair in leaps if pair[0].month == month.name])
            for month in self.months
        ]

    @cached_property
    def _lengths(self) -> tuple[Yearly, Yearly]:
        """A year's days, and how many of them have a weekday."""
        days = in_week = Yearly({})
        for month, years, leaps in self._rules:
            parts = [(Yearly.always(month.days), month.festival)]
            parts += [(when * Yearly.always(leap.days), month.festival or bool(leap.festival)) for leap, when in leaps]
            for part, festival in parts:
                days += (added := years * part)
                in_week += Yearly({}) if festival else added
        return days, in_week

    @cached_property
    def _start(self) -> int:
        """The days from the start of year 1 to day number 0."""
        return self._lengths[0].before(self._count(self.start_year)) + self.start_day - 1


def _place_festivals(leaps: list[LeapDays], plain_days: int) -> dict[int, str]:
    places = [(plain_days if leap.after is None else min(leap.after, plain_days), leap) for leap in leaps]
    festivals: dict[int, str] = {}
    for after, leap in sorted(places, key=lambda place: place[0]):
        for _ in range(leap.days):
            festivals[after + len(festivals) + 1] = leap.festival
    return festivals
