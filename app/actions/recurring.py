"""The procedures that run by themselves: holdings, events and later steps. One that cannot run is paused."""

from collections.abc import Callable

from app.actions.effects import Target
from app.actions.holdings import changed_answers, note_answers
from app.actions.play import Cause, HasCause, Play
from app.actions.procedures import hides_level, run_steps
from app.actions.storing import encoded
from app.models.base import Record
from app.models.procedures import EventRecord, HoldingRecord, LaterRecord
from app.views.base import Campaign, today
from app.views.delvers import last_home
from app.views.holdings import (
    Holding,
    LaterSteps,
    all_holdings,
    event_clocks,
    events_on,
    holding_definitions,
    holding_periods,
    later_steps,
    read_names,
)
from app.views.levels import audience_of_level
from app.views.people import roster
from app.views.procedures import betrays_level, next_run
from app.views.situations import program, read_program, situation, stored_text
from rules.audience import GM_ONLY
from rules.people import Status
from rules.procedures.definitions import EventDefinition, EventScope, Occasion
from rules.procedures.mentions import only_charges_by_level
from rules.procedures.program import Program
from rules.procedures.running import RunResult, run, why_not
from rules.procedures.situation import Situation
from rules.procedures.vocabulary import MOST_DAYS
from rules.refusal import BadInput, Objections, Refused, check, never


def _or_pause(
    play: Play, table: type[Record], row_id: int, about: int | None, name: str, act: Callable[[], object]
) -> None:
    try:
        with play.attempt():
            act()
    except Refused as refused:
        whose = f"{play.person(about).name}'s " if about else ""
        text = f"{whose}{name} is paused. {refused}"
        play.campaign.change(table, row_id, paused=text)
        play.log(text, about=about, topic="downtime", secret=True)


def _recur(play: Play, cause: HasCause, steps: Program, now: Situation, target: Target) -> RunResult:
    """A run that would show a secret level is as secret as that is."""
    if target.subject_id and betrays_level(play.campaign, steps, target.subject_id):
        audience = audience_of_level(play.campaign, target.subject_id, cause.audience)
        harmless = only_charges_by_level(steps) and hides_level(run(steps, now, play.dice), target)
        cause = cause if harmless or audience == cause.audience else Cause(None, audience)
    with play.caused_by(cause):
        return run_steps(play, steps, now, target, recurs=True)


def _day_due(play: Play, last_ran: int, every: int | None) -> int:
    """A run that was paused, and is made up for, does not move the days of those that follow."""
    return play.today - (play.today - last_ran) % (every or 1)


def run_holding(play: Play, holding_id: int) -> None:
    """An earlier run of the day may have closed it, or killed its owner."""
    held = play.campaign.row(HoldingRecord, Holding, holding_id)
    if held is None or held.definition_id not in holding_periods(play.campaign) or not _in_play(play, held.owner_id):
        return
    steps, now = next_run(play.campaign, held)
    definition = holding_definitions(play.campaign)[held.definition_id]
    cause = Cause(None, play.audience_of(held.owner_id)) if definition.secret and not held.audience else held

    def act() -> None:
        if lacking := definition.unchosen(now.names):
            raise BadInput(f"It has no answer to {lacking}.")
        latest = play.latest
        ran = _recur(play, cause, steps, now, Target(held.owner_id, held.owner_id, steps.name, held.id))
        day, names = _day_due(play, held.last_ran, definition.every), encoded(ran.names)
        play.campaign.change(HoldingRecord, held.id, last_ran=day, names=names, paused="")
        if definition.asks and names != held.names and (were := changed_answers(play, held)):
            if play.latest == latest:  # The run told nobody.
                play.log(f"{steps.name} changes.", about=held.owner_id, topic="routine", secret=True)
            note_answers(play, held, were)

    _or_pause(play, HoldingRecord, held.id, held.owner_id, steps.name, act)


def _in_play(play: Play, person_id: int | None) -> bool:
    return person_id is None or play.person(person_id).status is Status.ACTIVE


def run_later_steps(play: Play, later_id: int) -> None:
    later = play.campaign.row(LaterRecord, LaterSteps, later_id)
    if later is None:
        return
    steps = read_program(stored_text(play.campaign, later.program_id))
    held = play.campaign.row(HoldingRecord, Holding, later.holding_id or 0)
    payer_id = later.payer_id if _in_play(play, later.payer_id) else later.subject_id

    def act() -> None:
        play.campaign.remove(LaterRecord, later_id)
        if _in_play(play, later.subject_id):
            balance = held.balance if held else None
            now = situation(play.campaign, steps, later.subject_id, payer_id, read_names(later.names), balance)
            _recur(play, later, steps, now, Target(later.subject_id, payer_id, steps.name, held.id if held else None))

    _or_pause(play, LaterRecord, later_id, later.subject_id, steps.name, act)


def drop_later_steps(play: Play, later_id: int) -> None:
    later = play.campaign.row(LaterRecord, LaterSteps, later_id)
    if later is None:
        raise BadInput("Those steps are no longer on the calendar.")
    name = read_program(stored_text(play.campaign, later.program_id)).name
    play.name_step(f"Drop what follows {name}")
    play.campaign.remove(LaterRecord, later_id)
    play.log(f"The GM drops what was to follow {name}.", about=later.subject_id, topic="correction", secret=True)


def wind_event_clocks(play: Play) -> None:
    """Before time moves. An event counts its days from when it was added or switched on."""
    clocks, on = event_clocks(play.campaign), dict.fromkeys(event.id for event in events_on(play.campaign))
    for clock in clocks.values():
        if clock.definition_id not in on:
            play.campaign.remove(EventRecord, clock.id)
    for event_id in on:
        if event_id not in clocks:
            play.campaign.add(EventRecord, definition_id=event_id, last_ran=play.today)


def set_event_day(play: Play, event_id: str, day: int) -> None:
    """It next falls on that day, and counts its days from there."""
    event = next((each for each in events_on(play.campaign) if each.id == event_id), None)
    if event is None or not event.every:
        raise BadInput("That event does not come every so many days.")
    play.require(check_event_day(play.campaign, day))
    play.name_step(f"Set the day of {event.name}")
    wind_event_clocks(play)
    play.campaign.change(EventRecord, event_clocks(play.campaign)[event.id].id, last_ran=day - event.every, paused="")
    play.log(f"{event.name} next falls on {play.rules.calendar.format(day)}.", topic="correction", secret=True)


@check
def check_event_day(campaign: Campaign, day: int) -> Objections:
    if not 0 < day - today(campaign) <= MOST_DAYS:
        yield never(f"Pick a day after today, and at most {MOST_DAYS:,} days ahead.")


def run_event(play: Play, place: int) -> None:
    """By its place among the events that are on."""
    event = events_on(play.campaign)[place]
    clock = event_clocks(play.campaign)[event.id]

    def act() -> None:
        play.campaign.change(EventRecord, clock.id, last_ran=_day_due(play, clock.last_ran, event.every), paused="")
        for subject_id in _befalls(play, event) if event.scope is EventScope.EACH_CHARACTER else [None]:
            if _in_play(play, subject_id):
                _run_event_for(play, event, subject_id)

    _or_pause(play, EventRecord, clock.id, None, event.name, act)


def _befalls(play: Play, event: EventDefinition) -> list[int]:
    """A return is nothing to those who stayed at home, or are still below."""
    party = last_home(play.campaign) if event.when is Occasion.PARTY_RETURNS else None
    return [who.id for who in roster(play.campaign).characters if party is None or who.id in party]


def _run_event_for(play: Play, event: EventDefinition, subject_id: int | None) -> None:
    steps = program(play.campaign, event)
    now = situation(play.campaign, steps, subject_id, subject_id)
    if why_not(steps, now) is None:
        _recur(play, Cause(None, GM_ONLY * event.secret), steps, now, Target(subject_id, subject_id, event.name))


def run_events_when(play: Play, occasion: Occasion) -> None:
    wind_event_clocks(play)
    for place, event in enumerate(events_on(play.campaign)):
        if event.when is occasion and not event_clocks(play.campaign)[event.id].paused:
            run_event(play, place)


def resume_holding(play: Play, held: Holding) -> None:
    play.campaign.change(HoldingRecord, held.id, paused="")
    run_holding(play, held.id)


def run_paused(play: Play) -> None:
    campaign = play.campaign
    wind_event_clocks(play)
    for later in (later for later in later_steps(campaign) if later.paused):
        run_later_steps(play, later.id)
    for held in (held for held in all_holdings(campaign) if held.paused):
        resume_holding(play, held)
    for place, event in enumerate(events_on(campaign)):
        if event_clocks(campaign)[event.id].paused:
            run_event(play, place)
