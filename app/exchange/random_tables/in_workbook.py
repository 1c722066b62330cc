"""The random tables on a workbook's other sheets, which come in with its party or prices."""

from collections.abc import Mapping, Sequence

from msgspec import structs

from app.actions.play import Play
from app.exchange.plan import Plan
from app.exchange.questions import ImportQuestions
from app.exchange.random_tables.cells import tables_in_grids
from app.exchange.random_tables.found import FoundTable
from app.exchange.random_tables.planning import merge_tables
from app.exchange.sheets.grid import Grid
from app.exchange.sheets.table import SheetTable, some
from rules.refusal import BadInput
from rules.ruleset import Ruleset

BySheet = Mapping[str, Sequence[FoundTable]]


def tables_beside(grids: Sequence[Grid], sheets: Sequence[SheetTable]) -> BySheet:
    """Only those that name their dice: any list may be numbered."""
    known, found = {sheet.sheet for sheet in sheets if sheet.recognised}, {}
    for grid in (grid for grid in grids if known and grid.name not in known):
        try:
            tables = [table for table in tables_in_grids([grid]) if table.dice]
        except BadInput:
            continue
        if tables:
            found[grid.name] = tables
    return found


def with_random_tables(plan: Plan, rules: Ruleset, by_sheet: BySheet, questions: ImportQuestions) -> Plan:
    """A table that has a problem never holds up the party."""
    found, names = [table for tables in by_sheet.values() for table in tables], some([f"“{n}”" for n in by_sheet], 6)
    try:
        sound = not merge_tables(rules, found, "Table", ImportQuestions(None)).plan("").held
    except BadInput:
        sound = False
    if not sound:
        remark = (
            f"Passed over: the random tables of {names}. Copy one and use Edit › Paste cells to see what is unclear."
        )
        return structs.replace(plan, remarks=[*plan.remarks, remark])
    if not questions.offer(f"There are random tables in {names}.", {"Bring them in": True, "Leave them out": False}):
        return plan
    tables = merge_tables(rules, found, "Table", questions).plan("")

    def apply(play: Play) -> None:
        if tables.changes:  # First, since it puts back the other procedures as they were when it was planned.
            tables.apply(play)
        plan.apply(play)

    return Plan(plan.kind, [*plan.lines, *tables.lines], apply, [*plan.remarks, *tables.remarks])
