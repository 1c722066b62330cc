"""The last session and its downtime, in a few lines for a group chat."""

from collections.abc import Sequence

from msgspec import Struct

from app.exchange.printouts.templates import render
from app.views.base import Campaign
from app.views.chronicle import DOWNTIME_TOPICS
from app.views.public.bulletin import Disclosure, Event, Part
from app.views.public.news import bulletin
from app.views.session import session

# A heading, the topics of the entries under it, and how many of them are told.
SECTIONS = (
    ("What happened", ("", "level", "death", "delve"), 24),
    ("Shopping", ("trade",), 8),
    ("Downtime", DOWNTIME_TOPICS, 12),
)


class RecapSection(Struct, frozen=True):
    title: str
    events: Sequence[Event]
    left_out: int


def _section(events: Sequence[Event], title: str, topics: Sequence[str], most: int) -> RecapSection:
    """The latest, but never at the cost of a death or the GM's own note."""
    found = [event for event in events if event.topic in topics]
    told = [event for index, event in enumerate(found) if event.kind or index >= len(found) - most]
    return RecapSection(title, told, len(found) - len(told))


def recap(campaign: Campaign) -> str:
    """The last session that ended, then any that is under way. Empty if there is nothing to tell."""
    now = session(campaign)
    first = now.number if now.ended else max(1, now.number - 1)
    news = bulletin(campaign, Disclosure(), Part.DOWNTIME, range(first, now.number + 1))
    told = {chapter.session: [_section(chapter.events, *section) for section in SECTIONS] for chapter in news.chapters}
    return render("recap.txt", news=news, told=told).strip() if told else ""
