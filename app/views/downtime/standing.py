"""What downtime knows about one person: library, charges, spells, militia and congregation."""

from typing import Any

from msgspec import Struct
from peewee import fn

from app.models.downtime import (
    BusyRecord,
    CongregationMonthRecord,
    CongregationRecord,
    CrimeRecord,
    MilitiaRecord,
    SpellRecord,
    StandingRecord,
)
from app.models.queries import prepared
from app.models.town import PersonRecord
from app.views.base import Campaign, view
from rules.people import Status

MOST_SHOWN = 500
LEARNED, DRILLED = "spell_id", "company_id"  # figures of the entry that brought one, so that hiding that hides this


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
    lesson_id: int | None = None

    @property
    def held(self) -> bool:
        return bool(self.charge) or self.jailed_until is not None


class BusySpell(Struct, frozen=True):
    id: int
    entry_id: int
    audience: int
    person_id: int
    doing: str
    began: int
    until: int


class Congregation(Struct, frozen=True):
    """A congregation as it stands. Its id is its leader's."""

    id: int
    entry_id: int | None
    audience: int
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


def _in_play(table: Any) -> Any:
    """Of a table whose rows have their person's id."""
    active = (PersonRecord.id == table.id) & (PersonRecord.status == Status.ACTIVE)
    return table.select().join(PersonRecord, on=active).order_by(table.id)


def _latest(table: Any) -> Any:
    return prepared(
        lambda who, most: table.select().where(table.person_id == who).order_by(table.id.desc()).limit(most)
    )


_HELD = (StandingRecord.charge != "") | StandingRecord.jailed_until.is_null(False)
_prisoners = prepared(lambda: _in_play(StandingRecord).where(_HELD))
_congregations = prepared(lambda: _in_play(CongregationRecord))
_months, _crimes = _latest(CongregationMonthRecord), _latest(CrimeRecord)


@view
def prisoners(campaign: Campaign) -> dict[int, Standing]:
    """Those who are held for a verdict or in jail."""
    return {row.id: row for row in campaign.fetch(Standing, _prisoners())}


@view
def busy_spells(campaign: Campaign, person_id: int) -> list[BusySpell]:
    return campaign.rows(BusyRecord, BusySpell, person_id=person_id)


@view
def all_busy_spells(campaign: Campaign) -> list[BusySpell]:
    return campaign.rows(BusyRecord, BusySpell)


@view
def congregation_of(campaign: Campaign, person_id: int) -> Congregation | None:
    return campaign.row(CongregationRecord, Congregation, person_id)


@view
def congregations(campaign: Campaign) -> list[Congregation]:
    return campaign.fetch(Congregation, _congregations())


@view
def congregation_months(campaign: Campaign, person_id: int, months: int = 120) -> list[CongregationMonth]:
    return campaign.fetch(CongregationMonth, _months(person_id, months))[::-1]


@view
def spells(campaign: Campaign, person_id: int) -> list[KnownSpell]:
    return sorted(campaign.rows(SpellRecord, KnownSpell, person_id=person_id), key=lambda s: (s.level, s.name))


@view
def crimes(campaign: Campaign, person_id: int) -> list[Crime]:
    return campaign.fetch(Crime, _crimes(person_id, MOST_SHOWN))


@view
def militia(campaign: Campaign) -> list[MilitiaCompany]:
    """The town's companies, the newest first. They outlast their trainers."""
    companies = MilitiaRecord.select(MilitiaRecord, PersonRecord.name.alias("trainer"))
    trained = companies.join(PersonRecord, on=PersonRecord.id == MilitiaRecord.trainer_id)
    return campaign.fetch(MilitiaCompany, trained.order_by(MilitiaRecord.id.desc()).limit(MOST_SHOWN))


@view
def warriors(campaign: Campaign) -> int:
    return int(campaign.scalar(MilitiaRecord.select(fn.sum(MilitiaRecord.number))) or 0)
