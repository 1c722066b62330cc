"""What happened to each person during the latest advance."""

from msgspec import Struct

from app.models.downtime import AdvanceRecord
from app.models.queries import Statement
from app.models.town import ONLY_ROW
from app.views.base import Campaign, view

MOST_LINES = 40


class Advance(Struct, frozen=True):
    began: int
    until: int


class ReportLine(Struct, frozen=True):
    day: int
    text: str
    secret: bool


class Totals(Struct, frozen=True):
    person_id: int
    name: str
    coin: int
    xp: int
    lines: int


class PersonReport(Struct, frozen=True):
    totals: Totals
    lines: list[ReportLine]  # the latest few


@view
def latest_advance(campaign: Campaign) -> Advance | None:
    return campaign.row(AdvanceRecord, Advance, ONLY_ROW)


@view
def reports(campaign: Campaign) -> list[PersonReport]:
    totals = """SELECT person_id, name, sum(coin) AS coin, sum(report.xp) AS xp, count(*) AS lines
        FROM report JOIN person ON person.id = person_id GROUP BY person_id"""
    lines = "SELECT * FROM report WHERE person_id = ? ORDER BY id DESC LIMIT ?"
    return [
        PersonReport(row, campaign.fetch(ReportLine, Statement(lines, [row.person_id, MOST_LINES]))[::-1])
        for row in campaign.fetch(Totals, Statement(totals, []))
    ]
