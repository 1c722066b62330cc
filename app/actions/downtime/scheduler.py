"""Settles what has fallen due, and starts what is ready."""

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager

from app.actions import recurring
from app.actions.congregation import close_month, open_month
from app.actions.downtime import runs
from app.actions.marks import lapse
from app.actions.play import Cause, Play
from app.actions.standing import set_standing
from app.actions.turns import restart_passes
from app.models.delves import DelverRecord
from app.models.downtime import BusyRecord, OrderRecord, PastRunRecord
from app.views.delvers import away, delve_is_known, on_the_way_home
from app.views.downtime.agenda import dangers
from app.views.downtime.checks import is_free_for, is_still_refused
from app.views.downtime.due import DueKind, due_by
from app.views.downtime.orders import Order, Stage, catalogue, heads, plan_of
from app.views.downtime.standing import BusySpell, congregations, standing
from app.views.downtime.timeline import BUSY, JAIL
from app.views.people import roster
from rules.audience import GM_ONLY, PUBLIC
from rules.downtime.activity import pupils_of
from rules.stops import StopReason
from rules.words import listed


def settle_day(play: Play) -> None:
    """Results, then new costs. Settling a day again changes nothing."""
    with _watching_for_ruin(play) as warned:
        for kind in DueKind:
            if kind is DueKind.START:  # Whatever has just ended, today, may have made way for another order.
                _start(play, warned, new_day=True)
            elif settle := SETTLE.get(kind):
                for due in due_by(play.campaign, kind, play.today):
                    settle(play, due.id)


def start_what_is_ready(play: Play, *, before_moving_on: bool = False) -> None:
    with _watching_for_ruin(play):
        _start(play, (), before_moving_on)


@contextmanager
def _watching_for_ruin(play: Play) -> Iterator[set[int]]:
    """Gives the orders of which the GM has been warned already."""
    known = {(order.id, order.due, danger) for order, danger in dangers(play.campaign)}
    yield {order_id for order_id, _, _ in known}
    for order, danger in dangers(play.campaign):
        if (order.id, order.due, danger) not in known:
            runs.stop_for(play, order, StopReason.DANGER, danger)


def _start(play: Play, warned: Collection[int], before_moving_on: bool = False, *, new_day: bool = False) -> None:
    """Orders are paid for before recruiting, and a purse that waits on a bout pays nothing until the clock moves."""
    campaign, firsts = play.campaign, heads(play.campaign)
    for order in firsts:
        if order.state is Stage.OWING and (before_moving_on or order.id in warned or not _in_danger(play, order)):
            runs.go_on(play, order)
    unbegun = (Stage.QUEUED, Stage.PAUSED) if new_day or before_moving_on else (Stage.QUEUED,)
    ready = [o for o in heads(campaign) if o.state in unbegun and (o.not_before is None or o.not_before <= play.today)]
    # Teachers go first, or a pupil with orders of their own would never be free.
    for order in sorted(ready, key=lambda order: not pupils_of(plan_of(campaign, order))):
        there = campaign.row(OrderRecord, Order, order.id)  # One that took no time may have killed them.
        if there and is_free_for(campaign, order) and not is_still_refused(campaign, order):
            runs.try_to_start(play, order)
    if ready and {order.id for order in ready} - {order.id for order in heads(campaign)}:
        return _start(play, warned, before_moving_on, new_day=new_day)  # One took no time, and the next can begin.
    todays = (order for order in firsts if order.due >= play.today and not before_moving_on)
    waiting = {order.person_id for order in todays if order.state is Stage.WAITING}
    waiting |= {order.person_id for order in heads(campaign) if order.state is Stage.OWING}
    for congregation in congregations(campaign):
        if congregation.spent is None and congregation.id not in waiting:
            open_month(play, congregation)
    return None


def _in_danger(play: Play, order: Order) -> bool:
    """A bill of today's may have emptied the purse, and nothing is ruined before the GM has had a warning."""
    return any(each.id == order.id for each, _ in dangers(play.campaign))


def try_again(play: Play) -> None:
    """Runs each paused order, holding and event now, as the house rules now have it."""
    play.name_step("Try again")
    campaign = play.campaign
    for order in heads(campaign):
        if order.state is Stage.FAILED:
            mended = catalogue(campaign).get(order.activity)
            kept = runs.keep_program(play, mended) if mended else order.program_id
            campaign.change(OrderRecord, order.id, state=Stage.RUNNING, reason="", program_id=kept)
            _end_step(play, order.id)
    recurring.run_paused(play)
    start_what_is_ready(play)


def _end_step(play: Play, order_id: int) -> None:
    """An earlier result of the day may have ended the order, or put it back."""
    order = play.campaign.row(OrderRecord, Order, order_id)
    if order and order.state is Stage.RUNNING and order.due <= play.today:
        runs.end_step(play, order)


def free_from_jail(play: Play, person_id: int) -> None:
    record = standing(play.campaign, person_id)
    set_standing(play, person_id, jailed_until=None)
    restart_passes(play, person_id)
    text = f"{play.person(person_id).name} is let out of jail."
    with play.caused_by(Cause()):
        play.log(text, about=person_id, topic="downtime")
    dates = {"began": record.held_since, "ended": play.today}
    play.record(PastRunRecord, person_id=person_id, activity=JAIL, doing="in jail", result="freed", text=text, **dates)


def _end_busy_spell(play: Play, spell_id: int) -> None:
    if spell := play.campaign.row(BusyRecord, BusySpell, spell_id):
        play.campaign.remove(BusyRecord, spell_id)
        text = f"{play.person(spell.person_id).name} is no longer {spell.doing}."
        with play.caused_by(spell):
            play.log(text, about=spell.person_id, topic="downtime")
        past = {"activity": BUSY, "doing": spell.doing, "began": spell.began, "ended": play.today}
        play.record(PastRunRecord, person_id=spell.person_id, result="done", text=text, **past)


def _come_home(play: Play, delve_id: int) -> None:
    out = away(play.campaign)
    known = any(each.id == delve_id and delve_is_known(play.campaign, each) for each in on_the_way_home(play.campaign))
    play.campaign.remove_where(DelverRecord, delve_id=delve_id)
    if back := [who for who in roster(play.campaign).in_order() if who.id in out and who.id not in away(play.campaign)]:
        for who in back:
            restart_passes(play, who.id)
        with play.caused_by(Cause(None, PUBLIC if known else GM_ONLY)):
            names = listed(who.name for who in back)
            play.log(f"{names} {'are' if back[1:] else 'is'} back in town.", topic="downtime")


# What to do with each kind of thing that falls due. A kind that is not here only marks its day.
SETTLE: dict[DueKind, Callable[[Play, int], None]] = {
    DueKind.RESULT: _end_step,
    DueKind.RELEASE: free_from_jail,
    DueKind.FREE: _end_busy_spell,
    DueKind.HOMECOMING: _come_home,
    DueKind.MONTH_END: close_month,
    DueKind.LATER_STEPS: recurring.run_later_steps,
    DueKind.HOLDING: recurring.run_holding,
    DueKind.EVENT: recurring.run_event,
    DueKind.MARK: lapse,
}
