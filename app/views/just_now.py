"""The latest entries, gathered by the action that wrote them."""

from bisect import bisect_right
from itertools import groupby

from msgspec import Struct

from app.models.journal import StepRecord
from app.models.queries import prepared
from app.views.base import Campaign, view
from app.views.briefs import EntryBrief, latest_briefs, weighty_between
from app.views.chronicle import HOUSEKEEPING_TOPICS, Entry, entry
from app.views.highlights import highlights

MOST_CARDS = 8
MOST_LINES = 4
ENTRIES_READ = 120
MOST_LOOKED_BACK = 5000  # in one long advance


class ActionCard(Struct, frozen=True):
    """One action, or a run of actions that were all housekeeping."""

    shown: tuple[Entry, ...]  # in the order in which they happened
    ids: tuple[int, ...]  # of its latest entries
    size: int  # how many it has in all


@prepared
def _first_entries(most: int) -> object:
    steps = StepRecord.select(StepRecord.first_entry).where(StepRecord.undone == 0, StepRecord.first_entry > 0)
    return steps.order_by(StepRecord.id.desc()).limit(most)


@view
def just_now(campaign: Campaign) -> list[ActionCard]:
    """The newest first. Entries older than the undo history stand each by itself."""
    starts = sorted(first for (first,) in campaign.execute(_first_entries(ENTRIES_READ)))

    def start_of(brief: EntryBrief) -> int:
        place = bisect_right(starts, brief.id)
        return starts[place - 1] if place else brief.id

    runs: list[list[EntryBrief]] = []
    for _, its in groupby(latest := latest_briefs(campaign, ENTRIES_READ), start_of):
        briefs = list(its)[::-1]
        if runs and not _play([*briefs, *runs[-1]]):
            runs[-1][:0] = briefs
        else:
            runs.append(briefs)
    cards: list[ActionCard] = []
    for briefs in runs[:MOST_CARDS]:
        unread = briefs[0].id - start_of(briefs[0]) if briefs[0] is latest[-1] and len(latest) == ENTRIES_READ else 0
        cards.append(_card(campaign, briefs, unread, newest=not cards))
    return cards


def _play(briefs: list[EntryBrief]) -> list[EntryBrief]:
    return [each for each in briefs if each.topic not in HOUSEKEEPING_TOPICS]


def _card(campaign: Campaign, briefs: list[EntryBrief], unread: int, *, newest: bool) -> ActionCard:
    """The newest card has room for housekeeping that rolled dice, such as a hiring roll."""
    first = briefs[0].id
    play = (weighty_between(campaign, first - min(unread, MOST_LOOKED_BACK), first - 1) if unread else []) + _play(
        briefs
    )
    rolled = [each for each in briefs if each.rolled and each.topic in HOUSEKEEPING_TOPICS] if newest and play else []
    deeds = [each for each in briefs if each.cause_id is None] or briefs  # a gift, and not the AC that it changes
    chosen = highlights(sorted([*play, *rolled], key=lambda each: each.id), MOST_LINES) or deeds[-1:]
    ids = tuple(each.id for each in briefs)
    return ActionCard(tuple(entry(campaign, each.id) for each in chosen), ids, len(ids) + unread)
