"""Levels that were gained in secret."""

from typing import Any

from msgspec import Struct
from peewee import fn

from app.models.queries import prepared
from app.models.town import AwardRecord, LevelRecord
from app.views.base import Campaign, view
from rules.audience import PUBLIC
from rules.people import Person


class LevelGained(Struct, frozen=True):
    id: int
    entry_id: int
    level: int
    hp: int
    unlocked_in: int | None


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
    return campaign.fetch(LevelGained, _hidden_levels(person_id, reader))


def secret_levels(campaign: Campaign, who: Person, reader: int = PUBLIC) -> list[LevelGained]:
    """Those that they still have."""
    return [gain for gain in _gained_in_secret(campaign, who.id, reader) if gain.level <= who.level]


def latest_hidden_award(campaign: Campaign, person_id: int, reader: int) -> tuple[int, int] | None:
    """Its entry and its audience."""
    award = AwardRecord
    where = award.person_id == person_id, award.xp > 0, hidden_from(award, reader)
    query = award.select(award.entry_id, award.audience).where(*where).order_by(award.id.desc()).limit(1)
    return next(iter(campaign.execute(query).fetchall()), None)


def level_betrayed(campaign: Campaign, who: Person) -> str | None:
    """The objection to doing in the open something that shows their level."""
    betrayed = f"In the open, this would show the level that {who.name} gained in secret."
    return betrayed if secret_levels(campaign, who) else None
