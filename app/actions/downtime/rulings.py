"""Results that wait for the GM: a bout, or anything played out at the table."""

from typing import Any

from msgspec import structs

from app.actions.downtime import runs
from app.actions.downtime.scheduler import start_what_is_ready
from app.actions.downtime.scribe import Scribe, encoded
from app.actions.play import Play
from app.actions.succession import Death, record_death
from app.models.downtime import OrderRecord
from app.views.downtime import orders
from app.views.downtime.orders import Stage, Task, task_of
from rules.downtime.arena import Arena
from rules.downtime.bout import MOST_OPPONENTS, Bout, Ending, Gladiator, Stakes, fight_round
from rules.fields import validate
from rules.money import cannot_pay, money
from rules.refusal import BadInput, Objections, check, never
from rules.words import counted

MOST_ROUNDS = 500


def give_ruling(play: Play, order_id: int, ruling: Any) -> None:
    task = _waiting(play, order_id)
    validate(ruling)
    play.name_step(f"{task.job.name}'s result")
    outcome, scribe = task.activity.conclude(task.plan, task.job, ruling), Scribe(play, reporting=True)
    runs.finish(scribe, task, outcome)
    if outcome.dies:
        scribe.report(task.order.person_id, f"{task.job.name} dies.")
        record_death(play, task.order.person_id, Death(f"Killed {task.doing}"))
    start_what_is_ready(scribe)


def end_bout(play: Play, order_id: int, typed: Ending | None = None) -> None:
    """With the result that the GM types, or else the one that was fought."""
    bout = structs.replace(_bout(play, order_id)[2], typed=typed)
    if bout.ending is None:
        raise BadInput("The bout is not over. Fight on, or say who won.")
    give_ruling(play, order_id, bout)


@check
def check_stakes(task: Task, stakes: Stakes) -> Objections:
    bout: Bout = task.ruling
    if stakes.bet != bout.stakes.bet:
        if bout.round:
            yield "The bout has begun, and the bets are closed."
        yield cannot_pay(task.job.name, task.job.person.purse, stakes.bet)


def set_stakes(play: Play, order_id: int, stakes: Stakes) -> None:
    task, _, bout = _bout(play, order_id)
    validate(stakes)
    play.require(check_stakes(task, stakes))
    name, before = task.job.name, bout.stakes
    _keep(play, task, structs.replace(bout, stakes=stakes), f"Set the stakes of {name}'s bout")
    if (stakes.purse, stakes.to_the_death) != (before.purse, before.to_the_death):
        terms = "to the death" if stakes.to_the_death else "until one side yields"
        _log(play, task, f"{name}'s bout is {terms}, for a purse of {money(stakes.purse)}.")
    if stakes.bet != before.bet:
        text = f"{name} bets {money(stakes.bet)} on the bout, through a go-between."
        play.log(text, about=task.order.person_id, secret=True)


@check
def check_sides(sides: tuple[Gladiator, ...]) -> Objections:
    if len(sides) < 2:
        yield never("A bout needs an opponent.")
    if len(sides) > MOST_OPPONENTS + 1:
        yield never(f"A bout has at most {MOST_OPPONENTS} opponents.")


def add_opponent(play: Play, order_id: int) -> None:
    """Another of the last one's level."""
    task, arena, bout = _bout(play, order_id)
    taken = {side.name for side in bout.sides}
    name = next(name for n in range(2, len(taken) + 3) if (name := f"Challenger {n}") not in taken)
    rival = arena.opponent(name, bout.sides[-1].level, task.job, play.dice)
    _set_sides(play, task, (*bout.sides, rival), f"{name}, of level {rival.level}, joins {task.job.name}'s bout.")


def edit_gladiator(play: Play, order_id: int, index: int, gladiator: Gladiator) -> None:
    task, _, bout = _bout(play, order_id)
    validate(gladiator)
    sides = (*bout.sides[:index], gladiator, *bout.sides[index + 1 :])
    _set_sides(play, task, sides, f"The GM changes {gladiator.name}'s figures for the bout.")


def remove_opponent(play: Play, order_id: int, index: int) -> None:
    task, _, bout = _bout(play, order_id)
    if not 0 < index < len(bout.sides):
        raise BadInput("Only an opponent can be taken out of a bout.")
    _set_sides(play, task, bout.sides[:index] + bout.sides[index + 1 :], f"{bout.sides[index].name} leaves the bout.")


def fight(play: Play, order_id: int, rounds: int = MOST_ROUNDS) -> None:
    task, arena, before = _bout(play, order_id)
    if before.ending:
        raise BadInput("The bout is over.")
    bout = before
    while not bout.ending and bout.round < before.round + rounds:
        bout = fight_round(bout, arena.combat, play.dice)
    _keep(play, task, bout, f"Fight {task.job.name}'s bout")
    state = ", ".join(f"{side.name} {side.hp_left} hp" for side in bout.sides)
    _log(play, task, f"After {counted(bout.round, 'round')} in the arena: {state}.")


def _waiting(play: Play, order_id: int) -> Task:
    order = orders.order(play.campaign, order_id)
    if order.state is not Stage.WAITING:
        raise BadInput("That order is not waiting for a result.")
    return task_of(play.campaign, order)


def _bout(play: Play, order_id: int) -> tuple[Task, Arena, Bout]:
    task = _waiting(play, order_id)
    if not isinstance(task.activity, Arena):
        raise BadInput("That order is not a bout.")
    return task, task.activity, task.ruling


def _set_sides(play: Play, task: Task, sides: tuple[Gladiator, ...], text: str) -> None:
    play.require(check_sides(sides))
    _keep(play, task, structs.replace(task.ruling, sides=sides), f"Change {task.job.name}'s bout")
    _log(play, task, text)


def _keep(play: Play, task: Task, bout: Bout, step: str) -> None:
    play.name_step(step)
    if bout != task.ruling:
        OrderRecord.change(task.order.id, ruling=encoded(bout))


def _log(play: Play, task: Task, text: str) -> None:
    play.log(text, about=task.order.person_id, secret=task.order.secret, topic="routine")
