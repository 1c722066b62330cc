"""Telling what a file is by what is in it, not by its extension."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from msgspec import Struct, structs

from app.exchange.calendars.planning import calendar_planner
from app.exchange.files import MOST_BYTES, TOO_BIG, decode, read_bytes, tidy
from app.exchange.house_rules import looks_like_house_rules, plan_house_rules
from app.exchange.json_files import looks_like_json, read_json
from app.exchange.orders.chat import ChatReader
from app.exchange.orders.planning import plan_orders
from app.exchange.other_kinds import other_kind
from app.exchange.packs import looks_like_pack, merge_pack, pack_in
from app.exchange.plan import Plan
from app.exchange.questions import ImportQuestions
from app.exchange.random_tables.cells import tables_in_grids
from app.exchange.random_tables.found import FoundTable
from app.exchange.random_tables.foundry import tables_in_foundry
from app.exchange.random_tables.in_workbook import BySheet, tables_beside
from app.exchange.random_tables.planning import merge_tables, random_tables_in
from app.exchange.random_tables.telling import tables_or_sheets
from app.exchange.sheets.choosing import chosen
from app.exchange.sheets.foundry import foundry_tables, looks_like_foundry
from app.exchange.sheets.gear_lists import GearLists
from app.exchange.sheets.grid import HEADER_WITHIN, Grid
from app.exchange.sheets.header import tables_in, tables_in_text
from app.exchange.sheets.pages import looks_like_page, tables_on_page
from app.exchange.sheets.table import SheetTable
from app.exchange.sheets.workbook import workbook_grids
from app.views.base import Campaign, ruleset
from rules.refusal import BadInput

WORKBOOK = b"PK\3\4"
PASTED = "Pasted cells"
NOT_KNOWN = (
    "It is not a party sheet, price list, calendar, random table, pack, house-rules file or list of orders. "
    "A sheet needs a row of column names, like Name and Class, or Item and Price."
)

Planner = Callable[[Campaign, ImportQuestions], Plan]


class Source(Struct, frozen=True):
    """A recognised file: either its tables, the likeliest first, or something else with its planner."""

    name: str
    tables: Sequence[SheetTable] = ()
    planner: Planner | None = None
    remarks: Sequence[str] = ()
    encoding: str = ""  # unless it is Unicode
    random_tables: BySheet = {}  # besides its tables


@contextmanager
def naming(name: str) -> Iterator[None]:
    try:
        yield
    except BadInput as error:
        raise BadInput(f"{name}: {error}") from None


def read_file(path: Path, encoding: str = "", campaign: Campaign | None = None) -> Source:
    """Orders and lists of gear can be told from other text only by a campaign's own names."""
    with naming(path.name):
        data = read_bytes(path)
        if data.startswith(WORKBOOK):
            return _of_workbook(path.name, data, campaign)
        if kind := other_kind(data):
            raise BadInput(kind)
        text, encoding = decode(data, encoding)
        return structs.replace(_of_text(path.name, text, campaign), encoding=encoding)


def read_pasted(text: str, campaign: Campaign | None = None) -> Source:
    with naming(PASTED):
        if len(text) > MOST_BYTES:
            raise BadInput(TOO_BIG)
        return _of_text(PASTED, tidy(text), campaign)


def _of_text(name: str, text: str, campaign: Campaign | None) -> Source:
    if not text.strip():
        raise BadInput("There is nothing in it.")
    if looks_like_pack(text):
        pack = pack_in(text, name)
        return Source(name, planner=lambda campaign, asks: merge_pack(ruleset(campaign), pack, asks).plan("pack"))
    if looks_like_house_rules(text):
        return Source(name, planner=lambda campaign, _: plan_house_rules(campaign, text))
    if looks_like_json(text):
        return _of_json(name, text)
    text = text.replace("\0", "")
    if campaign and not _has_a_header(text) and ChatReader(campaign).recognises(text):
        return Source(name, planner=lambda campaign, _: plan_orders(campaign, text))
    found, sheets = tables_or_sheets(
        lambda: random_tables_in(text), lambda: (looks_like_page(text) and tables_on_page(text)) or tables_in_text(text)
    )
    if campaign and not found and not any(sheet.recognised for sheet in sheets):
        sheets = [gear] if (gear := GearLists(campaign).in_text(text)) else sheets
    return _of_random_tables(name, found) if found else _of_tables(name, sheets)


def _of_random_tables(name: str, found: Sequence[FoundTable]) -> Source:
    unnamed = "Pasted table" if name == PASTED else Path(name).stem
    kind = "set of random tables" if found[1:] else "random table"
    return Source(name, planner=lambda campaign, asks: merge_tables(ruleset(campaign), found, unnamed, asks).plan(kind))


def _has_a_header(text: str) -> bool:
    """A sheet may hold a line that reads as an order. A line of chat may read as a header, but has a speaker."""
    top = "\n".join(text.split("\n", HEADER_WITHIN)[:HEADER_WITHIN])
    try:
        headed = [table for table in tables_in_text(top) if table.fields and any(table.headers)]
    except BadInput:
        return False
    return any(len(set(table.keys) - {"", "gm_only"}) > 1 and ": " not in table.headers[0] for table in headed)


def _of_workbook(name: str, data: bytes, campaign: Campaign | None) -> Source:
    grids, remarks = workbook_grids(data)
    found, sheets = tables_or_sheets(
        lambda: tables_in_grids(grids), lambda: [table for grid in grids for table in tables_in(grid)]
    )
    beside = tables_beside(grids, sheets)
    sheets = [sheet for sheet in sheets if sheet.sheet not in beside]
    if campaign and not found:
        sheets = _with_gear_lists(GearLists(campaign, sheets), sheets, [g for g in grids if g.name not in beside])
    source = _of_random_tables(name, found) if found else _of_tables(name, sheets, one_page=False)
    return structs.replace(source, remarks=remarks, random_tables=beside)


def _with_gear_lists(lists: GearLists, sheets: Sequence[SheetTable], grids: Sequence[Grid]) -> list[SheetTable]:
    """In place of whatever was made of the grids that hold no known sheet."""
    known = {sheet.sheet for sheet in sheets if sheet.recognised}
    gear = {grid.name: table for grid in grids if grid.name not in known and (table := lists.in_grid(grid))}
    return [*(sheet for sheet in sheets if sheet.sheet not in gear), *gear.values()]


def _of_json(name: str, text: str) -> Source:
    document = read_json(text)
    if planner := calendar_planner(document):
        return Source(name, planner=planner)
    if found := tables_in_foundry(document):
        return _of_random_tables(name, found)
    if looks_like_foundry(document):
        tables, remarks = foundry_tables(document)
        return Source(name, tables, remarks=remarks)
    raise BadInput("It is JSON, but not a calendar or a Foundry export that Basetown reads.")


def _of_tables(name: str, tables: Sequence[SheetTable], *, one_page: bool = True) -> Source:
    if not tables:
        raise BadInput(NOT_KNOWN)
    return Source(name, chosen(tables, one_page=one_page))
