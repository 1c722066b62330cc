"""A sheet with a row for each order, read as the lines that players would send."""

from collections import Counter

from msgspec import structs

from app.exchange.orders.listing import listed_orders
from app.exchange.orders.planning import plan_orders
from app.exchange.owner_names import owner_names
from app.exchange.plan import Change, Plan, PlanLine
from app.exchange.questions import ImportQuestions
from app.exchange.sheets.rows import data_rows
from app.exchange.sheets.table import SheetTable
from app.views.base import Campaign
from rules.refusal import BadInput


def plan_orders_sheet(campaign: Campaign, table: SheetTable, questions: ImportQuestions) -> Plan:
    """Each starts afresh and is paid for, unless the campaign has it already."""
    lines: list[PlanLine] = []
    names, typed = owner_names(campaign), {}
    there = Counter((names[run.order.person_id], run.activity.title, more) for run, more in listed_orders(campaign))
    for record in data_rows(table, questions, lines):
        try:
            record.check_width()
            owner, name, details = (
                " ".join(record.cell(table.columns[key], record.raw(key)).split()) if key in record.given else ""
                for key in ("owner", "name", "details")
            )
        except BadInput as error:
            lines.append(record.held_back(error))
            continue
        if there[order := (owner, name, details)] > 0:
            there[order] -= 1
            lines.append(record.line(Change.SAME, owner, name))
        elif name:
            typed[record.number] = f"{owner}: {', '.join(filter(None, (name, details)))}"
        else:
            lines.append(record.line(Change.SKIP, owner[:60], "No order."))
    plan = plan_orders(campaign, "\n".join(typed.get(row + 1, "") for row in range(max(typed, default=0))))
    # A chat holds much that is no order, but every row here was meant for one.
    lines += (
        structs.replace(line, verdict=Change.PROBLEM, detail=f"Row {line.row}: {line.detail}")
        if line.verdict is Change.SKIP
        else line
        for line in plan.lines
    )
    return structs.replace(plan, lines=lines)
