"""The whole campaign as one xlsx workbook, which imports into an empty campaign as the same party."""

import io
import re
from collections.abc import Iterable, Sequence
from decimal import Decimal
from typing import Any

import xlsxwriter  # type: ignore[import-untyped]

from app.exchange.export import TABLES, Cell, Rows, gold, rows_of, title_of
from app.exchange.files import MOST_ROWS
from app.exchange.formulas import guarded
from app.exchange.house_rules import house_rules_toml
from app.exchange.sheets.workbook import RULES_SHEET
from app.views.base import Campaign, ruleset, state
from app.views.public.known import known_purse

WIDEST = 48  # characters
PIECE = re.compile(
    r"(?s).{1,30000}(?:(?<=\w)(?=\w)|$)|.{1,30000}"
)  # A cell holds 32,767, and loses spaces at its ends.


def export_workbook(campaign: Campaign) -> bytes:
    with xlsxwriter.Workbook(data := io.BytesIO(), {"in_memory": True}) as book:
        book.set_properties({"title": state(campaign).name})
        _add_sheet(book, "Campaign", _campaign(campaign), with_header=False)
        for table in TABLES:
            _add_sheet(book, title_of(table), rows_of(campaign, table), with_header=True)
        _add_sheet(book, RULES_SHEET, _house_rules(campaign), with_header=False)
    for sheet in book.worksheets():  # Left to the collector, the cells would go all at once, and stall the window.
        while sheet.table:
            sheet.table.popitem()
    return data.getvalue()


def _campaign(campaign: Campaign) -> Rows:
    now = state(campaign)
    yield "Sessions played", now.session
    yield "Party fund", gold(now.fund)
    if secret := now.fund - known_purse(campaign, None):
        yield "Of that, secret", gold(secret)
    yield "Day number", now.today, ruleset(campaign).calendar.format(now.today)


def _house_rules(campaign: Campaign) -> Rows:
    """A line in each row, or as few more as keeps it within what can be imported."""
    lines = list(filter(None, house_rules_toml(ruleset(campaign)).decode().split("\n")))
    each = len(lines) // MOST_ROWS + 1
    return (PIECE.findall("\n".join(lines[start : start + each])) for start in range(0, len(lines), each))


def _add_sheet(book: Any, title: str, rows: Iterable[Sequence[Cell]], *, with_header: bool) -> None:
    """Text is written as text, so that none of it can become a formula, a number or a link."""
    sheet, bold = book.add_worksheet(title), book.add_format({"bold": True, "bottom": with_header})
    coins = book.add_format({"num_format": "#,##0.00"})
    widths: dict[int, int] = {}
    for row, cells in enumerate(rows):
        for column, cell in enumerate(cells):
            if cell is None or cell == "":
                continue
            if isinstance(cell, bool | str):
                cell = guarded(cell) if isinstance(cell, str) else "yes" if cell else "no"
                sheet.write_string(row, column, cell, bold if with_header and not row else None)
            else:
                sheet.write_number(row, column, float(cell), coins if isinstance(cell, Decimal) else None)
            widths[column] = max(widths.get(column, 0), len(cell) if isinstance(cell, str) else len(f"{cell:,.2f}"))
    for column, width in widths.items():
        sheet.set_column(column, column, min(width, WIDEST) + 2)
    if with_header:
        sheet.freeze_panes(1, 0)
