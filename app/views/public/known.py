"""People and purses as a reader knows them: as they would be if nothing secret from that reader had happened."""

from msgspec import json, structs
from peewee import OP, Expression, fn

from app.models.queries import prepared
from app.models.town import IS_SECRET, AwardRecord, EntryRecord, LedgerRecord
from app.views.base import Campaign, state, view
from app.views.chronicle import Entry, entries_with
from app.views.debts import debts_by_payee
from app.views.delvers import Delve, delve_is_known, delve_of, parties
from app.views.downtime.engagements import engagement_of, kept_by
from app.views.holdings import ANSWERED, GROWN, Holding, answers_in_words, answers_of, holding_definitions
from app.views.levels import PER_LEVEL, hidden_from, secret_levels
from app.views.people import person, player_of
from app.views.public.ledger import stopping_at_nothing
from app.views.untold_coins import hidden_coins
from rules.audience import GM_ONLY, PUBLIC, knows
from rules.people import Person
from rules.procedures.definitions import AskKind


@prepared
def _paid_for_each_level(owner_id: int, after_entry: int, reader: int) -> object:
    row = LedgerRecord
    return row.select(fn.total(row.per_level)).where(
        row.person_id == owner_id, row.entry_id > after_entry, ~hidden_from(row, reader)
    )


def as_known(campaign: Campaign, who: Person, reader: int = PUBLIC) -> Person:
    """Less the levels that secret deeds have brought, with their hit points and the lockout that they lifted."""
    if not (gains := secret_levels(campaign, who, reader)):
        return who
    hp = None if who.hp is None else max(0, who.hp - sum(gain.hp for gain in gains))
    locked_out = who.locked_out or any(gain.unlocked_in == state(campaign).session for gain in gains)
    stands = who.wounds < (who.hp or 0)  # so they are not shown at 0 hp
    wounds = min(who.wounds, hp - 1) if hp and stands else who.wounds
    return structs.replace(who, level=max(1, who.level - len(gains)), hp=hp, wounds=wounds, locked_out=locked_out)


@prepared
def _hidden_xp(person_id: int, reader: int) -> object:
    award = AwardRecord
    return award.select(fn.total(award.xp)).where(award.person_id == person_id, hidden_from(award, reader))


def known_xp(campaign: Campaign, who: Person, reader: int) -> int:
    return max(0, who.xp - int(campaign.scalar(_hidden_xp(who.id, reader))))


def with_known_xp(campaign: Campaign, who: Person, reader: int) -> Person:
    return structs.replace(as_known(campaign, who, reader), xp=known_xp(campaign, who, reader))


def own_reader(campaign: Campaign, person_id: int) -> int:
    """Their player or, if they have none, everyone."""
    own = player_of(campaign, person_id)
    return PUBLIC if own == GM_ONLY else own


@prepared
def _hidden_gain(person_id: int, reader: int) -> object:
    row = LedgerRecord
    return row.select(row.id).where(row.person_id == person_id, IS_SECRET, row.audience != reader, row.amount > 0)


def has_unknown_gains(campaign: Campaign, who: Person, reader: int) -> bool:
    """To their own player. Only such a purse needs its whole ledger read, which is too slow for the player screen."""
    return reader != PUBLIC and campaign.scalar(_hidden_gain(who.id, reader)) is not None


def known_purse(campaign: Campaign, owner: Person | None, reader: int = PUBLIC) -> int:
    """Less the secret ledger rows, and what secret levels have added to prices. None stands for the party fund."""
    purse, owner_id = (owner.purse, owner.id) if owner else (state(campaign).fund, None)
    for gain in secret_levels(campaign, owner, reader) if owner else ():
        purse -= int(campaign.scalar(_paid_for_each_level(owner_id, gain.since, reader)))
    return purse - hidden_coins(campaign, owner_id, reader)


def known_figures(campaign: Campaign, payment: Entry, reader: int) -> str:
    """Of a routine payment, at the level that the reader knows."""
    gains = secret_levels(campaign, person(campaign, payment.person_id), reader) if payment.person_id else ()
    if not (unknown := sum(gain.since < payment.id for gain in gains)):
        return payment.figures
    figures = payment.data
    return json.encode(figures | {"coins": figures["coins"] - unknown * figures.get(PER_LEVEL, 0)}).decode()


def open_coins(campaign: Campaign, owner: Person) -> int:
    """What can be taken from a purse in the open without the sum hanging on a secret."""
    return max(0, min(owner.purse, known_purse(campaign, owner)))


@prepared
def _overdrawn_in_the_open(owner_id: int | None, reader: int) -> object:
    """Whether the latest payment that the reader knows of left the purse below nothing."""
    row = LedgerRecord
    known = row.select(row.balance < 0).where(Expression(row.person_id, OP.IS, owner_id), ~hidden_from(row, reader))
    return known.order_by(row.id.desc()).limit(1)


def shown_purse(campaign: Campaign, owner: Person | None, reader: int = PUBLIC) -> int:
    """An open bill may have taken secret coins too, and a purse below nothing would say how many."""
    if owner and has_unknown_gains(campaign, owner, reader):
        return sum(paid.amount for paid in stopping_at_nothing(campaign, owner, reader))
    known = known_purse(campaign, owner, reader)
    if known >= 0 or (owner.purse if owner else state(campaign).fund) < 0:
        return known
    return known if campaign.scalar(_overdrawn_in_the_open(owner and owner.id, reader)) else 0


@view
def _hidden_growth(campaign: Campaign, reader: int) -> list[Entry]:
    query = EntryRecord.select().where(hidden_from(EntryRecord, reader), EntryRecord.figures.contains(f'"{GROWN}":'))
    return campaign.fetch(Entry, query)


def known_balance(campaign: Campaign, held: Holding, reader: int) -> int:
    """An earlier holding may have had its id."""
    since = (each for each in _hidden_growth(campaign, reader) if each.id >= (held.entry_id or 0))
    return held.balance - sum(int(each.data.get(GROWN, {}).get(str(held.id), 0)) for each in since)


def known_answers(campaign: Campaign, held: Holding, reader: int) -> str:
    """Each as it was before the hidden changes that have followed its last known one. An item may be a secret."""
    if not (known := answers_of(campaign, held)):
        return ""
    for ask in holding_definitions(campaign)[held.definition_id].asks:
        if ask.kind is AskKind.ITEM:
            known.pop(ask.name.lower(), None)
    settled = set()
    for change in (each for each in reversed(entries_with(campaign, ANSWERED)) if each.id > (held.entry_id or 0)):
        for name, was in change.data.get(ANSWERED, {}).get(str(held.id), {}).items():
            if was is None or knows(reader, change.audience):
                settled.add(name)
            elif name in known and name not in settled:
                known[name] = was
    return answers_in_words(known)


def openly_owed(campaign: Campaign, held: Holding) -> int:
    """What can be repaid of it in the open."""
    return 0 if held.audience else max(0, -max(held.balance, known_balance(campaign, held, PUBLIC)))


def open_debts(campaign: Campaign, debtor_id: int | None, lender_id: int | None) -> list[tuple[Holding, int]]:
    """Each that everyone knows of, the oldest first, with what can be repaid of it in the open. None is the fund."""
    theirs = (held for held in debts_by_payee(campaign).get(lender_id or 0, ()) if held.owner_id == debtor_id)
    return [(held, owed) for held in theirs if (owed := openly_owed(campaign, held))]


def untold_balance(campaign: Campaign, held: Holding) -> int:
    """The part that its owner's player does not know of, or for the party's, the players."""
    reader = held.audience or player_of(campaign, held.owner_id)
    return held.balance - known_balance(campaign, held, PUBLIC if reader == GM_ONLY else reader)


def known_parties(campaign: Campaign) -> list[Delve]:
    return [delve for delve in parties(campaign) if delve_is_known(campaign, delve)]


def known_delve(campaign: Campaign, person_id: int) -> Delve | None:
    """The one that they are on, or on the way home from."""
    delve = delve_of(campaign, person_id)
    return delve if delve and delve_is_known(campaign, delve) else None


def known_doing(campaign: Campaign, who: Person) -> str:
    engagements = engagement_of(campaign, who.id), kept_by(campaign, who.id, openly=True)
    return next((each.doing for each in engagements if each and not each.secret), "")
