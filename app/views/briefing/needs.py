"""What waits for the GM."""

from collections.abc import Iterator

from msgspec import Struct
from peewee import JOIN, OP, Case, Expression, fn

from app.models.queries import prepared
from app.models.town import IS_SECRET, EntryRecord, LedgerRecord, PersonRecord
from app.views.base import Campaign, ruleset, state, today, view
from app.views.briefing.shortfalls import Shortfall, shortfalls
from app.views.briefing.ways_to_coins import way_to_coins
from app.views.delvers import away
from app.views.destinations import Destination, Goal, Landing
from app.views.downtime.agenda import doers, open_stops
from app.views.downtime.checks import is_still_refused
from app.views.downtime.dated import dated_cards, next_notes
from app.views.downtime.engagements import engagements
from app.views.downtime.orders import lessons_booked, order, queue_of, run_of
from app.views.estates import estate_of, left_behind, waiting_estates
from app.views.followers import next_level_xp
from app.views.holdings import holding_title, unanswered_holdings
from app.views.people import person, roster
from rules.audience import GM_ONLY
from rules.money import money
from rules.people import Person, Status
from rules.procedures.definitions import ServiceDefinition
from rules.stops import StopReason
from rules.words import counted, listed

VERBS = {
    StopReason.RULING: "Settle it",
    StopReason.VERDICT: "Record the verdict",
    StopReason.REFUSED: "Review the order",
    StopReason.FAILED: "Try again",
}


class Need(Struct, frozen=True):
    text: str
    verb: str  # what going there does
    goal: Goal
    urgent: bool = False


@view
def needs(campaign: Campaign) -> list[Need]:
    """The most pressing first."""
    sources = _stops, _dates, _short, _unanswered, _raisable, _estates, _bereaved, _betrayed, _people
    return [need for source in sources for need in source(campaign)]


def _stops(campaign: Campaign) -> Iterator[Need]:
    for stop in (each for each in open_stops(campaign) if not each.holding_id):  # Those are among the unanswered.
        refused = stop.order_id and stop.reason is StopReason.REFUSED
        run = run_of(campaign, order(campaign, stop.order_id or 0)) if refused else None
        pressing = run is None or is_still_refused(campaign, run.order)
        yield Need(stop.text, VERBS.get(stop.reason, "See the order"), stop, pressing)
        if run and pressing and (cost := run.activity.cost(run.plan, run.doer)).too_dear(run.doer):
            who = run.doer.person
            lacking = cost.from_purse(run.doer.energy) - who.purse
            text = f"{who.name} needs {money(lacking)} more for that."
            yield _finding_coins(campaign, Shortfall(who.id, text, lacking, lacking))


def _short(campaign: Campaign) -> Iterator[Need]:
    return (_finding_coins(campaign, short) for short in shortfalls(campaign))


def _finding_coins(campaign: Campaign, short: Shortfall) -> Need:
    text = short.text + f" For the whole month, {money(short.in_all)}." * (short.in_all > short.amount)
    way = way_to_coins(campaign, short.person_id, short.amount, short.in_all)
    return Need(text, "Draw on the bank" if way.landing is Landing.SAVINGS else "Give coins", way)


def _raisable(campaign: Campaign) -> Iterator[Need]:
    if not ruleset(campaign).procedures.offered(ServiceDefinition):
        return
    from app.views.procedures import last_days_to_raise

    for who, service, day in last_days_to_raise(campaign):
        when = "today" if day == today(campaign) else ruleset(campaign).calendar.format_short(day)
        text = f"{service.name}: the last day for {who.name} is {when}."
        yield Need(text, "See the service", Destination(Landing.SERVICES, who.id, service.id))


def _dates(campaign: Campaign) -> Iterator[Need]:
    now = today(campaign)
    for note in next_notes(campaign, now):
        if note.day == now:
            yield Need(f"Today: {note.text}", "See the day", Destination(Landing.DAY, now), note.stops)
    for card in dated_cards(campaign):
        if card.day <= now:
            when = "Today" if card.day == now else f"Due {counted(now - card.day, 'day')} ago"
            yield Need(f"{when}: {card.text}", "See the card", Destination(Landing.CARD, card.id), card.stops)


def _unanswered(campaign: Campaign) -> Iterator[Need]:
    for held, lacking in unanswered_holdings(campaign):
        whose = person(campaign, held.owner_id).name if held.owner_id else "The party"
        text = f"{whose}'s {holding_title(campaign, held)} has no answer to {lacking}."
        yield Need(text, "Give one", Destination(Landing.HOLDING, held.id), bool(held.paused))


def _estates(campaign: Campaign) -> Iterator[Need]:
    for who in waiting_estates(campaign):
        followers = len(left_behind(campaign, who))
        left = "; ".join(filter(None, (estate_of(campaign, who), counted(followers, "follower") * bool(followers))))
        yield Need(f"{who.name}'s estate waits: {left}.", "Hand it on", Destination(Landing.ESTATE, who.id))


@prepared
def _coins_spent_unknowing(fund: int) -> object:
    """Purses that a payment has left with less than their GM-only coins, each with the latest entry that gave some."""
    row, who, paid = LedgerRecord, PersonRecord, LedgerRecord.alias()
    theirs = Expression(paid.person_id, OP.IS, row.person_id), paid.amount < 0, paid.audience != GM_ONLY
    last_paid = paid.select(paid.id).where(*theirs).order_by(paid.id.desc()).limit(1)
    latest = fn.max(Case(None, [(row.amount > 0, row.entry_id)]))
    hidden = row.select(who.name, latest).join(who, JOIN.LEFT_OUTER, on=who.id == row.person_id)
    where = IS_SECRET, row.audience == GM_ONLY, row.person_id.is_null() | (who.status == Status.ACTIVE)
    return (
        hidden.where(*where)
        .group_by(row.person_id)
        .having(fn.total(row.amount) > fn.max(fn.ifnull(who.purse, fund), 0), fn.min(row.id) < last_paid)
    )


def _betrayed(campaign: Campaign) -> Iterator[Need]:
    for name, entry_id in campaign.execute(_coins_spent_unknowing(state(campaign).fund)).fetchall():
        text = f"{name or 'The party'} has spent coins that only you know of."
        yield Need(text, "See where they came from", Destination(Landing.ENTRY, entry_id))


@prepared
def _died_in(session: int) -> object:
    return EntryRecord.select(EntryRecord.person_id).where(EntryRecord.session == session, EntryRecord.topic == "death")


def _bereaved(campaign: Campaign) -> Iterator[Need]:
    """For this session and the next. A player who has no character for longer has left the table."""
    party, now = roster(campaign), state(campaign).session
    deaths = (row for number in (now - 1, now) for row in campaign.execute(_died_in(number)).fetchall())
    dead = [person(campaign, person_id) for (person_id,) in deaths if person_id]
    for player_id in sorted({who.player_id or 0 for who in dead} - {0, *(who.player_id for who in party.characters)}):
        text = f"{party.players[player_id].name} has no character in play."
        yield Need(text, "Add one", Destination(Landing.NEW_CHARACTER, player_id))


def _people(campaign: Campaign) -> Iterator[Need]:
    party = roster(campaign)
    for who in doers(campaign):
        if who.level_due(next_level_xp(campaign, who)):
            text = f"{who.name} has the XP for level {who.level + 1}."
            yield Need(text, "Gain the level", Destination(Landing.LEVEL, who.id))
    for who in party.characters:
        lacks = ["player"] * (who.player_id is None) + ["Charisma score"] * who.charisma_unknown
        if lacks:
            yield Need(f"{who.name} has no {listed(lacks, 'or')}.", "Fill it in", Destination(Landing.SHEET, who.id))
    for who in party.followers_of(None):
        if who.master_id is None or person(campaign, who.master_id).status is not Status.DEAD:
            yield Need(f"{who.name} has no master.", "Move or dismiss them", Destination(Landing.PERSON, who.id))


@view
def idle(campaign: Campaign) -> list[Person]:
    """Those in town who could take an order, and have none, nor a lesson to come."""
    kept = {*engagements(campaign), *away(campaign), *lessons_booked(campaign)}
    return [who for who in doers(campaign) if who.id not in kept and not queue_of(campaign, who.id)]
