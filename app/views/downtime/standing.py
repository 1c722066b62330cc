"""What downtime knows about one person: library, charges, spells, militia and congregation."""

from msgspec import Struct
from peewee import fn

from app.models.base import select
from app.models.downtime import CongregationRecord, MilitiaRecord, StandingRecord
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


class Parish(Struct, frozen=True):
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


class Tally(Struct, frozen=True):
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
    return StandingRecord.row(Standing, person_id) or Standing(person_id)


@view
def prisoners(campaign: Campaign) -> dict[int, Standing]:
    """Those who are held for a verdict or in jail."""
    sql = f"SELECT own.* FROM standing own {IN_PLAY} WHERE charge != '' OR jailed_until IS NOT NULL ORDER BY own.id"
    return {row.id: row for row in select(Standing, sql)}


@view
def parish(campaign: Campaign, person_id: int) -> Parish | None:
    return CongregationRecord.row(Parish, person_id)


@view
def parishes(campaign: Campaign) -> list[Parish]:
    return select(Parish, f"SELECT own.* FROM congregation own {IN_PLAY} ORDER BY own.id")


@view
def tallies(campaign: Campaign, person_id: int, months: int = 120) -> list[Tally]:
    return select(Tally, "SELECT * FROM tally WHERE person_id = ? ORDER BY id DESC LIMIT ?", person_id, months)[::-1]


@view
def spells(campaign: Campaign, person_id: int) -> list[KnownSpell]:
    return select(KnownSpell, "SELECT * FROM spell WHERE person_id = ? ORDER BY level, name", person_id)


@view
def crimes(campaign: Campaign, person_id: int) -> list[Crime]:
    return select(Crime, "SELECT * FROM crime WHERE person_id = ? ORDER BY id DESC LIMIT ?", person_id, MOST_SHOWN)


@view
def militia(campaign: Campaign) -> list[MilitiaCompany]:
    """The town's companies, the newest first. They outlast their trainers."""
    sql = "SELECT militia.*, person.name AS trainer FROM militia JOIN person ON person.id = trainer_id"
    return select(MilitiaCompany, f"{sql} ORDER BY militia.id DESC LIMIT ?", MOST_SHOWN)


@view
def warriors(campaign: Campaign) -> int:
    return int(MilitiaRecord.select(fn.sum(MilitiaRecord.number)).scalar() or 0)
