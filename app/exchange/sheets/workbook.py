"""xlsx and ods files."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator

from python_calamine import CalamineError, CalamineWorkbook, CellError, SheetTypeEnum, SheetVisibleEnum

from app.exchange.files import tidy
from app.exchange.sheets.grid import HEADER_WITHIN, MOST_COLUMNS, MOST_ROWS, TOO_LONG, TOO_WIDE, Grid, filled_rows
from rules.refusal import BadInput

MOST_UNPACKED = 200 * 1024 * 1024
MOST_CELLS = 5_000_000
DAMAGED = "It is damaged, or is not an xlsx or ods workbook."


def workbook_grids(data: bytes) -> list[Grid]:
    """The visible sheets."""
    try:
        _check_size(data)
        with CalamineWorkbook.from_filelike(io.BytesIO(data)) as book:
            return [
                Grid(sheet.name, list(filled_rows(_rows(book, sheet.name))))
                for sheet in book.sheets_metadata
                if sheet.visible == SheetVisibleEnum.Visible and sheet.typ == SheetTypeEnum.WorkSheet
            ]
    except (CalamineError, zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, OSError):
        raise BadInput(DAMAGED) from None


def _rows(book: CalamineWorkbook, sheet: str) -> Iterator[list[str]]:
    for row in book.get_sheet_by_name(sheet, load_merged_cells=False).to_python(
        skip_empty_area=False, preserve_errors=True
    ):
        yield [_text(cell) for cell in row]


def _text(cell: object) -> str:
    if isinstance(cell, float):
        return f"{cell:.6f}".rstrip("0").rstrip(".")  # A formula's 0.1 + 0.2 is 0.3.
    return cell.value if isinstance(cell, CellError) else tidy(str(cell))


def _check_size(data: bytes) -> None:
    """calamine allots every cell up to the furthest one in use, and ends the process if memory runs out."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(part.file_size for part in archive.infolist()) > MOST_UNPACKED:
            raise BadInput("It unpacks to more than 200 MB, the most that can be imported.")
        for name in archive.namelist():
            reach = _ods_reach if name == "content.xml" else _xlsx_reach if "worksheets/" in name else None
            rows = columns = 0
            for row, column in reach(archive.read(name)) if reach else ():
                rows, columns = max(rows, row), max(columns, column)
                if rows > MOST_ROWS + HEADER_WITHIN:
                    raise BadInput(TOO_LONG)
                if columns > MOST_COLUMNS:
                    raise BadInput(TOO_WIDE)
                if rows * columns > MOST_CELLS:
                    raise BadInput(f"It has more than {MOST_CELLS:,} cells, the most that can be imported.")


def _xlsx_reach(xml: bytes) -> Iterator[tuple[int, int]]:
    for cell in re.finditer(rb'[<:]c\s[^<>]*?\br="([A-Z]{1,9})(\d{1,12})"[^<>/]*>', xml):
        column = 0
        for letter in cell[1]:
            column = column * 26 + letter - ord("A") + 1
        yield int(cell[2]), column


def _ods_reach(xml: bytes) -> Iterator[tuple[int, int]]:
    row = column = 0
    for tag in re.finditer(rb"<table:(?:covered-)?table(-row|-cell|)(?=[\s/>])([^<>]*)>", xml):
        repeated = re.search(rb'-repeated="(\d{1,18})"', tag[2])
        times = int(repeated[1]) if repeated else 1
        if tag[1] != b"-cell":
            row, column = row + times if tag[1] else 0, 0
            continue
        column += times
        if b"value" in tag[2]:
            yield row, column
