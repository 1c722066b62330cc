"""The one door for imports: recognise a file, plan what it would do, and apply that as one step."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from random import Random

from msgspec import Struct

from app.actions.files import back_up
from app.actions.play import Action, Play, perform
from app.exchange.calendars.planning import plan_calendar, read_calendar
from app.exchange.files import MOST_BYTES, TOO_BIG, decode, read_bytes, tidy
from app.exchange.house_rules import looks_like_house_rules, plan_house_rules, read_house_rules
from app.exchange.plan import Change, Plan
from app.exchange.sheets.columns import SheetKind
from app.exchange.sheets.header import table_in, table_in_text
from app.exchange.sheets.party import plan_party
from app.exchange.sheets.prices import plan_prices
from app.exchange.sheets.table import SheetTable
from app.exchange.sheets.workbook import workbook_grids
from app.views.base import Campaign
from rules.house_rules import check_ruleset
from rules.refusal import BadInput
from rules.rollers import RandomDice
from rules.ruleset import Ruleset
from rules.words import capital, counted

PASTED = "Pasted cells"
NOT_KNOWN = (
    "It is not a party sheet, price list, calendar or house-rules file. "
    "A sheet needs a row of column names, like Name, Player, Class and Charisma, or Item and Price."
)
WESTERN = "The file is not Unicode, so it was read as Western European text. If names look wrong, save it as CSV UTF-8."
MOST_LISTED = 20


class Source(Struct, frozen=True):
    """A recognised file: either the tables of a spreadsheet, the likeliest first, or something else with its plan."""

    name: str
    tables: Sequence[SheetTable] = ()
    planner: Callable[[Campaign], Plan] | None = None
    remarks: Sequence[str] = ()


@contextmanager
def _naming(name: str) -> Iterator[None]:
    try:
        yield
    except BadInput as error:
        raise BadInput(f"{name}: {error}") from None


def read_file(path: Path) -> Source:
    """Goes by what is in the file, not by its extension."""
    with _naming(path.name):
        data = read_bytes(path)
        if data.startswith(b"SQLite format 3"):
            raise BadInput("It is a campaign. Open it with File > Open.")
        if data.startswith(b"\xd0\xcf\x11\xe0"):
            raise BadInput("It is an old Excel file, or has a password. Save it as xlsx, without a password.")
        if data.startswith(b"PK\3\4"):
            tables = [table for grid in workbook_grids(data) if (table := table_in(grid))]
            return _of_tables(path.name, sorted(tables, key=lambda table: not table.recognised))
        text, unicode = decode(data)
        return _of_text(path.name, text, [] if unicode else [WESTERN])


def read_pasted(text: str) -> Source:
    with _naming(PASTED):
        if len(text) > MOST_BYTES:
            raise BadInput(TOO_BIG)
        return _of_text(PASTED, tidy(text))


def house_rules_in(path: Path, base: Ruleset) -> Ruleset:
    with _naming(path.name):
        text = decode(read_bytes(path))[0]
        if not looks_like_house_rules(text):
            raise BadInput("It is not a house-rules file.")
        rules = read_house_rules(text, base)
        check_ruleset(rules)
        return rules


def _of_text(name: str, text: str, remarks: Sequence[str] = ()) -> Source:
    if not text.strip():
        raise BadInput("There is nothing in it.")
    if looks_like_house_rules(text):
        return Source(name, planner=partial(plan_house_rules, text=text), remarks=remarks)
    if re.match(r"\s*(\{|\[\s*[\[{])", text):
        return Source(name, planner=partial(plan_calendar, foreign=read_calendar(text)), remarks=remarks)
    table = table_in_text(text.replace("\0", ""))
    return _of_tables(name, [table] if table else [], remarks)


def _of_tables(name: str, tables: Sequence[SheetTable], remarks: Sequence[str] = ()) -> Source:
    if not tables:
        raise BadInput(NOT_KNOWN)
    return Source(name, tables, remarks=remarks)


def plan_import(campaign: Campaign, source: Source, table: SheetTable | None = None) -> Plan:
    """`table` is one of the source's, perhaps with its columns mapped by hand."""
    with _naming(source.name):
        if source.planner:
            plan, others = source.planner(campaign), []
        else:
            table = table or source.tables[0]
            if not table.rows:
                raise BadInput("It has no rows below the column names.")
            plan = (plan_party if table.kind is SheetKind.PARTY else plan_prices)(campaign, table)
            others = [
                f"The sheet “{other.sheet}” is a {other.kind} too. Pick it in the import window to bring it in."
                for other in source.tables
                if other.recognised and other.sheet != table.sheet
            ]
    return Plan(plan.kind, plan.lines, plan.apply, [*plan.remarks, *others, *source.remarks])


def prepare(campaign: Campaign, source: Source, plan: Plan) -> Action[None]:
    """Backs the campaign up, and gives the action that applies the plan."""
    back_up(campaign, "Before an import")

    def bring_in(play: Play) -> None:
        play.name_step(f"Import {source.name}")
        plan.apply(play)
        play.log(f"Imported from {source.name}, a {plan.kind}: {plan.tally(done=True)}.", secret=True)

    return bring_in


def import_file(campaign: Campaign, path: Path) -> str:
    """All of the file or none of it: only the window can ask the GM about importing a part."""
    source = read_file(path)
    if source.tables and sum(map(bool, source.tables[0].keys)) < 2:
        raise BadInput(f"{source.name}: {NOT_KNOWN}")
    plan = plan_import(campaign, source)
    if problems := plan.having(Change.PROBLEM):
        more = f" {counted(len(problems) - 1, 'other row has', 'other rows have')} a problem." if problems[1:] else ""
        raise BadInput(f"{source.name}: {problems[0].detail}{more} Nothing was imported.")
    if plan.changes:
        perform(campaign, prepare(campaign, source, plan), RandomDice(Random()))
    skipped = [
        f"Skipped {f'row {line.row}, ' if line.row else ''}{line.what}: {line.detail}"
        for line in plan.having(Change.SKIP)
    ]
    more_skipped = [f"And {len(skipped) - MOST_LISTED:,} more."] if len(skipped) > MOST_LISTED else []
    return "\n".join(
        (f"{capital(plan.kind)}: {plan.tally(done=True)}.", *plan.remarks, *skipped[:MOST_LISTED], *more_skipped)
    )
