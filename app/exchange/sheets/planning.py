"""What the tables of a file would do."""

from collections.abc import Sequence

from msgspec import structs

from app.exchange.plan import Plan
from app.exchange.questions import ImportQuestions
from app.exchange.sheets.columns import SheetKind
from app.exchange.sheets.party import plan_party
from app.exchange.sheets.prices import plan_prices
from app.exchange.sheets.table import SheetTable
from app.views.base import Campaign
from rules.refusal import BadInput


def plan_sheets(campaign: Campaign, tables: Sequence[SheetTable], questions: ImportQuestions) -> Plan:
    table = tables[0]
    if not table.rows:
        raise BadInput("It has no rows below the column names.")
    plan = (plan_party if table.kind is SheetKind.PARTY else plan_prices)(campaign, table)
    others = [
        f"The sheet “{other.sheet}” is a {other.kind} too. Pick it in the import window to bring it in."
        for other in tables
        if other.recognised and other.sheet != table.sheet
    ]
    return structs.replace(plan, remarks=[*plan.remarks, *others])
