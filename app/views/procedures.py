"""Whether one of the GM's services may be bought or a holding opened, and what the coming runs will cost."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any, TypeVar

from msgspec import Struct, structs

from app.models.procedures import ServiceUseRecord
from app.views.base import Campaign, ruleset, state, today
from app.views.estates import dead_since
from app.views.holdings import Holding, holding_definitions, holding_periods, read_names
from app.views.levels import level_betrayed
from app.views.people import person
from app.views.public.known import open_coins
from app.views.session import check_in_town, check_turn
from app.views.situations import askable_items, program, situation
from app.views.untold_coins import spends_untold_coins
from rules.money import cannot_pay
from rules.people import Person, Status
from rules.procedures.definitions import AskingProcedure, Definition, HoldingDefinition, ServiceDefinition
from rules.procedures.effects import CloseHolding
from rules.procedures.forms import first_answers, names_of
from rules.procedures.mentions import mentions, shows_level
from rules.procedures.program import Program
from rules.procedures.running import cost_of, run, why_not
from rules.procedures.situation import Situation
from rules.refusal import BadInput, Objections, Refusal, Refused, check, never

D = TypeVar("D", bound=Definition)
RECENT_DEAD = 5
LONGEST_DEADLINE = 60  # days after a death. A service that waits longer is taken to wait for ever.


class ProcedureQuote(Struct, frozen=True):
    program: Program
    situation: Situation | None  # before the cost; None while an answer is lacking
    cost: int
    refusal: Refusal | None
    estate: int = 0  # what a dead subject's own purse could put towards the cost


def definition_of(campaign: Campaign, kind: type[D], definition_id: str) -> D:
    if found := ruleset(campaign).procedures.find(kind, definition_id):
        return found
    raise BadInput(f"That {kind.word} is no longer in the house rules.")


def betrays_level(campaign: Campaign, steps: Program, subject_id: int) -> str | None:
    """The objection to running them in the open."""
    return level_betrayed(campaign, person(campaign, subject_id)) if shows_level(steps) else None


def _quote(
    campaign: Campaign, definition: AskingProcedure, subject_id: int | None, payer_id: int | None, answers: Any
) -> ProcedureQuote:
    steps = program(campaign, definition)
    try:
        names = names_of(definition.asks, answers, askable_items(campaign, subject_id))
        now = situation(campaign, steps, subject_id, payer_id, names)
        cost, reason = cost_of(steps, now), why_not(steps, now)
    except Refused as refused:
        return ProcedureQuote(steps, None, 0, refused.refusal)
    return ProcedureQuote(steps, now, cost, Refusal(reason) if reason else None)


def service_quote(
    campaign: Campaign,
    buyer_id: int,
    service_id: str,
    answers: Any,
    subject_id: int | None = None,
    secret: bool = False,
    from_estate: bool = False,
) -> ProcedureQuote:
    """`answers` is a struct of `rules.procedures.forms.answers_type`. With no subject, it is for the buyer."""
    service, buyer = definition_of(campaign, ServiceDefinition, service_id), person(campaign, buyer_id)
    subject = person(campaign, subject_id or buyer_id)
    quote = _quote(campaign, service, subject.id, buyer_id, answers)
    estate = min(quote.cost, open_coins(campaign, subject)) if subject.status is Status.DEAD else 0
    own = estate * from_estate

    @check
    def objections() -> Objections:
        if buyer.status is not Status.ACTIVE or subject.status not in (Status.ACTIVE, Status.DEAD):
            yield never(f"{subject.name if buyer.status is Status.ACTIVE else buyer.name} is no longer in play.")
        if subject.id != buyer_id and not service.for_others:
            yield never(f"{service.name} cannot be bought for another.")
        yield quote.refusal
        used = {"person_id": buyer_id, "definition_id": service_id, "session": state(campaign).session}
        if service.once_a_session and campaign.id_where(ServiceUseRecord, **used):
            yield f"{buyer.name} has had {service.name} this session already."
        if not (secret or service.secret):
            yield betrays_level(campaign, quote.program, subject.id)
        yield cannot_pay(buyer.name, buyer.purse, quote.cost - own)
        yield spends_untold_coins(campaign, buyer, quote.cost - own)
        yield check_turn(campaign, buyer) if service.takes_turn else check_in_town(campaign, buyer)

    now = quote.situation and structs.replace(quote.situation, purse=buyer.purse + own)
    return ProcedureQuote(quote.program, now, quote.cost, objections(), estate)


def likeliest_subject(campaign: Campaign, service: ServiceDefinition, buyer_id: int, dead: Sequence[Person]) -> int:
    """The buyer, unless it is a service that they cannot have and one of the latest dead can, or it raises them."""
    for subject_id in (buyer_id, *(who.id for who in dead[:RECENT_DEAD])):
        answers = first_answers(service.asks, askable_items(campaign, subject_id))
        quote = _quote(campaign, service, subject_id, buyer_id, answers)
        if not (quote.situation and quote.refusal):
            return subject_id
    return dead[0].id if dead and "revive" in mentions(program(campaign, service)) else buyer_id


def last_days_to_raise(campaign: Campaign) -> list[tuple[Person, ServiceDefinition, int]]:
    """For the latest dead whom a service could raise now and soon will not."""
    services = ruleset(campaign).procedures.offered(ServiceDefinition)
    fresh = dead_since(campaign, today(campaign) - LONGEST_DEADLINE)
    raising = [each for each in services if "revive" in mentions(program(campaign, each))] if fresh else []
    found = ((who, service, _days_left(campaign, service, who)) for who in fresh for service in raising)
    return [(who, service, today(campaign) + days) for who, service, days in found if days is not None]


def _days_left(campaign: Campaign, service: ServiceDefinition, dead: Person) -> int | None:
    quote = _quote(campaign, service, dead.id, None, first_answers(service.asks, askable_items(campaign, dead.id)))
    now = quote.situation
    if quote.refusal or not (now and now.subject):
        return None
    with suppress(Refused):
        for days in range(now.subject.days_dead, LONGEST_DEADLINE):
            later = structs.replace(now, subject=structs.replace(now.subject, days_dead=days + 1))
            if why_not(quote.program, later):
                return days - now.subject.days_dead
    return None


def holding_quote(campaign: Campaign, owner_id: int | None, definition_id: str, answers: Any) -> ProcedureQuote:
    """For opening one. None stands for the party."""
    return _quote(campaign, definition_of(campaign, HoldingDefinition, definition_id), owner_id, owner_id, answers)


def next_run(campaign: Campaign, held: Holding) -> tuple[Program, Situation]:
    """What a holding that has a definition would run, and on what, if it ran now."""
    steps = program(campaign, holding_definitions(campaign)[held.definition_id])
    return steps, situation(campaign, steps, held.owner_id, held.owner_id, read_names(held.names), held.balance)


def is_spent(campaign: Campaign, held: Holding) -> bool:
    """Whether a run now would do nothing but close it, as with a loan that has been repaid."""
    if held.balance or held.definition_id not in holding_periods(campaign):
        return False
    steps, now = next_run(campaign, held)
    try:
        return run(steps, now, None).effects == (CloseHolding(),)
    except Refused:
        return False
