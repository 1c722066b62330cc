"""The shape of a file of Calendaria, a Foundry VTT module. Older files have lists and count days from 1."""

import re
from typing import Annotated, Any, TypeVar

from msgspec import Meta, Struct, field

from app.exchange.calendars.foreign import AT_MOST_100, ForeignDate, Named
from app.exchange.calendars.text import line

T = TypeVar("T")
AT_MOST_1000 = Meta(max_length=1000)
TRANSLATION_KEY = re.compile(r"[A-Z0-9_]+(\.\w+){2,}")

Names = dict[str, Named] | list[Named] | None


def rows(keyed: dict[str, T] | list[T] | None) -> list[T]:
    return list(keyed.values()) if isinstance(keyed, dict) else keyed or []


def spoken(name: str | None) -> str:
    """A preset may hold the key of a translation, such as `CALENDARIA.Calendar.OldTown.Name`."""
    if not TRANSLATION_KEY.fullmatch(name := line(name)):
        return name
    return re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name.removesuffix(".Name").rpartition(".")[2])


class CalendariaDate(Struct, rename="camel"):
    year: int | None = None
    month: int | None = None
    day_of_month: int | None = None
    day: int | None = None

    @property
    def whole(self) -> ForeignDate | None:
        day = self.day if self.day_of_month is None else self.day_of_month + 1
        if self.year is None or self.month is None or day is None:
            return None
        return ForeignDate(self.year, self.month, day)


class CalendariaMonth(Struct, rename="camel"):
    days: int
    name: str = ""
    leap_days: int | None = None
    type: str | None = None
    starting_weekday: int | None = None
    weekdays: Names = None


class CalendariaCondition(Struct):
    mode: str = "and"
    children: list["CalendariaCondition"] = []
    field: str = ""
    op: str = "=="
    value: Any = None


class CalendariaFestival(Struct, rename="camel"):
    name: str
    description: str | None = None
    month: int | None = None
    day_of_month: int | None = None
    day: int | None = None
    day_of_year: int | None = None
    duration: int | None = None
    leap_duration: int | None = None
    leap_year_only: bool = False
    counts_for_weekday: bool = True
    condition_tree: CalendariaCondition | None = None


class _CalendariaEra(Struct, rename="camel"):
    name: str
    start_year: int
    abbreviation: str | None = None
    end_year: int | None = None
    format: str | None = None
    template: str | None = None


class _FestivalLink(Struct, rename="camel"):
    festival_key: str = ""


class CalendariaTiming(Struct, rename="camel"):
    start_date: CalendariaDate | None = None
    end_date: CalendariaDate | None = None
    repeat: str | None = None
    repeat_interval: int | None = None
    repeat_end_date: CalendariaDate | None = None
    max_occurrences: int | None = None
    duration: int | None = None
    has_duration: bool = False
    condition_tree: CalendariaCondition | None = None
    conditions: list[CalendariaCondition] = []
    linked_festival: _FestivalLink | None = None


class CalendariaNote(CalendariaTiming):
    name: str = ""
    content: str | None = None
    system: CalendariaTiming | None = None


class _LeapYear(Struct, rename="camel"):
    leap_interval: int | None = None
    leap_start: int | None = None


class _LeapYearConfig(Struct):
    rule: str | None = None
    interval: int | None = None
    start: int | None = None
    pattern: str | None = None


class _CalendariaYears(Struct, rename="camel"):
    year_zero: int = 0
    first_weekday: int = 0
    leap_year: _LeapYear | None = None
    names: list[Named] = []


class _CalendariaMonths(Struct):
    values: Annotated[dict[str, CalendariaMonth], AT_MOST_100] | Annotated[list[CalendariaMonth], AT_MOST_100] = []


class _NamedValues(Struct, rename="camel"):
    values: Names = None
    names: Names = None
    days_per_year: int | None = None


class _CalendariaMetadata(Struct, rename="camel"):
    current_date: CalendariaDate | None = None


class CalendariaFile(Struct, rename="camel"):
    days: _NamedValues
    name: str = ""
    years: _CalendariaYears = field(default_factory=_CalendariaYears)
    months: _CalendariaMonths | None = None
    leap_year_config: _LeapYearConfig | None = None
    festivals: (
        Annotated[dict[str, CalendariaFestival], AT_MOST_1000] | Annotated[list[CalendariaFestival], AT_MOST_1000]
    ) = []
    eras: Annotated[dict[str, _CalendariaEra], AT_MOST_100] | Annotated[list[_CalendariaEra], AT_MOST_100] = []
    date_formats: dict[str, Any] = {}
    current_date: CalendariaDate | None = None
    metadata: _CalendariaMetadata = field(default_factory=_CalendariaMetadata)
    notes: list[CalendariaNote] = []
    seasons: _NamedValues | None = None
    weeks: _NamedValues | None = None
    moons: Names = None
    cycles: Names = None
    canonical_hours: Names = None
