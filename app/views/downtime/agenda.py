"""When each order is expected to run, and what is waiting for the GM."""

from msgspec import Struct, structs

from app.views.base import Campaign, today, view
from app.views.delvers import below, homebound
from app.views.downtime.checks import is_still_refused, why_stuck
from app.views.downtime.orders import Order, Run, Stage, activity_of, heads, lesson_of, orders_of, queue_of, run_of
from app.views.downtime.standing import busy_spells, prisoners, standing
from app.views.holdings import all_holdings, event_clocks, events_on, holding_periods, later_steps, unanswered_holdings
from app.views.people import person, roster
from rules.audience import GM_ONLY, knows
from rules.people import Person, Rank
from rules.stops import Stop, StopReason


class PlannedOrder(Struct, frozen=True):
    run: Run
    start: int | None  # None behind an order that repeats until stopped
    first_end: int | None
    days: int  # of each later run
    unsure: bool  # the start hangs on a roll, a verdict, a delve or the GM

    @property
    def end(self) -> int | None:
        """Of the last run."""
        times = self.run.order.times
        return None if times is None or self.first_end is None else self.first_end + self.days * (times - 1)


class Agenda(Struct, frozen=True):
    orders: tuple[PlannedOrder, ...]
    free: int | None  # the first day after them all
    unsure: bool
    beside: tuple[PlannedOrder, ...]  # those that do not occupy them

    @property
    def all(self) -> tuple[PlannedOrder, ...]:
        return self.orders + self.beside


@view
def doers(campaign: Campaign) -> list[Person]:
    """Those who take orders."""
    return [member for member in roster(campaign).in_order() if member.rank is not Rank.HENCHMAN]


@view
def agenda(campaign: Campaign, person_id: int, before: int | None = None, reader: int = GM_ONLY) -> Agenda:
    """The whole queue, or the part of it ahead of place `before`. It allows for nothing that `reader` does not know."""
    now, record, lesson = today(campaign), standing(campaign, person_id), lesson_of(campaign, person_id)
    kept_until = [record.jailed_until, homebound(campaign).get(person_id)]
    kept_until += [lesson.due] if lesson and knows(reader, lesson.audience) else []
    kept_until += [spell.until for spell in busy_spells(campaign, person_id) if knows(reader, spell.audience)]
    earliest = max([now, *(day for day in kept_until if day is not None)])
    free: int | None = earliest
    unsure, orders = bool(record.charge) or person_id in below(campaign), []
    for order in (each for each in queue_of(campaign, person_id)[:before] if knows(reader, each.audience)):
        unsure = unsure or is_still_refused(campaign, order)
        orders.append(planned := _planned(campaign, order, free, unsure))
        free = None if planned.end is None else max(earliest, planned.end)
        unsure = unsure or planned.run.activity.open_ended or order.state in (Stage.WAITING, Stage.FAILED)
    others = (order for order in orders_of(campaign, person_id) if order.beside and knows(reader, order.audience))
    beside = tuple(_planned(campaign, order, now, is_still_refused(campaign, order)) for order in others)
    return Agenda(tuple(orders), free, unsure, beside)


def _planned(campaign: Campaign, order: Order, free: int | None, unsure: bool) -> PlannedOrder:
    run = run_of(campaign, order)
    days = max(1, run.activity.least_days(run.plan, structs.replace(run.doer, step=1)))
    if order.under_way:
        return PlannedOrder(run, order.began, max(today(campaign), run.ends), days, False)
    start = free if free is None or order.not_before is None else max(free, order.not_before)
    return PlannedOrder(run, start, None if start is None else start + days, days, unsure)


def planned_heads(campaign: Campaign) -> list[PlannedOrder]:
    agendas = (agenda(campaign, person_id) for person_id in dict.fromkeys(head.person_id for head in heads(campaign)))
    return [planned for each in agendas for planned in (*each.orders[:1], *each.beside)]


@view
def dangers(campaign: Campaign) -> list[tuple[Order, str]]:
    """What will ruin an order under way. Energy that lapses before the next cost falls due is not counted on."""
    found = []
    for order in heads(campaign):
        if order.state in (Stage.RUNNING, Stage.OWING) and activity_of(campaign, order).ruin:
            run = run_of(campaign, order)
            lasts = run.doer.energy_days > order.due - today(campaign)
            if danger := run.activity.danger(run.plan, run.doer if lasts else structs.replace(run.doer, energy=0)):
                found.append((order, danger))
    return found


def awaiting_verdict(campaign: Campaign, person_id: int) -> Stop:
    name, charge = person(campaign, person_id).name, standing(campaign, person_id).charge
    return Stop(StopReason.VERDICT, person_id, f"{name} is charged with {charge}, and held for a verdict.")


def held_up(campaign: Campaign, paused: Order) -> str:
    run = run_of(campaign, paused)
    verb = "cannot" if is_still_refused(campaign, paused) else "could not"
    return f"{run.doer.name} {verb} start {run.doing}. {why_stuck(campaign, run)}"


@view
def open_stops(campaign: Campaign) -> list[Stop]:
    found = []
    for head in heads(campaign):
        if head.state is Stage.WAITING:
            found.append(Stop(StopReason.RULING, head.person_id, head.reason, head.id))
        elif head.state is Stage.FAILED:
            found.append(Stop(StopReason.FAILED, head.person_id, head.reason, head.id))
        elif head.state is Stage.PAUSED:
            found.append(Stop(StopReason.REFUSED, head.person_id, held_up(campaign, head), head.id))
    found += [Stop(StopReason.DANGER, order.person_id, danger, order.id) for order, danger in dangers(campaign)]
    found += [awaiting_verdict(campaign, record.id) for record in prisoners(campaign).values() if record.charge]
    return sorted([*found, *_paused_procedures(campaign)], key=lambda stop: stop.reason)


@view
def _paused_procedures(campaign: Campaign) -> list[Stop]:
    running = holding_periods(campaign)
    holdings = [held for held in all_holdings(campaign) if held.paused and held.definition_id in running]
    unanswered = {held.id for held, _ in unanswered_holdings(campaign)} if holdings else ()
    stops = [Stop(StopReason.FAILED, h.owner_id, h.paused, holding_id=h.id * (h.id in unanswered)) for h in holdings]
    paused = [(later.subject_id, later.paused) for later in later_steps(campaign)]
    clocks = event_clocks(campaign)
    paused += [(None, clocks[event.id].paused) for event in events_on(campaign) if event.id in clocks]
    return stops + [Stop(StopReason.FAILED, person_id, why) for person_id, why in paused if why]
