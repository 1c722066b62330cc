"""Holdings, debts and marks, and the steps and events that are on the calendar."""

from typing import TYPE_CHECKING

import msgspec
from msgspec import Struct, structs
from peewee import JOIN

from app.models.procedures import EventRecord, HoldingRecord, LaterRecord, MarkRecord
from app.models.queries import prepared
from app.models.town import PersonRecord
from app.views.base import Campaign, ruleset, today, view
from app.views.people import person, roster
from rules.people import Status
from rules.procedures.definitions import EventDefinition, HoldingDefinition
from rules.procedures.vocabulary import key
from rules.refusal import BadInput

if TYPE_CHECKING:
    from rules.procedures.situation import Names

DEBT = ""  # stands for a definition's id
BANK = "Bank"  # and this for that of a deposit, until the house rules have a bank
LENDER = "lender"  # among a debt's kept names: the creditor's id, or 0 for the party fund
GROWN = "grown"  # among an entry's figures: what it added to each holding, by id
ANSWERED = "answered"  # and each answer that it changed, as that was; None where the owner is told in any case


def read_names(text: str) -> "Names":
    from rules.procedures.situation import Names

    return msgspec.json.decode(text, type=Names)


class Holding(Struct, frozen=True):
    id: int
    entry_id: int
    audience: int
    owner_id: int | None  # None for the party
    definition_id: str
    name: str  # see `holding_title`
    balance: int
    names: str
    last_ran: int
    paused: str

    @property
    def is_debt(self) -> bool:
        return self.definition_id == DEBT

    @property
    def lender_id(self) -> int | None:
        """Of a debt to one of the party."""
        found: int | None = msgspec.json.decode(self.names).get(LENDER) if self.is_debt else None
        return found


class LaterSteps(Struct, frozen=True):
    id: int
    entry_id: int
    audience: int
    subject_id: int | None
    payer_id: int | None
    holding_id: int | None
    program_id: int
    names: str
    due: int
    paused: str


class EventClock(Struct, frozen=True):
    id: int
    definition_id: str
    last_ran: int
    paused: str


class MarkPart(Struct, frozen=True):
    id: int
    person_id: int | None
    name: str
    amount: int
    lapses: int | None


class MarkTotal(Struct, frozen=True):
    name: str
    amount: int
    lapses: int | None  # when some of it next does
    lapsing: int  # how much then does


@view
def holding_definitions(campaign: Campaign) -> dict[str, HoldingDefinition]:
    return {definition.id: definition for definition in ruleset(campaign).procedures.holding}


def bank_definition(campaign: Campaign) -> HoldingDefinition | None:
    banks = (each for each in ruleset(campaign).procedures.holding if key(BANK) in key(each.name).split())
    return min(banks, key=lambda each: key(each.name) != key(BANK), default=None)


@view
def holding_periods(campaign: Campaign) -> dict[str, int]:
    """Of the definitions that are on, and have steps to run."""
    running = ruleset(campaign).procedures.offered(HoldingDefinition)
    return {definition.id: definition.every for definition in running if definition.every}


@view
def holdings_of(campaign: Campaign, owner_id: int | None) -> list[Holding]:
    """The oldest first. None stands for the party."""
    return campaign.rows(HoldingRecord, Holding, owner_id=owner_id)


@view
def all_holdings(campaign: Campaign) -> list[Holding]:
    return campaign.rows(HoldingRecord, Holding)


def holding(campaign: Campaign, holding_id: int) -> Holding:
    if found := campaign.row(HoldingRecord, Holding, holding_id):
        return found
    raise BadInput("That holding is no longer there.")


def creditor_name(campaign: Campaign, debt: Holding) -> str:
    """It does not name an heir, who may have inherited in secret."""
    dead = debt.lender_id and person(campaign, debt.lender_id).status is Status.DEAD
    return f"{debt.name}'s estate" if dead else debt.name


def holding_title(campaign: Campaign, held: Holding) -> str:
    if held.is_debt:
        return f"Debt to {creditor_name(campaign, held)}"
    definition = holding_definitions(campaign).get(held.definition_id)
    return definition.name if definition else held.name


def payment_title(campaign: Campaign, held: Holding, paid_in: int) -> str:
    if held.is_debt and paid_in > 0:
        return f"Repay {creditor_name(campaign, held)}"
    return f"{'Pay into' if paid_in > 0 else 'Draw on'} {holding_title(campaign, held)}"


def next_run_day(last_ran: int, every: int, now: int) -> int:
    """Days on which it was waiting, or switched off, are not made up for."""
    return last_ran + every * max(1, -((last_ran - now) // every))


@view
def running_holdings(campaign: Campaign) -> list[tuple[Holding, int]]:
    """Each with the day of its next run. The rest wait: for their owner, the GM or a definition."""
    periods, now = holding_periods(campaign), today(campaign)
    held = campaign.fetch(Holding, _unhindered()) if periods else []
    return [(h, next_run_day(h.last_ran, periods[h.definition_id], now)) for h in held if h.definition_id in periods]


@prepared
def _unhindered() -> object:
    held, owner = HoldingRecord, PersonRecord
    in_play = held.owner_id.is_null() | (owner.status == Status.ACTIVE)
    owned = held.select().join(owner, JOIN.LEFT_OUTER, on=owner.id == held.owner_id)
    return owned.where(in_play, held.paused == "").order_by(held.id)


@view
def holdings_in_use(campaign: Campaign) -> bool:
    """Until they are, the window keeps them out of the way."""
    rows = (campaign.id_where(table) for table in (HoldingRecord, MarkRecord, LaterRecord))
    return bool(ruleset(campaign).procedures.offered(HoldingDefinition)) or any(rows)


@view
def later_steps(campaign: Campaign) -> list[LaterSteps]:
    return campaign.rows(LaterRecord, LaterSteps)


@view
def event_clocks(campaign: Campaign) -> dict[str, EventClock]:
    return {clock.definition_id: clock for clock in campaign.rows(EventRecord, EventClock)}


@view
def events_on(campaign: Campaign) -> list[EventDefinition]:
    return ruleset(campaign).procedures.offered(EventDefinition)


def next_event_day(campaign: Campaign, event: EventDefinition) -> int | None:
    """One with no clock yet was added today, since the clock has not moved."""
    now, clock = today(campaign), event_clocks(campaign).get(event.id)
    if not event.every or (clock and clock.paused):
        return None
    return next_run_day(clock.last_ran if clock else now, event.every, now)


@view
def mark_parts(campaign: Campaign, person_id: int | None) -> list[MarkPart]:
    return campaign.rows(MarkRecord, MarkPart, person_id=person_id)


def parts_named(campaign: Campaign, person_id: int | None, name: str) -> list[MarkPart]:
    return [part for part in mark_parts(campaign, person_id) if key(part.name) == key(name)]


def left_after(campaign: Campaign, part: MarkPart) -> int:
    """What the mark comes to once this part has lapsed."""
    same = parts_named(campaign, part.person_id, part.name)
    return sum(each.amount for each in same if each.lapses is None or each.lapses > (part.lapses or 0))


_lapsing = prepared(lambda: MarkRecord.select().where(MarkRecord.lapses.is_null(False)).order_by(MarkRecord.lapses))


@view
def lapsing_marks(campaign: Campaign) -> list[MarkPart]:
    return campaign.fetch(MarkPart, _lapsing())


@view
def marks_of(campaign: Campaign, person_id: int | None) -> dict[str, MarkTotal]:
    """By the key of the name, less any that add up to nothing. None stands for the town."""
    found: dict[str, MarkTotal] = {}
    for part in mark_parts(campaign, person_id):
        total = found.get(key(part.name), MarkTotal(part.name, 0, None, 0))
        if part.lapses is not None and (total.lapses is None or part.lapses < total.lapses):
            total = structs.replace(total, lapses=part.lapses, lapsing=part.amount)
        found[key(part.name)] = structs.replace(total, amount=total.amount + part.amount)
    return {name: mark for name, mark in found.items() if mark.amount}


@view
def unanswered_holdings(campaign: Campaign) -> list[tuple[Holding, str]]:
    """Each that is to run and cannot, with the choices that it lacks."""
    asking = {name: each for name, each in holding_definitions(campaign).items() if each.unchosen(())}
    running = (held for held in all_holdings(campaign) if held.definition_id in holding_periods(campaign))
    owners = {None, *roster(campaign).people} if asking else ()
    waiting = (held for held in running if held.definition_id in asking and held.owner_id in owners)
    return [(held, why) for held in waiting if (why := asking[held.definition_id].unchosen(read_names(held.names)))]


def answers_among(definition: HoldingDefinition | None, names: "Names") -> dict[str, str]:
    """In the order of its asks."""
    from rules.procedures.situation import shown

    asked = (ask.name.lower() for ask in definition.asks) if definition else ()
    return {name: shown(names[name]) for name in asked if name in names}


def answers_of(campaign: Campaign, held: Holding) -> dict[str, str]:
    definition = holding_definitions(campaign).get(held.definition_id)
    return answers_among(definition, read_names(held.names)) if definition and definition.asks else {}


def answers_in_words(answers: dict[str, str]) -> str:
    """` (Archers, 12)`, to follow a holding's name."""
    said = ", ".join(filter(None, answers.values()))
    return f": {said}" if "(" in said else f" ({said})" * bool(said)


def described_holding(campaign: Campaign, held: Holding) -> str:
    """For the GM, since a hidden run or edit may have changed an answer."""
    return holding_title(campaign, held) + answers_in_words(answers_of(campaign, held))
