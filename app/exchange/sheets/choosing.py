"""Which of a file's tables come in unless the GM says otherwise."""

import re
from collections.abc import Sequence

from msgspec import structs

from app.exchange.sheets.column_names import FOR_SALE, SheetKind
from app.exchange.sheets.facts import FUND
from app.exchange.sheets.party_rows import FOLLOWERS, names_the_gone
from app.exchange.sheets.table import SheetTable

_STRANGERS = r"npcs?|non-player|rivals?|villains?|enem(y|ies)|monsters?"
STRANGERS = re.compile(rf"(?i)(the |\w+ )?({_STRANGERS})( list| characters)?")  # as a whole heading
NOT_THE_PARTYS = re.compile(
    rf"(?i)\b({_STRANGERS}|treasures?|hoards?|loot|wish ?list|not found)\b|^(sold|lost)( items)?$"
)


def chosen(tables: Sequence[SheetTable], *, one_page: bool) -> list[SheetTable]:
    """The likeliest first. All of an export is wanted, but a GM's own file may also hold NPCs or unfound treasure."""
    first, *others = sorted(tables, key=lambda table: (not table.complete, not table.recognised, _is_doubtful(table)))
    exported = any(table.kind is SheetKind.RULES for table in tables)
    wanted = (table.complete and (exported or _goes_with(table, first, one_page)) for table in others)
    return [first, *(structs.replace(table, wanted=comes) for table, comes in zip(others, wanted, strict=True))]


def _is_doubtful(table: SheetTable) -> bool:
    columns = table.columns.keys()
    strangers = any(map(STRANGERS.fullmatch, table.titles)) and not columns & {"player", "master"}
    nobody = table.kind is SheetKind.PARTY and (strangers or not columns & {"class_name", "master"})
    return nobody or not table.fields or bool(NOT_THE_PARTYS.search(table.sheet) and not FUND.match(table.sheet))


def _goes_with(table: SheetTable, first: SheetTable, one_page: bool) -> bool:
    if table.kind is SheetKind.ORDERS or (table.fields and _is_doubtful(table)):  # Orders spend coins.
        return False
    if table.kind in FOR_SALE or first.kind in FOR_SALE:
        return table.sheet == first.sheet or (one_page and table.kind in FOR_SALE and first.kind in FOR_SALE)
    if one_page or table.sheet == first.sheet or not table.kind is first.kind is SheetKind.PARTY:
        return True
    return "master" in table.columns or bool(FOLLOWERS.search(table.sheet)) or names_the_gone(table.sheet)
