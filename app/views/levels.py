"""Levels that were gained in secret."""

from collections.abc import Collection
from typing import Any

from msgspec import Struct, structs
from peewee import fn

from app.models.queries import prepared
from app.models.town import AwardRecord, EntryRecord, LevelRecord
from app.views.base import Campaign, view
from app.views.chronicle import Entry, entry
from app.views.people import person, player_of
from rules.audience import GM_ONLY, PUBLIC
from rules.people import Person

# Among the figures of an entry that tells of a procedure's run, or of the start of an order's:
PER_LEVEL = "per_level"  # what each level added to its coins
SHOWS_LEVEL = "shows_level"  # that it hung on the level in some other way
SINCE = "since"  # Of a level that is announced late: the entry that brought it.


class LevelGained(Struct, frozen=True):
    id: int
    entry_id: int
    level: int
    hp: int
    unlocked_in: int | None
    since: int = 0  # the first entry that told of it


class Awarded(Struct, frozen=True):
    id: int
    xp: int


def hidden_from(table: Any, reader: int) -> Any:
    return (table.audience != PUBLIC) & (table.audience != reader)


@prepared
def _hidden_levels(person_id: int, reader: int) -> object:
    """A level announced in the open gives away the secret ones below it, so only later ones stay hidden."""
    gain, later = LevelRecord, LevelRecord.alias()
    announced = later.select().where(later.person_id == person_id, later.id > gain.id, ~hidden_from(later, reader))
    return (
        gain.select()
        .where(gain.person_id == person_id, hidden_from(gain, reader), ~fn.EXISTS(announced))
        .order_by(gain.id)
    )


@view
def _gained_in_secret(campaign: Campaign, person_id: int, reader: int) -> list[LevelGained]:
    gains = campaign.fetch(LevelGained, _hidden_levels(person_id, reader))
    return [
        structs.replace(gain, since=entry(campaign, gain.entry_id).data.get(SINCE, gain.entry_id)) for gain in gains
    ]


def secret_levels(campaign: Campaign, who: Person, reader: int = PUBLIC) -> list[LevelGained]:
    """Those that they still have."""
    return [gain for gain in _gained_in_secret(campaign, who.id, reader) if gain.level <= who.level]


def audience_of_level(campaign: Campaign, person_id: int, audience: int) -> int:
    """Who may know of something that would have had this audience, but shows their secret level."""
    reader = audience or player_of(campaign, person_id)
    return GM_ONLY if secret_levels(campaign, person(campaign, person_id), reader) else reader


def showing_levels(campaign: Campaign, entry_ids: Collection[int]) -> list[Entry]:
    """The runs of procedures and orders that show a secret level which one of these entries brought."""
    hidden = LevelRecord.select(LevelRecord.person_id, LevelRecord.entry_id).where(LevelRecord.audience != PUBLIC)
    told, found = EntryRecord, []
    for who in sorted({who for who, entry_id in campaign.execute(hidden).fetchall() if entry_id in entry_ids}):
        for first in secret_levels(campaign, person(campaign, who))[:1]:
            since = told.select().where(told.person_id == who, told.id > first.since, told.audience != GM_ONLY)
            found += campaign.fetch(Entry, since.where(told.figures.contains(f'"{SHOWS_LEVEL}":')))
    return found


def latest_hidden_award(campaign: Campaign, person_id: int, reader: int) -> Awarded | None:
    award = AwardRecord
    hidden = award.select().where(award.person_id == person_id, hidden_from(award, reader))
    return next(iter(campaign.fetch(Awarded, hidden.order_by(award.id.desc()).limit(1))), None)


def earners(campaign: Campaign, entry_ids: Collection[int]) -> list[int]:
    """Those with a secret level who gained XP by any of these entries."""
    award, level = AwardRecord, LevelRecord
    with_secrets = level.select(level.person_id).where(level.audience != PUBLIC)
    query = award.select(award.person_id, award.entry_id).where(award.person_id.in_(with_secrets))
    return sorted({who for who, entry_id in campaign.execute(query).fetchall() if entry_id in entry_ids})


def level_betrayed(campaign: Campaign, who: Person) -> str | None:
    """The objection to doing in the open something that shows their level."""
    betrayed = f"In the open, this would show the level that {who.name} gained in secret."
    return betrayed if secret_levels(campaign, who) else None
