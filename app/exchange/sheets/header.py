"""Finding the table in a grid of cells: its header, and what the cells around that say about it."""

import re
from collections.abc import Sequence
from itertools import groupby, pairwise, zip_longest

from app.exchange.sheets.columns import SURE, SheetKind, coin_of, is_header, match_columns
from app.exchange.sheets.grid import (
    HEADER_WITHIN,
    MOST_COLUMNS,
    MOST_ROWS,
    TOO_LONG,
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
COIN_NOTE = re.compile(
    r"(?i)\b(?:prices?|costs?|values?|amounts?)\b[^.]{0,30}?(?:\bin |\()([gscep]\.?p|gold|silver|copper)"
    r"(?: pieces| coins)?(?=$|[^\w\s]| unless| except| each)"
)


def table_in_text(text: str) -> SheetTable | None:
    starts = openings(text)
    separator = max(
        starts, key=lambda mark: (_best_header(starts[mark])[0], min((len(c) for _, c in starts[mark]), default=0))
    )
    return table_in(text_grid(text, separator))


def table_in(grid: Grid) -> SheetTable | None:
    """None if no row has two cells."""
    score, best, kind = _best_header(grid.rows)
    if score < 0:
        return None
    if score <= SURE and (turned := _turned(grid)):
        return turned
    # A table further down may have the fuller header.
    index = next((index for index in range(best) if is_header(kind, grid.rows[index][1])), best)
    headers, rows = grid.rows[index][1], grid.rows[index + 1 :]
    if score <= SURE and any(cell[:1].isdigit() for cell in headers):  # cells copied without their header
        headers, rows = [""] * max(len(cells) for _, cells in grid.rows), grid.rows
    elif rows and (joined := _joined(kind, headers, rows[0][1])):
        headers, rows = joined, rows[1:]
    if len(rows) > MOST_ROWS:
        raise BadInput(TOO_LONG)
    headers, rows = _stacked(kind, (grid.rows[index][0], headers), rows)
    keys = _with_coin_column(match_columns(kind, headers)[1], rows)
    return SheetTable(grid.name, kind, headers, keys, rows, grid.decimal_comma, _noted_coin(grid))


def _best_header(rows: Sequence[Row]) -> tuple[int, int, SheetKind]:
    """Its score, its index and its kind. The first of equals wins."""
    found = [
        (match_columns(kind, cells)[0], index, kind)
        for index, (_, cells) in enumerate(rows[:HEADER_WITHIN])
        if sum(map(bool, cells)) >= 2
        for kind in SheetKind
    ]
    return max(found, key=lambda header: header[0], default=(-1, 0, SheetKind.PARTY))


def _turned(grid: Grid) -> SheetTable | None:
    """A party sheet with a column for each person, and the names of the figures down its side."""
    rows = {number: cells for number, cells in grid.rows if any(cells[1:]) and number <= MOST_COLUMNS}
    columns = zip_longest(*(rows.get(number + 1, ()) for number in range(max(rows, default=0))), fillvalue="")
    (_, headers), *people = filled_rows(columns) if rows else [(0, [])]
    if not is_header(kind := SheetKind.PARTY, headers):
        return None
    return SheetTable(
        grid.name, kind, headers, match_columns(kind, headers)[1], people, grid.decimal_comma, grid.coin, True
    )


def _stacked(kind: SheetKind, header: Row, rows: list[Row]) -> tuple[list[str], list[Row]]:
    """Tables that stand side by side, with an empty column between, as one below another."""
    runs = [list(run) for filled, run in groupby(range(len(header[1])), lambda at: bool(header[1][at])) if filled]
    starts = [run[0] for run in runs if is_header(kind, header[1][run[0] : run[-1] + 1])][1:MOST_BESIDE]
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
    return joined if gain > 0 or (gain == 0 and any(cell.casefold() in COINS for cell in below)) else None


def _with_coin_column(keys: tuple[str, ...], rows: Sequence[Row]) -> tuple[str, ...]:
    """The column after the price names its coin if it holds `gp` or `sp`, whatever its header is."""
    if "price" not in keys[:-1] or "coin" in keys or keys[column := keys.index("price") + 1]:
        return keys
    cells = {cells[column].casefold().rstrip(".") for _, cells in rows if column < len(cells)} - {""}
    return (
        (*keys[:column], "coin", *keys[column + 1 :])
        if any(coin in cells for coin in COINS if len(coin) == 2)
        else keys
    )


def _noted_coin(grid: Grid) -> str:
    """`All prices are in silver`, as a title or a footnote."""
    for _, cells in (*grid.rows[:HEADER_WITHIN], *grid.rows[-3:]):
        if sum(map(bool, cells)) == 1 and (note := COIN_NOTE.search("".join(cells))):
            return coin_of(note[1])
    return grid.coin
