"""Finding the table in a grid of cells, and reading its rows."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar

from msgspec import Struct, structs

from app.exchange.formulas import restored
from app.exchange.plan import Line, Verdict
from app.exchange.sheets.columns import SheetKind, coin_of, fields_for, match_columns, squeezed
from app.exchange.sheets.grid import HEADER_WITHIN, MOST_ROWS, TOO_LONG, Grid, Row, column_letter, openings, text_grid
from rules.fields import Kind
from rules.money import COINS, GP
from rules.refusal import BadInput
from rules.words import listed

T = TypeVar("T")
DASHES = ("-", "–", "—", "--")
TOTALS = ("total", "totals", "sum", "subtotal", "grandtotal", "partytotal", "average")
NEVER_SUMMED = ("class_name", "master", "rank", "category")
CELL_ERROR = re.compile(r"#(REF!|N/A|VALUE!|DIV/0!|NAME\?|NUM!|NULL!|SPILL!|ERROR!)")


class Table(Struct, frozen=True):
    sheet: str
    kind: SheetKind
    headers: Sequence[str]
    keys: tuple[str, ...]  # what each column holds; empty for one that is ignored
    rows: Sequence[Row]
    decimal_comma: bool

    @property
    def recognised(self) -> bool:
        return "name" in self.keys and sum(map(bool, self.keys)) >= 2

    def read_as(self, kind: SheetKind) -> "Table":
        return structs.replace(self, kind=kind, keys=match_columns(kind, self.headers)[1])

    def spell_column(self, column: int) -> str:
        header = " ".join(self.headers[column].split())[:40]
        return f"column {column_letter(column)}" + (f" ({header})" if header else "")

    def columns_in_use(self) -> list[int]:
        return [
            column
            for column, header in enumerate(self.headers)
            if header or any(column < len(cells) and cells[column] for _, cells in self.rows)
        ]

    def remarks(self) -> list[str]:
        ignored = [self.spell_column(column) for column in self.columns_in_use() if not self.keys[column]]
        more = [f"{len(ignored) - 12} more"] if len(ignored) > 12 else []
        return [f"Not imported: {listed([*ignored[:12], *more])}."] if ignored else []

    def need(self, *keys: str) -> None:
        if missing := [fields_for(self.kind)[key].title for key in keys if key not in self.keys]:
            raise BadInput(f"A {self.kind} needs a column for {listed(missing)}.")

    def records(self, lines: list[Line]) -> Iterator["Record"]:
        """The rows that hold data. A line is added for each of the others."""
        columns = {key: column for column, key in enumerate(self.keys) if key}
        known: dict[tuple[str, str], Any] = {}
        header = [cell for cell in self.headers if cell]
        for number, cells in self.rows:
            record = Record(self, columns, known, number, cells)
            filled = [cell for cell in cells if cell]
            if squeezed(record.raw("name") or filled[0]) in TOTALS and not any(map(record.raw, NEVER_SUMMED)):
                lines.append(Line(Verdict.SKIP, filled[0], "A row of totals.", number))
            elif filled == header:
                lines.append(Line(Verdict.SKIP, filled[0], "The header again.", number))
            elif all(cells[column] in ("", *DASHES) for column in columns.values() if column < len(cells)):
                lines.append(Line(Verdict.SKIP, filled[0][:60], "Nothing in the imported columns.", number))
            else:
                yield record


class Record:
    """One row, read by the keys of its columns. Every complaint names the row and the column."""

    def __init__(
        self, table: Table, columns: dict[str, int], known: dict[tuple[str, str], Any], number: int, cells: list[str]
    ) -> None:
        self._known = known  # Most cells of a long sheet repeat one above them.
        self.table, self.columns, self.number, self.cells = table, columns, number, cells

    def raw(self, key: str) -> str:
        column = self.columns.get(key, len(self.cells))
        return self.cells[column] if column < len(self.cells) else ""

    def text(self, key: str) -> str:
        text = self.raw(key)
        if not text or text in DASHES:
            return ""
        if text[0] == "#" and CELL_ERROR.fullmatch(text):
            raise self.fault(key, f"The cell shows the error {text}.")
        if text.casefold() in ("n/a", "na", "?") and fields_for(self.table.kind)[key].kind not in (
            Kind.TEXT,
            Kind.PROSE,
        ):
            return ""
        return restored(text)

    def value(self, key: str, tidy: Callable[[str], str] = str) -> Any:
        """None for an empty cell."""
        cell = key, self.raw(key)
        if cell not in self._known:
            text, field = self.text(key), fields_for(self.table.kind)[key]
            read = self.within(key, lambda: field.read(tidy(text), self.table.decimal_comma)) if text else None
            self._known[cell] = read
        return self._known[cell]

    def money(self, key: str, coin: str = "", like: str = "") -> int | None:
        """A bare number is in the given coin, or the one that its column names."""
        if not (text := self.text(key)):
            return None
        coin = coin or coin_of(self.table.headers[self.columns[key]])
        if COINS.get(coin) != GP and text[-1].isdigit() and not text[0].isalpha():
            text = f"{text} {coin}"
        field = fields_for(self.table.kind)[like or key]
        return int(self.within(key, lambda: field.read(text, self.table.decimal_comma)))

    def coins(self, key: str, coin: str = "") -> int | None:
        """A sum of money, with any silver and copper that have columns of their own."""
        parts = (self.money(key, coin), self.money("silver", "sp", like=key), self.money("copper", "cp", like=key))
        if parts == (None, None, None):
            return None
        total = sum(filter(None, parts))
        self.within(key, lambda: fields_for(self.table.kind)[key].check(total))
        return total

    def within(self, key: str, read: Callable[[], T]) -> T:
        try:
            return read()
        except BadInput as error:
            raise self.fault(key, str(error)) from None

    def fault(self, key: str, reason: str) -> BadInput:
        if key not in self.columns:
            return BadInput(f"Row {self.number}: {reason} The sheet has no column for it.")
        return BadInput(f"Row {self.number}, {self.table.spell_column(self.columns[key])}: {reason}")

    def check_width(self) -> None:
        """An unquoted `9,100` is two cells, and shifts the rest of its row."""
        width = len(self.table.headers)
        if any(self.cells[width:]):
            raise BadInput(
                f"Row {self.number}, column {column_letter(width)}: The row has more cells than the header. "
                "Put a value that holds a comma in quotes, or name the column."
            )

    def problem(self, error: BadInput) -> Line:
        return Line(Verdict.PROBLEM, self.raw("name")[:60], str(error), self.number)


def _best_header(rows: Sequence[Row]) -> tuple[int, int, SheetKind]:
    """Its score, its index and its kind. The first of equals wins."""
    found = [
        (match_columns(kind, cells)[0], index, kind)
        for index, (_, cells) in enumerate(rows[:HEADER_WITHIN])
        if sum(map(bool, cells)) >= 2
        for kind in SheetKind
    ]
    return max(found, key=lambda header: header[0], default=(-1, 0, SheetKind.PARTY))


def table_in_text(text: str) -> Table | None:
    starts = openings(text)
    separator = max(
        starts, key=lambda mark: (_best_header(starts[mark])[0], min((len(c) for _, c in starts[mark]), default=0))
    )
    return table_in(text_grid(text, separator))


def table_in(grid: Grid) -> Table | None:
    """None if no row has two cells."""
    score, index, kind = _best_header(grid.rows)
    if score < 0:
        return None
    headers, rows = list(grid.rows[index][1]), grid.rows[index + 1 :]
    if score < 3 and any(cell[:1].isdigit() for cell in headers):  # cells copied without their header
        headers, rows = [""] * max(len(cells) for _, cells in grid.rows), grid.rows
    keys = match_columns(kind, headers)[1]
    if rows and _is_units(rows[0][1], keys):
        for column, unit in enumerate(rows[0][1][: len(headers)]):
            headers[column] += f" ({unit})" if coin_of(unit) else ""
        rows = rows[1:]
    if len(rows) > MOST_ROWS:
        raise BadInput(TOO_LONG)
    return Table(grid.name, kind, headers, keys, rows, grid.decimal_comma)


def _is_units(cells: Sequence[str], keys: Sequence[str]) -> bool:
    units = [cell for cell in cells if cell and cell not in DASHES]
    named = any(cell for cell, key in zip(cells, keys, strict=False) if key == "name")
    return (
        not named
        and all(len(unit) <= 8 and not re.search(r"\d", unit) for unit in units)
        and (not units or any(map(coin_of, units)))
    )
