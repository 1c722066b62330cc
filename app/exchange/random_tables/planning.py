"""Finding the random tables in a text, and what they would do to the campaign's own."""

import re
from collections.abc import Sequence
from itertools import count

from msgspec import structs

from app.exchange.json_files import looks_like_json, read_json
from app.exchange.packs import Merger, require_no_faults
from app.exchange.plan import Change, PlanLine, held_back
from app.exchange.questions import ImportQuestions
from app.exchange.random_tables.cells import tables_in_grid, tables_in_markdown
from app.exchange.random_tables.found import MOST_LINES, MOST_TABLES, FoundTable
from app.exchange.random_tables.foundry import tables_in_foundry
from app.exchange.random_tables.lines import tables_in_lines
from app.exchange.random_tables.settling import SettledTable, settle
from app.exchange.sheets.grid import text_grid
from app.exchange.sheets.markdown import has_markdown_table
from rules.ids import with_ids
from rules.procedures.chances import format_chance, row_chances
from rules.procedures.definitions import Procedures, TableDefinition
from rules.procedures.vocabulary import key
from rules.refusal import BadInput
from rules.ruleset import Ruleset
from rules.words import counted

LONGEST = 2 * 1024 * 1024
MOST_PREVIEWED = 20_000
# ¦ stands for the separator.
FIRST_CELL = r'(?m)^[¦ ]*+"?[-−<>≤≥]?\d[^¦\s]*+(?: [^¦\s]++ \w++)?"? *+[¦](?!(?<=,) ?\d++[ .:])'
_NAME = r' *+"?(?:weight|chance|roll|from|\d?d[\d%]++)s?"? *+'
HEADER = rf"(?im)^{_NAME}[¦]|[¦]{_NAME}(?:[¦]|$)"


def random_tables_in(text: str, *, surely: bool = False) -> list[FoundTable]:
    """`surely`: the GM has said that it is a table, so a list with no numbers will do."""
    if looks_like_json(text):
        return tables_in_foundry(read_json(text))
    if len(text) > LONGEST or text.count("\n") > MOST_LINES:
        if surely:
            raise BadInput(f"A text of random tables can have at most {MOST_LINES:,} lines, and 2 MB.")
        return []
    if re.search(r'"results" ?:', text):
        raise BadInput("It holds JSON with other text around it. Keep only what is between the outer braces.")
    if has_markdown_table(text) and (tables := tables_in_markdown(text)):
        return tables
    return _in_cells(text) or tables_in_lines(text, unnumbered=surely)


def _in_cells(text: str) -> list[FoundTable]:
    """Prose has commas too, but there the first does not come straight after the number."""
    numbered = len(re.findall(r"(?m)^\W{0,4}\d", text))
    for mark in "\t;|,":
        rolls = len(re.findall(FIRST_CELL.replace("¦", mark), text))
        headed = re.search(HEADER.replace("¦", mark), text[:2000])
        if headed or (rolls > 1 and 2 * rolls > numbered):
            try:
                grid = text_grid(text, mark)
            except BadInput:
                if headed and mark != "\t":
                    raise
                continue  # Speech that wraps leaves a quote open.
            if not (mark == "\t" and _wraps(grid.rows)) and (tables := tables_in_grid(grid)):
                return tables
    return []


def _wraps(rows: Sequence[tuple[int, list[str]]]) -> bool:
    """A spreadsheet gives every row its tabs, which a page's wrapped lines lack."""
    first = next((index for index, (_, cells) in enumerate(rows) if cells[1:]), 0)
    return any(not cells[1:] for _, cells in rows[first:]) and all(len(cells) < 3 for _, cells in rows)


def preview_lines(table: SettledTable, verdict: Change, prefix: str = "") -> list[PlanLine]:
    rows = zip(table.spans, table.definition.rows, row_chances(table.definition), strict=True)
    return [
        PlanLine(
            verdict, f"{prefix}{span}  ({format_chance(chance)})", row.text + f"  [GM: {row.note}]" * bool(row.note)
        )
        for span, row, chance in rows
    ]


def merge_tables(rules: Ruleset, found: Sequence[FoundTable], unnamed: str, questions: ImportQuestions) -> Merger:
    if len(found) > MOST_TABLES or sum(len(table.rows) for table in found) > MOST_PREVIEWED:
        raise BadInput(f"At most {MOST_TABLES} random tables, of {MOST_PREVIEWED:,} rows in all, can come in at once.")
    procedures, lines, remarks, names = rules.procedures, [], [], set[str]()
    for table in found:
        name = _free(table.name or unnamed[:110].strip(), names)
        names.add(key(name))
        try:
            settled = settle(table, name, questions)
        except BadInput as error:
            lines.append(held_back(error, name))
            continue
        verdict, new = _placed(procedures, settled.definition, questions)
        names.add(key(new.name))
        procedures = procedures if verdict is Change.SAME else procedures.with_one(new)
        lines += preview_lines(settled, verdict, f"{new.name}: " * (len(found) > 1))
        remarks += [f"“{new.name}” is a {new.dice} table of {counted(len(new.rows), 'row')}.", *settled.remarks]
    procedures = with_ids(procedures, rules.procedures)
    require_no_faults(rules, procedures, only={("table", name) for name in names})
    return Merger(procedures, lines, remarks)


def _free(name: str, taken: set[str]) -> str:
    return next(each for n in count(1) if key(each := f"{name} {n}" if n > 1 else name) not in taken)


def with_rows_of(old: TableDefinition, new: TableDefinition) -> TableDefinition:
    """A row whose text is the same keeps the steps and the note that the GM gave it."""
    known = {row.text: row for row in old.rows if row.text}
    rows = (
        structs.replace(row, steps=row.steps or was.steps, note=row.note or was.note)
        for row in new.rows
        for was in [known.get(row.text, row)]
    )
    return structs.replace(old, dice=new.dice, rows=tuple(rows))


def _placed(own: Procedures, new: TableDefinition, questions: ImportQuestions) -> tuple[Change, TableDefinition]:
    if not (old := own.named(TableDefinition, new.name)):
        return Change.ADD, new
    if (changed := with_rows_of(old, new)) == old:
        return Change.SAME, old
    for copy in own.table:  # An earlier import may have kept both.
        if re.fullmatch(rf"{re.escape(key(new.name))} \d+", key(copy.name)) and with_rows_of(copy, new) == copy:
            return Change.SAME, copy
    beside = structs.replace(new, name=_free(new.name, {key(table.name) for table in own.table}))
    choices = {"Keep both": (Change.ADD, beside), "Replace its rows": (Change.CHANGE, changed)}
    return questions.offer(f"You already have the table “{old.name}”.", choices)


def rows_for(old: TableDefinition, found: Sequence[FoundTable], questions: ImportQuestions) -> Merger:
    """For a table that is open in the editor. The result holds it alone."""
    choices = {f"{number}. {table.name or 'No name'}": table for number, table in enumerate(found[:MOST_TABLES], 1)}
    table = questions.offer("Which of these tables?", choices) if found[1:] else found[0]
    settled = settle(table, table.name or old.name, questions)
    new = with_rows_of(old, settled.definition)
    told = f"A {new.dice} table of {counted(len(new.rows), 'row')}, in place of the rows that “{old.name}” has."
    return Merger(Procedures(table=(new,)), preview_lines(settled, Change.ADD), [told, *settled.remarks])
