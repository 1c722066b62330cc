"""Finding the tables in a grid of cells: their headers, and what the cells around those say about them."""

import re
from collections.abc import Sequence
from itertools import groupby, pairwise, zip_longest

from msgspec import structs

from app.exchange.files import MOST_ROWS, TOO_LONG
from app.exchange.sheets.column_names import SheetKind
from app.exchange.sheets.columns import DETECTED, DIGIT, SURE, coin_of, is_header, match_columns
from app.exchange.sheets.facts import FUND, headerless_table
from app.exchange.sheets.gm_only import HIDDEN
from app.exchange.sheets.grid import (
    HEADER_WITHIN,
    HIDDEN_ROW,
    MOST_COLUMNS,
    Grid,
    Row,
    filled_rows,
    openings,
    text_grid,
)
from app.exchange.sheets.table import SheetTable
from rules.money import COINS
from rules.refusal import BadInput

MOST_BESIDE = 8


def tables_in_text(text: str) -> list[SheetTable]:
    starts = openings(text)
    separator = max(
        starts, key=lambda mark: (_best_header(starts[mark])[0], min((len(c) for _, c in starts[mark]), default=0))
    )
    return tables_in(text_grid(text, separator))


def tables_in(grid: Grid) -> list[SheetTable]:
    """One for each run of tables of one kind, and none if no row has two cells."""
    starts, kind = [0], None
    for index, (number, cells) in enumerate(grid.rows):
        titled = index > 0 and sum(map(bool, grid.rows[index - 1][1])) == 1
        if kind and not titled and grid.rows[index - 1][0] == number - 1:
            continue
        if not DIGIT.search("".join(cells)) and is_header(own := _best_header([(number, cells)])[2], cells):
            starts += [index - titled] if kind not in (None, own) else []
            kind = own
    parts = (structs.replace(grid, rows=grid.rows[start:end]) for start, end in pairwise((*starts, len(grid.rows))))
    return [table for part in parts if (table := _table_in(part))]


def table_under(sheet: str, header: Row, rows: list[Row], decimal_comma: bool, titles: Sequence[str]) -> SheetTable:
    """A table whose header is known, of the kind that fits that best."""
    kind = _best_header([header])[2]
    headers, rows = _stacked(kind, header, rows)
    return _with_keys(SheetTable(sheet, kind, headers, (), rows, decimal_comma, titles))


def _table_in(grid: Grid) -> SheetTable | None:
    score, best, kind = _best_header(grid.rows)
    if score <= SURE and (other := _turned(grid) or headerless_table(grid)):
        return other
    if score < 0:
        return None
    # A table further down may have the fuller header.
    index = next((index for index in range(best) if is_header(kind, grid.rows[index][1])), best)
    above, (number, headers), rows = grid.rows[:index], grid.rows[index], grid.rows[index + 1 :]
    if score <= SURE and any(cell[:1].isdigit() for cell in headers):  # cells copied without their header
        above, headers, rows = [], [""] * max(len(cells) for _, cells in grid.rows), grid.rows
    elif rows and (joined := _joined(kind, headers, rows[0][1])):
        headers, rows = _marked(headers, joined), rows[1:]
    elif above and not above[-1][1][0] and (marked := _marked(above[-1][1], headers)) != headers:
        above, headers = above[:-1], marked
    if len(rows) > MOST_ROWS:
        raise BadInput(TOO_LONG)
    headers, rows = _stacked(kind, (number, headers), rows)
    titles = [" ".join(filter(None, cells)) for number, cells in above if number not in grid.left_out]
    table = SheetTable(grid.name, kind, headers, (), rows, grid.decimal_comma, titles, merged=grid.merged)
    table = structs.replace(table, left_out=grid.left_out, hidden_columns=grid.hidden_columns, struck=grid.struck)
    return _with_keys(table)


def _best_header(rows: Sequence[Row]) -> tuple[int, int, SheetKind]:
    """Its score, its index and its kind. The first of equals wins."""
    found = [
        (match_columns(kind, cells)[0], index, kind)
        for index, (_, cells) in enumerate(rows[:HEADER_WITHIN])
        if sum(map(bool, cells)) >= 2
        for kind in DETECTED
    ]
    return max(found, key=lambda header: header[0], default=(-1, 0, SheetKind.PARTY))


def _turned(grid: Grid) -> SheetTable | None:
    """A party sheet with a column for each person, and the names of the figures down its side."""
    rows = {number: cells for number, cells in grid.rows if any(cells[1:]) and number <= MOST_COLUMNS}
    columns = zip_longest(*(rows.get(number + 1, ()) for number in range(max(rows, default=0))), fillvalue="")
    (_, headers), *people = filled_rows(columns) if rows else [(0, [])]
    kind = SheetKind.PARTY
    if rows and not headers[corner := min(rows) - 1] and "name" not in match_columns(kind, headers)[1]:
        headers[corner] = "Name"
    if not is_header(kind, headers):
        return None
    return SheetTable(
        grid.name,
        kind,
        headers,
        (),
        people,
        grid.decimal_comma,
        [" ".join(filter(None, cells)) for number, cells in grid.rows if number not in rows],
        turned=True,
        left_out={column + 1: HIDDEN_ROW for column in grid.hidden_columns},
        hidden_columns=frozenset(number - 1 for number in grid.left_out),
        struck={(column + 1, number - 1): text for (number, column), text in grid.struck.items()},
    ).read_as(kind)


def _stacked(kind: SheetKind, header: Row, rows: list[Row]) -> tuple[list[str], list[Row]]:
    """Tables that stand side by side, with an empty column between or with the same header, as one below another."""
    runs = [list(run) for filled, run in groupby(range(len(header[1])), lambda at: bool(header[1][at])) if filled]
    starts = [run[0] for run in runs if is_header(kind, header[1][run[0] : run[-1] + 1])][1:MOST_BESIDE]
    width = header[1].index(header[1][0], 1) if header[1][0] in header[1][1:] else 0
    if not starts and width > 1 and header[1] == header[1][:width] * (len(header[1]) // width):
        starts = list(range(width, len(header[1]), width))
    if not starts:
        return header[1], rows
    (_, headers), *stacked = (
        (number, [""] * start + cells[start:end])
        for start, end in pairwise((0, *starts, MOST_COLUMNS))
        for number, cells in (header, *rows)
        if any(cells[start:end])
    )
    return headers, stacked


def _joined(kind: SheetKind, headers: Sequence[str], below: Sequence[str]) -> list[str] | None:
    """A header of two rows as one: `STR` under `Abilities`, or `sp` under `Price`."""
    score, keys = match_columns(kind, headers)
    pairs = list(zip(headers, [*below, *[""] * len(headers)], strict=False))
    name, under_name = pairs[keys.index("name")] if "name" in keys else ("", "")
    if under_name not in ("", name) or re.search(r"\d", "".join(below)):
        return None
    joined = [f"{top} ({sub})" if top and coin_of(sub) else sub if sub.strip("-") else top for top, sub in pairs]
    gain = match_columns(kind, joined)[0] - score
    says_more = any(
        cell.casefold() in COINS or HIDDEN.search(cell) for cell in (*below, *headers) if cell not in joined
    )
    return joined if gain > 0 or says_more or any(map(HIDDEN.search, below)) else None


def _marked(above: Sequence[str], headers: Sequence[str]) -> list[str]:
    """`GM only` over some columns belongs to each of them."""
    spans = [*above, *[""] * len(headers)]
    for column in range(1, len(headers)):
        spans[column] = spans[column] or spans[column - 1]
    return [
        f"{header} ({span})" if HIDDEN.search(span) and span != header else header
        for header, span in zip(headers, spans, strict=False)
    ]


def _with_keys(table: SheetTable) -> SheetTable:
    """The column after the price names its coin if it holds `gp` or `sp`, whatever its header is."""
    if table.kind is SheetKind.PRICES and FUND.match(next(reversed(table.titles), table.sheet)):
        return table.read_as(SheetKind.ITEMS)  # The party's loot is not for sale.
    keys = (table := table.read_as(table.kind)).keys
    if "price" not in keys[:-1] or "coin" in keys or keys[column := keys.index("price") + 1]:
        return table
    cells = {cell.casefold().rstrip(".") for cell in table.cells_of(column)}
    if "coin" in table.fields and any(coin in cells for coin in COINS if len(coin) == 2):
        return structs.replace(table, keys=(*keys[:column], "coin", *keys[column + 1 :]))
    return table
