"""The chronicle as the players may read it."""

from collections.abc import Callable

from app.models.queries import Statement
from app.views.base import Campaign, format_day, state
from app.views.chronicle import Entry, entries
from app.views.public.bulletin import Chapter, Disclosure, Event


def _withheld(disclosure: Disclosure) -> tuple[str, ...]:
    return tuple(subject for subject in ("morale", "alignment") if not getattr(disclosure, subject))


def event(campaign: Campaign, entry: Entry, disclosure: Disclosure) -> Event:
    sums = "" if entry.betrays in _withheld(disclosure) else entry.sums
    return Event(format_day(campaign, entry.day), entry.kind, entry.topic, entry.text, sums)


def public_event(campaign: Campaign, entry: Entry, disclosure: Disclosure) -> Event | None:
    return None if entry.secret else event(campaign, entry, disclosure)


def latest_events(campaign: Campaign, disclosure: Disclosure, limit: int) -> tuple[Event, ...]:
    """Of the latest session, the newest first."""
    return _latest(campaign, disclosure, state(campaign).session, limit, "1")


def downtime_events(campaign: Campaign, disclosure: Disclosure, limit: int) -> tuple[Event, ...]:
    """The newest first. Downtime belongs to the session before it, so this looks back one."""
    now = state(campaign).session
    found = _latest(campaign, disclosure, now, limit, "topic = 'downtime'")
    return found + _latest(campaign, disclosure, now - 1, limit - len(found), "topic = 'downtime'")


def downtime_is_the_news(campaign: Campaign) -> bool:
    latest = _latest(campaign, Disclosure(), state(campaign).session, 1, "topic != 'routine'")
    return any(event.topic == "downtime" for event in latest)


def last_roll(campaign: Campaign, disclosure: Disclosure) -> Event | None:
    withheld = _withheld(disclosure)
    rolled = f"sums != '' AND betrays NOT IN ({', '.join('?' * len(withheld))})"
    return next(iter(_latest(campaign, disclosure, state(campaign).session, 1, rolled, *withheld)), None)


def _latest(
    campaign: Campaign, disclosure: Disclosure, session: int, limit: int, where: str, *values: str
) -> tuple[Event, ...]:
    sql = f"SELECT * FROM entry WHERE session = ? AND NOT secret AND {where} ORDER BY id DESC LIMIT ?"
    return tuple(
        event(campaign, entry, disclosure) for entry in campaign.fetch(Entry, Statement(sql, [session, *values, limit]))
    )


def chapters(campaign: Campaign, sessions: range, tell: Callable[[Entry], Event | None]) -> tuple[Chapter, ...]:
    """Leaves out a session of which there is nothing to tell."""
    told = ((number, map(tell, reversed(entries(campaign, session=number)))) for number in sessions)
    return tuple(chapter for number, events in told if (chapter := Chapter(number, tuple(filter(None, events)))).events)
