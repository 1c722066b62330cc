"""What a calendar makes of day numbers: dates, and the months of one year."""

from msgspec import Struct, structs

from rules.calendar_rows import LeapDays


class Date(Struct, frozen=True):
    year: int  # by the calendar's own count, whatever the era
    month: int  # an index into the calendar's months
    day: int  # as it is written
    weekday: int | None  # an index into the calendar's weekdays; None on a festival
    festival: str = ""  # one that the month's days are numbered round: `day` then counts within it


class MonthSpan(Struct, frozen=True):
    """One month of one year."""

    year: int
    month: int
    name: str
    first: int  # the day number of its first day
    length: int
    first_weekday: int | None  # of its first day inside the week; None if the whole month is a festival
    festivals: dict[int, str]  # leap days outside the week, by their place in the month, from 1
    unnumbered: tuple[int, ...] = ()  # the places of those that take no number
    first_day: int = 1

    @property
    def days(self) -> range:
        return range(self.first, self.first + self.length)

    def places(self, festival: str) -> list[int]:
        """Of an unnumbered festival's days, or with no name, of the numbered days."""
        if festival:
            return [nth for nth in self.unnumbered if self.festivals[nth] == festival]
        return [nth for nth in range(1, self.length + 1) if nth not in self.unnumbered]

    def cut_at(self, stop: int) -> "MonthSpan":
        length = min(self.length, stop - self.first)
        festivals = {nth: name for nth, name in self.festivals.items() if nth <= length}
        unnumbered = tuple(nth for nth in self.unnumbered if nth <= length)
        return structs.replace(self, length=length, festivals=festivals, unnumbered=unnumbered)

    @property
    def days_in_week(self) -> int:
        return 0 if self.first_weekday is None else self.length - len(self.festivals)


def cut_short(spans: tuple[MonthSpan, ...], days: int | None) -> tuple[MonthSpan, ...]:
    if days is None:
        return spans
    stop = spans[0].first + days
    return tuple(span.cut_at(stop) for span in spans if span.first < stop)


def place_festivals(leaps: list[LeapDays], plain_days: int) -> dict[int, LeapDays]:
    places = [(plain_days if leap.after is None else min(leap.after, plain_days), leap) for leap in leaps]
    festivals: dict[int, LeapDays] = {}
    for after, leap in sorted(places, key=lambda place: place[0]):
        for _ in range(leap.days):
            festivals[after + len(festivals) + 1] = leap
    return festivals
