"""Finding the same date in two versions of one calendar."""

from contextlib import suppress

from rules.calendar import Calendar
from rules.calendar_rows import LAST_YEAR, LONGEST_MONTH
from rules.refusal import BadInput
from rules.settings import BadSetting
from rules.words import counted


def is_edit_of(new: Calendar, old: Calendar) -> bool:
    """As against another calendar, or another first day, which are meant to rename every date."""
    return new != old and (new.name, new.start_year, new.start_day) == (old.name, old.start_year, old.start_day)


def _same_month(new: Calendar, old: Calendar, month: int) -> int:
    """One that was renamed is known by its place after the last month that was not."""
    names, before = ([each.name for each in calendar.months] for calendar in (new, old))
    kept = next((at for at in range(month, -1, -1) if before[at] in names), -1)
    place = (names.index(before[kept]) if kept >= 0 else -1) + month - kept
    if kept != month and (place >= len(names) or names[place] in before):
        raise BadInput(f"{new.name} has no month {before[month]}.", "month")
    return place


def same_date(new: Calendar, old: Calendar, day: int) -> int:
    """The day that has in the new one the date which `day` has in the old. Raises BadInput if none has."""
    date = old.date(day)
    return new.day_number(date.year, _same_month(new, old, date.month), date.day, date.festival)


def nearest_date(new: Calendar, old: Calendar, day: int) -> int:
    """A date that the new one lacks gives way to the last before it that it has."""
    for earlier in range(day, day - LONGEST_MONTH - 1, -1):
        with suppress(BadInput):
            return same_date(new, old, earlier)
    return day


def keeping_today(new: Calendar, old: Calendar, today: int) -> Calendar:
    """An edit that lengthens or shortens the past would rename today, so the campaign's first day gives way."""
    shifted = new.calling(today, nearest_date(new, old, today)) if is_edit_of(new, old) else new
    return shifted if abs(shifted.start_year) <= LAST_YEAR else new


def check_first_day(new: Calendar, old: Calendar) -> None:
    """Not among a calendar's own faults, since in an edit the first day gives way."""
    if not is_edit_of(new, old) and new.start_day > (days := len(new.days_of_year(new.start_year))):
        raise BadSetting(("calendar", "start_day"), f"That year has {counted(days, 'day')}.")
