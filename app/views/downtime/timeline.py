"""Past, present and planned time as bars."""

from collections import defaultdict
from enum import Enum, auto

from msgspec import Struct, structs

from app.models.delves import DelveRecord
from app.models.downtime import PastRunRecord
from app.models.queries import prepared
from app.models.town import PersonRecord
from app.views.base import Campaign, today, view
from app.views.delvers import Delve, below, homebound, parties
from app.views.downtime.agenda import PlannedOrder, agenda, doers
from app.views.downtime.checks import why_stuck
from app.views.downtime.engagements import engagements
from app.views.downtime.orders import heads, lesson_of
from app.views.downtime.standing import busy_spells, congregations, standing
from app.views.people import person
from rules.downtime.activity import pupils_of
from rules.people import Person, Status

JAIL, BUSY, DELVE = "jail", "busy", "delve"
OPEN_DAYS = 7  # how long a bar with no known end is drawn


class BarState(Enum):
    DONE = auto()
    UNDER_WAY = auto()
    PLANNED = auto()
    STUCK = auto()  # needs the GM


class Bar(Struct, frozen=True):
    activity: str
    doing: str
    start: int
    end: int
    phase: BarState
    detail: str = ""
    secret: bool = False
    open_ended: bool = False
    order_id: int = 0
    beside: bool = False  # It does not occupy them.


class Lane(Struct, frozen=True):
    person: Person
    bars: tuple[Bar, ...]
    month_ends: int | None  # of their congregation


class PastRun(Struct, frozen=True):
    person_id: int
    activity: str
    doing: str
    began: int
    ended: int
    result: str
    text: str
    audience: int
    beside: bool

    @property
    def secret(self) -> bool:
        return bool(self.audience)


@prepared
def _returned_since(day: int, limit: int) -> object:
    return DelveRecord.select().where(DelveRecord.returned_day >= day).order_by(DelveRecord.returned_day).limit(limit)


@prepared
def _latest(person_id: int, limit: int) -> object:
    return (
        PastRunRecord.select()
        .where(PastRunRecord.person_id == person_id)
        .order_by(PastRunRecord.id.desc())
        .limit(limit)
    )


@view
def history(campaign: Campaign, person_id: int, limit: int = 100) -> list[PastRun]:
    """The latest first."""
    return campaign.fetch(PastRun, _latest(person_id, limit))


@view
def lanes(campaign: Campaign, first: int, stop: int) -> list[Lane]:
    """It starts from what is going on, so that a person who is idle costs next to nothing."""
    everyone = {who.id: who for who in doers(campaign)}
    bars: defaultdict[int, list[Bar]] = defaultdict(list)
    for past in campaign.fetch(PastRun, _past_runs(first, stop, today(campaign))):
        bars[past.person_id].append(_done(past))
    for person_id in everyone.keys() & {*engagements(campaign), *below(campaign), *homebound(campaign)}:
        bars[person_id] += _present(campaign, person_id)
    ordered = {head.person_id for head in heads(campaign)}
    for who in (who for who in everyone.values() if who.id in ordered):
        for planned in agenda(campaign, who.id).all:
            bars[who.id] += (runs := _runs(campaign, planned, first, stop))
            for pupil in pupils_of(planned.run.plan):
                lesson = {"doing": f"training under {who.name}", "order_id": 0}
                bars[pupil] += [structs.replace(run, **lesson) for run in runs if run.phase is BarState.PLANNED]
    shown = {who: tuple(bar for bar in theirs if bar.end > first and bar.start < stop) for who, theirs in bars.items()}
    month_ends = {each.id: each.month_ends for each in congregations(campaign)}
    return [Lane(who, shown.get(who.id, ()), month_ends.get(who.id)) for who in everyone.values()]


@view
def delves(campaign: Campaign, first: int, stop: int) -> list[Bar]:
    """A delve that returns on the day it left still fills that day."""
    now = today(campaign)
    trips = campaign.fetch(Delve, _returned_since(first, 2 * (stop - first)))
    bars = [
        Bar(DELVE, "delve", trip.left_day, max(trip.left_day + 1, trip.returned_day or 0), BarState.DONE)
        for trip in trips
    ]
    bars += [_below_since(trip.left_day, now) for trip in parties(campaign)]
    return [bar for bar in bars if bar.end > first and bar.start < stop]


def _below_since(left_day: int, now: int) -> Bar:
    return Bar(DELVE, "on a delve", left_day, now + 1, BarState.UNDER_WAY, open_ended=True)


@prepared
def _past_runs(first: int, stop: int, now: int) -> object:
    past, in_play = PastRunRecord, PersonRecord.select(PersonRecord.id).where(PersonRecord.status == Status.ACTIVE)
    within = past.ended > first, past.ended <= now, past.began < stop, past.ended > past.began
    return past.select().where(past.person_id.in_(in_play), *within).order_by(past.ended, past.id)


def _done(run: PastRun) -> Bar:
    return Bar(run.activity, run.doing, run.began, run.ended, BarState.DONE, run.text, run.secret, beside=run.beside)


def _present(campaign: Campaign, person_id: int) -> list[Bar]:
    """What holds someone without an order of their own."""
    now, record, bars = today(campaign), standing(campaign, person_id), []
    if record.charge:
        doing = f"held for {record.charge}"
        bars.append(Bar(JAIL, doing, record.held_since, now + OPEN_DAYS, BarState.STUCK, open_ended=True))
    elif record.jailed_until is not None:
        bars.append(Bar(JAIL, "in jail", record.held_since, record.jailed_until, BarState.UNDER_WAY))
    for spell in busy_spells(campaign, person_id):
        bars.append(Bar(BUSY, spell.doing, spell.began, spell.until, BarState.UNDER_WAY, secret=bool(spell.audience)))
    if lesson := lesson_of(campaign, person_id):
        doing = f"training under {person(campaign, lesson.person_id).name}"
        bars.append(Bar(lesson.activity, doing, lesson.began, lesson.due, BarState.UNDER_WAY, secret=lesson.secret))
    if trip := below(campaign).get(person_id):
        bars.append(_below_since(trip.left_day, now))
    elif (last_day := homebound(campaign).get(person_id)) is not None:
        bars.append(Bar(DELVE, "away", now, last_day, BarState.UNDER_WAY))
    return bars


def _runs(campaign: Campaign, planned: PlannedOrder, first: int, stop: int) -> list[Bar]:
    run, order, end = planned.run, planned.run.order, planned.first_end
    if planned.start is None or end is None:
        return []
    phase = BarState.STUCK if order.reason else BarState.UNDER_WAY if order.under_way else BarState.PLANNED
    spans = [(planned.start, end, phase, why_stuck(campaign, run))]
    skipped = max(0, (first - end) // planned.days)
    last = stop if planned.end is None else min(stop, planned.end)
    for start in range(end + skipped * planned.days, last, planned.days):
        spans.append((start, start + planned.days, BarState.PLANNED, ""))
    marks = order.secret, run.activity.open_ended, order.id, order.beside
    return [Bar(order.activity, run.doing, *span, *marks) for span in spans]
