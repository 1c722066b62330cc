"""Gear that is listed under each owner's name, or in a column for each, with no column names."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice

from app.exchange.questions import ImportQuestions
from app.exchange.sheets.column_names import SheetKind
from app.exchange.sheets.gear import GearReader
from app.exchange.sheets.gm_only import plainly_hides
from app.exchange.sheets.grid import SEPARATORS, Grid, Row, text_grid
from app.exchange.sheets.markdown import Mark, read_markdown
from app.exchange.sheets.owners import OwnerFinder
from app.exchange.sheets.table import SheetTable
from app.views.base import Campaign, ruleset
from rules.refusal import BadInput

HEADERS, KEYS = ("Owner", "Item", "Secret"), ("owner", "name", "secret")
ENTRIES_SAMPLED = 60
LEAST_GOODS = 1 / 3  # of the entries, so that notes or plans under each name are not taken for gear
LONGEST_NAME = 120
Cell = tuple[int, str, bool]  # its row, its text, and whether it stands where a name would


class GearLists:
    def __init__(self, campaign: Campaign, sheets: Iterable[SheetTable] = ()) -> None:
        """The owners are the campaign's people, and those of any party sheet among the `sheets`."""
        self._owners = OwnerFinder(campaign, ImportQuestions())
        self._gear = GearReader(ruleset(campaign).market.goods)
        parties = (each for each in sheets if each.kind is SheetKind.PARTY and each.complete)
        names = (name.casefold() for each in parties for name in each.cells_of(each.columns["name"]) if name)
        self._newcomers = {short for name in names for short in (name, name.split()[0])}

    def in_text(self, text: str) -> SheetTable | None:
        for separator in SEPARATORS:
            with suppress(BadInput):
                grid = text_grid(text, separator)
                if any(cells[1:] for _, cells in grid.rows) and (table := self.in_grid(grid)):
                    return table
        with suppress(BadInput):
            return self._table(Grid("", [], False), [list(_lines(text))])
        return None

    def in_grid(self, grid: Grid) -> SheetTable | None:
        found: dict[int, list[tuple[int, str]]] = {}
        for number, cells in grid.rows:
            for at, cell in enumerate(cells):
                if cell and at not in grid.hidden_columns:
                    found.setdefault(at, []).append((number, cell))
        columns = [found[at] for at in sorted(found)]
        if len(columns) == 2 and self._are_names_and_gear(*columns):
            both = [(number, text, not at) for at, column in enumerate(columns) for number, text in column]
            return self._table(grid, [sorted(both, key=lambda cell: cell[0])])
        return self._table(grid, [list(_after_gaps(column)) for column in columns])

    def _are_names_and_gear(self, left: Sequence[tuple[int, str]], right: Sequence[tuple[int, str]]) -> bool:
        goods_on_the_left = any(self._is_goods(text) for _, text in left[:ENTRIES_SAMPLED])
        return not (goods_on_the_left or any(self._knows(text) for _, text in right))

    def _table(self, grid: Grid, columns: Sequence[Sequence[Cell]]) -> SheetTable | None:
        """Whatever stands above the first name is a title. Each column needs a name by then."""
        top = min((number for each in columns for number, text, _ in each if self._knows(_label(text))), default=None)
        below = [[cell for cell in column if cell[0] >= (top or 0)] for column in columns]
        if top is None or any(column and column[0][0] > top for column in below):
            return None
        rows = [row for column in below for row in self._rows(column)]
        if any(cells[1].isdecimal() for _, cells in rows):  # They are counts of something beside them.
            return None
        sample = list(islice((entry for _, cells in rows for entry in self._gear.entries(cells[1])), ENTRIES_SAMPLED))
        if not sample or sum(map(self._is_goods, sample)) < LEAST_GOODS * len(sample):
            return None
        titles = [text for column in columns for number, text, _ in column if number < top]
        return SheetTable(grid.name, SheetKind.ITEMS, HEADERS, KEYS, rows, titles=titles, left_out=grid.left_out)

    def _rows(self, column: Sequence[Cell]) -> Iterator[Row]:
        """A name that is not known still starts a list, so that the GM is asked whose that is."""
        owner, secret = "", False
        for number, text, apart in column:
            label, rest = _label(text), text.partition(":")[2].strip()
            if plainly_hides(label):
                secret = secret or not rest
                text = text * bool(rest)
            elif self._knows(label) or ((apart or rest or not owner) and not self._is_goods(label)):
                owner, secret, text = label, False, rest
            if text:
                yield number, [owner, text, "yes" * secret]

    def _knows(self, name: str) -> bool:
        return len(name) <= LONGEST_NAME and (self._owners.knows(name) or name.casefold() in self._newcomers)

    def _is_goods(self, text: str) -> bool:
        with suppress(BadInput):
            return bool(self._gear.read(text[:LONGEST_NAME]).sheet.price)
        return False


def _label(text: str) -> str:
    return text.partition(":")[0].strip()


def _lines(text: str) -> Iterator[Cell]:
    """Less any marks of Markdown. Each line is set apart, or that would join it to the next."""
    lines = list(read_markdown("\n\n".join(map(str.strip, text.splitlines()))))
    plain = _after_gaps([((line.number + 1) // 2, " ".join(line.cells)) for line in lines])
    for line, (number, words, apart) in zip(lines, plain, strict=True):
        yield number, words, line.mark is Mark.HEADING or (apart and line.mark is not Mark.LIST_ITEM)


def _after_gaps(column: Sequence[tuple[int, str]]) -> Iterator[Cell]:
    above = -1
    for number, text in column:
        yield number, text, number > above + 1
        above = number
