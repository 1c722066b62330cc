"""The due list, in words."""

from collections.abc import Callable

from msgspec import Struct, structs

from app.views.base import Campaign, today, view
from app.views.briefing.runs import RUN_KINDS, coming_run
from app.views.delvers import delve_of
from app.views.destinations import Destination, Landing
from app.views.downtime.agenda import agenda
from app.views.downtime.due import Due, DueKind, falling_due
from app.views.downtime.notes import dated_note
from app.views.downtime.orders import order, run_of
from app.views.downtime.standing import all_busy_spells, congregation_of
from app.views.holdings import lapsing_marks, left_after
from app.views.people import person, roster
from app.views.town_board import card
from rules.money import money
from rules.words import listed

MOST_COMING = 12


class Upcoming(Struct, frozen=True):
    day: int
    text: str
    goal: Destination


def _name(campaign: Campaign, due: Due) -> str:
    return person(campaign, due.person_id).name if due.person_id else "The party"


def _result(campaign: Campaign, due: Due) -> str:
    run = run_of(campaign, order(campaign, due.id))
    verb = "ends a week of" if run.ends > due.day else "may finish" if run.activity.open_ended else "finishes"
    return f"{run.doer.name} {verb} {run.doing}."


def _start(campaign: Campaign, due: Due) -> str:
    run = run_of(campaign, order(campaign, due.id))
    cost = run.activity.cost(run.plan, run.doer).total
    return f"{run.doer.name} starts {run.doing}{f', for {money(cost)}' if cost else ''}."


def _free(campaign: Campaign, due: Due) -> str:
    doing = next(spell.doing for spell in all_busy_spells(campaign) if spell.id == due.id)
    return f"{_name(campaign, due)} is no longer {doing}."


def _homecoming(campaign: Campaign, due: Due) -> str:
    names = [
        who.name for who in roster(campaign).characters if (trip := delve_of(campaign, who.id)) and trip.id == due.id
    ]
    return f"{listed(names) or 'The party'} {'are' if names[1:] else 'is'} back in town."


def _month_end(campaign: Campaign, due: Due) -> str:
    led = congregation_of(campaign, due.id)
    cost = f" Recruiting then costs {money(led.spending)}." if led and led.spending else ""
    return f"{_name(campaign, due)}'s congregation ends its month.{cost}"


def _run(campaign: Campaign, due: Due) -> str:
    run = coming_run(campaign, due)
    title = f"What follows {run.name}" if due.kind is DueKind.LATER_STEPS else run.name
    whose = "" if due.kind is DueKind.EVENT else f", for {_name(campaign, due) if due.person_id else 'the party'}"
    cost, sure = sum(bill.cost for bill in run.bills), all(bill.sure for bill in run.bills)
    if cost > 0:
        return f"{title}{whose}: {money(cost)}{' in all' * (len(run.bills) > 1)}{' or more' * (not sure)}."
    return f"{title}{whose}: brings in {money(-cost)}." if cost and sure else f"{title}{whose}."


def _lapse(campaign: Campaign, due: Due) -> str:
    part = next(mark for mark in lapsing_marks(campaign) if mark.id == due.id)
    partly = bool(left_after(campaign, part))
    return f"{part.name} {'partly ' * partly}wears off for {_name(campaign, due) if due.person_id else 'the town'}."


def _dated(text: str, stops: bool) -> str:
    return f"{text} (the clock stops)" if stops else text


WORDS: dict[DueKind, Callable[[Campaign, Due], str]] = {
    DueKind.RESULT: _result,
    DueKind.RELEASE: lambda campaign, due: f"{_name(campaign, due)} is let out of jail.",
    DueKind.FREE: _free,
    DueKind.HOMECOMING: _homecoming,
    DueKind.MONTH_END: _month_end,
    **dict.fromkeys(RUN_KINDS, _run),
    DueKind.START: _start,
    DueKind.MARK: _lapse,
    DueKind.NOTE: lambda campaign, due: _dated((note := dated_note(campaign, due.id)).text, note.stops),
    DueKind.CARD: lambda campaign, due: _dated((pinned := card(campaign, due.id)).text, pinned.stops),
}


def _goal(due: Due) -> Destination:
    if due.kind is DueKind.CARD:
        return Destination(Landing.CARD, due.id)
    if due.kind in (DueKind.HOLDING, DueKind.LATER_STEPS, DueKind.MARK):
        return Destination(Landing.HOLDINGS, due.person_id or 0)
    if due.kind is DueKind.EVENT:
        return Destination(Landing.PROCEDURES)
    return Destination(Landing.TIMELINE, due.person_id) if due.person_id else Destination(Landing.DAY, due.day)


def _as_planned(campaign: Campaign, due: Due) -> Due:
    """On the day for which an order is set, its doer may be in lessons, in jail or away."""
    planned = agenda(campaign, due.person_id).all if due.kind is DueKind.START and due.person_id else ()
    start = next((each.start for each in planned if each.run.order.id == due.id), None)
    return due if start is None else structs.replace(due, day=start)


@view
def coming_up(campaign: Campaign) -> list[Upcoming]:
    """The soonest first."""
    soonest, now = sorted(_as_planned(campaign, due) for due in falling_due(campaign))[:MOST_COMING], today(campaign)
    return [Upcoming(max(now, due.day), WORDS[due.kind](campaign, due), _goal(due)) for due in soonest]
