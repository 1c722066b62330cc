"""The coming runs of the GM's holdings, events and later steps."""

from msgspec import Struct

from app.views.base import Campaign, view
from app.views.downtime.due import Due, DueKind
from app.views.holdings import events_on, holding, holding_definitions, later_steps, read_names
from app.views.people import roster

RUN_KINDS = (DueKind.LATER_STEPS, DueKind.HOLDING, DueKind.EVENT)


class Bill(Struct, frozen=True):
    payer_id: int | None  # None for the party fund
    cost: int
    sure: bool


class ComingRun(Struct, frozen=True):
    name: str
    every: int | None
    bills: tuple[Bill, ...]


@view
def coming_run(campaign: Campaign, due: Due) -> ComingRun:
    """As it would go with things as they are now."""
    from app.views.procedures import next_run
    from app.views.situations import program, read_program, situation, stored_text
    from rules.procedures.definitions import EventScope
    from rules.procedures.forecast import forecast

    if due.kind is DueKind.HOLDING:
        held = holding(campaign, due.id)
        steps, now = next_run(campaign, held)
        every, runs = holding_definitions(campaign)[held.definition_id].every, {held.owner_id: now}
    elif due.kind is DueKind.EVENT:
        event = events_on(campaign)[due.id]
        steps, every = program(campaign, event), event.every
        everyone = [who.id for who in roster(campaign).characters]
        subjects: list[int | None] = [*everyone] if event.scope is EventScope.EACH_CHARACTER else [None]
        runs = {who: situation(campaign, steps, who, who) for who in subjects}
    else:
        later = next(each for each in later_steps(campaign) if each.id == due.id)
        steps, every = read_program(stored_text(campaign, later.program_id)), None
        runs = {later.payer_id: situation(campaign, steps, later.subject_id, later.payer_id, read_names(later.names))}
    found = {payer_id: forecast(steps, now) for payer_id, now in runs.items()}
    return ComingRun(steps.name, every, tuple(Bill(who, each.cost, each.sure) for who, each in found.items()))
