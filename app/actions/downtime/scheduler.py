"""Settles one day, and finds the next day on which anything happens."""

from app.actions.downtime import runs
from app.actions.downtime.congregation import close_month, open_month
from app.actions.downtime.scribe import Scribe, set_standing
from app.actions.turns import restart_passes
from app.models.downtime import StintRecord
from app.views.base import Campaign, today
from app.views.delvers import below
from app.views.downtime.agenda import danger_to
from app.views.downtime.orders import Stage, heads, lessons, plan_of
from app.views.downtime.standing import Standing, congregations, prisoners
from app.views.downtime.timeline import JAIL
from rules.downtime.activity import pupils_of


def settle_day(scribe: Scribe) -> None:
    """Results, then new costs. Settling a day again changes nothing."""
    campaign, now = scribe.campaign, scribe.play.today
    for order in heads(campaign):
        if order.state is Stage.RUNNING and order.due <= now:
            runs.end_step(scribe, order)
    for record in prisoners(campaign).values():
        if record.jailed_until is not None and record.jailed_until <= now:
            free_from_jail(scribe, record)
    for congregation in congregations(campaign):
        if congregation.month_ends <= now:
            close_month(scribe, congregation)
    start_what_is_ready(scribe)


def start_what_is_ready(scribe: Scribe, *, before_moving_on: bool = False) -> None:
    """Orders are paid for before recruiting, and a purse that waits on a bout pays nothing until the clock moves."""
    campaign, now = scribe.campaign, scribe.play.today
    firsts = heads(campaign)
    for order in firsts:
        if order.state is Stage.OWING:
            runs.go_on(scribe, order)
    ready = [o for o in heads(campaign) if o.state is Stage.QUEUED and (o.not_before is None or o.not_before <= now)]
    if ready:
        engaged = {*below(campaign), *prisoners(campaign), *lessons(campaign)}
        # Teachers go first, or a pupil with orders of their own would never be free.
        for order in sorted(ready, key=lambda order: not pupils_of(plan_of(campaign, order))):
            if order.person_id not in engaged:
                runs.try_to_start(scribe, order)
                if pupils_of(plan_of(campaign, order)):
                    engaged.update(lessons(campaign))
    waiting = {order.person_id for order in firsts if order.state is Stage.WAITING and not before_moving_on}
    for congregation in congregations(campaign):
        if congregation.spent is None and congregation.id not in waiting:
            open_month(scribe, congregation)
    _warn_of_ruin(scribe)


def _warn_of_ruin(scribe: Scribe) -> None:
    payers, scribe.payers = scribe.payers, set()
    for order in heads(scribe.campaign):
        if order.person_id in payers and (danger := danger_to(scribe.campaign, order)):
            scribe.stop_for(order.person_id, danger)


def next_event(campaign: Campaign, until: int) -> int:
    now = today(campaign)
    days = [order.due if order.state is Stage.RUNNING else order.not_before for order in heads(campaign)]
    days += [record.jailed_until for record in prisoners(campaign).values()]
    # A leader who is back in play has a month that ended while they were gone.
    days += [max(now + 1, congregation.month_ends) for congregation in congregations(campaign)]
    return min([until, *(day for day in days if day is not None and day > now)])


def free_from_jail(scribe: Scribe, record: Standing) -> None:
    set_standing(scribe.play, record.id, jailed_until=None)
    restart_passes(scribe.play, record.id)
    text = f"{scribe.play.person(record.id).name} is let out of jail."
    dates = {"began": record.held_since, "ended": scribe.play.today}
    scribe.campaign.add(
        StintRecord, person_id=record.id, activity=JAIL, doing="in jail", result="freed", text=text, **dates
    )
    scribe.tell(record.id, text)
