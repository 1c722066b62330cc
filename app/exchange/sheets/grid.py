"""Cells as text, from CSV, pasted cells or a workbook."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import reduce
from itertools import islice

from msgspec import Struct

from app.exchange.files import MOST_ROWS, TOO_LONG
from rules.refusal import BadInput

MOST_COLUMNS = 1000
HEADER_WITHIN = 30  # rows that hold something
MOST_LINES = 2**20  # A spreadsheet may pad its CSV with empty rows, up to its own limit.
TOO_WIDE = f"It has more than {MOST_COLUMNS:,} columns, the most that can be imported."
SEPARATORS = ",;\t|"
UNCALCULATED = "#FORMULA!"  # stands for a formula that was saved without its result
HIDDEN_ROW, STRUCK_ROW = "Hidden in the workbook.", "Struck out in the workbook."
COMMA_DECIMAL = re.compile(r"\0-?\d[\d. \xa0\u202f]{0,20},(?:\d\d?|\d{4,12})(?: ?[a-zA-Z]{2})?(?=\0)")
POINT_DECIMAL = re.compile(r"\0-?(?:\d[\d, ]{0,20}\.\d\d?|[1-9]\d{0,2}(?:,\d{3})+)(?: ?[a-zA-Z]{2})?(?=\0)")

Row = tuple[int, list[str]]  # its number in the spreadsheet, and its cells


class Grid(Struct, frozen=True):
    name: str  # of the sheet in its workbook
    rows: list[Row]  # without the blank ones
    decimal_comma: bool
    left_out: Mapping[int, str] = {}  # rows, each with its reason
    hidden_columns: frozenset[int] = frozenset()
    merged: frozenset[tuple[int, int]] = frozenset()  # the row and column of each cell that is merged with one above
    struck: Mapping[tuple[int, int], str] = {}  # what each cell held that is empty for being struck out


def column_letter(index: int) -> str:
    return (column_letter(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def column_index(place: str) -> int:
    """The 27 of `AB3`."""
    return reduce(lambda index, letter: index * 26 + ord(letter) - ord("A") + 1, place.rstrip("0123456789"), 0) - 1


def filled_rows(rows: Iterable[Sequence[str]]) -> Iterator[Row]:
    filled = 0
    for number, cells in enumerate(rows, 1):
        if "".join(cells).strip():
            filled += 1
            if "".join(cells[MOST_COLUMNS:]):
                raise BadInput(TOO_WIDE)
            yield number, [cell.strip() for cell in cells[:MOST_COLUMNS]]
        if filled > MOST_ROWS + HEADER_WITHIN or number > MOST_LINES:
            raise BadInput(TOO_LONG)


def openings(text: str) -> dict[str, list[Row]]:
    """The first rows as each separator would split them, so that the one that shows a header can be picked."""
    start = text[:200_000].splitlines()[:500]
    split = {separator: _reader(start, separator) for separator in SEPARATORS}
    try:
        return {separator: list(islice(filled_rows(rows), HEADER_WITHIN)) for separator, rows in split.items()}
    except csv.Error:
        raise BadInput("It has a cell that is too long to be part of a sheet.") from None


def text_grid(text: str, separator: str) -> Grid:
    rows: list[Row] = []
    # Spaces after a closing quote are harmless, but a quote that never closes would swallow the rows below it.
    reader = _reader(io.StringIO(f"{_keep_quotes(text, separator)}\n\0", newline=""), separator)
    try:
        rows.extend(filled_rows(reader))
    except csv.Error:
        raise BadInput(f"Row {rows[-1][0] + 1 if rows else 1} has a quote that never closes, or a huge cell.") from None
    number, last = rows.pop()
    if last != ["\0"]:
        raise BadInput(f"Row {number}, column {column_letter(len(last) - 1)} has a quote that never closes.")
    return Grid("", rows, has_decimal_commas(rows, usually=separator == ";"))


def has_decimal_commas(rows: Iterable[Row], usually: bool = False) -> bool:
    """Goes by the cells that hold a number and nothing else."""
    cells = "\0".join(("", *("\0".join(cells) for _, cells in rows), ""))
    return (usually or bool(COMMA_DECIMAL.search(cells))) and not POINT_DECIMAL.search(cells)


def _keep_quotes(text: str, separator: str) -> str:
    """A spreadsheet copies `"Lucky" Jim` as it stands, and the csv module would drop those quotes."""

    def quoted(cell: re.Match[str]) -> str:
        return '"' + cell[0].replace('"', '""') + '"' if cell[1].strip() and "\n" not in cell[0] else cell[0]

    return re.sub(rf'(?<![^{separator}\n]) *+"(?:[^"]++|"")*+"([^{separator}\n]*)', quoted, text)


def _reader(lines: Iterable[str], separator: str) -> Iterator[list[str]]:
    return csv.reader(lines, delimiter=separator, skipinitialspace=True)
