"""Giving, changing, moving and cancelling orders."""

from typing import Any

from msgspec import structs

from app.actions.breaks import break_off_run
from app.actions.congregation import log_recruiting
from app.actions.downtime import runs
from app.actions.downtime.scheduler import start_what_is_ready
from app.actions.effects import Target, apply
from app.actions.play import Play
from app.actions.secrecy import share
from app.actions.storing import encoded
from app.models.downtime import OrderRecord
from app.views.downtime import orders
from app.views.downtime.agenda import agenda
from app.views.downtime.checks import check_plan
from app.views.downtime.losses import loss_of
from app.views.downtime.offers import MOST_DAYS_AHEAD, Estimate, Timing, estimate, place_for
from app.views.downtime.orders import Order, Stage, queue_of, run_of
from app.views.levels import SHOWS_LEVEL
from rules.audience import PUBLIC
from rules.fields import validate
from rules.refusal import BadInput
from rules.words import counted

ONCE = Timing()


def give_order(play: Play, person_id: int, key: str, plan: Any, timing: Timing = ONCE) -> int | None:
    """Starts it today if they are free, and queues it if not. Gives the order's id; one that recurs has none."""
    who = play.living(person_id)
    found = _require(play, person_id, key, plan, timing, None)
    play.name_step(f"Order {who.name}: {found.activity.title.lower()}")
    audience = play.audience_of(person_id) if found.secret else PUBLIC
    if found.activity.recurs:
        _set_going(play, found, audience)
        return None
    beside, queue = not found.activity.occupies(plan), queue_of(play.campaign, person_id)
    place = 0 if beside else place_for(play.campaign, person_id, timing.wait)
    values = _values(play, found, timing) | {"audience": audience, "beside": beside}
    order_id = play.campaign.add(OrderRecord, person_id=person_id, position=place, activity=key, **values)
    if not beside:
        _arrange(play, [*queue[:place], orders.order(play.campaign, order_id), *queue[place:]])
    _start_or_note(play, order_id, found.at_once, "is to start")
    return order_id


def _set_going(play: Play, found: Estimate, audience: int) -> None:
    person_id, outcome = found.doer.person.id, found.activity.resolve(found.plan, found.doer, play.dice)
    log_recruiting(play, person_id, outcome.text, audience)
    apply(play, Target(person_id, person_id, found.activity.title), outcome.effects)


def change_order(play: Play, order_id: int, plan: Any, timing: Timing) -> None:
    """For one that has not started. It lifts a pause, so it is also the way to try a refused order again."""
    order = _not_started(play, order_id)
    timing = structs.replace(timing, secret=order.secret) if timing.secret is None else timing
    found = _require(play, order.person_id, order.activity, plan, timing, order)
    play.name_step(f"Change {found.doer.name}'s order")
    if found.activity.occupies(plan) == order.beside:
        raise BadInput("That would take it into or out of the queue. Drop it, and give a new order.")
    play.campaign.change(OrderRecord, order_id, state=Stage.QUEUED, reason="", **_values(play, found, timing))
    if found.secret != order.secret:
        set_order_secret(play, order_id, found.secret)
    _start_or_note(play, order_id, found.at_once, "is now to start")


def timing_of(order: Order, now: int) -> Timing:
    wait = order.not_before - now if order.not_before is not None and order.not_before > now else None
    return Timing(order.times or 1, order.times is None, wait, order.secret)


def cancel_order(play: Play, order_id: int) -> None:
    """Breaks it off if it is under way, and drops its repeats."""
    run = run_of(play.campaign, orders.order(play.campaign, order_id))
    order, name = run.order, run.doer.name
    play.name_step(f"Cancel {name}'s order")
    if order.under_way:
        if run.activity.ruin:
            play.require(f"{name} is {run.doing}. {loss_of(play.campaign, run)}")
        break_off_run(play, run, for_good=True)
    else:
        _note(play, order, f"{name} is no longer to start {run.doing}.")
    play.campaign.remove(OrderRecord, order_id)
    start_what_is_ready(play)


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
    queue = [order] if order.beside else queue_of(play.campaign, order.person_id)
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


def set_order_secret(play: Play, order_id: int, secret: bool) -> None:
    """Hides an order from the other players, or shows it, with all that has come of it so far."""
    run = run_of(play.campaign, orders.order(play.campaign, order_id))
    play.name_step(f"{'Hide' if secret else 'Reveal'} {run.doer.name}'s order")
    _note(play, run.order, f"The GM {'hides' if secret else 'reveals'} {run.doer.name}'s order: {run.doing}.")
    audience = play.audience_of(run.order.person_id) if secret else PUBLIC
    share(play, orders.order(play.campaign, order_id).entry_id or 0, audience)
    if secret and run.order.state is Stage.PAUSED:  # It may have been held up for being open.
        play.campaign.change(OrderRecord, order_id, state=Stage.QUEUED, reason="")
        start_what_is_ready(play)


def _require(play: Play, person_id: int, key: str, plan: Any, timing: Timing, order: Order | None) -> Estimate:
    validate(plan)
    validate(timing)
    timing = structs.replace(timing, secret=True) if play.in_secret else timing
    found = estimate(play.campaign, person_id, key, plan, timing, order)
    play.require(found.refusal)
    return found


def _values(play: Play, found: Estimate, timing: Timing) -> dict[str, Any]:
    """An objection to the plan itself, once overruled, does not come up again at each start. An empty purse does."""
    overruled = check_plan(play.campaign, found.activity, found.plan, found.doer, False, found.secret)
    return {
        "plan": encoded(found.plan),
        "program_id": runs.keep_program(play, found.activity),
        "times": None if timing.until_stopped else timing.times,
        "not_before": play.today + timing.wait if timing.wait else None,
        "overruled": " ".join(overruled.codes) if overruled else "",
    }


def _start_or_note(play: Play, order_id: int, at_once: bool, verb: str) -> None:
    run = run_of(play.campaign, runs.keep_level_secret(play, orders.order(play.campaign, order_id)))
    if at_once:
        runs.start(play, run, as_ordered=True)
    else:
        figures = {SHOWS_LEVEL: True} if run.activity.shows_level else None  # The players see it waiting.
        _note(play, run.order, f"{run.doer.name} {verb} {run.doing}.", figures)


def _note(play: Play, order: Order, text: str, figures: dict[str, bool] | None = None) -> None:
    """Not for the players, to whom an order's having to wait would betray a secret one ahead of it."""
    runs.log_for(play, order, text, topic="routine", public_text="", figures=figures)


def _not_started(play: Play, order_id: int) -> Order:
    order = orders.order(play.campaign, order_id)
    if order.under_way:
        raise BadInput("That order is under way, and keeps the terms it started with. You can still cancel it.")
    return order


def _move(play: Play, order: Order, place: int) -> None:
    run = run_of(play.campaign, order)
    play.name_step(f"Move {run.doer.name}'s order")
    if not order.beside:
        others = [other for other in queue_of(play.campaign, order.person_id) if other.id != order.id]
        _arrange(play, [*others[:place], order, *others[place:]])
    _note(play, order, f"The GM moves {run.doer.name}'s order: {run.doing}.")
    start_what_is_ready(play)


def _arrange(play: Play, queue: list[Order]) -> None:
    """Only the first order can be paused."""
    for position, order in enumerate(queue):
        if position and order.state is Stage.PAUSED:
            play.campaign.change(OrderRecord, order.id, position=position, state=Stage.QUEUED, reason="")
        elif position != order.position:
            play.campaign.change(OrderRecord, order.id, position=position)
