"""People and purses as a reader knows them: as they would be if nothing secret from that reader had happened."""

from typing import Any

from msgspec import Struct, structs
from peewee import OP, Expression, fn

from app.models.queries import prepared
from app.models.town import IS_SECRET, AwardRecord, LedgerRecord, LevelRecord, PersonRecord
from app.views.base import Campaign, state, view
from app.views.downtime.engagements import engagements
from rules.audience import PUBLIC
from rules.people import Person, Status


class _LevelGained(Struct, frozen=True):
    entry_id: int
    person_id: int
    hp: int
    unlocked_in: int | None


def _hidden(table: Any, reader: int) -> Any:
    return (table.audience != PUBLIC) & (table.audience != reader)


@prepared
def _hidden_levels(reader: int) -> object:
    """A level announced in the open gives away the secret ones below it, so only later ones stay hidden."""
    gain, later, who = LevelRecord, LevelRecord.alias(), PersonRecord
    announced = later.select().where(later.person_id == who.id, later.id > gain.id, ~_hidden(later, reader))
    return (
        who.select(gain.entry_id, gain.person_id, gain.hp, gain.unlocked_in)
        .join(gain, on=gain.person_id == who.id)
        .where(who.status == Status.ACTIVE, _hidden(gain, reader), gain.level <= who.level, ~fn.EXISTS(announced))
    )


@prepared
def _hidden_coins(owner_id: int | None, reader: int) -> object:
    row = LedgerRecord
    return row.select(fn.total(row.amount)).where(
        Expression(row.person_id, OP.IS, owner_id), IS_SECRET, row.audience != reader
    )


@prepared
def _paid_for_each_level(owner_id: int, after_entry: int, reader: int) -> object:
    row = LedgerRecord
    return row.select(fn.total(row.per_level)).where(
        row.person_id == owner_id, row.entry_id > after_entry, ~_hidden(row, reader)
    )


@view
def _secret_levels(campaign: Campaign, reader: int) -> dict[int, list[_LevelGained]]:
    found: dict[int, list[_LevelGained]] = {}
    for gain in campaign.fetch(_LevelGained, _hidden_levels(reader)):
        found.setdefault(gain.person_id, []).append(gain)
    return found


def as_known(campaign: Campaign, who: Person, reader: int = PUBLIC) -> Person:
    """Less the levels that secret deeds have brought, with their hit points and the lockout that they lifted."""
    gains = _secret_levels(campaign, reader).get(who.id)
    if gains is None:
        return who
    hp = None if who.hp is None else max(0, who.hp - sum(gain.hp for gain in gains))
    locked_out = who.locked_out or any(gain.unlocked_in == state(campaign).session for gain in gains)
    return structs.replace(who, level=max(1, who.level - len(gains)), hp=hp, locked_out=locked_out)


def known_xp(campaign: Campaign, who: Person, reader: int) -> int:
    hidden = AwardRecord.select(fn.total(AwardRecord.xp)).where(
        AwardRecord.person_id == who.id, _hidden(AwardRecord, reader)
    )
    return max(0, who.xp - int(campaign.scalar(hidden)))


def known_purse(campaign: Campaign, owner: Person | None, reader: int = PUBLIC) -> int:
    """Less the secret ledger rows, and what secret levels have added to prices. None stands for the party fund."""
    purse, owner_id = (owner.purse, owner.id) if owner else (state(campaign).fund, None)
    for gain in _secret_levels(campaign, reader).get(owner_id or 0, ()):
        purse -= int(campaign.scalar(_paid_for_each_level(owner_id, gain.entry_id, reader)))
    return purse - int(campaign.scalar(_hidden_coins(owner_id, reader)))


def known_doing(campaign: Campaign, who: Person) -> str:
    engagement = engagements(campaign).get(who.id)
    return engagement.doing if engagement and not engagement.secret else ""
