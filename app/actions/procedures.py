"""Running the GM's own services and tables, and what every run of a procedure shares."""

from typing import Any

from msgspec import structs

from app.actions.effects import Target, apply
from app.actions.people import move_coins
from app.actions.play import Cause, Play
from app.actions.turns import end_turn
from app.models.procedures import ServiceUseRecord, UsedRowsRecord
from app.views.base import state
from app.views.chronicle import Topic
from app.views.levels import PER_LEVEL, SHOWS_LEVEL, audience_of_level
from app.views.procedures import betrays_level, definition_of, service_quote
from app.views.situations import program, situation
from rules.audience import GM_ONLY
from rules.effects import Gain
from rules.fields import validate
from rules.money import money
from rules.procedures.definitions import ServiceDefinition, TableDefinition
from rules.procedures.mentions import has_notes, shows_level
from rules.procedures.program import Program
from rules.procedures.running import RunResult, run
from rules.procedures.situation import NO_ONE, Situation
from rules.procedures.summary import by_the_level, summarise


def run_steps(
    play: Play, steps: Program, now: Situation, target: Target, *, cost: int = 0, recurs: bool = False
) -> RunResult:
    """Runs them, tells of it and applies the effects. One that `recurs` leaves no entry if nothing came of it."""
    noted = has_notes(steps)
    with play.caused_by(Cause(None, GM_ONLY) if noted else play.cause):
        ran = run(steps, structs.replace(now, purse=now.purse - cost), play.dice)
    people = [play.person(each).name for each in (target.subject_id, target.payer_id) if each is not None]
    heading = steps.name + "".join(map(str.format, (" for {}", " (paid by {})"), dict.fromkeys(people)))
    summary = summarise(heading, steps, ran, cost)
    routine = recurs and summary.routine
    if routine and not summary.effects:
        play.dice.told = len(play.dice.rolled)
        return ran
    topic: Topic = "payment" if routine else "downtime" if recurs and summary.humdrum else "result"
    play.pay(target.payer_id, -cost, target.reason)
    figures: dict[str, object] = {"for": steps.name, "result": ran.result, "coins": summary.coins}
    # Its name alone would tell that something is afoot, or a sum of routine payments what a purse holds.
    untold = routine and (summary.unseen or summary.public_text is not None)
    public_text, effects = "" if untold else summary.public_text, summary.effects
    if shows_level(steps) and not (recurs and hides_level(ran, target)):
        figures[SHOWS_LEVEL] = True
    elif recurs and ran.per_level and now.subject:
        play.pay(target.payer_id, summary.coins, target.reason, per_level=ran.per_level)
        figures[PER_LEVEL], public_text = ran.per_level, by_the_level(heading, ran, summary, now.subject.level)
        effects = tuple(effect for effect in effects if not isinstance(effect, Gain))
    play.log(
        summary.text,
        about=target.subject_id,
        topic="routine" if routine and summary.unseen else topic,
        figures=figures,
        public_text=public_text,
        betrays="notes" if noted else "",
    )
    apply(play, target, effects)
    return ran


def hides_level(ran: RunResult, target: Target) -> bool:
    """Whether it only charges by the level, so that the players can be shown it at the level that they know."""
    return ran.per_level is not None and target.payer_id == target.subject_id


def buy_service(
    play: Play,
    buyer_id: int,
    service_id: str,
    answers: Any,
    subject_id: int | None = None,
    secret: bool = False,
    from_estate: bool = False,
) -> str:
    """Gives the result's name. `answers` is a struct of `rules.procedures.forms.answers_type`.

    With `from_estate`, a dead subject's own coins pay first.
    """
    validate(answers)
    service = definition_of(play.campaign, ServiceDefinition, service_id)
    quote = service_quote(
        play.campaign, buyer_id, service_id, answers, subject_id, secret or play.in_secret, from_estate
    )
    play.require(quote.refusal)
    assert quote.situation
    play.name_step(f"{service.name} for {play.person(subject_id or buyer_id).name}")
    if service.once_a_session:
        play.campaign.remove_where(ServiceUseRecord, person_id=buyer_id, definition_id=service_id)
        session = state(play.campaign).session
        play.campaign.add(ServiceUseRecord, person_id=buyer_id, definition_id=service_id, session=session)
    if service.takes_turn:  # First, since a charge or a death would pass the turn on too.
        end_turn(play, buyer_id)
    cause = play.cause_for(buyer_id, secret or service.secret)
    if cause.audience and shows_level(quote.program):  # Its buyer's player may not know of the level either.
        cause = Cause(None, audience_of_level(play.campaign, subject_id or buyer_id, cause.audience))
    with play.caused_by(cause):
        if own := quote.estate * from_estate:  # It goes with the run's entry, and is hidden with that.
            move_coins(play, subject_id, buyer_id, own)
        target = Target(subject_id or buyer_id, buyer_id, service.name, paid=quote.cost - own)
        ran = run_steps(play, quote.program, quote.situation, target, cost=quote.cost)
    if own:
        with play.caused_by(play.latest):  # The sum may be all that they had, so the players are not told it.
            text = f"{play.purse(subject_id)[0]}'s own purse pays {money(own)} of that."
            play.log(text, about=subject_id, topic="routine", public_text="")
    return ran.result


def roll_table(play: Play, table_id: str, person_id: int | None = None, secret: bool = False) -> int:
    """For someone, or for no one. Gives the entry that tells of it."""
    table = definition_of(play.campaign, TableDefinition, table_id)
    steps = program(play.campaign, table)
    now = situation(play.campaign, steps, person_id and play.living(person_id).id, person_id)
    if person_id and not (secret or play.in_secret):
        play.require(betrays_level(play.campaign, steps, person_id))
    play.name_step(f"Roll on {table.name}")
    with play.caused_by(Cause(None, GM_ONLY) if secret else play.cause):
        target = Target(person_id, person_id, table.name)
        run_steps(play, steps, now if person_id else structs.replace(now, subject=NO_ONE), target)
    return play.latest.entry_id or 0


def reset_table(play: Play, table_id: str) -> None:
    """Every row of a `once` table can come up again."""
    table = definition_of(play.campaign, TableDefinition, table_id)
    play.name_step(f"Reset {table.name}")
    play.campaign.remove_where(UsedRowsRecord, table_id=table_id)
    play.log(f"The GM resets {table.name}.", topic="correction", secret=True)
