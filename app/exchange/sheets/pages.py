"""The tables of a Markdown page, each with the headings and prose that it stands under."""

import re
from collections.abc import Iterator, Sequence

from msgspec import structs

from app.exchange.sheets.grid import Row, has_decimal_commas
from app.exchange.sheets.header import table_under
from app.exchange.sheets.markdown import Mark, MarkdownLine, has_markdown_table, read_markdown
from app.exchange.sheets.table import SheetTable

_PRICE = r"\d[\d,.]*+ ?[gscep]p\b"
PRICED_ITEM = re.compile(rf"(?i)(.{{1,120}}?)(?:[\s:.,–—-]+({_PRICE}.*)|\s*\(({_PRICE})\))")
PRICED_LIST = re.compile(rf"(?im)^ {{0,8}}[-*+] .{{1,200}}?{_PRICE}")
MOST_NOTES = 200


def looks_like_page(text: str) -> bool:
    return has_markdown_table(text) or len(PRICED_LIST.findall(text[:20_000])) >= 2


def tables_on_page(text: str) -> list[SheetTable]:
    """Its tables or, if it has none, its lists of priced goods."""
    lines = list(read_markdown(text))
    if not any(line.mark is Mark.TABLE_HEADER for line in lines):
        lines = list(_lists_as_tables(lines))
    prose = [line.cells[0] for line in lines if line.mark not in (Mark.TABLE_HEADER, Mark.TABLE_ROW)][:MOST_NOTES]
    found: list[tuple[Row, list[Row], list[MarkdownLine]]] = []
    above: list[MarkdownLine] = []  # the headings that are open, and the prose since the last table
    for line in lines:
        if line.mark is Mark.TABLE_HEADER:
            found.append(((line.number, line.cells), [], above))
            above = [title for title in above if title.mark is Mark.HEADING]
        elif line.mark is Mark.TABLE_ROW:
            found[-1][1].extend([(line.number, line.cells)] if any(line.cells) else [])
        elif line.mark is Mark.HEADING:
            above = [*(title for title in above if title.mark is Mark.HEADING and title.depth < line.depth), line]
        elif line.mark is Mark.PARAGRAPH:
            above = [*above[-MOST_NOTES:], line]
    return [structs.replace(_table(*each), elsewhere=prose) for each in found if each[1]]


def _table(header: Row, rows: list[Row], above: Sequence[MarkdownLine]) -> SheetTable:
    if not any(header[1]) and rows[1:]:  # A table must have a header, so some converters add an empty one.
        header, *rows = rows
    name = next((title.cells[0][:40] for title in reversed(above) if title.mark is Mark.HEADING), "")
    titles = [title.cells[0] for title in above]
    table = table_under(name or f"Line {header[0]}", header, rows, has_decimal_commas(rows), titles)
    if "name" not in table.columns or len(table.headers) < len(header[1]):  # The second is side by side.
        return table
    nameless = (
        number for (number, _), name in zip(table.rows, table.cells_of(table.columns["name"]), strict=True) if not name
    )
    return structs.replace(table, left_out=dict.fromkeys(nameless, "Its name is struck out, or empty."))


def _lists_as_tables(lines: Sequence[MarkdownLine]) -> Iterator[MarkdownLine]:
    in_table = False
    for line in lines:
        if line.mark is not Mark.LIST_ITEM:
            in_table = False
            yield line
        elif (priced := PRICED_ITEM.fullmatch(line.cells[0][:300])) or in_table:
            if not in_table:
                yield MarkdownLine(line.number, Mark.TABLE_HEADER, ["Item", "Price"])
            in_table = True
            cells = [priced[1], priced[2] or priced[3]] if priced else [line.cells[0], ""]
            yield MarkdownLine(line.number, Mark.TABLE_ROW, cells)
