"""xlsx and ods files."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from itertools import islice

from python_calamine import (
    CalamineError,
    CalamineWorkbook,
    CellError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from app.exchange.files import tidy
from app.exchange.sheets.grid import BY_FORMAT, UNCALCULATED, Grid, filled_rows, has_decimal_commas
from app.exchange.sheets.workbook_size import MOST_CELLS, unpacked
from rules.refusal import BadInput

DAMAGED = "It is damaged or cut short."
# calamine gives no number formats, so a 3 that is shown as `3 sp` would be taken for gold.
COIN_FORMAT = re.compile(rb'(?i)(?:formatCode="|<number:(?:text|currency-symbol)>)[^"<]{0,80}?\b[scep]\\?p\b')
# A program that is not a spreadsheet writes formulas without their results, and calamine gives those as empty.
NO_RESULT = re.compile(rb'<c (r="\w+")(?: s="\d+")?(?: t="n")?><f>[^<]*</f>(?:<v ?/>|<v></v>)?</c>')


def workbook_grids(data: bytes) -> list[Grid]:
    """The visible sheets."""
    try:
        parts = unpacked(data)
        styles = (parts.get(name, b"") for name in ("xl/styles.xml", "styles.xml", "content.xml"))
        coin = BY_FORMAT if any(COIN_FORMAT.search(xml.partition(b"<office:body")[0]) for xml in styles) else ""
        if any(map(NO_RESULT.search, parts.values())):
            data = _with_formulas_marked(parts)
        with CalamineWorkbook.from_filelike(io.BytesIO(data)) as book:
            sheets = {
                sheet.name: list(filled_rows(_cells(book, sheet.name, with_merges="content.xml" not in parts)))
                for sheet in book.sheets_metadata
                if sheet.visible == SheetVisibleEnum.Visible and sheet.typ == SheetTypeEnum.WorkSheet
            }
    except (CalamineError, zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, OSError):
        raise BadInput(DAMAGED) from None
    return [Grid(name, rows, has_decimal_commas(rows), coin) for name, rows in sheets.items()]


def _with_formulas_marked(parts: dict[str, bytes]) -> bytes:
    marked = rb'<c \1 t="str"><v>%s</v></c>' % UNCALCULATED.encode()
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        for name, xml in parts.items():
            archive.writestr(name, NO_RESULT.sub(marked, xml))
    return data.getvalue()


def _cells(book: CalamineWorkbook, name: str, with_merges: bool) -> Iterator[list[str]]:
    """Text that is merged down a column stands for each of its rows. calamine reads no merges in an ods file."""
    sheet = book.get_sheet_by_name(name, load_merged_cells=with_merges)
    rows = sheet.to_python(skip_empty_area=False, preserve_errors=True)
    covered = (
        (rows[top], below, left)
        for (top, left), (bottom, right) in (sheet.merged_cell_ranges if with_merges else ())
        if left == right
        for below in rows[top + 1 : bottom + 1]
    )
    for first, below, column in islice(covered, MOST_CELLS):
        if column < len(first) and isinstance(text := first[column], str):
            below[column] = text
    return ([_text(cell) if cell != "" else "" for cell in row] for row in rows)


def _text(cell: object) -> str:
    if isinstance(cell, float):
        number = f"{cell:.6f}".rstrip("0").rstrip(".")  # A formula's 0.1 + 0.2 is 0.3.
        return f"{number}0" if number[-4:-3] == "." else number  # 1.125 must not look like a thousand.
    return cell.value if isinstance(cell, CellError) else tidy(str(cell))
