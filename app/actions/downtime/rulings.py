"""Results that wait for the GM: a bout, or anything played out at the table."""

from typing import Any

from msgspec import structs

from app.actions.downtime import runs
from app.actions.downtime.reporting import reporting
from app.actions.downtime.scheduler import start_what_is_ready
from app.actions.play import Play
from app.actions.storing import encoded
from app.models.downtime import OrderRecord
from app.views.downtime import orders
from app.views.downtime.orders import Run, Stage, run_of
from rules.downtime.arena import Arena
from rules.downtime.bout import MOST_OPPONENTS, Bout, Ending, Gladiator, Stakes, fight_round
from rules.fields import validate
from rules.money import cannot_pay, money
from rules.refusal import BadInput, Objections, check, never
from rules.words import counted

MOST_ROUNDS = 500


def give_ruling(play: Play, order_id: int, ruling: Any) -> None:
    run = _waiting(play, order_id)
    validate(ruling)
    play.name_step(f"{run.doer.name}'s result")
    with reporting(play):
        runs.finish(play, run, run.activity.conclude(run.plan, run.doer, ruling))
        start_what_is_ready(play)


def end_bout(play: Play, order_id: int, typed: Ending | None = None) -> None:
    """With the result that the GM types, or else the one that was fought."""
    bout = structs.replace(_bout(play, order_id)[2], typed=typed)
    if bout.ending is None:
        raise BadInput("The bout is not over. Fight on, or say who won.")
    give_ruling(play, order_id, bout)


@check
def check_stakes(run: Run, stakes: Stakes) -> Objections:
    bout: Bout = run.ruling
    if stakes.bet != bout.stakes.bet:
        if bout.round:
            yield "The bout has begun, and the bets are closed."
        yield cannot_pay(run.doer.name, run.doer.person.purse, stakes.bet)


def set_stakes(play: Play, order_id: int, stakes: Stakes) -> None:
    run, _, bout = _bout(play, order_id)
    validate(stakes)
    play.require(check_stakes(run, stakes))
    name, before = run.doer.name, bout.stakes
    _keep(play, run, structs.replace(bout, stakes=stakes), f"Set the stakes of {name}'s bout")
    if (stakes.purse, stakes.to_the_death) != (before.purse, before.to_the_death):
        terms = "to the death" if stakes.to_the_death else "until one side yields"
        _log(play, run, f"{name}'s bout is {terms}, for a purse of {money(stakes.purse)}.")
    if stakes.bet != before.bet:
        text = f"{name} bets {money(stakes.bet)} on the bout, through a go-between."
        play.log(text, about=run.order.person_id, audience=play.audience_of(run.order.person_id))


@check
def check_sides(sides: tuple[Gladiator, ...]) -> Objections:
    if len(sides) < 2:
        yield never("A bout needs an opponent.")
    if len(sides) > MOST_OPPONENTS + 1:
        yield never(f"A bout has at most {MOST_OPPONENTS} opponents.")


def add_opponent(play: Play, order_id: int) -> None:
    """Another of the last one's level."""
    run, arena, bout = _bout(play, order_id)
    rival = arena.opponent(bout.sides[-1].level, run.doer, [side.name for side in bout.sides], play.dice)
    _set_sides(play, run, (*bout.sides, rival), f"{rival.name}, of level {rival.level}, joins {run.doer.name}'s bout.")


def edit_gladiator(play: Play, order_id: int, index: int, gladiator: Gladiator) -> None:
    run, _, bout = _bout(play, order_id)
    validate(gladiator)
    sides = (*bout.sides[:index], gladiator, *bout.sides[index + 1 :])
    _set_sides(play, run, sides, f"The GM changes {gladiator.name}'s figures for the bout.")


def remove_opponent(play: Play, order_id: int, index: int) -> None:
    run, _, bout = _bout(play, order_id)
    if not 0 < index < len(bout.sides):
        raise BadInput("Only an opponent can be taken out of a bout.")
    _set_sides(play, run, bout.sides[:index] + bout.sides[index + 1 :], f"{bout.sides[index].name} leaves the bout.")


def fight(play: Play, order_id: int, rounds: int = MOST_ROUNDS) -> None:
    run, arena, before = _bout(play, order_id)
    if before.ending:
        raise BadInput("The bout is over.")
    bout = before
    with play.caused_by(run.order):
        while not bout.ending and bout.round < before.round + rounds:
            bout = fight_round(bout, arena.combat, play.dice)
    _keep(play, run, bout, f"Fight {run.doer.name}'s bout")
    state = ", ".join(f"{side.name} {side.hp_left} hp" for side in bout.sides)
    _log(play, run, f"After {counted(bout.round, 'round')} in the arena: {state}.")


def _waiting(play: Play, order_id: int) -> Run:
    order = orders.order(play.campaign, order_id)
    if order.state is not Stage.WAITING:
        raise BadInput("That order is not waiting for a result.")
    return run_of(play.campaign, order)


def _bout(play: Play, order_id: int) -> tuple[Run, Arena, Bout]:
    run = _waiting(play, order_id)
    if not isinstance(run.activity, Arena):
        raise BadInput("That order is not a bout.")
    return run, run.activity, run.ruling


def _set_sides(play: Play, run: Run, sides: tuple[Gladiator, ...], text: str) -> None:
    play.require(check_sides(sides))
    _keep(play, run, structs.replace(run.ruling, sides=sides), f"Change {run.doer.name}'s bout")
    _log(play, run, text)


def _keep(play: Play, run: Run, bout: Bout, step: str) -> None:
    play.name_step(step)
    if bout != run.ruling:
        play.campaign.change(OrderRecord, run.order.id, ruling=encoded(bout))


def _log(play: Play, run: Run, text: str) -> None:
    with play.caused_by(run.order):
        play.log(text, about=run.order.person_id, topic="routine")
