"""When each dated note and card next falls."""

from collections.abc import Iterator
from itertools import islice

from msgspec import Struct

from app.models.downtime import NoteRecord
from app.models.queries import prepared
from app.views.base import Campaign, ruleset, today, view
from app.views.downtime.notes import DatedNote, Repeats, is_repeating, recurrences
from app.views.town_board import open_cards
from rules.calendar import Calendar
from rules.calendar_spans import MonthSpan

MONTHS_SEARCHED = 1200


class Dated(Struct, frozen=True):
    id: int
    day: int
    text: str
    stops: bool


@prepared
def _still_to_fall(first: int) -> object:
    return NoteRecord.select().where((NoteRecord.day >= first) | is_repeating())


@view
def next_notes(campaign: Campaign, first: int) -> list[Dated]:
    """Each on the first day from `first` on which it falls."""
    calendar, notes = ruleset(campaign).calendar, campaign.fetch(DatedNote, _still_to_fall(first))
    days = ((note, note.day if note.day >= first else _next_repeat(calendar, note, first)) for note in notes)
    return [Dated(note.id, day, note.text, note.stops) for note, day in days if day is not None]


@view
def dated_cards(campaign: Campaign) -> list[Dated]:
    """The open ones, whose day may be past."""
    return [Dated(each.id, each.day, each.text, each.stops) for each in open_cards(campaign) if each.day is not None]


def coming_notes(campaign: Campaign) -> list[Dated]:
    return next_notes(campaign, today(campaign) + 1)


def coming_cards(campaign: Campaign) -> list[Dated]:
    return [each for each in dated_cards(campaign) if each.day > today(campaign)]


def dated_today(campaign: Campaign) -> list[Dated]:
    now = today(campaign)
    return [each for each in (*next_notes(campaign, now), *dated_cards(campaign)) if each.day == now]


def _next_repeat(calendar: Calendar, note: DatedNote, first: int) -> int | None:
    date = calendar.date(note.day)
    key = recurrences(date)[note.repeats]
    for span in islice(_months_from(calendar, first), MONTHS_SEARCHED):
        if note.repeats is not Repeats.YEARLY or span.month == date.month:
            for day in range(max(first, span.first), span.days.stop):
                if recurrences(calendar.date(day))[note.repeats] == key:
                    return day
    return None


def _months_from(calendar: Calendar, day: int) -> Iterator[MonthSpan]:
    while True:
        yield (span := calendar.month_of(day))
        day = span.days.stop
