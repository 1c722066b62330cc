"""Just enough of entries to choose among them."""

from typing import Any

from msgspec import Struct
from peewee import Case

from app.models.queries import prepared
from app.models.town import EntryRecord
from app.views.base import Campaign
from app.views.highlights import TOPICS

MOST_WEIGHED = 300


class EntryBrief(Struct, frozen=True):
    id: int
    topic: str
    kind: str
    rolled: bool
    is_remark: bool
    cause_id: int | None


def _briefs() -> Any:
    entry = EntryRecord
    is_remark = ((entry.topic == "result") & (entry.figures == "")).alias("is_remark")
    return entry.select(
        entry.id, entry.topic, entry.kind, entry.cause_id, (entry.sums != "").alias("rolled"), is_remark
    )


def _weightiest(*where: Any) -> Any:
    weight = Case(EntryRecord.topic, [(topic, place) for place, topic in enumerate(TOPICS)])
    in_play = _briefs().where(EntryRecord.topic.in_(TOPICS), *where)
    return in_play.order_by(EntryRecord.kind == "", weight, EntryRecord.id.desc()).limit(MOST_WEIGHED)


_latest = prepared(lambda most: _briefs().order_by(EntryRecord.id.desc()).limit(most))
_of_session = prepared(lambda session: _weightiest(EntryRecord.session == session))
_between = prepared(lambda first, last: _weightiest(EntryRecord.id.between(first, last)))


def latest_briefs(campaign: Campaign, most: int) -> list[EntryBrief]:
    """The newest first."""
    return campaign.fetch(EntryBrief, _latest(most))


def weighty_in_session(campaign: Campaign, session: int) -> list[EntryBrief]:
    """With no housekeeping, and of very many only the weightiest. The oldest first."""
    return sorted(campaign.fetch(EntryBrief, _of_session(session)), key=lambda brief: brief.id)


def weighty_between(campaign: Campaign, first: int, last: int) -> list[EntryBrief]:
    """The same, by id."""
    return sorted(campaign.fetch(EntryBrief, _between(first, last)), key=lambda brief: brief.id)
