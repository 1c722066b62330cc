"""Who will not be able to pay for the coming month. Income that hangs on dice is not counted on."""

from collections.abc import Iterator

from msgspec import Struct, structs

from app.views.base import Campaign, ruleset, state, today, view
from app.views.briefing.runs import RUN_KINDS, coming_run
from app.views.delvers import away
from app.views.downtime.agenda import PlannedOrder, agenda
from app.views.downtime.checks import is_still_refused
from app.views.downtime.due import Due, falling_due
from app.views.downtime.orders import Stage, heads
from app.views.downtime.standing import congregations
from app.views.followers import bands
from app.views.people import roster
from rules.money import money


class Outlay(Struct, frozen=True):
    day: int
    person_id: int  # 0 for the party fund
    amount: int  # below 0 for an income that no dice decide
    purpose: str  # "for recruiting"


class Shortfall(Struct, frozen=True):
    person_id: int
    text: str
    amount: int  # for that cost
    in_all: int  # to get through the month


@view
def shortfalls(campaign: Campaign) -> list[Shortfall]:
    """For each purse, the first cost that it cannot meet."""
    people, write = roster(campaign).people, ruleset(campaign).calendar.format_short
    left = {0: state(campaign).fund} | {who.id: who.purse for who in people.values()}
    found: dict[int, Shortfall] = {}
    for outlay in sorted(_outlays(campaign, _last_day(campaign)), key=lambda outlay: outlay.day):
        if (payer := outlay.person_id) in left:
            left[payer] -= outlay.amount
            if (lacking := -left[payer]) > 0 and payer in found:
                found[payer] = structs.replace(found[payer], in_all=max(found[payer].in_all, lacking))
            elif lacking > 0 and outlay.amount > 0:
                name = people[payer].name if payer else "The party fund"
                cost = f"{money(outlay.amount)} {outlay.purpose} on {write(outlay.day)}"
                found[payer] = Shortfall(payer, f"{name} cannot pay {cost}: {money(lacking)} short.", lacking, lacking)
    for band in bands(campaign):
        fees, master = sum(each.fee or 0 for each in band.followers), band.master
        if master and master.id not in found and master.id not in away(campaign) and fees > max(0, master.purse):
            lacking = fees - master.purse
            cost = f"{money(fees)} in fees for the next delve: {money(lacking)} short"
            found[master.id] = Shortfall(master.id, f"{master.name} cannot pay {cost}.", lacking, lacking)
    return list(found.values())


def groundwork(campaign: Campaign) -> Iterator[object]:
    """The slow views that `shortfalls` reads, one at a time. They are remembered, so the window can pause between."""
    yield from (coming_run(campaign, due) for due in _runs_due(campaign, _last_day(campaign)))
    yield from (agenda(campaign, head.person_id) for head in heads(campaign))


def _last_day(campaign: Campaign) -> int:
    return today(campaign) + ruleset(campaign).downtime.common.month


def _runs_due(campaign: Campaign, last_day: int) -> list[Due]:
    return [due for due in falling_due(campaign) if due.kind in RUN_KINDS and due.day <= last_day]


def _outlays(campaign: Campaign, last_day: int) -> Iterator[Outlay]:
    """In the order in which those of one day are paid."""
    for due in _runs_due(campaign, last_day):
        run = coming_run(campaign, due)
        for day in range(due.day, last_day + 1, run.every) if run.every else [due.day]:
            counted_on = (bill for bill in run.bills if bill.sure or bill.cost > 0)
            yield from (Outlay(day, bill.payer_id or 0, bill.cost, f"for {run.name}") for bill in counted_on)
    for person_id in dict.fromkeys(head.person_id for head in heads(campaign)):
        ahead = agenda(campaign, person_id)
        # One that is open-ended is counted for the whole month, so those behind it cannot be.
        last = next((at for at, each in enumerate(ahead.orders) if each.run.activity.open_ended), len(ahead.orders))
        for planned in (*ahead.orders[: last + 1], *ahead.beside):
            order = planned.run.order
            if not (order.state is Stage.FAILED or is_still_refused(campaign, order)):  # Those wait for the GM already.
                yield from _of_order(planned, today(campaign), last_day)
    for led in congregations(campaign):
        if led.month_ends <= last_day:
            yield Outlay(led.month_ends, led.id, led.spending, "for recruiting")


def _of_order(planned: PlannedOrder, now: int, last_day: int) -> Iterator[Outlay]:
    """Each step is paid for as it starts. One that is open-ended may go on all month."""
    run, order = planned.run, planned.run.order
    if planned.start is None:
        return
    doer, step = run.doer, max(1, run.activity.days(run.plan, run.doer))
    days = range(order.due if order.under_way else planned.start, last_day + 1, step)
    runs = None if run.activity.open_ended or order.times is None else order.times - order.under_way
    energy, lapses = run.doer.energy, now + run.doer.energy_days
    takings, purpose = run.activity.takings(run.plan, doer), f"for {run.doing}"
    if order.under_way:
        yield Outlay(order.due, order.person_id, -takings, purpose)
    for day in days[:runs]:
        cost, usable = run.activity.cost(run.plan, doer), energy if day < lapses else 0
        energy, doer = energy - cost.from_energy(usable), structs.replace(doer, library=doer.library + cost.library)
        yield Outlay(day, order.person_id, cost.from_purse(usable), purpose)
        yield Outlay(day + step, order.person_id, -takings, purpose)
