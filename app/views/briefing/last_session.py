"""The latest session in a few lines."""

from app.views.base import Campaign, state, view
from app.views.briefs import weighty_in_session
from app.views.chronicle import Entry, entry
from app.views.highlights import highlights

LINES = 5


@view
def last_session(campaign: Campaign) -> list[Entry]:
    """With the downtime since, and the GM's secrets. Empty before the first."""
    number = state(campaign).session
    return _told(campaign, number) if number else []


@view
def _told(campaign: Campaign, session: int) -> list[Entry]:
    return [entry(campaign, each.id) for each in highlights(weighty_in_session(campaign, session), LINES)]
