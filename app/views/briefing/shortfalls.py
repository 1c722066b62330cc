"""Who will not be able to pay for the coming month. Income is not counted on, since dice decide it."""

from collections.abc import Iterator

from msgspec import Struct

from app.views.base import Campaign, ruleset, today, view
from app.views.delvers import away
from app.views.downtime.agenda import PlannedOrder, agenda
from app.views.downtime.orders import Stage, heads
from app.views.downtime.standing import congregations
from app.views.followers import bands
from app.views.people import roster
from rules.money import money


class Outlay(Struct, frozen=True, order=True):
    day: int
    person_id: int
    amount: int
    purpose: str  # "for recruiting"


class Shortfall(Struct, frozen=True):
    person_id: int
    text: str


@view
def shortfalls(campaign: Campaign) -> list[Shortfall]:
    """For each purse, the first cost that it cannot meet."""
    people, write = roster(campaign).people, ruleset(campaign).calendar.format_short
    left, found = {who.id: who.purse for who in people.values()}, dict[int, Shortfall]()
    for outlay in sorted(_outlays(campaign, today(campaign) + ruleset(campaign).downtime.common.month)):
        if (who := people.get(outlay.person_id)) and outlay.amount > 0 and who.id not in found:
            left[who.id] -= outlay.amount
            if left[who.id] < 0:
                cost = f"{money(outlay.amount)} {outlay.purpose} on {write(outlay.day)}"
                found[who.id] = Shortfall(who.id, f"{who.name} will be {money(-left[who.id])} short of {cost}.")
    for band in bands(campaign):
        fees, master = sum(each.fee or 0 for each in band.followers), band.master
        if master and master.id not in found and master.id not in away(campaign) and fees > max(0, master.purse):
            text = f"{master.name} is {money(fees - master.purse)} short of {money(fees)} for the next delve's fees."
            found[master.id] = Shortfall(master.id, text)
    return list(found.values())


def _outlays(campaign: Campaign, last_day: int) -> Iterator[Outlay]:
    for person_id in dict.fromkeys(head.person_id for head in heads(campaign)):
        for planned in agenda(campaign, person_id).all:
            if planned.run.order.state is not Stage.PAUSED:  # That already waits for the GM.
                yield from _of_order(planned, today(campaign), last_day)
    for led in congregations(campaign):
        if led.month_ends <= last_day:
            yield Outlay(led.month_ends, led.id, led.spending, "for recruiting")


def _of_order(planned: PlannedOrder, now: int, last_day: int) -> Iterator[Outlay]:
    """Each step is paid for as it starts. One that is open-ended may go on all month."""
    run, order = planned.run, planned.run.order
    if planned.start is None:
        return
    cost, step = run.activity.cost(run.plan, run.doer), max(1, run.activity.days(run.plan, run.doer))
    days = range(order.due if order.under_way else planned.start, last_day + 1, step)
    runs = None if run.activity.open_ended or order.times is None else order.times - order.under_way
    energy, lapses = run.doer.energy, now + run.doer.energy_days
    for day in days[:runs]:
        usable = energy if day < lapses else 0
        energy -= cost.from_energy(usable)
        yield Outlay(day, order.person_id, cost.from_purse(usable), f"for {run.doing}")
