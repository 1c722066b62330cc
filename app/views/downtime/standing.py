"""What downtime knows about one person: library, charges, spells, militia and congregation."""

from msgspec import Struct
from peewee import fn

from app.models.downtime import CongregationRecord, MilitiaRecord, StandingRecord
from app.models.queries import Statement
from app.views.base import Campaign, view

MOST_SHOWN = 500
IN_PLAY = "JOIN person ON person.id = own.id AND person.status = 'active'"


class Standing(Struct, frozen=True):
    id: int
    library: int = 0
    skill_die: str | None = None
    skill_modifier: int = 0
    charge: str = ""
    held_since: int = 0
    jailed_until: int | None = None
    last_activity: str = ""
    last_ended: int = 0
    in_a_row: int = 0

    @property
    def held(self) -> bool:
        return bool(self.charge) or self.jailed_until is not None


class Congregation(Struct, frozen=True):
    """A congregation as it stands. Its id is its leader's."""

    id: int
    faith: str
    spending: int
    congregants: int
    tended: int
    energy: int
    terms_id: int
    month_began: int
    month_ends: int
    spent: int | None
    unpaid: bool
    ministered: bool


class CongregationMonth(Struct, frozen=True):
    day: int
    congregants: int
    bond: int
    energy: int


class KnownSpell(Struct, frozen=True):
    id: int
    person_id: int
    name: str
    level: int
    researched: bool


class Crime(Struct, frozen=True):
    id: int
    day: int
    charge: str
    verdict: str
    note: str


class MilitiaCompany(Struct, frozen=True):
    id: int
    trainer: str
    day: int
    number: int
    weapon: str
    detail: str


@view
def standing(campaign: Campaign, person_id: int) -> Standing:
    return campaign.row(StandingRecord, Standing, person_id) or Standing(person_id)


@view
def prisoners(campaign: Campaign) -> dict[int, Standing]:
    """Those who are held for a verdict or in jail."""
    sql = f"SELECT own.* FROM standing own {IN_PLAY} WHERE charge != '' OR jailed_until IS NOT NULL ORDER BY own.id"
    return {row.id: row for row in campaign.fetch(Standing, Statement(sql, []))}


@view
def congregation_of(campaign: Campaign, person_id: int) -> Congregation | None:
    return campaign.row(CongregationRecord, Congregation, person_id)


@view
def congregations(campaign: Campaign) -> list[Congregation]:
    return campaign.fetch(Congregation, Statement(f"SELECT own.* FROM congregation own {IN_PLAY} ORDER BY own.id", []))


@view
def congregation_months(campaign: Campaign, person_id: int, months: int = 120) -> list[CongregationMonth]:
    return campaign.fetch(
        CongregationMonth,
        Statement("SELECT * FROM tally WHERE person_id = ? ORDER BY id DESC LIMIT ?", [person_id, months]),
    )[::-1]


@view
def spells(campaign: Campaign, person_id: int) -> list[KnownSpell]:
    return campaign.fetch(
        KnownSpell, Statement("SELECT * FROM spell WHERE person_id = ? ORDER BY level, name", [person_id])
    )


@view
def crimes(campaign: Campaign, person_id: int) -> list[Crime]:
    return campaign.fetch(
        Crime, Statement("SELECT * FROM crime WHERE person_id = ? ORDER BY id DESC LIMIT ?", [person_id, MOST_SHOWN])
    )


@view
def militia(campaign: Campaign) -> list[MilitiaCompany]:
    """The town's companies, the newest first. They outlast their trainers."""
    sql = "SELECT militia.*, person.name AS trainer FROM militia JOIN person ON person.id = trainer_id"
    return campaign.fetch(MilitiaCompany, Statement(f"{sql} ORDER BY militia.id DESC LIMIT ?", [MOST_SHOWN]))


@view
def warriors(campaign: Campaign) -> int:
    return int(campaign.scalar(MilitiaRecord.select(fn.sum(MilitiaRecord.number))) or 0)
