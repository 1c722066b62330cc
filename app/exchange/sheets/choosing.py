"""Which of a file's tables come in unless the GM says otherwise."""

from collections.abc import Sequence

from msgspec import structs

from app.exchange.sheets.column_names import SheetKind
from app.exchange.sheets.party_rows import FOLLOWERS, GONE
from app.exchange.sheets.table import SheetTable


def chosen(tables: Sequence[SheetTable], *, one_page: bool) -> list[SheetTable]:
    """The likeliest first. All of a page or an export is wanted, but a workbook may also hold NPCs or treasure."""
    first, *others = sorted(tables, key=lambda table: (not table.complete, not table.recognised, not table.fields))
    everything = one_page or any(table.literal for table in tables)
    return [
        first,
        *(
            structs.replace(table, wanted=table.complete and (everything or _goes_with(table, first)))
            for table in others
        ),
    ]


def _goes_with(table: SheetTable, first: SheetTable) -> bool:
    if table.sheet == first.sheet:
        return True
    if SheetKind.PRICES in (table.kind, first.kind):
        return False
    if table.kind is not SheetKind.PARTY or first.kind is not SheetKind.PARTY:
        return True
    return "master" in table.columns or bool(FOLLOWERS.search(table.sheet) or GONE.match(table.sheet))
