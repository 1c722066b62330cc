"""One run of an order: its start, its costs and its outcome. Nothing here knows any one activity."""

from msgspec import structs

from app.actions.downtime.scribe import Scribe, encoded, set_standing
from app.actions.experience import gain_xp
from app.actions.items import add_item
from app.actions.turns import end_turn
from app.models.downtime import CongregationRecord, MilitiaRecord, OrderRecord, SpellRecord, StintRecord
from app.views.downtime.offers import check_plan
from app.views.downtime.orders import Order, Run, Stage, run_of
from app.views.downtime.standing import congregation_of
from rules.downtime.activity import Outcome, pupils_of
from rules.money import money
from rules.sheets import ItemSheet
from rules.words import capital


def try_to_start(scribe: Scribe, order: Order) -> None:
    run = run_of(scribe.campaign, order)
    refusal = check_plan(scribe.campaign, run.activity, run.plan, run.doer, True)
    if refusal and refusal.reason != order.overruled:
        scribe.campaign.change(OrderRecord, order.id, state=Stage.PAUSED, reason=refusal.reason)
        scribe.stop_for(order.person_id, f"{run.doer.name} cannot start {run.doing}. {refusal.reason}")
    else:
        start(scribe, run)


def start(scribe: Scribe, run: Run) -> None:
    order, doer = run.order, run.doer
    scribe.campaign.change(
        OrderRecord,
        order.id,
        reason="",
        not_before=None,
        begun_plan=order.plan,
        terms_id=scribe.terms_id,
        began=scribe.play.today,
        step=1,
        level=doer.level,
        in_a_row=doer.in_a_row,
    )
    _pay(scribe, run, f"{doer.name} starts {run.doing}")
    # The form has warned of this already, unless the order comes up in the course of an advance.
    if scribe.reporting and run.activity.open_ended and (warning := run.activity.quote(run.plan, doer).warning):
        scribe.stop_for(order.person_id, f"{doer.name} is {run.doing}. {warning}")


def go_on(scribe: Scribe, order: Order) -> None:
    """Pays for the next step, or ends the run."""
    run = run_of(scribe.campaign, order)
    if run.activity.cost(run.plan, run.doer).too_dear(run.doer):
        text = f"{run.doer.name} cannot pay to go on {run.doing}. {run.activity.ruin}".strip()
        finish(scribe, run, Outcome("out of money", text))
    else:
        _pay(scribe, run, f"{run.doer.name} goes on {run.doing}")


def _pay(scribe: Scribe, run: Run, text: str) -> None:
    order, doer = run.order, run.doer
    cost = run.activity.cost(run.plan, doer)
    energy, coin = cost.from_energy(doer.energy), cost.from_purse(doer.energy)
    scribe.payers.add(order.person_id)
    if energy:
        scribe.campaign.change(CongregationRecord, order.person_id, energy=doer.energy - energy)
    if cost.library:
        set_standing(scribe.play, order.person_id, library=doer.library + cost.library)
    scribe.campaign.change(
        OrderRecord, order.id, state=Stage.RUNNING, due=scribe.play.today + run.activity.days(run.plan, doer)
    )
    text += f", for {money(cost.total)}" if cost.total else ""
    text += f"; spiritual energy pays {money(energy)}" if energy else ""
    text += f"; {money(cost.library)} goes into the library" if cost.library else ""
    scribe.tell(
        order.person_id, f"{text}.", secret=order.secret, coin=-coin, reason=capital(run.doing), routine=not cost.total
    )


def end_step(scribe: Scribe, order: Order) -> None:
    run = run_of(scribe.campaign, order)
    outcome = run.activity.resolve(run.plan, run.doer, scribe.play.dice)
    if outcome.waits:
        scribe.campaign.change(
            OrderRecord, order.id, state=Stage.WAITING, ruling=encoded(outcome.waits), reason=outcome.text
        )
        scribe.stop_for(order.person_id, outcome.text, secret=order.secret)
    elif outcome.goes_on:
        scribe.campaign.change(OrderRecord, order.id, state=Stage.OWING, step=order.step + 1)
        if outcome.text:
            scribe.tell(order.person_id, outcome.text, secret=order.secret)
    else:
        finish(scribe, run, outcome)


def finish(scribe: Scribe, run: Run, outcome: Outcome, *, whole: bool = True) -> None:
    """Ends the run and applies its outcome. One that is not `whole` is a break in any run of months."""
    order, now = run.order, scribe.play.today
    ended = min(now, order.due)
    if order.times == 1:
        scribe.campaign.remove(OrderRecord, order.id)
    else:
        scribe.campaign.change(
            OrderRecord, order.id, state=Stage.QUEUED, times=order.times and order.times - 1, ruling="", reason=""
        )
    past = {"activity": order.activity, "began": order.began, "ended": ended, "secret": order.secret}
    past |= {"result": outcome.result, "text": outcome.text}
    scribe.campaign.add(StintRecord, person_id=order.person_id, doing=run.doing, **past)
    for pupil in pupils_of(run.plan):
        scribe.campaign.add(StintRecord, person_id=pupil, doing=f"training under {run.doer.name}", **past)
    in_a_row = order.in_a_row + 1 if whole and not outcome.charge else 0
    set_standing(scribe.play, order.person_id, last_activity=order.activity, last_ended=ended, in_a_row=in_a_row)
    scribe.tell(
        order.person_id, outcome.text, secret=order.secret, coin=outcome.pay, reason=capital(run.doing), xp=outcome.xp
    )
    with scribe.play.caused_by(scribe.play.latest):
        _apply(scribe, run, outcome)
    if outcome.charge:
        hold(scribe, order.person_id, outcome.charge)


def _apply(scribe: Scribe, run: Run, outcome: Outcome) -> None:
    play, person_id, name, secret = scribe.play, run.order.person_id, run.doer.name, run.order.secret
    for pupil, xp in outcome.pupil_xp.items():
        scribe.report(pupil, f"{run.doer.company[pupil].name} gains {xp:,} XP under {name}.", secret=secret, xp=xp)
    for gainer, xp in ((person_id, outcome.xp), *outcome.pupil_xp.items()):
        if xp and gain_xp(play, gainer, xp):
            risen = play.person(gainer)
            scribe.report(gainer, f"{risen.name} reaches level {risen.level}.", secret=secret)
    if outcome.bet:
        text = f"{name} {'wins' if outcome.bet > 0 else 'loses'} {money(abs(outcome.bet))} on a bet."
        scribe.tell(person_id, text, secret=True, coin=outcome.bet, reason="Bet on a bout")
    if (loads := outcome.loads) and loads.number:
        add_item(play, person_id, ItemSheet(loads.name, loads.number, loads.price, loot=True, secret=secret))
    if made := outcome.item:
        add_item(play, person_id, ItemSheet(made.name, made.number, made.price, secret=secret))
    if outcome.spell and outcome.spell.name.casefold() not in run.doer.spells:
        scribe.campaign.add(SpellRecord, person_id=person_id, **structs.asdict(outcome.spell))
    if outcome.warriors:
        scribe.campaign.add(MilitiaRecord, trainer_id=person_id, day=play.today, **structs.asdict(outcome.warriors))
    if outcome.ministered and congregation_of(play.campaign, person_id):
        scribe.campaign.change(CongregationRecord, person_id, ministered=True)


def hold(scribe: Scribe, person_id: int, charge: str) -> None:
    """A charge is public, though the crime stays secret."""
    set_standing(scribe.play, person_id, charge=charge, held_since=scribe.play.today)
    end_turn(scribe.play, person_id)
    scribe.stop_for(person_id, f"{scribe.play.person(person_id).name} is charged with {charge}.", secret=False)
