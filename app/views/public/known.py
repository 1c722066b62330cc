"""People and purses as the players know them: as they would be if nothing secret had happened."""

from msgspec import Struct, structs

from app.models.queries import Statement
from app.views.base import Campaign, state, view
from app.views.downtime.engagements import engagements
from rules.people import Person

# A level announced in the open gives away the secret ones below it, so only later ones stay hidden.
SECRET_LEVELS = """
    SELECT gain.person_id, count(*) AS levels, sum(gain.hp) AS hp
    FROM person CROSS JOIN level gain ON gain.person_id = person.id CROSS JOIN entry ON entry.id = gain.entry_id
    WHERE person.status = 'active' AND entry.secret AND gain.level <= person.level AND NOT EXISTS (
        SELECT 1 FROM level later CROSS JOIN entry told ON told.id = later.entry_id
        WHERE later.person_id = person.id AND later.id > gain.id AND NOT told.secret
    )
    GROUP BY gain.person_id
"""
SECRET_COINS = "SELECT coalesce(sum(amount), 0) AS amount FROM ledger WHERE secret = 1 AND person_id IS ?"


class _Gain(Struct, frozen=True):
    person_id: int
    levels: int
    hp: int


class _Sum(Struct, frozen=True):
    amount: int


@view
def _secret_levels(campaign: Campaign) -> dict[int, _Gain]:
    return {gain.person_id: gain for gain in campaign.fetch(_Gain, Statement(SECRET_LEVELS, []))}


def as_known(campaign: Campaign, who: Person) -> Person:
    """Less the levels, and their hit points, that secret deeds have brought."""
    gain = _secret_levels(campaign).get(who.id)
    if gain is None:
        return who
    hp = None if who.hp is None else max(0, who.hp - gain.hp)
    return structs.replace(who, level=max(1, who.level - gain.levels), hp=hp)


def known_purse(campaign: Campaign, owner: Person | None) -> int:
    """Less the ledger rows that are still secret. None stands for the party fund."""
    purse = owner.purse if owner else state(campaign).fund
    return purse - campaign.fetch(_Sum, Statement(SECRET_COINS, [owner.id if owner else None]))[0].amount


def known_doing(campaign: Campaign, who: Person) -> str:
    engagement = engagements(campaign).get(who.id)
    return engagement.doing if engagement and not engagement.secret else ""
