"""This month and the next, with the dates that the players know of."""

from collections.abc import Iterator

from app.views.base import Campaign, ruleset, today
from app.views.downtime.notes import notes_between
from app.views.public.bulletin import Event, PublicDay, PublicMonth
from app.views.town_board import open_cards
from rules.calendar_spans import MonthSpan


def public_months(campaign: Campaign) -> tuple[PublicMonth, ...]:
    calendar = ruleset(campaign).calendar
    this = calendar.month_of(today(campaign))
    return _month(campaign, this), _month(campaign, calendar.month_of(this.days.stop))


def _dated(campaign: Campaign, span: MonthSpan) -> Iterator[tuple[int, str]]:
    yield from ((span.first + place - 1, name) for place, name in span.festivals.items())
    for day, notes in notes_between(campaign, span.first, span.days.stop).items():
        yield from ((day, note.text) for note in notes if not note.secret)
    for card in open_cards(campaign):
        if not card.secret and card.day is not None and card.day in span.days:
            yield card.day, card.text


def _month(campaign: Campaign, span: MonthSpan) -> PublicMonth:
    calendar, dated = ruleset(campaign).calendar, sorted(_dated(campaign, span))
    noted, week = {day for day, _ in dated}, len(calendar.weekdays)
    cells: list[PublicDay | None] = [None] * (span.first_weekday or 0)
    for day in span.days:
        if (date := calendar.date(day)).weekday is not None:
            cells.append(PublicDay(date.day, day == today(campaign), day in noted))
    return PublicMonth(
        calendar.format_month(span.first),
        tuple(calendar.weekdays),
        tuple(tuple(cells[at : at + week]) for at in range(0, len(cells), week)),
        tuple(Event(calendar.format_short(day), "", "", text, "") for day, text in dated),
    )
