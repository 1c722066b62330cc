"""The campaign's calendar. A date is a day number; the calendar only gives it a name."""

from bisect import bisect_right
from collections import Counter
from functools import cached_property
from math import inf
from typing import Annotated

from msgspec import Meta, structs

from rules.calendar_rows import LAST_YEAR, LONGEST_WEEK, DayOfYear, Era, LeapDays, Month, Weekday, Year
from rules.calendar_spans import Date, MonthSpan, cut_short, place_festivals
from rules.fields import OURS, Faults, Name, Rules, about
from rules.leap_years import Yearly, leap_years
from rules.refusal import BadInput
from rules.words import counted

YEARS_KEPT = 64
ALL, IN_WEEK = 0, 1  # which of a year's days are counted
MOST_LEAP_TERMS = 60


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
        Year,
        about("The campaign starts in year", "Changing it renames every date. Notes that repeat keep theirs.", OURS),
    ] = 1
    start_day: Annotated[DayOfYear, about("On day of that year", "1 is the first day of the year.", OURS)] = 1
    eras: Annotated[
        tuple[Era, ...], Meta(max_length=100), about("Eras", "Each lasts until the next one starts.", OURS)
    ] = ()

    def date(self, day: int) -> Date:
        span = self.month_of(day)
        nth = day - span.first + 1
        if nth in span.unnumbered:
            festival = span.festivals[nth]
            return Date(span.year, span.month, span.places(festival).index(nth) + 1, None, festival)
        number = span.first_day + nth - 1 - bisect_right(span.unnumbered, nth)
        if span.first_weekday is None or nth in span.festivals:
            return Date(span.year, span.month, number, None)
        passed = nth - 1 - sum(festival < nth for festival in span.festivals)
        return Date(span.year, span.month, number, (span.first_weekday + passed) % len(self.weekdays))

    def day_number(self, year: int, month: int, day: int, festival: str = "") -> int:
        """The reverse of `date`."""
        span = self.month_in(year, month)
        places, first = span.places(festival), 1 if festival else span.first_day
        if 0 <= day - first < len(places):
            return span.first + places[day - first] - 1
        name, when = festival or span.name, self.format_year(year)
        if not places:
            raise BadInput(f"There is no {name} in {when}.", "month")
        days = counted(len(places), "day") if first == 1 else f"days {first} to {first + len(places) - 1}"
        raise BadInput(f"{name} has {days} in {when}.", "day")

    def month_in(self, year: int, month: int) -> MonthSpan:
        if abs(year) > LAST_YEAR:
            raise BadInput(f"Years run from −{LAST_YEAR:,} to {LAST_YEAR:,}.", "year")
        if year == 0 and not self.year_zero:
            raise BadInput("This calendar has no year 0.", "year")
        if not 0 <= month < len(self.months):
            raise BadInput(f"This calendar has {counted(len(self.months), 'month')}.", "month")
        span = next((span for span in self.months_of(year) if span.month == month), None)
        if span is None:
            raise BadInput(f"There is no {self.months[month].name} in {self.format_year(year)}.", "month")
        return span

    def format(self, day: int) -> str:
        """`9 Thaw, year 3`, or `9 March 1203` where the year starts with its number."""
        year, era = self.month_of(day).year, self.era_of(day)
        return f"{self.format_short(day)}{'' if self._label(era).startswith('#') else ','} {self._written(year, era)}"

    def format_from(self, day: int, now: int) -> str:
        """With its year only if that is another."""
        return self.format_short(day) if self.month_of(day).year == self.month_of(now).year else self.format(day)

    def format_long(self, day: int) -> str:
        """With the weekday, where the day has one."""
        return f"{self.weekday_name(day)}, {self.format(day)}".removeprefix(", ")

    def format_short(self, day: int) -> str:
        """`9 Thaw`. A festival of one day is just its name."""
        span, date = self.month_of(day), self.date(day)
        if (name := self.festival_on(day)) and list(span.festivals.values()).count(name) == 1:
            return name
        if date.festival or span.length - len(span.unnumbered) > 1 or span.first_day != 1:
            return f"{date.day} {date.festival or span.name}"
        return span.name

    def format_month(self, day: int) -> str:
        """A heading for the day's month. It names the era even where dates do not."""
        span, era = self.month_of(day), self.era_of(day)
        year = self._written(span.year, era)
        return f"{span.name}, {year}" + (f" · {era.name}" if era and era.name not in year else "")

    def format_year(self, year: int) -> str:
        """In the era in which the year ends."""
        return self._written(year, self._era_at(year, inf))

    def festival_on(self, day: int) -> str:
        """The name of a leap day outside the week, if this is one."""
        span = self.month_of(day)
        return span.festivals.get(day - span.first + 1, "")

    def era_of(self, day: int) -> Era | None:
        if not self.eras:
            return None
        year = self.month_of(day).year
        return self._era_at(year, day - self.days_of_year(year).start + 1)

    def year_in_era(self, year: int, era: Era | None) -> int:
        if era and era.year is not None and era.first_year is not None:
            year = self._count(year) - self._count(era.year) + era.first_year
        return abs(year) if era and era.unsigned else year

    def year_from_era(self, number: int, era: Era | None) -> int:
        """The reverse of `year_in_era`. With no minus, it is the one in that era nearest the campaign's start."""
        if era is None:
            return number
        if not era.unsigned or number < 0:
            return self._year_numbered(number, era)

        def remoteness(year: int) -> tuple[bool, int]:
            return era not in (self._era_at(year, 1), self._era_at(year, inf)), abs(year - self.start_year)

        return min((self._year_numbered(each, era) for each in (-number, number)), key=remoteness)

    def _year_numbered(self, number: int, era: Era) -> int:
        if era.year is None or era.first_year is None:
            return number
        return self._named(number - era.first_year + self._count(era.year))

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

    def calling(self, day: int, like: int) -> "Calendar":
        """This calendar, shifted so that a day number has the date that another has now."""
        start_year = self.month_of(like - day).year
        start_day = like - day - self.days_of_year(start_year).start + 1
        return structs.replace(self, start_year=start_year, start_day=start_day)

    def week_from(self, year: int, weekday: int) -> "Calendar":
        """This calendar, with its week turned so that a year starts on the given weekday, counted from 0."""
        first = (weekday - self._before(self._count(year), IN_WEEK)) % len(self.weekdays)
        return structs.replace(self, first_weekday=first + 1)

    def _era_at(self, year: int, day: float) -> Era | None:
        return max((era for era in self.eras if era.start <= (year, day)), key=lambda era: era.start, default=None)

    def _label(self, era: Era | None) -> str:
        return era.year_label(self.year_label) if era else self.year_label

    def _written(self, year: int, era: Era | None) -> str:
        return self._label(era).replace("#", str(self.year_in_era(year, era)).replace("-", "−"))

    def _count(self, year: int) -> int:
        return year + 1 if year < 0 and not self.year_zero else year

    def _named(self, count: int) -> int:
        return count - 1 if count < 1 and not self.year_zero else count

    def _before(self, count: int, which: int = ALL) -> int:
        """The days from the start of year 1 to the start of this one."""
        lost = sum(days[which] * ((short < count) - (short < 1)) for short, days in self._lost.items())
        return self._lengths[which].before(count) - lost

    def _count_holding(self, day: int) -> int:
        since_year_1 = day + self._start
        guess, reach = int(since_year_1 / self._lengths[ALL].mean) + 1, 1
        while not self._before(guess - reach) <= since_year_1 < self._before(guess + reach):
            reach *= 2
        near = range(guess - reach, guess + reach)
        return near[bisect_right(near, since_year_1, key=self._before) - 1]

    def _year(self, count: int) -> tuple[MonthSpan, ...]:
        if count not in self._years:
            if len(self._years) >= YEARS_KEPT:
                self._years.clear()
            first, weekday = self._before(count) - self._start, self._before(count, IN_WEEK) + self.first_weekday - 1
            self._years[count] = cut_short(self._lay_out(count, first, weekday), self._cuts.get(count))
        return self._years[count]

    def _lay_out(self, count: int, first: int = 0, weekday: int = 0) -> tuple[MonthSpan, ...]:
        year, spans = self._named(count), []
        for index, (month, years, leaps) in enumerate(self._rules):
            if not years.at(count):
                continue
            due = [leap for leap, leap_in in leaps if leap_in.at(count)]
            plain = month.days + sum(leap.days for leap in due if not leap.festival)
            festivals = place_festivals([leap for leap in due if leap.festival], plain)
            starts_on = month.first_weekday - 1 if month.first_weekday else 0 if self.weeks_restart else weekday
            if length := plain + len(festivals):
                in_week = None if month.festival else starts_on % len(self.weekdays)
                names = {nth: leap.festival for nth, leap in festivals.items()}
                skipped = tuple(nth for nth, leap in festivals.items() if not leap.numbered)
                spans.append(
                    MonthSpan(year, index, month.name, first, length, in_week, names, skipped, month.first_day)
                )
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
    def _cuts(self) -> dict[int, int]:
        """The length of each year that an era ends early."""
        return {self._count(era.year) - 1: era.cut for era in self.eras if era.cut and era.year is not None}

    @cached_property
    def _lost(self) -> dict[int, tuple[int, int]]:
        """The days that each such year loses, and how many of them had a weekday."""
        lost = {}
        for count, days in self._cuts.items():
            kept = cut_short(self._lay_out(count), days)
            days_lost = self._lengths[ALL].at(count) - sum(span.length for span in kept)
            lost[count] = days_lost, self._lengths[IN_WEEK].at(count) - sum(span.days_in_week for span in kept)
        return lost

    @cached_property
    def _start(self) -> int:
        """The days from the start of year 1 to day number 0."""
        return self._before(self._count(self.start_year)) + self.start_day - 1

    def faults(self) -> Faults:
        week = f"The week has {counted(len(self.weekdays), 'day')}."
        shortest = Counter({month.name: month.days for month in self.months})
        for row, leap in enumerate(self.leap_days):
            if leap.month not in shortest:
                yield ("leap_days", row, "month"), f"There is no month “{leap.month}”."
            if leap.festival and leap.days < 1:
                yield ("leap_days", row, "days"), "A festival lasts at least a day."
            shortest[leap.month] += min(leap.days, 0)
            if shortest[leap.month] < 0:
                yield ("leap_days", row, "days"), f"That takes away more days than {leap.month} has."
        for row, month in enumerate(self.months):
            if (month.first_weekday or 0) > len(self.weekdays):
                yield ("months", row, "first_weekday"), week
        if not any(shortest[month.name] and month.every == "1" for month in self.months):
            yield ("months",), "At least one month must have days in every year."
        leap_rules = [month.every for month in self.months] + [leap.every for leap in self.leap_days]
        if "".join(leap_rules).count(",") > MOST_LEAP_TERMS:
            yield ("leap_days",), "The leap rules have too many exceptions."
        if self.first_weekday > len(self.weekdays):
            yield ("first_weekday",), week
        if "#" not in self.year_label:
            yield ("year_label",), "Put # where the year's number goes."
        if self.start_year == 0 and not self.year_zero:
            yield ("start_year",), "This calendar has no year 0."
        for row, era in enumerate(self.eras):
            yield from ((("eras", row, *column), reason) for column, reason in self._era_faults(era))

    def _era_faults(self, era: Era) -> Faults:
        if era.label and "#" not in era.label:
            yield ("label",), "Put # where the year's number goes."
        if (first := next(other for other in self.eras if other.start == era.start)) is not era:
            yield ("year",), f"{first.name} starts on that day too."
        if era.year is None:
            if era.first_year is not None or era.cut or era.day > 1:
                yield ("year",), "Give the year in which it starts."
            return
        if era.year == 0 and not self.year_zero:
            yield ("year",), "This calendar has no year 0."
        days = self.days_of_year(era.year)
        if era.day > len(days):
            yield ("day",), f"That year has {counted(len(days), 'day')}."
        if era.cut and era.cut > (kept := len(self.days_of_year(self.month_of(days.start - 1).year))):
            yield ("cut",), f"The year before has only {counted(kept, 'day')}."
