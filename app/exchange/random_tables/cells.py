"""Random tables in cells: a spreadsheet's, or a Markdown table's."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from msgspec import structs

from app.exchange.random_tables.found import (
    MOST_LINES,
    FoundRow,
    FoundTable,
    Span,
    dice_in,
    found_row,
    name_in,
    read_span,
    spans_by_weight,
)
from app.exchange.sheets.gm_only import GM_ONLY
from app.exchange.sheets.grid import Grid
from app.exchange.sheets.markdown import Mark, read_markdown
from rules.refusal import BadInput

ROLL = re.compile(r"(?i)(die |dice )?(rolls?|rolled|die|dice|range|total|score|from|min|low|no\.?|number|#)")
UP_TO = re.compile(r"(?i)to|max|high")
WEIGHT = re.compile(r"(?i)weights?|chances?|odds|probability|%")
NOTE = re.compile(r"(?i)notes?|remarks?|comments?|truth|true\??|t/f|false\??")
ANY_TEXT = re.compile(r"(?i)(results?|outcomes?|effects?|text|entry|description)?")
MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
AS_A_DATE = re.compile(r"\d{4}-(\d\d)-(\d\d)(?: 00:00:00)?|(\d\d?)[/.](\d\d?)[/.](?:\d\d){1,2}")
WIDEST = 60
Cells = list[str]


def _roll(cell: str, first: bool, dates: bool) -> Span | None:
    """A spreadsheet turns `3-5` into a date. Whichever way round it took them, the lower number came first."""
    if (span := read_span(cell, first)) or not dates:
        return span
    numbered = re.sub("|".join(MONTHS), lambda month: str(MONTHS.index(month[0]) + 1), cell.lower())
    if found := AS_A_DATE.fullmatch(cell) or (numbered != cell.lower() and re.fullmatch(r"(\d\d?)-(\d\d?)", numbered)):
        return Span(*sorted(int(number) for number in found.groups() if number))  # type: ignore[arg-type]
    return None


def _heads_rolls(cell: str) -> bool:
    return bool(ROLL.fullmatch(cell) or (dice_in(cell) and ROLL.fullmatch(name_in(cell) or "roll")))


def tables_in_markdown(text: str) -> list[FoundTable]:
    blocks: list[tuple[list[str], list[Cells]]] = []
    titles: list[str] = []
    for line in read_markdown(text):
        if line.mark is Mark.TABLE_HEADER:
            blocks.append((titles, [line.cells]))
            titles = []
        elif line.mark is Mark.TABLE_ROW:
            blocks[-1][1].append(line.cells)
        elif line.mark is Mark.HEADING or (len(line.cells[0]) <= 60 and not line.cells[0].endswith(".")):
            titles = line.cells
    return [table for titles, rows in blocks for table in _tables(titles, rows)]


def tables_in_grids(grids: Sequence[Grid]) -> list[FoundTable]:
    return [table for grid in grids if len(grid.rows) <= MOST_LINES for table in tables_in_grid(grid)]


def tables_in_grid(grid: Grid) -> list[FoundTable]:
    """A row with one cell that is no roll is a title, and it or a header begins another table."""
    named = bool(dice_in(grid.name)) or not re.fullmatch(r"\D*\d+", grid.name)  # unlike `Sheet1`
    blocks: list[tuple[list[str], list[Cells]]] = [([grid.name] * named, [])]
    for number, cells in grid.rows:
        filled = [cell for cell in cells if cell]
        if number in grid.left_out:
            continue
        if len(filled) == 1 and not read_span(filled[0]):
            rows = blocks[-1][1]
            if rows and _lead(cells) > _lead(rows[0]):  # Its roll is merged with the one above, or the text runs on.
                rows.append(cells[:WIDEST])
            else:
                blocks.append(([*([] if rows else blocks[-1][0][-2:]), filled[0]], []))
        elif _is_header(filled) and blocks[-1][1] and cells[:WIDEST] != blocks[-1][1][0]:
            blocks.append(([], [cells[:WIDEST]]))
        else:
            blocks[-1][1].append(cells[:WIDEST])
    return [table for titles, rows in blocks for table in _tables(titles, rows, grid.hidden_columns)]


def _is_header(cells: Cells) -> bool:
    return _heads_rolls(cells[0]) and not any(map(read_span, cells))


def _lead(cells: Cells) -> int:
    return next((index for index, cell in enumerate(cells) if cell), 0)


def _tables(titles: Sequence[str], rows: list[Cells], hidden: frozenset[int] = frozenset()) -> Iterator[FoundTable]:
    width = max(map(len, rows), default=0)
    rows = [cells + [""] * (width - len(cells)) for cells in rows if any(cells)]
    if len(rows) < 2:
        return
    headed = not any(map(read_span, rows[0])) or any(_heads_rolls(cell) and dice_in(cell) for cell in rows[0][:1])
    header, body = (rows[0], rows[1:]) if headed else ([""] * width, rows)
    header = ["GM only" if index in hidden else name for index, name in enumerate(header)]
    starts = _roll_columns(header, body)
    weights = [index for index, name in enumerate(header) if WEIGHT.fullmatch(name)]
    parts = [range(start, end) for start, end in pairwise([*starts, width])]
    found: list[FoundTable] = []
    for start, columns in zip(starts, [range(width)] if len(starts) == 1 else parts, strict=True):
        table = _table(titles, header, body, start, columns)
        if found and table.rows and table.rows[0].span.low > found[-1].rows[0].span.low:  # It carries on beside.
            found[-1] = structs.replace(found[-1], rows=[*found[-1].rows, *table.rows])
        elif table.rows:
            found.append(table)
    if weights and not starts:
        found = _weighted(titles, header, body, weights[0])
    yield from (table for table in found if len(table.rows) > 1 and any(row.text or row.note for row in table.rows))


def _roll_columns(header: Cells, body: list[Cells]) -> list[int]:
    def spans(column: int) -> list[Span | None]:
        return [read_span(cells[column]) for cells in body if cells[column]]

    def counts_up(column: int) -> bool:
        lows = [span.low if span else None for span in spans(column)]
        return None not in lows and len(set(lows)) == len(lows) > 0

    named = [index for index, name in enumerate(header) if _heads_rolls(name)]
    if named := [index for index in named if any(_roll(cells[index], True, True) for cells in body)]:
        return [index for index in named if header[index] == header[named[0]] or dice_in(header[index])]
    lead = min(map(_lead, body))
    first = spans(lead)
    if WEIGHT.fullmatch(header[lead]) or 2 * sum(map(bool, first)) <= len(first):
        return []
    starts = [lead]
    for column in range(lead + 2, len(header) - 1):
        last, beside = spans(starts[-1])[-1], spans(column)
        if counts_up(column) and last and beside[0] and beside[0].low == last.high + 1:
            starts.append(column)
    return starts


def _table(titles: Sequence[str], header: Cells, body: list[Cells], start: int, columns: range) -> FoundTable:
    body = [cells for cells in body if any(cells[at] for at in columns) and cells != header]
    upper = start + 1 if start + 1 in columns and _holds_upper_ends(header[start + 1], body, start) else None
    others = [at for at in columns if at not in (start, upper) and not WEIGHT.fullmatch(header[at])]
    rows: list[FoundRow] = []
    for cells in body:
        written = f"{cells[start]}-{cells[upper]}" if upper and cells[upper] else cells[start]
        if span := _roll(written, not rows, dates=True):
            rows.append(_row(span, header, cells, others))
        elif rows and not written:
            more = _row(rows[-1].span, header, cells, others)
            joined = {part: f"{getattr(rows[-1], part)} {getattr(more, part)}".strip() for part in ("text", "note")}
            rows[-1] = structs.replace(rows[-1], **joined)
        elif _heads_rolls(header[start]):
            raise BadInput(f"“{written[:40]}”, under {header[start]}, is not a roll. Write it like 4, 1-3 or 12+.")
        else:
            return FoundTable("", "", ())
    dice = next(filter(None, map(dice_in, [header[start], *titles[::-1]])), "")
    counted = not dice and all(row.span.low == row.span.high for row in rows) and "roll" not in header[start].lower()
    name = _name(titles, [header[at] for at in others], header[start])
    return FoundTable(name, dice, rows, doubtful=counted and sum(any(cells[at] for cells in body) for at in others) > 1)


def _holds_upper_ends(name: str, body: list[Cells], start: int) -> bool:
    """Each row begins just after the one above has ended."""
    if name:
        return bool(UP_TO.fullmatch(name))
    pairs = [(above[start + 1], below[start]) for above, below in pairwise(body)]
    return bool(pairs) and all(high.isdecimal() and len(high) < 6 and low == str(int(high) + 1) for high, low in pairs)


def _weighted(titles: Sequence[str], header: Cells, body: list[Cells], column: int) -> list[FoundTable]:
    written = [cells[column].rstrip(" %") for cells in body]
    if not all(weight.isdecimal() and len(weight) < 6 for weight in written):
        return []
    others = [at for at in range(len(header)) if at != column]
    weighed = [(int(weight), cells) for weight, cells in zip(written, body, strict=True) if int(weight)]
    spans = spans_by_weight([weight for weight, _ in weighed])
    rows = [_row(span, header, cells, others) for span, (_, cells) in zip(spans, weighed, strict=True)]
    in_percent = "%" in header[column] + body[0][column]
    return [FoundTable(_name(titles, [header[at] for at in others], ""), "d100" * in_percent, rows)]


def _is_told(header: str) -> bool:
    return not (GM_ONLY.search(header) or NOTE.fullmatch(header))


def _name(titles: Sequence[str], headers: Sequence[str], over_rolls: str) -> str:
    names = [*map(name_in, titles[::-1]), *filter(_is_told, headers)][: len(titles) + 1]
    names += [name_in(over_rolls)] * (not _heads_rolls(over_rolls))
    return next((name[:110] for name in names if not ANY_TEXT.fullmatch(name)), "")


def _row(span: Span, header: Cells, cells: Cells, columns: Sequence[int]) -> FoundRow:
    """Further columns follow the first, under their names."""
    parts: dict[str, list[str]] = {"text": [], "note": [], "steps": []}
    told = [at for at in columns if _is_told(header[at])] or columns[:1]
    for at in (at for at in columns if cells[at]):
        name = header[at]
        secret = at not in told
        part = "steps" if name.lower() == "steps" else "note" if secret or name == "GM only" else "text"
        labelled = part == "text" and parts[part] and not ANY_TEXT.fullmatch(name)
        parts[part].append(f"{name}: {cells[at]}" if labelled else cells[at])
    return found_row(span, *(" – ".join(each) for each in parts.values()))
