"""When each order is expected to run, and what is waiting for the GM."""

from enum import Enum, auto

from msgspec import Struct, structs

from app.views.base import Campaign, ruleset, today, view
from app.views.downtime.orders import Order, Run, Stage, heads, lessons, queues, run_of
from app.views.downtime.standing import congregations, prisoners, standing
from app.views.people import person, roster
from rules.people import Person, Rank


class PlannedOrder(Struct, frozen=True):
    run: Run
    start: int | None  # None behind an order that repeats until stopped
    first_end: int | None
    days: int  # of each later run
    unsure: bool  # the start hangs on a roll, a verdict or the GM

    @property
    def end(self) -> int | None:
        """Of the last run."""
        times = self.run.order.times
        return None if times is None or self.first_end is None else self.first_end + self.days * (times - 1)


class Agenda(Struct, frozen=True):
    orders: tuple[PlannedOrder, ...]
    free: int | None  # the first day after them all
    unsure: bool


class StopReason(Enum):
    RULING = auto()
    VERDICT = auto()
    REFUSED = auto()
    DANGER = auto()


class Stop(Struct, frozen=True):
    """Something that time stops for."""

    reason: StopReason
    person_id: int
    text: str
    order_id: int = 0


@view
def doers(campaign: Campaign) -> list[Person]:
    """Those who take orders."""
    return [member for member in roster(campaign).in_order() if member.rank is not Rank.HENCHMAN]


@view
def agenda(campaign: Campaign, person_id: int, before: int | None = None) -> Agenda:
    """The whole queue, or the part of it ahead of place `before`."""
    now, record, lesson = today(campaign), standing(campaign, person_id), lessons(campaign).get(person_id)
    earliest = max(now, now if record.jailed_until is None else record.jailed_until, lesson.due if lesson else now)
    free: int | None = earliest
    unsure, orders = bool(record.charge), []
    for order in queues(campaign).get(person_id, [])[:before]:
        run = run_of(campaign, order)
        days = run.activity.least_days(run.plan, structs.replace(run.doer, step=1))
        if order.under_way:
            planned = PlannedOrder(run, order.began, max(now, run.ends), days, False)
        else:
            unsure = unsure or order.state is Stage.PAUSED
            start = free if free is None or order.not_before is None else max(free, order.not_before)
            planned = PlannedOrder(run, start, None if start is None else start + days, days, unsure)
        orders.append(planned)
        free = None if planned.end is None else max(earliest, planned.end)
        unsure = unsure or run.activity.open_ended or order.state is Stage.WAITING
    return Agenda(tuple(orders), free, unsure)


@view
def next_result(campaign: Campaign) -> int | None:
    """The first day on which something can end."""
    days = [congregation.month_ends for congregation in congregations(campaign)]
    days += [record.jailed_until for record in prisoners(campaign).values() if record.jailed_until is not None]
    for head in heads(campaign):
        first = agenda(campaign, head.person_id).orders[0]
        if first.first_end is not None and not first.unsure and head.state is not Stage.WAITING:
            days.append(first.first_end)
    return max(today(campaign) + 1, min(days)) if days else None


def danger_to(campaign: Campaign, order: Order) -> str:
    """Energy that lapses before the next cost falls due is not counted on."""
    if order.state is not Stage.RUNNING or not ruleset(campaign).downtime.activity(order.activity).ruin:
        return ""
    run = run_of(campaign, order)
    lasts = run.doer.energy_days > order.due - today(campaign)
    return run.activity.danger(run.plan, run.doer if lasts else structs.replace(run.doer, energy=0))


@view
def open_stops(campaign: Campaign) -> list[Stop]:
    found = []
    for head in heads(campaign):
        if head.state is Stage.WAITING:
            found.append(Stop(StopReason.RULING, head.person_id, head.reason, head.id))
        elif head.state is Stage.PAUSED:
            run = run_of(campaign, head)
            text = f"{run.doer.name} cannot start {run.doing}. {head.reason}"
            found.append(Stop(StopReason.REFUSED, head.person_id, text, head.id))
        elif danger := danger_to(campaign, head):
            found.append(Stop(StopReason.DANGER, head.person_id, danger, head.id))
    for record in prisoners(campaign).values():
        if record.charge:
            text = f"{person(campaign, record.id).name} is charged with {record.charge}, and held for a verdict."
            found.append(Stop(StopReason.VERDICT, record.id, text))
    return sorted(found, key=lambda stop: stop.reason.value)
