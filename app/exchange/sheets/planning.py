"""What the tables of a file would do, one after another."""

from collections.abc import Callable, Sequence

from msgspec import structs

from app.actions.play import Play
from app.actions.rehearsal import rehearsal
from app.exchange.plan import Change, Plan, PlanLine, held_back
from app.exchange.questions import ImportQuestions, Unanswered
from app.exchange.sheets.bank_book import plan_bank_book
from app.exchange.sheets.belongings import plan_belongings
from app.exchange.sheets.column_names import SheetKind
from app.exchange.sheets.definitions import plan_tables
from app.exchange.sheets.facts import plan_campaign_sheet, plan_rules_sheet
from app.exchange.sheets.orders import plan_orders_sheet
from app.exchange.sheets.party import plan_party
from app.exchange.sheets.prices import plan_prices
from app.exchange.sheets.table import SheetTable, some
from app.views.base import Campaign
from rules.refusal import BadInput
from rules.words import listed

MOST_TABLES = 100
# In the order of import: each may name what one before it brings in.
PLANNERS: dict[SheetKind, Callable[[Campaign, SheetTable, ImportQuestions], Plan]] = {
    SheetKind.RULES: plan_rules_sheet,
    SheetKind.PRICES: plan_prices,
    SheetKind.SERVICES: plan_prices,
    SheetKind.TABLES: plan_tables,
    SheetKind.CAMPAIGN: plan_campaign_sheet,
    SheetKind.PARTY: plan_party,
    SheetKind.ITEMS: plan_belongings,
    SheetKind.SPELLS: plan_belongings,
    SheetKind.HOLDINGS: plan_belongings,
    SheetKind.BANK: plan_bank_book,
    SheetKind.ORDERS: plan_orders_sheet,
}


def plan_sheets(campaign: Campaign, tables: Sequence[SheetTable], questions: ImportQuestions) -> Plan:
    order = list(PLANNERS)
    wanted = sorted((table for table in tables if table.wanted), key=lambda table: order.index(table.kind))
    if not wanted:
        raise BadInput("Tick a sheet to import.")
    if len(wanted) > MOST_TABLES:
        raise BadInput(f"It has more than {MOST_TABLES} tables, the most that can be imported.")
    plans = _in_turn(campaign, wanted, questions) if wanted[1:] else [_plan(campaign, wanted[0], questions)]
    others = [table for table in tables if not table.wanted]
    remarks = [
        f"The sheet “{table.sheet}” is a {table.kind} too. To bring it in, pick and tick it in the import window."
        for table in others
        if table.complete
    ][:6]
    if unread := [f"“{table.sheet}”" for table in others if table.sheet and table.rows and not table.complete]:
        remarks.append(f"Passed over, as no sheet that Basetown knows: {some(unread, 6)}.")

    def apply(play: Play) -> None:
        for plan in plans:
            if plan.changes:
                plan.apply(play)

    kinds = list(dict.fromkeys(plan.kind for plan in plans))
    return Plan(
        listed(kinds) if len(kinds) <= 2 else "set of sheets",
        [line for plan in plans for line in plan.lines],
        apply,
        list(dict.fromkeys((*(remark for plan in plans for remark in plan.remarks), *remarks))),
    )


def _plan(campaign: Campaign, table: SheetTable, questions: ImportQuestions) -> Plan:
    table.check_columns()
    try:
        table = table.settled(questions)
        plan = PLANNERS[table.kind](campaign, table, questions)
    except Unanswered as error:
        return Plan(table.kind, [held_back(error, table.sheet or "Every row")], lambda _: None)
    lines = sorted(plan.lines, key=lambda line: line.row or 0)
    lines = [structs.replace(line, row=None) for line in lines] if table.turned else lines
    return structs.replace(plan, lines=lines, remarks=[*table.remarks(), *plan.remarks])


def _in_turn(campaign: Campaign, tables: Sequence[SheetTable], questions: ImportQuestions) -> list[Plan]:
    """Each is planned on the campaign as those before it would leave it."""
    plans, listed_in = [], dict[tuple[SheetKind, str], str]()
    with rehearsal(campaign) as play:
        for table in tables:
            try:
                plan = _plan(campaign, table, questions)
                if again := _overruled(table, plan, listed_in, questions):
                    plan = _plan(campaign, structs.replace(table, left_out={**table.left_out, **again}), questions)
                if plan.changes and table is not tables[-1]:
                    plan.apply(play)
            except BadInput as error:
                plan = Plan(table.kind, [held_back(error, table.sheet)], lambda _: None)
            stated = plan.having(Change.ADD, Change.CHANGE, Change.SAME) if table.kind is SheetKind.PRICES else ()
            listed_in |= {(table.kind, line.what): table.sheet for line in stated}
            lines: list[PlanLine] = [structs.replace(line, sheet=table.sheet) for line in plan.lines]
            plans.append(
                structs.replace(
                    plan, lines=lines, remarks=[f"{table.sheet}: {r}" if table.sheet else r for r in plan.remarks]
                )
            )
    return plans


def _overruled(
    table: SheetTable, plan: Plan, listed_in: dict[tuple[SheetKind, str], str], questions: ImportQuestions
) -> dict[int, str]:
    """The rows that would change what an earlier table has stated, and that the GM does not want to."""
    return {
        line.row: f"“{first}” has it too, with other figures."
        for line in plan.having(Change.CHANGE)
        if line.row and (first := listed_in.get((table.kind, line.what))) is not None
        if questions.offer(
            f"“{table.sheet}” lists {line.what} again, with other figures. Which stand?",
            {"The first": True, "The second": False},
        )
    }
