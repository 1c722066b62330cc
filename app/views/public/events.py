"""The chronicle as the players may read it."""

from collections.abc import Callable
from functools import cache
from typing import get_args

from msgspec import structs
from peewee import fn

from app.models.queries import Statement, prepared
from app.models.town import EntryRecord
from app.views.base import Campaign, format_day, state
from app.views.chronicle import DOWNTIME_TOPICS, HOUSEKEEPING_TOPICS, Entry, Topic, entries
from app.views.public.bulletin import Chapter, Disclosure, Event
from rules.audience import PUBLIC, knows

NEWS_TOPICS = tuple(topic for topic in get_args(Topic) if topic not in HOUSEKEEPING_TOPICS)
DOWNTIME_NEWS = tuple(topic for topic in DOWNTIME_TOPICS if topic != "payment")
IS_TOLD = (EntryRecord.audience == PUBLIC) & (fn.coalesce(EntryRecord.public_text, EntryRecord.text) != "")


def _withheld(disclosure: Disclosure) -> tuple[str, ...]:
    return "notes", *(subject for subject in ("morale", "alignment") if not getattr(disclosure, subject))


def event(campaign: Campaign, entry: Entry, disclosure: Disclosure) -> Event:
    """In the GM's words."""
    sums = "" if entry.betrays in _withheld(disclosure) else entry.sums
    return Event(format_day(campaign, entry.day), entry.kind, entry.topic, entry.text, sums)


def public_event(campaign: Campaign, entry: Entry, disclosure: Disclosure, reader: int = PUBLIC) -> Event | None:
    if not knows(reader, entry.audience) or entry.public_text == "":
        return None
    return structs.replace(event(campaign, entry, disclosure), text=entry.public_text or entry.text)


def public_events(campaign: Campaign, found: list[Entry], disclosure: Disclosure) -> tuple[Event, ...]:
    return tuple(filter(None, (public_event(campaign, entry, disclosure) for entry in found)))


def latest_events(campaign: Campaign, disclosure: Disclosure, limit: int) -> tuple[Event, ...]:
    """Of the latest session, the newest first."""
    return _latest(campaign, disclosure, _told()(state(campaign).session, limit))


def latest_entries(campaign: Campaign, topics: tuple[str, ...], limit: int) -> list[Entry]:
    """The public ones of the latest session, the newest first. No topics is all of them."""
    return campaign.fetch(Entry, _told(topics)(state(campaign).session, limit))


def entries_of_two_sessions(campaign: Campaign, topics: tuple[str, ...], limit: int) -> list[Entry]:
    """The same, but looking back a session, since downtime belongs to the session before it."""
    found = latest_entries(campaign, topics, limit)
    return found + campaign.fetch(Entry, _told(topics)(state(campaign).session - 1, limit - len(found)))


def downtime_events(campaign: Campaign, disclosure: Disclosure, limit: int) -> tuple[Event, ...]:
    """The newest first."""
    return public_events(campaign, entries_of_two_sessions(campaign, DOWNTIME_NEWS, limit), disclosure)


def downtime_is_the_news(campaign: Campaign) -> bool:
    latest = _latest(campaign, Disclosure(), _told(NEWS_TOPICS)(state(campaign).session, 1))
    return any(event.topic in DOWNTIME_TOPICS for event in latest)


def last_roll(campaign: Campaign, disclosure: Disclosure) -> Event | None:
    rolled = _told(rolled_without=_withheld(disclosure))
    return next(iter(_latest(campaign, disclosure, rolled(state(campaign).session, 1))), None)


@cache
def _told(topics: tuple[str, ...] = (), rolled_without: tuple[str, ...] | None = None) -> Callable[..., Statement]:
    """The query for a session's latest public entries, up to a limit."""
    entry = EntryRecord
    query = entry.select().where(IS_TOLD)
    if topics:
        query = query.where(entry.topic.in_(topics))
    if rolled_without is not None:
        query = query.where(entry.sums != "", entry.betrays.not_in(rolled_without))
    return prepared(lambda session, limit: query.where(entry.session == session).order_by(entry.id.desc()).limit(limit))


def _latest(campaign: Campaign, disclosure: Disclosure, query: Statement) -> tuple[Event, ...]:
    return public_events(campaign, campaign.fetch(Entry, query), disclosure)


def chapters(campaign: Campaign, sessions: range, tell: Callable[[Entry], Event | None]) -> tuple[Chapter, ...]:
    """Leaves out a session of which there is nothing to tell."""
    told = ((number, map(tell, reversed(entries(campaign, session=number)))) for number in sessions)
    return tuple(chapter for number, events in told if (chapter := Chapter(number, tuple(filter(None, events)))).events)
