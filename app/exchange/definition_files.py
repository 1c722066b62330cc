"""Files for the house rules that are being edited, where only a pack or random tables are wanted."""

from collections.abc import Callable
from pathlib import Path

from app.exchange.files import decode, read_bytes
from app.exchange.other_kinds import other_kind
from app.exchange.packs import Merger, looks_like_pack, merge_pack, pack_in
from app.exchange.questions import ImportQuestions
from app.exchange.random_tables.cells import tables_in_grids
from app.exchange.random_tables.found import FoundTable
from app.exchange.random_tables.planning import merge_tables, random_tables_in
from app.exchange.sheets.workbook import workbook_grids
from app.exchange.sources import WORKBOOK, naming
from rules.refusal import BadInput
from rules.ruleset import Ruleset


def _text(path: Path) -> str | None:
    """None for a workbook."""
    with naming(path.name):
        if (data := read_bytes(path)).startswith(WORKBOOK):
            return None
        if kind := other_kind(data):
            raise BadInput(kind)
        return decode(data)[0]


def is_pack(path: Path) -> bool:
    return looks_like_pack(_text(path) or "")


def random_tables_in_file(path: Path) -> list[FoundTable]:
    text = _text(path)
    with naming(path.name):
        found = tables_in_grids(workbook_grids(read_bytes(path))[0]) if text is None else random_tables_in(text)
        if not found:
            raise BadInput("No pack or random table was found in it. A table needs a roll on each row, like 1-3.")
        return found


def definitions_in_file(path: Path) -> Callable[[Ruleset, ImportQuestions], Merger]:
    if (text := _text(path)) and looks_like_pack(text):
        with naming(path.name):
            pack = pack_in(text, path.name)
        return lambda rules, questions: merge_pack(rules, pack, questions)
    found = random_tables_in_file(path)
    return lambda rules, questions: merge_tables(rules, found, path.stem, questions)
