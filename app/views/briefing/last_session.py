"""The latest session in a few lines."""

from msgspec import Struct

from app.models.queries import prepared
from app.models.town import EntryRecord
from app.views.base import Campaign, state, view
from app.views.chronicle import HOUSEKEEPING_TOPICS, Entry, entry
from app.views.highlights import highlights

LINES = 5
MOST_WEIGHED = 600


class _Heading(Struct, frozen=True):
    id: int
    topic: str
    kind: str


@prepared
def _of_session(session: int) -> object:
    found = EntryRecord.select(EntryRecord.id, EntryRecord.topic, EntryRecord.kind)
    in_play = EntryRecord.session == session, EntryRecord.topic.not_in(HOUSEKEEPING_TOPICS)
    return found.where(*in_play).order_by(EntryRecord.id).limit(MOST_WEIGHED)


@view
def last_session(campaign: Campaign) -> list[Entry]:
    """With the downtime since, and the GM's secrets. Empty before the first."""
    number = state(campaign).session
    headings = campaign.fetch(_Heading, _of_session(number)) if number else []
    return [entry(campaign, each.id) for each in highlights(headings, LINES)]
