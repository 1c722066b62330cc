"""One run of an order: its start, its costs and its outcome. Nothing here knows any one activity."""

from typing import Any

from app.actions.breaks import end_run, fail_run
from app.actions.effects import Target, apply
from app.actions.play import Cause, Play
from app.actions.standing import set_standing
from app.actions.storing import encoded, stored_once
from app.models.downtime import CongregationRecord, OrderRecord, TermsRecord
from app.models.procedures import ProgramRecord
from app.views.chronicle import Topic
from app.views.downtime import orders
from app.views.downtime.checks import refusal_to_start
from app.views.downtime.orders import Order, Run, Stage, run_of
from app.views.downtime.standing import busy_spells
from app.views.levels import SHOWS_LEVEL, audience_of_level
from rules.audience import GM_ONLY
from rules.downtime.activity import Activity, Outcome, pupils_of
from rules.downtime.own import OwnActivity
from rules.effects import Charge
from rules.money import money
from rules.procedures.mentions import has_notes
from rules.refusal import Refused
from rules.stops import Stop, StopReason


def log_for(play: Play, order: Order, text: str, topic: Topic, **details: Any) -> None:
    """An order's first entry becomes its cause."""
    with play.caused_by(order):
        entry_id = play.log(text, about=order.person_id, topic=topic if order.entry_id else "order", **details)
    if order.entry_id is None:
        play.campaign.change(OrderRecord, order.id, entry_id=entry_id)


def stop_for(play: Play, order: Order, reason: StopReason, text: str) -> None:
    """Only the wait for a result is news to the players."""
    with play.caused_by(order):
        play.log(text, about=order.person_id, topic="downtime", secret=reason is not StopReason.RULING)
    play.stops.append(Stop(reason, order.person_id, text, order.id))


def keep_level_secret(play: Play, order: Order) -> Order:
    """A secret order that would show its player a level that they do not know of goes on for the GM alone."""
    shows = order.secret and orders.activity_of(play.campaign, order).shows_level
    if shows and audience_of_level(play.campaign, order.person_id, order.audience) != order.audience:
        play.campaign.change(OrderRecord, order.id, entry_id=None, audience=GM_ONLY)
        return orders.order(play.campaign, order.id)
    return order


def try_to_start(play: Play, order: Order) -> None:
    order = keep_level_secret(play, order)
    run = run_of(play.campaign, order)
    if refusal := refusal_to_start(play.campaign, run):
        play.campaign.change(OrderRecord, order.id, state=Stage.PAUSED, reason=refusal.reason)
        stop_for(play, order, StopReason.REFUSED, f"{run.doer.name} cannot start {run.doing}. {refusal.reason}")
        return
    start(play, run)
    # The form has warned of this already, unless the order comes up in the course of an advance.
    if play.advancing and run.activity.open_ended and (warning := run.activity.quote(run.plan, run.doer).warning):
        stop_for(play, order, StopReason.WARNING, f"{run.doer.name} is {run.doing}. {warning}")


def start(play: Play, run: Run, *, as_ordered: bool = False) -> None:
    """One that takes no time and cannot be run is refused `as_ordered`, and else paused."""
    order, doer = run.order, run.doer
    play.campaign.change(
        OrderRecord,
        order.id,
        reason="",
        not_before=None,
        begun_plan=order.plan,
        terms_id=stored_once(play, TermsRecord, play.rules.downtime),
        program_id=keep_program(play, run.activity),
        began=play.today,
        step=1,
        level=doer.level,
        in_a_row=doer.in_a_row,
    )
    for pupil in pupils_of(run.plan):
        set_standing(play, pupil, lesson_id=order.id)
    _pay(play, run, f"{doer.name} starts {run.doing}")
    if not run.activity.days(run.plan, doer):
        (_resolve if as_ordered else end_step)(play, orders.order(play.campaign, order.id))


def keep_program(play: Play, activity: Activity[Any]) -> int | None:
    """An order keeps one of the GM's own activities, which may be changed or taken away."""
    return stored_once(play, ProgramRecord, activity.terms) if isinstance(activity, OwnActivity) else None


def go_on(play: Play, order: Order) -> None:
    """Pays for the next step, or ends the run."""
    run = run_of(play.campaign, order)
    if run.activity.cost(run.plan, run.doer).too_dear(run.doer):
        text = f"{run.doer.name} cannot pay to go on {run.doing}. {run.activity.ruin}".strip()
        fail_run(play, run, text, "out of money")
    else:
        _pay(play, run, f"{run.doer.name} goes on {run.doing}")


def _pay(play: Play, run: Run, text: str) -> None:
    order, doer = run.order, run.doer
    cost = run.activity.cost(run.plan, doer)
    energy, coin = cost.from_energy(doer.energy), cost.from_purse(doer.energy)
    if energy:
        play.campaign.change(CongregationRecord, order.person_id, energy=doer.energy - energy)
    if cost.library:
        set_standing(play, order.person_id, library=doer.library + cost.library)
    spells = [] if order.beside else busy_spells(play.campaign, order.person_id)  # from between two steps
    due = max([play.today, *(spell.until for spell in spells)]) + run.activity.days(run.plan, doer)
    play.campaign.change(OrderRecord, order.id, state=Stage.RUNNING, due=due)
    paid = f", for {money(cost.total)}" if cost.total else ""
    paid += f"; spiritual energy pays {money(energy)}" if energy else ""
    paid += f"; {money(cost.library)} goes into the library" if cost.library else ""
    figures: dict[str, object] = {"cost": cost.total} if cost.total else {}
    if run.activity.shows_level and order.step == 1:
        figures[SHOWS_LEVEL] = True
    # Secret work may have brought the energy, or spared them the library's share.
    surcharge = run.activity.surcharge
    told = f"{text}, for {money(cost.total - cost.library)}{surcharge}." if energy or surcharge else None
    log_for(play, order, f"{text}{paid}.", "order", figures=figures, public_text=told)
    with play.caused_by(play.latest):
        play.pay(order.person_id, -coin, run.reason)


def end_step(play: Play, order: Order) -> None:
    """An order that cannot be resolved is paused, and the rest of the day goes on."""
    try:
        with play.attempt():
            _resolve(play, order)
    except Refused as refused:
        run = run_of(play.campaign, order)
        text = f"{run.doer.name} cannot finish {run.doing}. {refused}"
        play.campaign.change(OrderRecord, order.id, state=Stage.FAILED, reason=text)
        log_for(play, order, text, "downtime", secret=True)


def _has_notes(run: Run) -> bool:
    return run.activity.program is not None and has_notes(run.activity.program)


def _resolve(play: Play, order: Order) -> None:
    run = run_of(play.campaign, order)
    with play.caused_by(order):
        with play.caused_by(Cause(None, GM_ONLY) if _has_notes(run) else order):
            outcome = run.activity.resolve(run.plan, run.doer, play.dice)
        if outcome.waits:
            ruling = encoded(outcome.waits)
            play.campaign.change(OrderRecord, order.id, state=Stage.WAITING, ruling=ruling, reason=outcome.text)
            stop_for(play, order, StopReason.RULING, outcome.text)
        elif outcome.goes_on:
            play.campaign.change(OrderRecord, order.id, state=Stage.OWING, step=order.step + 1)
            if outcome.text:
                play.log(outcome.text, about=order.person_id, topic="downtime")
        else:
            finish(play, run, outcome)


def finish(play: Play, run: Run, outcome: Outcome) -> None:
    person_id, charged = run.order.person_id, any(isinstance(effect, Charge) for effect in outcome.effects)
    with play.caused_by(run.order):
        noted = _has_notes(run)
        figures = {"for": run.activity.title, "result": outcome.result}
        play.log(
            outcome.text,
            about=person_id,
            topic="result",
            figures=figures,
            public_text=outcome.public_text,
            betrays="notes" if noted else "",
        )
        end_run(play, run, outcome.result, outcome.text, in_a_row=not charged)
        apply(play, Target(person_id, person_id, run.reason), outcome.effects)
