"""A table of cells, and what each of its columns holds."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

from msgspec import Struct, structs

from app.exchange.questions import ImportQuestions
from app.exchange.sheets.column_names import MANY, SheetKind
from app.exchange.sheets.columns import fields_for, lacking, match_columns, rival_columns
from app.exchange.sheets.gm_only import GM_ONLY
from app.exchange.sheets.grid import Row, column_letter
from rules.fields import Field
from rules.refusal import BadInput
from rules.words import listed

GROUPED_BY = ("category", "player", "owner")
# Only an export has one of these sets.
OWN_HEADERS = (
    {"sells out"},
    {"locked out"},
    {"passed check"},
    {"loot", "true name"},
    {"owner", "researched"},
    {"kept names"},
)


class SheetTable(Struct, frozen=True, dict=True):
    sheet: str
    kind: SheetKind
    headers: Sequence[str]
    keys: tuple[str, ...]  # what each column holds; empty for one that is ignored
    rows: Sequence[Row]
    decimal_comma: bool = False
    titles: Sequence[str] = ()  # what stands above it, the nearest last
    elsewhere: Sequence[str] = ()  # the other titles and prose of its page
    turned: bool = False  # Its rows are the columns of the sheet.
    left_out: Mapping[int, str] = {}  # rows, each with its reason
    hidden_columns: frozenset[int] = frozenset()
    merged: frozenset[tuple[int, int]] = frozenset()  # the row and column of each cell that is merged with one above
    struck: Mapping[tuple[int, int], str] = {}  # as in its grid
    by_hand: frozenset[int] = frozenset()  # the columns that the GM has mapped
    wanted: bool = True

    @property
    def recognised(self) -> bool:
        return not self.fields or ("name" in self.keys and sum(map(bool, self.keys)) >= 2)

    @property
    def complete(self) -> bool:
        return bool(self.rows) and self.recognised and not lacking(self.kind, self.keys)

    @cached_property
    def literal(self) -> bool:
        """Whether this is an export, whose names are exactly what they say."""
        return any(headers <= set(self.headers) for headers in OWN_HEADERS)

    @property
    def all_titles(self) -> tuple[str, ...]:
        return self.sheet, *self.titles

    @cached_property
    def columns(self) -> dict[str, int]:
        """The first that holds each thing."""
        return {key: column for column, key in reversed(list(enumerate(self.keys))) if key}

    @cached_property
    def repeated(self) -> dict[str, list[int]]:
        """The columns of each thing that can have several."""
        return {key: [at for at, own in enumerate(self.keys) if own == key] for key in MANY & self.columns.keys()}

    @cached_property
    def fields(self) -> dict[str, Field]:
        return fields_for(self.kind)

    @cached_property
    def values(self) -> dict[tuple[str, str], Any]:
        """The cells read so far: most cells of a long sheet repeat one above them."""
        return {}

    @cached_property
    def nameless_and_left_out(self) -> set[int]:
        names = zip(self.rows, self.cells_of(self.columns.get("name", 0)), strict=True) if self.left_out else ()
        return {number for (number, _), name in names if not name and number in self.left_out}

    def header(self, key: str) -> str:
        return self.headers[self.columns[key]] if key in self.columns else ""

    def read_as(self, kind: SheetKind) -> "SheetTable":
        shown = ["" if column in self.hidden_columns else header for column, header in enumerate(self.headers)]
        return structs.replace(self, kind=kind, keys=match_columns(kind, shown)[1], by_hand=frozenset())

    def mapped(self, column: int, key: str) -> "SheetTable":
        """A column takes its meaning away from any other that had it."""
        keys = (
            key if at == column else "" if old == key and key not in MANY else old for at, old in enumerate(self.keys)
        )
        return structs.replace(self, keys=tuple(keys), by_hand=self.by_hand | {column})

    def settled(self, questions: ImportQuestions) -> "SheetTable":
        """With the GM's word on each thing that two columns claim, where their cells differ."""
        keys = list(self.keys)
        for key, columns in rival_columns(self.kind, self.headers, self.keys).items():
            cells = {column: self.cells_of(column) for column in columns if column not in self.hidden_columns}
            rivals = list({cells[column]: column for column in reversed(cells) if any(cells[column])}.values())[::-1]
            if not rivals or self.by_hand.intersection(columns):
                continue
            if rivals[1:]:
                of = f" of “{self.sheet}”" if self.sheet else ""
                text = f"Which column{of} holds the {self.fields[key].title}?"
                names = {self.format_column(column): column for column in sorted(rivals)}
                rivals = [questions.ask(text, names, f"It may be {listed(names, 'or')}: rename the other.")]
            keys[self.columns[key]], keys[rivals[0]] = "", key
        return structs.replace(self, keys=tuple(keys))

    def cells_of(self, column: int) -> tuple[str, ...]:
        return tuple(cells[column] if column < len(cells) else "" for _, cells in self.rows)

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
                given = list(filter(None, cells := self.cells_of(column)))
                keys += [key] if given and cells[0] and len(set(given)) == len(given) < len(cells) else []
        return keys

    def columns_in_use(self) -> list[int]:
        return [column for column, header in enumerate(self.headers) if header or any(self.cells_of(column))]

    def remarks(self) -> list[str]:
        ignored: dict[str, list[str]] = {"Hidden, and left out": [], "GM-only, and left out": [], "Not imported": []}
        hidden, gm_only, others = ignored.values()
        for column in self.columns_in_use():
            if self.keys[column] in ("", "gm_only"):
                secret = gm_only if GM_ONLY.search(self.headers[column]) else others
                (hidden if column in self.hidden_columns else secret).append(self.format_column(column))
        return [
            *(f"{why}: {some(columns, 12)}." for why, columns in ignored.items() if columns),
            *(f"An empty {key} is taken to be the one above it." for key in self.grouped_by()),
        ]

    def check_columns(self) -> None:
        if missing := [self.fields[key].title for key in lacking(self.kind, self.keys)]:
            hidden = " A hidden column is read only if you map it by hand." if self.hidden_columns else ""
            raise BadInput(f"A {self.kind} needs a column for {listed(missing)}.{hidden}")
        if not self.rows:
            raise BadInput("It has no rows below the column names.")


def some(names: Sequence[str], most: int, last: str = "and") -> str:
    return listed(names if len(names) <= most + 1 else [*names[:most], f"{len(names) - most:,} more"], last)
