"""Telling which tool made a calendar file."""

from collections.abc import Callable
from functools import partial
from typing import Any

from app.exchange.calendars.calendaria import read_calendaria
from app.exchange.calendars.calendarium import calendarium_calendars
from app.exchange.calendars.fantasy_calendar import read_fantasy_calendar
from app.exchange.calendars.foreign import ForeignCalendar, ForeignCalendars
from app.exchange.calendars.seasons_and_stars import read_seasons_and_stars
from app.exchange.calendars.simple_calendar import simple_calendars
from rules.refusal import BadInput


def calendars_in(document: Any) -> ForeignCalendars | None:
    """None if decoded JSON is not a calendar at all."""
    keys = document.keys() if isinstance(document, dict) else set()
    for held in (document, [document], document["calendars"] if "calendars" in keys else None):
        if isinstance(held, list) and held and isinstance(held[0], dict) and "static" in held[0]:
            return calendarium_calendars(held)
    if "static_data" in keys:
        return _alone(read_fantasy_calendar, document)
    if keys & {"calendar", "calendars"}:
        return simple_calendars(document)
    if "calendarData" in keys or keys >= {"years", "days"}:
        return _alone(read_calendaria, document)
    if "monthSettings" in keys:
        raise BadInput("It is from version 1 of Simple Calendar. Import it into version 2, and export it again.")
    if "baseCalendar" in keys:
        raise BadInput("It holds only variants of a Seasons & Stars calendar. Import the calendar that they vary.")
    if "months" in keys and keys & {"translations", "intercalary", "leapYear", "year"}:
        return _alone(read_seasons_and_stars, document)
    if keys >= {"year_len", "month_len"}:
        raise BadInput("It is a donjon calendar, which Basetown does not read. Enter it under House rules > Calendar.")
    return None


def _alone(read: Callable[[Any], ForeignCalendar], document: Any) -> ForeignCalendars:
    return [("", partial(read, document))]
