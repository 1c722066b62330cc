"""The one list of what falls due. The scheduler, Next result and the briefing all read it."""

from collections.abc import Callable, Iterable
from enum import IntEnum, auto

from msgspec import Struct

from app.views.base import Campaign, ruleset, today, view
from app.views.delvers import below, on_the_way_home
from app.views.downtime.agenda import planned_heads
from app.views.downtime.dated import coming_cards, coming_notes
from app.views.downtime.orders import Stage, heads
from app.views.downtime.standing import all_busy_spells, congregations, prisoners
from app.views.holdings import events_on, lapsing_marks, later_steps, next_event_day, running_holdings
from app.views.people import person


class DueKind(IntEnum):
    """In the order of a day."""

    RESULT = auto()  # A step of an order ends.
    RELEASE = auto()
    FREE = auto()  # Someone is no longer busy.
    HOMECOMING = auto()  # of a party whose delve is settled already
    MONTH_END = auto()  # of a congregation
    LATER_STEPS = auto()
    HOLDING = auto()
    EVENT = auto()  # Its id is its place among the events that are on.
    START = auto()  # An order that was set for a later day.
    MARK = auto()  # Some of it lapses.
    NOTE = auto()
    CARD = auto()  # on the town board


class Due(Struct, frozen=True, order=True):
    day: int
    kind: DueKind
    id: int  # of the order, person or other row that its kind is about
    person_id: int | None = None


def _results(campaign: Campaign) -> Iterable[tuple[int, int, int | None]]:
    return ((order.due, order.id, order.person_id) for order in heads(campaign) if order.state is Stage.RUNNING)


def _starts(campaign: Campaign) -> Iterable[tuple[int, int, int | None]]:
    dated = (order for order in heads(campaign) if order.not_before is not None and order.not_before > today(campaign))
    return ((order.not_before or 0, order.id, order.person_id) for order in dated)


def _releases(campaign: Campaign) -> Iterable[tuple[int, int, int | None]]:
    return ((who.jailed_until, who.id, who.id) for who in prisoners(campaign).values() if who.jailed_until is not None)


def _holdings(campaign: Campaign) -> Iterable[tuple[int, int, int | None]]:
    return ((day, held.id, held.owner_id) for held, day in running_holdings(campaign))


def _events(campaign: Campaign) -> Iterable[tuple[int, int, int | None]]:
    days = (next_event_day(campaign, event) for event in events_on(campaign))
    return ((day, place, None) for place, day in enumerate(days) if day is not None)


ROUTINE = (DueKind.HOLDING, DueKind.EVENT, DueKind.MARK)
# For each kind: the day, id and person of each thing, in the order in which those of one day are settled.
SOURCES: dict[DueKind, Callable[[Campaign], Iterable[tuple[int, int, int | None]]]] = {
    DueKind.RESULT: _results,
    DueKind.RELEASE: _releases,
    DueKind.FREE: lambda campaign: ((spell.until, spell.id, spell.person_id) for spell in all_busy_spells(campaign)),
    DueKind.HOMECOMING: lambda campaign: ((d.returned_day or 0, d.id, None) for d in on_the_way_home(campaign)),
    DueKind.MONTH_END: lambda campaign: ((each.month_ends, each.id, each.id) for each in congregations(campaign)),
    DueKind.LATER_STEPS: lambda campaign: ((s.due, s.id, s.subject_id) for s in later_steps(campaign) if not s.paused),
    DueKind.HOLDING: _holdings,
    DueKind.EVENT: _events,
    DueKind.START: _starts,
    DueKind.MARK: lambda campaign: ((mark.lapses or 0, mark.id, mark.person_id) for mark in lapsing_marks(campaign)),
    DueKind.NOTE: lambda campaign: ((note.day, note.id, None) for note in coming_notes(campaign)),
    DueKind.CARD: lambda campaign: ((card.day, card.id, None) for card in coming_cards(campaign)),
}


@view
def _of_kind(campaign: Campaign, kind: DueKind) -> list[Due]:
    return [Due(day, kind, row_id, person_id) for day, row_id, person_id in SOURCES[kind](campaign)]


def due_by(campaign: Campaign, kind: DueKind, day: int) -> list[Due]:
    return [due for due in _of_kind(campaign, kind) if due.day <= day]


def falling_due(campaign: Campaign) -> list[Due]:
    """The soonest first. A day may be past, for someone who was out of play then."""
    return sorted(due for kind in DueKind for due in _of_kind(campaign, kind))


def _eventful(campaign: Campaign) -> list[Due]:
    """The clock passes over a note or a card, unless the GM has asked it to stop there."""
    dated = {DueKind.NOTE: coming_notes(campaign), DueKind.CARD: coming_cards(campaign)}
    passed = {(kind, each.id) for kind, found in dated.items() for each in found if not each.stops}
    return [due for kind in DueKind for due in _of_kind(campaign, kind) if (kind, due.id) not in passed]


def next_due(campaign: Campaign, until: int) -> int:
    """The next day on which anything happens, or else `until`. A day's healing may free an order that is paused."""
    paused = (person(campaign, order.person_id) for order in heads(campaign) if order.state is Stage.PAUSED)
    if ruleset(campaign).abilities.daily_healing and any(
        who.wounds and who.id not in below(campaign) for who in paused
    ):
        return today(campaign) + 1
    days = (due.day for due in _eventful(campaign))
    return min(until, max(today(campaign) + 1, min(days, default=until)))


@view
def next_result(campaign: Campaign) -> int | None:
    """The first day on which something can end. For an order that is the end of its run, not of a step."""
    days = [due.day for due in _eventful(campaign) if due.kind not in (DueKind.RESULT, DueKind.START, *ROUTINE)]
    for first in planned_heads(campaign):
        if (
            first.first_end is not None
            and not first.unsure
            and first.run.order.state not in (Stage.WAITING, Stage.FAILED)
        ):
            days.append(first.first_end)
    return max(today(campaign) + 1, min(days)) if days else None
