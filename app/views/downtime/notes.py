"""The GM's dated notes."""

from collections.abc import Hashable
from enum import StrEnum
from typing import Any

from msgspec import Struct

from app.models.downtime import NoteRecord
from app.models.queries import prepared
from app.views.base import Campaign, ruleset, view
from rules.calendar import Calendar
from rules.calendar_spans import Date
from rules.refusal import BadInput

DAYS_SEARCHED = 5000


class Repeats(StrEnum):
    NEVER = "never"
    WEEKLY = "weekly"
    MONTHLY = "monthly"
    YEARLY = "yearly"


class DatedNote(Struct, frozen=True):
    id: int
    day: int  # the first on which it falls
    text: str
    secret: bool
    repeats: Repeats
    stops: bool


@view
def dated_note(campaign: Campaign, note_id: int) -> DatedNote:
    if found := campaign.row(NoteRecord, DatedNote, note_id):
        return found
    raise BadInput("That note is no longer there.")


@view
def every_dated_note(campaign: Campaign) -> list[DatedNote]:
    return campaign.rows(NoteRecord, DatedNote)


@prepared
def _dated(first: int, stop: int) -> object:
    return (
        NoteRecord.select()
        .where(NoteRecord.day >= first, NoteRecord.day < stop)
        .order_by(NoteRecord.day, NoteRecord.id)
    )


def is_repeating() -> Any:
    return NoteRecord.repeats.in_([Repeats.WEEKLY, Repeats.MONTHLY, Repeats.YEARLY])


@prepared
def _repeating() -> object:
    return NoteRecord.select().where(is_repeating())


@view
def notes_between(campaign: Campaign, first: int, stop: int) -> dict[int, list[DatedNote]]:
    """By day, from `first` up to but not including `stop`. Secret notes are among them."""
    found: dict[int, list[DatedNote]] = {}
    for note in campaign.fetch(DatedNote, _dated(first, stop)):
        found.setdefault(note.day, []).append(note)
    calendar = ruleset(campaign).calendar
    repeating: dict[Hashable, list[DatedNote]] = {}
    for note in campaign.fetch(DatedNote, _repeating()):
        repeating.setdefault(recurrences(calendar.date(note.day))[note.repeats], []).append(note)
    for day in range(first, stop) if repeating else ():
        for key in recurrences(calendar.date(day)).values():
            if again := [note for note in repeating.get(key, ()) if note.day < day]:
                found.setdefault(day, []).extend(again)
    return dict(sorted(found.items()))


def recurrences(date: Date) -> dict[Repeats, Hashable]:
    """What a date shares with the others on which its note falls again, by the campaign's calendar."""
    return {
        Repeats.WEEKLY: ("weekday", date.weekday),
        Repeats.MONTHLY: ("day", date.day, date.weekday is None),  # A festival is not the first of a month.
        Repeats.YEARLY: (date.month, date.festival, date.day),
    }


def first_days(calendar: Calendar, start: int) -> dict[Hashable, int]:
    """For each of the `recurrences`, the first day that has it, from the beginning of the year that holds `start`."""
    return days_from(calendar, calendar.days_of_year(calendar.date(start).year).start)


def days_from(calendar: Calendar, first: int) -> dict[Hashable, int]:
    days = reversed(range(first, first + DAYS_SEARCHED))
    return {key: day for day in days for key in recurrences(calendar.date(day)).values()}
