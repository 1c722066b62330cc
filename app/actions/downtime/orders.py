"""Giving, changing, moving and cancelling orders."""

from typing import Any

from app.actions.downtime import runs
from app.actions.downtime.clock import break_off
from app.actions.downtime.congregation import set_mission
from app.actions.downtime.scheduler import start_what_is_ready
from app.actions.downtime.scribe import Scribe, encoded
from app.actions.play import Play
from app.models.downtime import OrderRecord
from app.views.downtime import orders
from app.views.downtime.agenda import agenda
from app.views.downtime.offers import MOST_DAYS_AHEAD, Timing, check_plan, estimate, place_for, starts_now
from app.views.downtime.orders import Order, Stage, queues, run_of
from rules.downtime.congregation import RecruitingPlan
from rules.fields import validate
from rules.refusal import BadInput
from rules.words import counted

ONCE = Timing()


def give_order(play: Play, person_id: int, key: str, plan: Any, timing: Timing = ONCE) -> int | None:
    """Starts it today if they are free, and queues it if not. Gives the order's id; recruiting has none."""
    who, activity = play.living(person_id), play.rules.downtime.activity(key)
    _require(play, person_id, key, plan, timing, None)
    play.name_step(f"Order {who.name}: {activity.title.lower()}")
    if isinstance(plan, RecruitingPlan):
        set_mission(Scribe(play), person_id, plan)
        return None
    queue, place = queues(play.campaign).get(person_id, []), place_for(play.campaign, person_id, timing.wait)
    at_once = starts_now(play.campaign, person_id, place, timing.wait)
    values = _values(play, person_id, key, plan, timing)
    order_id = play.campaign.add(
        OrderRecord, person_id=person_id, position=place, activity=key, secret=activity.secret, **values
    )
    _arrange(play, [*queue[:place], orders.order(play.campaign, order_id), *queue[place:]])
    _start_or_note(play, order_id, at_once, "is to start")
    return order_id


def change_order(play: Play, order_id: int, plan: Any, timing: Timing) -> None:
    """For one that has not started. It lifts a pause, so it is also the way to try a refused order again."""
    order = _not_started(play, order_id)
    place = queues(play.campaign)[order.person_id].index(order)
    _require(play, order.person_id, order.activity, plan, timing, place)
    play.name_step(f"Change {play.person(order.person_id).name}'s order")
    at_once = starts_now(play.campaign, order.person_id, place, timing.wait)
    values = _values(play, order.person_id, order.activity, plan, timing)
    play.campaign.change(OrderRecord, order_id, state=Stage.QUEUED, reason="", **values)
    _start_or_note(play, order_id, at_once, "is now to start")


def timing_of(order: Order, now: int) -> Timing:
    wait = order.not_before - now if order.not_before is not None and order.not_before > now else None
    return Timing(order.times or 1, order.times is None, wait)


def cancel_order(play: Play, order_id: int) -> None:
    """Breaks it off if it is under way, and drops its repeats."""
    run = run_of(play.campaign, orders.order(play.campaign, order_id))
    order, name = run.order, run.doer.name
    play.name_step(f"Cancel {name}'s order")
    if order.under_way:
        if run.activity.ruin:
            play.require(f"{name} is {run.doing}. {run.activity.ruin}")
        break_off(play, order.person_id, "")
    else:
        _note(play, order, f"{name} is no longer to start {run.doing}.")
    play.campaign.remove(OrderRecord, order_id)
    start_what_is_ready(Scribe(play))


def stop_repeating(play: Play, order_id: int) -> None:
    run = run_of(play.campaign, orders.order(play.campaign, order_id))
    if run.order.times == 1:
        raise BadInput("That order does not repeat.")
    play.name_step(f"Stop {run.doer.name}'s repeats")
    play.campaign.change(OrderRecord, order_id, times=1)
    _note(play, run.order, f"{run.doer.name} will not repeat {run.doing}.")


def shift_order(play: Play, order_id: int, places: int) -> None:
    """Moves it earlier or later in the queue."""
    order = _not_started(play, order_id)
    queue = queues(play.campaign)[order.person_id]
    place = queue.index(order) + places
    if not 0 <= place < len(queue) or queue[place].under_way:
        raise BadInput(f"It is already the {'first' if places < 0 else 'last'} of the orders that are waiting.")
    _move(play, order, place)


def move_order(play: Play, order_id: int, day: int) -> None:
    """Sets the day before which it does not start, and puts it behind whatever is mostly done by then."""
    order = _not_started(play, order_id)
    if day - play.today > MOST_DAYS_AHEAD:
        raise BadInput(f"An order can be set at most {counted(MOST_DAYS_AHEAD, 'day')} ahead.")
    others = [b for b in agenda(play.campaign, order.person_id).orders if b.run.order.id != order_id]
    place = sum(b.run.order.under_way or (b.start is not None and b.start + b.days // 2 <= day) for b in others)
    play.campaign.change(
        OrderRecord, order_id, not_before=day if day > play.today else None, state=Stage.QUEUED, reason=""
    )
    _move(play, orders.order(play.campaign, order_id), place)


def set_secret(play: Play, order_id: int, secret: bool) -> None:
    """Shows an order to the players, or hides it. What the chronicle has already keeps its own secrecy."""
    run = run_of(play.campaign, orders.order(play.campaign, order_id))
    play.name_step(f"{'Hide' if secret else 'Reveal'} {run.doer.name}'s order")
    play.campaign.change(OrderRecord, order_id, secret=secret)
    text = f"The GM {'hides' if secret else 'reveals'} {run.doer.name}'s order: {run.doing}."
    _note(play, orders.order(play.campaign, order_id), text)


def _require(play: Play, person_id: int, key: str, plan: Any, timing: Timing, place: int | None) -> None:
    validate(plan)
    validate(timing)
    play.require(estimate(play.campaign, person_id, key, plan, timing, place).refusal)


def _values(play: Play, person_id: int, key: str, plan: Any, timing: Timing) -> dict[str, Any]:
    """An objection to the plan itself, once overruled, does not come up again at each start. An empty purse does."""
    activity, doer = play.rules.downtime.activity(key), orders.doer_for(play.campaign, person_id, key)
    overruled = check_plan(play.campaign, activity, plan, doer, False)
    return {
        "plan": encoded(plan),
        "times": None if timing.until_stopped else timing.times,
        "not_before": play.today + timing.wait if timing.wait else None,
        "overruled": overruled.reason if overruled else "",
    }


def _start_or_note(play: Play, order_id: int, at_once: bool, verb: str) -> None:
    run = run_of(play.campaign, orders.order(play.campaign, order_id))
    if at_once:
        runs.start(Scribe(play), run)
    else:
        _note(play, run.order, f"{run.doer.name} {verb} {run.doing}.")


def _note(play: Play, order: Order, text: str) -> None:
    """That an order has to wait would betray a secret one ahead of it."""
    lesson = orders.lessons(play.campaign).get(order.person_id)
    ahead = [other for other in queues(play.campaign)[order.person_id] if other.position <= order.position]
    play.log(
        text, about=order.person_id, secret=any(other and other.secret for other in (*ahead, lesson)), topic="routine"
    )


def _not_started(play: Play, order_id: int) -> Order:
    order = orders.order(play.campaign, order_id)
    if order.under_way:
        raise BadInput("That order is under way, and keeps the terms it started with. You can still cancel it.")
    return order


def _move(play: Play, order: Order, place: int) -> None:
    run = run_of(play.campaign, order)
    play.name_step(f"Move {run.doer.name}'s order")
    others = [other for other in queues(play.campaign)[order.person_id] if other.id != order.id]
    _arrange(play, [*others[:place], order, *others[place:]])
    play.log(f"The GM moves {run.doer.name}'s order: {run.doing}.", about=order.person_id, secret=True)
    start_what_is_ready(Scribe(play))


def _arrange(play: Play, queue: list[Order]) -> None:
    """Only the first order can be paused."""
    for position, order in enumerate(queue):
        if position and order.state is Stage.PAUSED:
            play.campaign.change(OrderRecord, order.id, position=position, state=Stage.QUEUED, reason="")
        elif position != order.position:
            play.campaign.change(OrderRecord, order.id, position=position)
