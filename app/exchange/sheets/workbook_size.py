"""Measuring a workbook before it is read.

calamine allots every cell up to the furthest one in use, copies repeated text into each cell, and ends the process if
memory runs out.
"""

import io
import re
import zipfile
from collections.abc import Iterator

from app.exchange.files import MOST_ROWS, TOO_LONG
from app.exchange.other_kinds import other_archive
from app.exchange.sheets.grid import HEADER_WITHIN, MOST_COLUMNS, MOST_LINES, TOO_WIDE
from rules.refusal import BadInput

MOST_UNPACKED = 200 * 1024 * 1024
MOST_CELLS = 5_000_000
TOO_FULL = "It unpacks to more than 200 MB, the most that can be imported."
XLSX_TAG = re.compile(
    rb"<(?:\w+:)?(?:row|(c))(?=[\s/>])(?=(?:[^<>]*?\br=.([A-Z]{0,9})(\d{1,12}))?)([^<>]*)>(?:<(?:\w+:)?v>(\d{1,9})<)?"
)
ODS_TAG = re.compile(rb"<(?:table:(?:covered-)?table(-row|-cell|)|text:s)(?=[\s/>])([^<>]*)>")
ODS_TIMES = re.compile(rb"(?:-repeated|text:c)=.(\d{1,18})")

Reach = Iterator[tuple[int, int, int]]  # a cell's row and column, and the bytes of text that it copies


def unpacked(data: bytes) -> dict[str, bytes]:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        mimetype = archive.open("mimetype").read(100) if "mimetype" in archive.namelist() else b""
        if kind := other_archive(archive.namelist(), mimetype):
            raise BadInput(kind)
        if sum(part.file_size for part in archive.infolist()) > MOST_UNPACKED:
            raise BadInput(TOO_FULL)
        return {name: archive.read(name) for name in archive.namelist()}


def check_size(parts: dict[str, bytes]) -> None:
    size = sum(map(len, parts.values()))
    shared = b"".join(xml for name, xml in parts.items() if name.lower().endswith("sharedstrings.xml"))
    lengths = [len(text) for text in re.split(rb"<(?:\w+:)?si\b", shared)[1:]]
    sheets = [_xlsx_reach(xml, lengths) for name, xml in parts.items() if "worksheets/" in name]
    sheets += map(_ods_reach, re.split(rb"<table:table\s", parts.get("content.xml", b"")))
    earlier_cells = 0
    for sheet in sheets:
        rows = columns = 0
        for row, column, copied in sheet:
            if (size := size + copied) > MOST_UNPACKED:
                raise BadInput(TOO_FULL)
            if row > rows or column > columns:
                rows, columns = max(rows, row), max(columns, column)
                _check_range(rows, columns, earlier_cells)
        earlier_cells += rows * columns


def _check_range(rows: int, columns: int, earlier_cells: int) -> None:
    if rows > MOST_ROWS + HEADER_WITHIN:
        raise BadInput(TOO_LONG)
    if columns > MOST_COLUMNS:
        raise BadInput(TOO_WIDE)
    if earlier_cells + rows * columns > MOST_CELLS:
        raise BadInput(f"It has more than {MOST_CELLS:,} cells, the most that can be imported.")


def _xlsx_reach(xml: bytes, lengths: list[int]) -> Reach:
    """A row or cell that does not give its place follows the one before."""
    row = column = 0
    for tag in XLSX_TAG.finditer(xml):
        is_cell, letters, number, attributes, value = tag.groups()
        row = int(number) if number else row + (not is_cell)
        if row > MOST_LINES:
            raise BadInput(TOO_LONG)
        column = column + 1 if is_cell and not letters else 0
        for letter in letters or b"":
            column = column * 26 + letter - ord("A") + 1
        if is_cell and not attributes.endswith(b"/"):
            yield (
                row,
                column,
                lengths[int(value)] if value and b't="s"' in attributes and int(value) < len(lengths) else 0,
            )


def _ods_reach(xml: bytes) -> Reach:
    row = column = rows = copies = 0
    for tag in ODS_TAG.finditer(xml):
        times = int(repeated[1]) if (repeated := ODS_TIMES.search(tag[2])) else 1
        if tag[1] is None:  # a run of spaces
            yield 0, 0, times * max(copies, 1)
        elif tag[1] != b"-cell":
            row, column, rows = row + times, 0, times
        else:
            column, copies = column + times, rows * times
            if b"value" in tag[2]:
                end = tag.end() if tag[2].endswith(b"/") or copies == 1 else xml.find(b"</table:table-cell", tag.end())
                yield row, column, (copies - 1) * max(end - tag.start(), 0)
