"""The latest entries, gathered by the action that wrote them."""

from bisect import bisect_right
from itertools import groupby

from msgspec import Struct

from app.models.journal import StepRecord
from app.models.queries import prepared
from app.models.town import EntryRecord
from app.views.base import Campaign, view
from app.views.chronicle import HOUSEKEEPING_TOPICS, Entry, entry
from app.views.highlights import highlights

MOST_CARDS = 8
MOST_LINES = 4
ENTRIES_READ = 120


class _Brief(Struct, frozen=True):
    id: int
    topic: str
    kind: str


class ActionCard(Struct, frozen=True):
    """One action, or a run of actions that were all housekeeping."""

    shown: tuple[Entry, ...]  # in the order in which they happened
    ids: tuple[int, ...]  # of all its entries


@prepared
def _latest(most: int) -> object:
    return (
        EntryRecord.select(EntryRecord.id, EntryRecord.topic, EntryRecord.kind)
        .order_by(EntryRecord.id.desc())
        .limit(most)
    )


@prepared
def _first_entries(most: int) -> object:
    steps = StepRecord.select(StepRecord.first_entry).where(StepRecord.undone == 0, StepRecord.first_entry > 0)
    return steps.order_by(StepRecord.id.desc()).limit(most)


@view
def just_now(campaign: Campaign) -> list[ActionCard]:
    """The newest first. Entries older than the undo history stand each by itself."""
    starts = sorted(first for (first,) in campaign.execute(_first_entries(ENTRIES_READ)))

    def action_of(brief: _Brief) -> int:
        return bisect_right(starts, brief.id) or -brief.id

    actions = [list(its)[::-1] for _, its in groupby(campaign.fetch(_Brief, _latest(ENTRIES_READ)), action_of)]
    cards: list[tuple[list[_Brief], list[_Brief]]] = []
    for briefs in actions:
        play = [each for each in briefs if each.topic not in HOUSEKEEPING_TOPICS]
        if cards and not play and not cards[-1][1]:
            cards[-1][0][:0] = briefs
        else:
            cards.append((briefs, play))
    return [
        ActionCard(
            tuple(entry(campaign, each.id) for each in highlights(play, MOST_LINES) or briefs[-1:]),
            tuple(each.id for each in briefs),
        )
        for briefs, play in cards[:MOST_CARDS]
    ]
