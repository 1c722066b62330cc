"""A bracket in someone's name. No list of words tells `Cal (doppelganger!)` from a nickname, and players see names."""

import re
from collections import Counter

from app.exchange.sheets.gm_only import BRACKET
from app.exchange.sheets.rows import SheetRow

NUMERAL = re.compile(r"[\W\d]*|[IVX]+|[A-Z]")  # It tells namesakes apart.
CHOICES = {"For the GM alone": True, "Part of the name": False}


def _bare(name: str) -> str:
    return BRACKET.sub("", name[:200]).strip()


class NameBrackets:
    def __init__(self) -> None:
        self._rows: Counter[str] | None = None  # those with a bracket, by the rest of the name

    def taken_from(self, record: SheetRow, name: str) -> str:
        """The name as the players get it. What is taken out goes to the row's GM notes."""
        brackets, table = [] if record.table.literal else BRACKET.findall(name), record.table
        if all(map(NUMERAL.fullmatch, brackets)) or not (bare := _bare(name)):
            return name
        if self._rows is None:
            names = table.cells_of(table.columns["name"])
            self._rows = Counter(_bare(each).casefold() for each in names if BRACKET.search(each[:200]))
        tells_apart = self._rows[bare.casefold()] > 1
        if tells_apart or not record.questions.offer("What are the brackets in people's names?", CHOICES):
            return name
        record.asides["name"] = [*record.asides.get("name", ()), *brackets]
        return bare
