"""Past, present and planned time as bars."""

from enum import Enum, auto

from msgspec import Struct, structs

from app.models.base import select
from app.views.base import Campaign, today, view
from app.views.delvers import below
from app.views.downtime.agenda import Booking, agenda, doers
from app.views.downtime.orders import Stage, lessons
from app.views.downtime.standing import parish, standing
from app.views.people import person
from rules.downtime.activity import pupils_of
from rules.people import Person

JAIL, DELVE = "jail", "delve"
OPEN_DAYS = 7  # how long a bar with no known end is drawn


class Phase(Enum):
    DONE = auto()
    UNDER_WAY = auto()
    PLANNED = auto()
    STUCK = auto()  # needs the GM


class Bar(Struct, frozen=True):
    activity: str
    doing: str
    start: int
    end: int
    phase: Phase
    detail: str = ""
    secret: bool = False
    open_ended: bool = False
    order_id: int = 0


class Lane(Struct, frozen=True):
    person: Person
    bars: tuple[Bar, ...]
    month_ends: int | None  # of their congregation


class Stint(Struct, frozen=True):
    activity: str
    doing: str
    began: int
    ended: int
    result: str
    text: str
    secret: bool


class _Delve(Struct):
    left_day: int
    returned_day: int | None


@view
def history(campaign: Campaign, person_id: int, limit: int = 100) -> list[Stint]:
    """The latest first."""
    return select(Stint, "SELECT * FROM stint WHERE person_id = ? ORDER BY id DESC LIMIT ?", person_id, limit)


@view
def lanes(campaign: Campaign, first: int, stop: int) -> list[Lane]:
    bars = {doer.id: _past(campaign, doer.id, first, stop) + _present(campaign, doer.id) for doer in doers(campaign)}
    for doer in doers(campaign):
        for booking in agenda(campaign, doer.id).bookings:
            bars[doer.id] += (runs := _runs(booking, first, stop))
            for pupil in bars.keys() & pupils_of(booking.task.plan):
                lesson = {"doing": f"training under {doer.name}", "order_id": 0}
                bars[pupil] += [structs.replace(run, **lesson) for run in runs if run.phase is Phase.PLANNED]
    found = []
    for doer in doers(campaign):
        flock = parish(campaign, doer.id)
        shown = tuple(bar for bar in bars[doer.id] if bar.end > first and bar.start < stop)
        found.append(Lane(doer, shown, flock.month_ends if flock else None))
    return found


@view
def delves(campaign: Campaign, first: int, stop: int) -> list[Bar]:
    """A delve that returns on the day it left still fills that day."""
    now = today(campaign)
    within = "SELECT * FROM delve WHERE returned_day >= ? ORDER BY returned_day LIMIT ?"
    trips = select(_Delve, within, first, 2 * (stop - first))
    bars = [
        Bar(DELVE, "delve", trip.left_day, max(trip.left_day + 1, trip.returned_day or 0), Phase.DONE) for trip in trips
    ]
    for trip in select(_Delve, "SELECT * FROM delve WHERE returned_day IS NULL"):
        bars.append(Bar(DELVE, "on a delve", min(now, trip.left_day), now + 1, Phase.UNDER_WAY, open_ended=True))
    return [bar for bar in bars if bar.end > first and bar.start < stop]


def _past(campaign: Campaign, person_id: int, first: int, stop: int) -> list[Bar]:
    sql = (
        "SELECT * FROM stint WHERE person_id = ? AND ended > ? AND ended <= ? AND ended > began ORDER BY ended LIMIT ?"
    )
    stints = select(Stint, sql, person_id, first, today(campaign), stop - first + 1)
    return [Bar(s.activity, s.doing, s.began, s.ended, Phase.DONE, s.text, s.secret) for s in stints]


def _present(campaign: Campaign, person_id: int) -> list[Bar]:
    """What holds someone without an order of their own."""
    now, record, bars = today(campaign), standing(campaign, person_id), []
    if record.charge:
        doing = f"held for {record.charge}"
        bars.append(Bar(JAIL, doing, record.held_since, now + OPEN_DAYS, Phase.STUCK, open_ended=True))
    elif record.jailed_until is not None:
        bars.append(Bar(JAIL, "in jail", record.held_since, record.jailed_until, Phase.UNDER_WAY))
    if lesson := lessons(campaign).get(person_id):
        doing = f"training under {person(campaign, lesson.person_id).name}"
        bars.append(Bar(lesson.activity, doing, lesson.began, lesson.due, Phase.UNDER_WAY, secret=lesson.secret))
    if person_id in below(campaign):
        bars += [bar for bar in delves(campaign, now, now + 1) if bar.phase is Phase.UNDER_WAY]
    return bars


def _runs(booking: Booking, first: int, stop: int) -> list[Bar]:
    task, order, end = booking.task, booking.task.order, booking.first_end
    if booking.start is None or end is None:
        return []
    phase = Phase.STUCK if order.reason else Phase.UNDER_WAY if order.state is Stage.RUNNING else Phase.PLANNED
    spans = [(booking.start, end, phase, order.reason)]
    skipped = max(0, (first - end) // booking.days)
    last = stop if booking.end is None else min(stop, booking.end)
    for start in range(end + skipped * booking.days, last, booking.days):
        spans.append((start, start + booking.days, Phase.PLANNED, ""))
    return [Bar(order.activity, task.doing, *span, order.secret, task.activity.open_ended, order.id) for span in spans]
