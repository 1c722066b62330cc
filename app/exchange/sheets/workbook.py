"""xlsx and ods files."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from itertools import islice
from xml.etree.ElementTree import ParseError

from python_calamine import (
    CalamineError,
    CalamineWorkbook,
    CellError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from app.exchange.files import tidy
from app.exchange.sheets.grid import HIDDEN_ROW, STRUCK_ROW, UNCALCULATED, Grid, Row, filled_rows, has_decimal_commas
from app.exchange.sheets.table import some
from app.exchange.sheets.workbook_layout import SheetLayout, layouts_of, sheet_parts
from app.exchange.sheets.workbook_size import MOST_CELLS, check_size, unpacked
from rules.refusal import BadInput

DAMAGED = "It is damaged or cut short."
BARE = re.compile(r"-?\d[\d., ]*")
COMMENTS = re.compile(r"xl/(threadedC|c)omments")
RULES_SHEET = "House rules"
# An export's sheets that are not read. They may be past any limit, and an order given again would be paid for again.
HISTORY = ("Ledger", "Chronicle", "Calendar", "Hauls", "Board", "Orders")
UNREADABLE = (RuntimeError, EOFError, OSError)
# A program that is not a spreadsheet writes formulas without their results, and calamine gives those as empty.
NO_RESULT = re.compile(rb'<c (r="\w+")(?: s="\d+")?(?: t="n")?><f>[^<]*</f>(?:<v ?/>|<v></v>)?</c>')


def workbook_grids(data: bytes) -> tuple[list[Grid], list[str]]:
    """The visible sheets, and remarks on what is not read."""
    try:
        parts = unpacked(data)
        own = sheet_parts(parts)
        unread = {own[name] for name in HISTORY if name in own} if RULES_SHEET in own else set()
        read = {name: xml for name, xml in parts.items() if name not in unread}
        check_size(read)
        layouts = layouts_of(read)
        if any(map(NO_RESULT.search, read.values())):
            data = _with_formulas_marked(parts)
        with CalamineWorkbook.from_filelike(io.BytesIO(data)) as book:
            sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
            sheets = [sheet for sheet in sheets if own.get(sheet.name) not in unread]
            hidden = [sheet.name for sheet in sheets if sheet.visible != SheetVisibleEnum.Visible]
            grids = [
                _grid(book, sheet.name, layouts.get(sheet.name, SheetLayout()), with_merges="content.xml" not in parts)
                for sheet in sheets
                if sheet.name not in hidden
            ]
            return grids, list(_remarks(grids, hidden, parts))
    except BadInput:
        raise
    except (CalamineError, zipfile.BadZipFile, zlib.error, ParseError, LookupError, ValueError, *UNREADABLE):
        raise BadInput(DAMAGED) from None


def _remarks(grids: list[Grid], hidden: list[str], parts: dict[str, bytes]) -> Iterator[str]:
    yield from (f"Hidden, and left out: the sheet “{sheet}”." for sheet in hidden[:6])
    if struck := [f"“{text[:30]}”" for grid in grids for text in grid.struck.values()]:
        yield f"Struck out, and left out: {some(struck, 6)}."
    if any(map(COMMENTS.match, parts)) or b"<office:annotation" in parts.get("content.xml", b""):
        yield "Comments on cells are not imported. Put any that you need in a column called Notes."


def _with_formulas_marked(parts: dict[str, bytes]) -> bytes:
    marked = rb'<c \1 t="str"><v>%s</v></c>' % UNCALCULATED.encode()
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        for name, xml in parts.items():
            archive.writestr(name, NO_RESULT.sub(marked, xml))
    return data.getvalue()


def _grid(book: CalamineWorkbook, name: str, layout: SheetLayout, with_merges: bool) -> Grid:
    """Text that is merged down a column stands for each of its rows. calamine reads no merges in an ods file."""
    sheet = book.get_sheet_by_name(name, load_merged_cells=with_merges)
    cells = sheet.to_python(skip_empty_area=False, preserve_errors=True)
    covered = (
        (top, below, left)
        for (top, left), (bottom, right) in (sheet.merged_cell_ranges if with_merges else ())
        if left == right
        for below in range(top + 1, min(bottom + 1, len(cells)))
    )
    merged = set()
    for top, below, column in islice(covered, MOST_CELLS):
        if column < len(cells[top]) and isinstance(text := cells[top][column], str):
            cells[below][column] = text
            merged.add((below + 1, column))
            if (top + 1, column) in layout.struck:
                layout.struck[below + 1, column] = layout.struck[top + 1, column]
    for (row, column), coin in layout.coins.items():
        if row <= len(cells) and column < len(cells[0]) and BARE.fullmatch(text := _text(cells[row - 1][column])):
            cells[row - 1][column] = f"{text} {coin}"
    rows = list(filled_rows([_text(cell) if cell != "" else "" for cell in row] for row in cells))
    left_out, struck = _drop_struck(rows, layout)
    hidden_columns = frozenset(layout.hidden_columns)
    return Grid(name, rows, has_decimal_commas(rows), left_out, hidden_columns, frozenset(merged), struck)


def _drop_struck(rows: list[Row], layout: SheetLayout) -> tuple[dict[int, str], dict[tuple[int, int], str]]:
    """Gives the rows that are left out whole, and what the emptied cells held."""
    left_out, struck = dict.fromkeys(layout.hidden_rows, HIDDEN_ROW), dict[tuple[int, int], str]()
    for number, texts in rows if layout.struck else ():
        rest = [tidy(layout.struck.get((number, at), text)) if text else "" for at, text in enumerate(texts)]
        if not any(rest):
            left_out.setdefault(number, STRUCK_ROW)
        elif number not in left_out:
            struck |= {(number, at): text for at, text in enumerate(texts) if text and not rest[at]}
            texts[:] = rest
    return left_out, struck


def _text(cell: object) -> str:
    if isinstance(cell, float):
        number = f"{cell:.6f}".rstrip("0").rstrip(".")  # A formula's 0.1 + 0.2 is 0.3.
        return f"{number}0" if number[-4:-3] == "." else number  # 1.125 must not look like a thousand.
    return cell.value if isinstance(cell, CellError) else tidy(str(cell))
