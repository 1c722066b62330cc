"""Whether rows are a random table or a sheet: a party or a price list may be numbered too."""

from collections.abc import Callable, Sequence

from app.exchange.random_tables.found import FoundTable
from app.exchange.sheets.table import SheetTable
from rules.refusal import BadInput

SURE_SIGNS = {"price", "class_name", "master", "owner", "least"}


def tables_or_sheets(
    find_tables: Callable[[], Sequence[FoundTable]], find_sheets: Callable[[], Sequence[SheetTable]]
) -> tuple[Sequence[FoundTable], Sequence[SheetTable]]:
    """One of the two is empty."""
    fault = None
    try:
        sheets = find_sheets()
    except BadInput as error:  # Prose is no CSV, and may leave a quote open.
        sheets, fault = [], error
    known = [sheet for sheet in sheets if sheet.recognised]
    if any(not sheet.fields or SURE_SIGNS & sheet.columns.keys() for sheet in known):
        return [], sheets
    try:
        tables = find_tables()
    except BadInput:
        if not known and not fault:
            raise
        tables = []
    if tables and (any(table.dice for table in tables) or not (known or all(table.doubtful for table in tables))):
        return tables, []
    if fault:
        raise fault
    return [], sheets
