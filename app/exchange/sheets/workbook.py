"""xlsx and ods files."""

import io
import re
import zipfile
import zlib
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
from app.exchange.sheets.grid import UNCALCULATED, Grid, filled_rows, has_decimal_commas
from app.exchange.sheets.workbook_layout import SheetLayout, layouts_of, sheet_parts
from app.exchange.sheets.workbook_size import MOST_CELLS, check_size, unpacked
from rules.refusal import BadInput

DAMAGED = "It is damaged or cut short."
BARE = re.compile(r"-?\d[\d., ]*")
RULES_SHEET = "House rules"
# An export's sheets that are not read. They may be past any limit, and an order given again would be paid for again.
HISTORY = ("Ledger", "Chronicle", "Calendar", "Hauls", "Board", "Orders")
UNREADABLE = (RuntimeError, EOFError, OSError)
# A program that is not a spreadsheet writes formulas without their results, and calamine gives those as empty.
NO_RESULT = re.compile(rb'<c (r="\w+")(?: s="\d+")?(?: t="n")?><f>[^<]*</f>(?:<v ?/>|<v></v>)?</c>')


def workbook_grids(data: bytes) -> tuple[list[Grid], list[str]]:
    """The visible sheets, and the names of the hidden ones."""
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
            return [
                _grid(book, sheet.name, layouts.get(sheet.name, SheetLayout()), with_merges="content.xml" not in parts)
                for sheet in sheets
                if sheet.name not in hidden
            ], hidden
    except BadInput:
        raise
    except (CalamineError, zipfile.BadZipFile, zlib.error, ParseError, LookupError, ValueError, *UNREADABLE):
        raise BadInput(DAMAGED) from None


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
    for (row, column), coin in layout.coins.items():
        if row <= len(cells) and column < len(cells[0]) and BARE.fullmatch(text := _text(cells[row - 1][column])):
            cells[row - 1][column] = f"{text} {coin}"
    rows = list(filled_rows([_text(cell) if cell != "" else "" for cell in row] for row in cells))
    hidden = frozenset(layout.hidden_rows), frozenset(layout.hidden_columns)
    return Grid(name, rows, has_decimal_commas(rows), *hidden, frozenset(merged))


def _text(cell: object) -> str:
    if isinstance(cell, float):
        number = f"{cell:.6f}".rstrip("0").rstrip(".")  # A formula's 0.1 + 0.2 is 0.3.
        return f"{number}0" if number[-4:-3] == "." else number  # 1.125 must not look like a thousand.
    return cell.value if isinstance(cell, CellError) else tidy(str(cell))
