"""Presets and exports of Calendaria."""

import re
from collections.abc import Iterator
from typing import Any

from msgspec import convert

from app.exchange.calendars import foreign
from app.exchange.calendars.calendaria_file import (
    TRANSLATION_KEY,
    CalendariaCondition,
    CalendariaFestival,
    CalendariaFile,
    CalendariaMonth,
    CalendariaTiming,
    rows,
    spoken,
)
from app.exchange.calendars.eras import ForeignEra, with_eras
from app.exchange.calendars.foreign import ForeignCalendar, ForeignDate, ForeignNote, LeftOut, Named
from app.exchange.calendars.text import distinct
from app.exchange.html_text import plain_text
from app.views.downtime.notes import Repeats
from rules.calendar import Calendar
from rules.calendar_rows import LeapDays, Month
from rules.leap_years import leap_terms
from rules.words import listed

YEAR_IN_ERA = re.compile(r"yearInEra|eraYear|\{\{e\}\}")


class _CalendariaLayout:
    """A festival in Calendaria is one of its month's days. Here one that is outside the week is added to them."""

    def __init__(self, file: CalendariaFile, left_out: list[LeftOut]) -> None:
        self.left_out = left_out
        self.sources = rows(file.months.values) if file.months else []
        if len(self.sources) <= 1 and not any(month.name for month in self.sources):
            days = file.days.days_per_year or 365
            self.sources = [CalendariaMonth(days, "Day", days + 1)]
        self.every, self.offset = _leap_rule(file)
        self.leap_days: list[LeapDays] = []
        self.named: set[int] = set()  # the ids of festivals that are days of the calendar, and need no note
        self.counted_twice: list[str] = []
        placed = [(place, each) for each in rows(file.festivals) if (place := self.place(each))]
        placed = sorted((pair for pair in placed if not pair[1].counts_for_weekday), key=lambda pair: pair[0])
        self.months = [
            self._month(name, self.sources[index], [(day, each) for (month, day), each in placed if month == index])
            for index, name in enumerate(distinct((spoken(month.name) for month in self.sources), "Month"))
        ]

    def place(self, festival: CalendariaFestival) -> tuple[int, int] | None:
        """Its month and day, both from 0."""
        older = festival.day is not None and festival.day_of_month is None
        if festival.day_of_year is not None:
            day = festival.day_of_year - older
            for index, month in enumerate(self.sources):
                if day < month.days or month is self.sources[-1]:
                    return index, day
                day -= month.days
        if festival.month is None or (day_of_month := festival.day if older else festival.day_of_month) is None:
            return None
        return festival.month - older, day_of_month - older

    def _month(self, name: str, source: CalendariaMonth, festivals: list[tuple[int, CalendariaFestival]]) -> Month:
        outside_week = source.type == "intercalary"
        common, leap = source.days, source.days if source.leap_days is None or not self.every else source.leap_days
        plain, plain_in_leap = common, leap
        for day, festival in festivals:
            title = spoken(festival.name) or "Festival"
            days = 0 if festival.leap_year_only else festival.duration or 1
            in_leap = festival.leap_duration or festival.duration or 1 if self.every else days
            after = day - (common - plain if days else leap - plain_in_leap)
            self.counted_twice += [title] * outside_week
            if outside_week and title == name:
                self.named.add(id(festival))
            elif after < 0 or in_leap < days or after + in_leap > plain_in_leap or (days and after + days > plain):
                self.left_out.append((f"{title}, as days outside the week", "It does not fit inside its month."))
            else:
                self.named.add(id(festival))
                numbered = not (outside_week and common == 1)
                lengths = (("1", days), (self.every, in_leap - days))
                self.leap_days += [LeapDays(name, at, self.offset, n, title, after, numbered) for at, n in lengths if n]
                plain, plain_in_leap = plain - days, plain_in_leap - in_leap
        if plain_in_leap != plain:
            self.leap_days.append(LeapDays(name, self.every, self.offset, plain_in_leap - plain))
        return Month(
            name, plain, outside_week, None if source.starting_weekday is None else source.starting_weekday + 1
        )


def read_calendaria(document: dict[str, Any]) -> ForeignCalendar:
    if isinstance(inner := document.get("calendarData"), dict):  # An export of the module's settings.
        document = inner | {"notes": document.get("notes") or inner.get("notes") or []}
    file = convert(document, CalendariaFile, strict=False)
    dates = (date.whole for date in (file.current_date, file.metadata.current_date) if date)
    today = next(filter(None, dates), None)
    year = today.year if today else file.years.year_zero
    left_out = _not_kept(file)
    layout = _CalendariaLayout(file, left_out)
    calendar = Calendar(
        name=spoken(file.name) or foreign.UNNAMED,
        months=tuple(layout.months),
        weekdays=foreign.weekday_names(spoken(day.name) for day in rows(file.days.values)),
        leap_days=tuple(layout.leap_days),
    )
    calendar = foreign.checked(calendar).week_from(file.years.year_zero, file.years.first_weekday)
    calendar = with_eras(calendar, list(_eras(file, left_out)), left_out)
    left_out += foreign.renamed((spoken(month.name) for month in layout.sources), calendar)
    left_out += [foreign.own_week(spoken(month.name)) for month in layout.sources if month.weekdays]
    notes = [*_festivals(file, layout, year, left_out), *_notes(file, left_out)]
    return ForeignCalendar("Calendaria", calendar, today or year, notes, left_out, list(_doubts(layout, year)))


def _leap_rule(file: CalendariaFile) -> tuple[str, int]:
    config, plain = file.leap_year_config, file.years.leap_year
    if config and config.rule not in (None, "", "none"):
        rules = {"simple": str(config.interval or ""), "gregorian": foreign.GREGORIAN, "custom": config.pattern}
        return foreign.longest_first(rules.get(config.rule or "") or ""), config.start or 0
    return (str(plain.leap_interval or ""), plain.leap_start or 0) if plain else ("", 0)


def _not_kept(file: CalendariaFile) -> list[LeftOut]:
    parts = {
        "moons": file.moons,
        "seasons": file.seasons.values if file.seasons else None,
        "cycles": file.cycles,
        "named_hours": file.canonical_hours,
        "named_weeks": file.weeks.names if file.weeks else None,
        "year_names": file.years.names,
    }
    return foreign.not_kept(**{kind: [Named(spoken(row.name)) for row in rows(part)] for kind, part in parts.items()})


def _eras(file: CalendariaFile, left_out: list[LeftOut]) -> Iterator[ForeignEra]:
    """Its dates show the calendar's own year, unless a format asks for the year in the era."""
    eras = rows(file.eras)
    for era in eras:
        name, short = spoken(era.name), spoken(era.abbreviation)
        if era.end_year is not None and all(other.start_year != era.end_year + 1 for other in eras):
            left_out.append((f"The end of {name}", "An era lasts until the next one starts."))
        own = any(YEAR_IN_ERA.search(str(text)) for text in (era.template, *file.date_formats.values()))
        parts = ["{{era_year}}" if own else "{{year}}", short or name]
        template = " ".join(reversed(parts) if era.format == "prefix" else parts)
        yield ForeignEra(name, ForeignDate(era.start_year, 0, 1), template)


def _doubts(layout: _CalendariaLayout, year: int) -> Iterator[str]:
    if any(TRANSLATION_KEY.fullmatch(month.name) for month in layout.sources):
        yield "Its names are keys into Calendaria's translations, and were read from those. Check their spelling."
    if layout.counted_twice:
        yield (
            f"The file keeps {listed(layout.counted_twice)} out of the week twice over, by month and by festival. "
            "Here each is left out once, and Calendaria may show other weekdays."
        )
    if layout.every:
        terms = leap_terms(layout.every)

        def wins_vote(year: int) -> bool:
            return sum(-1 if term.denies else 1 for term in terms if term.fits(year, layout.offset)) > 0

        yield from foreign.leap_doubts(layout.every, layout.offset, wins_vote, year)


def _festivals(
    file: CalendariaFile, layout: _CalendariaLayout, year: int, left_out: list[LeftOut]
) -> Iterator[ForeignNote]:
    """An export has a note for each festival too, which is the one that the GM edits."""
    noted = {link.festival_key for note in file.notes if (link := (note.system or note).linked_festival)}
    keyed = file.festivals.items() if isinstance(file.festivals, dict) else ((None, each) for each in file.festivals)
    for key, festival in keyed:
        title, text, named = spoken(festival.name), _prose(festival.description), id(festival) in layout.named
        if key in noted or (named and not text):
            continue
        tests = _tests([festival.condition_tree] if festival.condition_tree else [])
        place = layout.place(festival)
        in_leap_years = festival.leap_year_only and not named
        if place is None or tests is None or tests.keys() - {"month", "day", "isLeapYear"} or in_leap_years:
            left_out.append(foreign.not_a_date(title))
            continue
        if (festival.duration or 1) > 1 and not named:
            left_out.append(foreign.later_days(title))
        yield ForeignNote(title, text, ForeignDate(year, place[0], place[1] + 1), Repeats.YEARLY)


def _notes(file: CalendariaFile, left_out: list[LeftOut]) -> Iterator[ForeignNote]:
    for note in file.notes:
        title, timing = spoken(note.name), note.system or note
        if not (start := timing.start_date and timing.start_date.whole):
            left_out.append((title, "This note has no date."))
        elif (repeats := _repeats(timing, start)) is None:
            left_out.append(foreign.not_a_date(title))
        else:
            end = timing.end_date.whole if timing.end_date else None
            if end not in (None, start) or (timing.has_duration and (timing.duration or 1) > 1):
                left_out.append(foreign.later_days(title))
            yield ForeignNote(title, _prose(note.content), start, repeats, starts=not timing.linked_festival)


def _repeats(timing: CalendariaTiming, start: ForeignDate) -> Repeats | None:
    """From the older `repeat`, or from conditions that only say again what its first date says."""
    tests = _tests([timing.condition_tree] if timing.condition_tree else timing.conditions)
    day, month = {"day": start.day}, {"month": start.month + 1}
    if tests:
        kinds = [(day, Repeats.MONTHLY), (day | month, Repeats.YEARLY)]
        kinds += [(day | month | {"year": start.year}, Repeats.NEVER)]
        repeats = next((kind for needed, kind in kinds if tests == needed), None)
    else:
        repeats = (
            None if tests is None else next((kind for kind in Repeats if kind == (timing.repeat or "never")), None)
        )
    ends = timing.max_occurrences or (timing.repeat_end_date and timing.repeat_end_date.whole)
    return None if repeats is not Repeats.NEVER and (ends or (timing.repeat_interval or 1) > 1) else repeats


def _tests(conditions: list[CalendariaCondition]) -> dict[str, Any] | None:
    """What each field must equal, or None if the conditions say more than that."""
    tests: dict[str, Any] = {}
    for condition in conditions:
        inner = {condition.field: condition.value} if condition.field else _tests(condition.children)
        if inner is None or condition.op != "==" or condition.mode != "and" or inner.keys() & tests.keys():
            return None
        tests |= inner
    return tests


def _prose(html: str | None) -> str:
    return "" if TRANSLATION_KEY.fullmatch(html or "") else plain_text(html)
