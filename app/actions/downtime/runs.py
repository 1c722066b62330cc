"""One run of an order: its start, its costs and its outcome. Nothing here knows any one activity."""

from msgspec import structs

from app.actions.downtime.scribe import Scribe, encoded, set_standing
from app.actions.experience import gain_xp
from app.actions.items import add_item
from app.actions.turns import end_turn
from app.models.downtime import CongregationRecord, MilitiaRecord, OrderRecord, SpellRecord, StintRecord
from app.views.downtime.offers import check_plan
from app.views.downtime.orders import Order, Stage, Task, task_of
from app.views.downtime.standing import parish
from rules.downtime.activity import Outcome, pupils_of
from rules.money import money
from rules.sheets import ItemSheet
from rules.words import capital


def try_to_start(scribe: Scribe, order: Order) -> None:
    task = task_of(scribe.campaign, order)
    refusal = check_plan(scribe.campaign, task.activity, task.plan, task.job, True)
    if refusal and refusal.reason != order.overruled:
        OrderRecord.change(order.id, state=Stage.PAUSED, reason=refusal.reason)
        scribe.stop_for(order.person_id, f"{task.job.name} cannot start {task.doing}. {refusal.reason}")
    else:
        start(scribe, task)


def start(scribe: Scribe, task: Task) -> None:
    order, job = task.order, task.job
    OrderRecord.change(
        order.id,
        reason="",
        not_before=None,
        begun_plan=order.plan,
        terms_id=scribe.terms_id,
        began=scribe.play.today,
        step=1,
        level=job.level,
        in_a_row=job.in_a_row,
    )
    _pay(scribe, task, f"{job.name} starts {task.doing}")
    # The form has warned of this already, unless the order comes up in the course of an advance.
    if scribe.reporting and task.activity.open_ended and (warning := task.activity.quote(task.plan, job).warning):
        scribe.stop_for(order.person_id, f"{job.name} is {task.doing}. {warning}")


def go_on(scribe: Scribe, order: Order) -> None:
    """Pays for the next step, or ends the run."""
    task = task_of(scribe.campaign, order)
    if task.activity.cost(task.plan, task.job).too_dear(task.job):
        text = f"{task.job.name} cannot pay to go on {task.doing}. {task.activity.ruin}".strip()
        finish(scribe, task, Outcome("out of money", text))
    else:
        _pay(scribe, task, f"{task.job.name} goes on {task.doing}")


def _pay(scribe: Scribe, task: Task, text: str) -> None:
    order, job = task.order, task.job
    cost = task.activity.cost(task.plan, job)
    energy, coin = cost.from_energy(job.energy), cost.from_purse(job.energy)
    scribe.payers.add(order.person_id)
    if energy:
        CongregationRecord.change(order.person_id, energy=job.energy - energy)
    if cost.library:
        set_standing(order.person_id, library=job.library + cost.library)
    OrderRecord.change(order.id, state=Stage.RUNNING, due=scribe.play.today + task.activity.days(task.plan, job))
    text += f", for {money(cost.total)}" if cost.total else ""
    text += f"; spiritual energy pays {money(energy)}" if energy else ""
    text += f"; {money(cost.library)} goes into the library" if cost.library else ""
    scribe.tell(
        order.person_id, f"{text}.", secret=order.secret, coin=-coin, reason=capital(task.doing), routine=not cost.total
    )


def end_step(scribe: Scribe, order: Order) -> None:
    task = task_of(scribe.campaign, order)
    outcome = task.activity.resolve(task.plan, task.job, scribe.play.dice)
    if outcome.waits:
        OrderRecord.change(order.id, state=Stage.WAITING, ruling=encoded(outcome.waits), reason=outcome.text)
        scribe.stop_for(order.person_id, outcome.text, secret=order.secret)
    elif outcome.goes_on:
        OrderRecord.change(order.id, state=Stage.OWING, step=order.step + 1)
        if outcome.text:
            scribe.tell(order.person_id, outcome.text, secret=order.secret)
    else:
        finish(scribe, task, outcome)


def finish(scribe: Scribe, task: Task, outcome: Outcome, *, whole: bool = True) -> None:
    """Ends the run and applies its outcome. One that is not `whole` is a break in any run of months."""
    order, now = task.order, scribe.play.today
    ended = min(now, order.due)
    if order.times == 1:
        OrderRecord.remove(order.id)
    else:
        OrderRecord.change(order.id, state=Stage.QUEUED, times=order.times and order.times - 1, ruling="", reason="")
    stint = {"activity": order.activity, "began": order.began, "ended": ended, "secret": order.secret}
    stint |= {"result": outcome.result, "text": outcome.text}
    StintRecord.add(person_id=order.person_id, doing=task.doing, **stint)
    for pupil in pupils_of(task.plan):
        StintRecord.add(person_id=pupil, doing=f"training under {task.job.name}", **stint)
    in_a_row = order.in_a_row + 1 if whole and not outcome.charge else 0
    set_standing(order.person_id, last_activity=order.activity, last_ended=ended, in_a_row=in_a_row)
    scribe.tell(
        order.person_id, outcome.text, secret=order.secret, coin=outcome.pay, reason=capital(task.doing), xp=outcome.xp
    )
    _apply(scribe, task, outcome)


def _apply(scribe: Scribe, task: Task, outcome: Outcome) -> None:
    play, person_id, name, secret = scribe.play, task.order.person_id, task.job.name, task.order.secret
    if outcome.bet:
        text = f"{name} {'wins' if outcome.bet > 0 else 'loses'} {money(abs(outcome.bet))} on a bet."
        scribe.tell(person_id, text, secret=True, coin=outcome.bet, reason="Bet on a bout")
    for pupil, xp in outcome.pupil_xp.items():
        scribe.report(pupil, f"{task.job.company[pupil].name} gains {xp:,} XP under {name}.", secret=secret, xp=xp)
    for gainer, xp in ((person_id, outcome.xp), *outcome.pupil_xp.items()):
        if xp and gain_xp(play, gainer, xp, secret=secret):
            risen = play.person(gainer)
            scribe.report(gainer, f"{risen.name} reaches level {risen.level}.", secret=secret)
    if (loads := outcome.loads) and loads.number:
        add_item(play, person_id, ItemSheet(loads.name, loads.number, loads.price, loot=True, secret=secret))
    if made := outcome.item:
        add_item(play, person_id, ItemSheet(made.name, made.number, made.price, secret=secret))
    if outcome.spell and outcome.spell.name.casefold() not in task.job.spells:
        SpellRecord.add(person_id=person_id, **structs.asdict(outcome.spell))
    if outcome.warriors:
        MilitiaRecord.add(trainer_id=person_id, day=play.today, **structs.asdict(outcome.warriors))
    if outcome.ministered and parish(play.campaign, person_id):
        CongregationRecord.change(person_id, ministered=True)
    if outcome.charge:
        hold(scribe, person_id, outcome.charge)


def hold(scribe: Scribe, person_id: int, charge: str) -> None:
    """A charge is public, though the crime stays secret."""
    set_standing(person_id, charge=charge, held_since=scribe.play.today)
    end_turn(scribe.play, person_id)
    scribe.stop_for(person_id, f"{scribe.play.person(person_id).name} is charged with {charge}.", secret=False)
