"""What orders may be given, and their quotes. The order form and the actions both ask here."""

from math import inf
from typing import Annotated, Any

from msgspec import Struct, structs

from app.views.base import Campaign, ruleset, today, view
from app.views.delvers import away
from app.views.downtime.agenda import Agenda, agenda
from app.views.downtime.checks import check_plan, check_repeating
from app.views.downtime.engagements import engagement_of
from app.views.downtime.orders import (
    Order,
    activity_called,
    activity_of,
    catalogue,
    doer_for,
    doer_with,
    lessons_booked,
    orders_of,
    queue_of,
)
from app.views.levels import secret_levels
from app.views.people import player_of
from rules.downtime.activity import Activity, Cost, Doer, Quote, pupils_of
from rules.fields import about, between
from rules.refusal import Refusal, check, never

MOST_QUEUED = 50
MOST_DAYS_AHEAD = 36_500


class Timing(Struct, frozen=True):
    times: Annotated[int, between(1, 1000), about("Times", "How many times in a row.")] = 1
    until_stopped: Annotated[bool, about("Repeat until stopped")] = False
    wait: Annotated[
        int | None, between(0, MOST_DAYS_AHEAD), about("Start in (days)", "Leave empty for as soon as they are free.")
    ] = None
    secret: Annotated[bool | None, about("Secret from the other players")] = None  # None: as is usual for it


class ActivityOffer(Struct, frozen=True):
    key: str
    activity: Activity[Any]
    doer: Doer
    why_not: str


class Estimate(Struct, frozen=True):
    activity: Activity[Any]
    plan: Any
    doer: Doer
    refusal: Refusal | None
    start: int | None  # None behind an order that repeats until stopped
    at_once: bool
    secret: bool
    unsure: bool = False
    gm_only: bool = False  # It would show a level that their own player does not know of.
    clash: str = ""  # with a lesson

    @property
    def days(self) -> int:
        return self.activity.least_days(self.plan, self.doer)

    @property
    def cost(self) -> Cost:
        return self.activity.cost(self.plan, self.doer)

    @property
    def quote(self) -> Quote | None:
        """None if the plan makes no sense."""
        return None if self.refusal and self.refusal.final else self.activity.quote(self.plan, self.doer)


@view
def offers(campaign: Campaign, person_id: int) -> list[ActivityOffer]:
    """What they can do, then the rest with the reason why not."""
    found = []
    for key, activity in catalogue(campaign).items():
        doer = doer_for(campaign, person_id, key)
        refusal = check(activity.who_may)(doer)
        found.append(ActivityOffer(key, activity, doer, refusal.reason if refusal else ""))
    return sorted(found, key=lambda offer: bool(offer.why_not))


def place_for(campaign: Campaign, person_id: int, wait: int | None) -> int:
    """The end of the queue, unless it is dated ahead of something that is set for later."""
    queue = queue_of(campaign, person_id)
    if wait is None:
        return len(queue)
    day = today(campaign) + wait
    later = (place for place, order in enumerate(queue) if order.not_before is not None and order.not_before > day)
    return next(later, len(queue))


def estimate(
    campaign: Campaign, person_id: int, key: str, plan: Any, timing: Timing, order: Order | None = None
) -> Estimate:
    """For a new order, or for a change to an `order` that has not started."""
    activity, now = activity_of(campaign, order) if order else activity_called(campaign, key), today(campaign)
    doer = doer_with(campaign, person_id, activity, plan)
    secret = activity.is_secret(doer) if timing.secret is None else timing.secret
    begins: int | None
    if activity.recurs or not activity.occupies(plan):
        begins, unsure = now + (activity.delay(doer) if activity.recurs else timing.wait or 0), False
        at_once = begins == now
    else:
        queue = queue_of(campaign, person_id)
        place = queue.index(order) if order in queue else place_for(campaign, person_id, timing.wait)
        ahead = agenda(campaign, person_id, place)
        begins, unsure = None if ahead.free is None else max(ahead.free, now + (timing.wait or 0)), ahead.unsure
        at_once = not (place or timing.wait or engagement_of(campaign, person_id) or person_id in away(campaign))
        doer = structs.replace(doer, in_a_row=_in_a_row(ahead, key, begins, doer.in_a_row if begins == now else 0))
    refusal = check_plan(campaign, activity, plan, doer, at_once, secret)
    if timing.times > 1 or timing.until_stopped:
        refusal = check_repeating(activity, plan, doer) or refusal
    if order is None and not activity.recurs and len(orders_of(campaign, person_id)) >= MOST_QUEUED:
        refusal = never(f"One person can have at most {MOST_QUEUED} orders waiting.")
    gm_only = (
        secret and activity.shows_level and bool(secret_levels(campaign, doer.person, player_of(campaign, person_id)))
    )
    found = Estimate(activity, plan, doer, refusal, begins, at_once, secret, unsure, gm_only)
    return structs.replace(found, clash=_clash(campaign, found, timing))


def _clash(campaign: Campaign, found: Estimate, timing: Timing) -> str:
    """Lessons take the pupils' days too, and only the teacher's queue shows that."""
    if (start := found.start) is None or found.activity.recurs or not found.activity.occupies(found.plan):
        return ""
    end = inf if timing.until_stopped else start + found.days * timing.times
    pupils = () if found.refusal else pupils_of(found.plan)
    booked = (each for who in (found.doer.person.id, *pupils) for each in lessons_booked(campaign).get(who, ()))
    lessons = (each for each in booked if each.person_id != found.doer.person.id)
    taught = (p for each in lessons for p in agenda(campaign, each.person_id).orders if p.run.order == each)
    theirs = (p for pupil in pupils for p in agenda(campaign, pupil).orders)
    for other in (*taught, *theirs):
        if other.start is not None and other.start < end and start < (inf if other.end is None else other.end):
            since = ruleset(campaign).calendar.format_short(other.start)
            return f"{other.run.doer.name} is {other.run.doing} from {since}, so one of the two will have to wait."
    return ""


def _in_a_row(ahead: Agenda, key: str, start: int | None, done: int) -> int:
    """How many runs of this activity will have gone just before, without a break."""
    runs = 0
    for planned in reversed(ahead.orders):
        order = planned.run.order
        if order.activity != key or planned.end != start or order.times is None:
            return runs
        runs, start = runs + order.times, planned.start
        done = planned.run.doer.in_a_row
    return runs + done
