"""A table of cells, and its rows read by the meaning of their columns."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from itertools import pairwise
from typing import Any

from msgspec import Struct, structs

from app.exchange.formulas import CELL_ERROR, DASHES, restored
from app.exchange.plan import Change, PlanLine
from app.exchange.sheets.columns import OTHER_COINS, SheetKind, coin_of, fields_for, is_header, match_columns
from app.exchange.sheets.grid import BY_FORMAT, UNCALCULATED, Row, column_letter
from rules.fields import Field, Kind
from rules.money import COINS
from rules.refusal import BadInput
from rules.words import capital, listed

TOTALS = re.compile(r"(?i)(sum|averages?)\W*$|(sub-?)?totals?\b|.*\btotals?\W*$")
NEVER_SUMMED = frozenset(("class_name", "master", "rank", "category"))
GROUPED_BY = ("category", "player")
RULE = re.compile(r"[-–—:=`\s]*")
SHARE = re.compile(r"-?[1-9]\d*[.,]\d{4,12}")  # 100 gp split three ways
UNSTATED = ("n/a", "na", "?")


class SheetTable(Struct, frozen=True, dict=True):
    sheet: str
    kind: SheetKind
    headers: Sequence[str]
    keys: tuple[str, ...]  # what each column holds; empty for one that is ignored
    rows: Sequence[Row]
    decimal_comma: bool
    coin: str  # of a bare number whose column names none
    turned: bool = False  # Its rows are the columns of the sheet.

    @property
    def recognised(self) -> bool:
        return "name" in self.keys and sum(map(bool, self.keys)) >= 2

    @cached_property
    def columns(self) -> dict[str, int]:
        return {key: column for column, key in enumerate(self.keys) if key}

    @cached_property
    def fields(self) -> dict[str, Field]:
        return fields_for(self.kind)

    @cached_property
    def values(self) -> dict[tuple[str, str], Any]:
        """The cells read so far: most cells of a long sheet repeat one above them."""
        return {}

    def header(self, key: str) -> str:
        return self.headers[self.columns[key]] if key in self.columns else ""

    def read_as(self, kind: SheetKind) -> "SheetTable":
        return structs.replace(self, kind=kind, keys=match_columns(kind, self.headers)[1])

    def format_column(self, column: int) -> str:
        header = " ".join(self.headers[column].split())[:40]
        place = f"row {column + 1}" if self.turned else f"column {column_letter(column)}"
        return f"{place} ({header})" if header else place

    def format_row(self, number: int) -> str:
        return f"column {column_letter(number - 1)}" if self.turned else f"row {number}"

    def grouped_by(self) -> list[str]:
        """Columns before the name that give each value once, at the top of its group, as merged cells do."""
        keys = []
        for key in GROUPED_BY:
            if (column := self.columns.get(key, len(self.keys))) < self.columns.get("name", 0):
                cells = [cells[column] if column < len(cells) else "" for _, cells in self.rows]
                given = list(filter(None, cells))
                keys += [key] if given and cells[0] and len(set(given)) == len(given) < len(cells) else []
        return keys

    def columns_in_use(self) -> list[int]:
        return [
            column
            for column, header in enumerate(self.headers)
            if header or any(column < len(cells) and cells[column] for _, cells in self.rows)
        ]

    def remarks(self) -> list[str]:
        ignored = [self.format_column(column) for column in self.columns_in_use() if not self.keys[column]]
        more = [f"{len(ignored) - 12} more"] if len(ignored) > 12 else []
        return [
            *([f"Not imported: {listed([*ignored[:12], *more])}."] if ignored else []),
            *(f"An empty {key} is taken to be the one above it." for key in self.grouped_by()),
            *([f"The sheet says that its money is in {self.coin}."] if self.coin in COINS else []),
        ]

    def reason(self, *keys: str) -> None:
        if missing := [self.fields[key].title for key in keys if key not in self.keys]:
            raise BadInput(f"A {self.kind} needs a column for {listed(missing)}.")

    def in_order(self, lines: list[PlanLine]) -> list[PlanLine]:
        ordered = sorted(lines, key=lambda line: line.row or 0)
        return [structs.replace(line, row=None) for line in ordered] if self.turned else ordered

    def records(self, lines: list[PlanLine]) -> list["SheetRow"]:
        """The rows that hold data, each under the nearest header above it. A line is added for each of the others."""
        table, records = self, []
        for number, cells in self.rows:
            record, first = SheetRow(table, number, cells), next(filter(None, cells))[:60]
            if cells == self.headers:
                table, why = self, "The header again."
            elif is_header(self.kind, cells):
                table = structs.replace(self, headers=cells, rows=()).read_as(self.kind)
                why = " ".join(("The header of the rows below it.", *table.remarks()))
            elif not record.given.keys() & NEVER_SUMMED and self._is_totals(record, first):
                why = "A row of totals."
            elif RULE.fullmatch(record.alone or "".join(record.given.values())):
                why = "Nothing in the imported columns."
            else:
                records.append(record)
                continue
            lines.append(PlanLine(Change.SKIP, first, why, number))
        for key in self.grouped_by():
            for above, record in pairwise(record for record in records if record.table is self):
                if key in above.given:
                    record.given.setdefault(key, above.given[key])
        return records

    def _is_totals(self, record: "SheetRow", first: str) -> bool:
        if name := record.raw("name"):
            return bool(TOTALS.match(name[:60]))
        return bool(TOTALS.match(first)) or (first[0].isdigit() and record.number == self.rows[-1][0] > self.rows[0][0])


class SheetRow:
    """One row, read by the keys of its columns. Every complaint names the row and the column."""

    def __init__(self, table: SheetTable, number: int, cells: list[str]) -> None:
        self.table, self.number, self.cells = table, number, cells
        self.given = {key: cell for key, cell in zip(table.keys, cells, strict=False) if key and cell}
        # The only text in its row: a heading or a note.
        self.alone = "".join(cells) if cells.count("") == len(cells) - 1 else ""

    def raw(self, key: str) -> str:
        return self.given.get(key, "")

    def text(self, key: str) -> str:
        text = self.given.get(key)
        if not text or text in DASHES:
            return ""
        if text == UNCALCULATED:
            raise self.fault(key, "This formula has no result yet. Open the file in a spreadsheet and save it.")
        if text[0] == "#" and CELL_ERROR.fullmatch(text):
            raise self.fault(key, f"The cell shows the error {text}.")
        if text.lower() in UNSTATED and self.table.fields[key].kind not in (Kind.TEXT, Kind.PROSE):
            return ""
        return restored(text)

    def value(self, key: str, tidy: Callable[[str], str] = str) -> Any:
        """None for an empty cell."""
        if key not in self.given:
            return None
        cell, known = (key, self.given[key]), self.table.values
        if cell not in known:
            text = self.text(key)
            try:
                known[cell] = self.table.fields[key].read(tidy(text), self.table.decimal_comma) if text else None
            except BadInput as error:
                raise self.fault(key, str(error)) from None
        return known[cell]

    def money(self, key: str, coin: str = "") -> int | None:
        """A bare number is in the given coin, or the one that its column or the sheet names."""
        if not (text := self.text(key)):
            return None
        if text[-1].isdigit() and not text[0].isalpha():
            coin = coin or coin_of(self.table.header(key)) or self.table.coin
            if coin == BY_FORMAT:
                raise self.fault(key, "Coins in this workbook are number formats. Paste the cells, or save it as CSV.")
            if SHARE.fullmatch(text):
                text = f"{float(text.replace(',', '.')):.2f}"
            text = f"{text} {coin}"
        try:
            return int(self.table.fields[key].read(text, self.table.decimal_comma))
        except BadInput as error:
            raise self.fault(key, str(error)) from None

    def other_coins(self) -> list[int]:
        """The sums in the columns that coins other than gold have to themselves."""
        sums = (self.money(key, key) for key in OTHER_COINS if key in self.given)
        return [copper for copper in sums if copper is not None]

    def total(self, key: str, parts: Sequence[int | None]) -> int | None:
        if not (sums := [part for part in parts if part is not None]):
            return None
        if len(parts) > 1:
            with self.within(key):
                self.table.fields[key].check(sum(sums))
        return sum(sums)

    @contextmanager
    def within(self, key: str) -> Iterator[None]:
        try:
            yield
        except BadInput as error:
            raise self.fault(key, str(error)) from None

    def fault(self, key: str, reason: str) -> BadInput:
        row = capital(self.table.format_row(self.number))
        if key not in self.table.columns:
            return BadInput(f"{row}: {reason} The sheet has no {'row' if self.table.turned else 'column'} for it.")
        return BadInput(f"{row}, {self.table.format_column(self.table.columns[key])}: {reason}")

    def check_width(self) -> None:
        """An unquoted `9,100` is two cells, and shifts the rest of its row."""
        width = len(self.table.headers)
        if any(self.cells[width:]):
            raise BadInput(
                f"Row {self.number}, column {column_letter(width)}: The row has more cells than the header. "
                "Put a value that holds a comma in quotes, or name the column."
            )

    def skipped(self, why: str) -> PlanLine:
        return PlanLine(Change.SKIP, (self.alone or restored(self.raw("name")))[:60], why, self.number)

    def problem(self, error: BadInput) -> PlanLine:
        return PlanLine(Change.PROBLEM, self.raw("name")[:60], str(error), self.number)
