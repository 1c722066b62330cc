"""What is wrong with a definition, and where."""

from collections.abc import Collection

from msgspec import Struct

from rules.procedures.definitions import Definition
from rules.procedures.vocabulary import nearest
from rules.refusal import BadInput
from rules.words import capital


class Spot(Struct, frozen=True):
    kind: str  # the word of its list
    name: str
    id: str = ""
    field: str = ""  # as a pack spells it; within a row or an ask, that one's field
    row: int | None = None  # the index of the row or, for any but a table, of the ask
    line: int = 0  # counted from 1; 0 for all of the field

    @property
    def part(self) -> str:
        """Where it is within its definition: `row 2, line 1`."""
        row = "" if self.row is None else f"{'row' if self.kind == 'table' else 'ask'} {self.row + 1}"
        return ", ".join(
            filter(None, [row, f"line {self.line}" if self.field == "steps" and self.line else self.field])
        )

    def is_in(self, definition: Definition) -> bool:
        return (self.kind, self.name, self.id) == (definition.word, definition.name, definition.id)

    def __str__(self) -> str:
        return ", ".join(filter(None, [f"{capital(self.kind)} “{self.name[:120]}”" if self.kind else "", self.part]))


class Mistake(Struct, frozen=True):
    spot: Spot
    cause: str
    start: int = 0  # columns in the line, counted from 0
    end: int = 0
    unknown: str = ""
    known: Collection[str] = ()
    sought: str = ""  # what the unknown word should have named

    @property
    def nearest(self) -> str:
        """Looked for only when it is wanted, since there may be thousands to look through."""
        return nearest(self.unknown, self.known) if self.unknown else ""

    @property
    def reason(self) -> str:
        return f"{self.cause} Did you mean “{word}”?" if (word := self.nearest) else self.cause

    def __str__(self) -> str:
        return f"{self.spot}: {self.reason}" if str(self.spot) else self.reason


class BadProcedure(BadInput):
    def __init__(self, mistake: Mistake) -> None:
        super().__init__(str(mistake), "procedures")
        self.mistake = mistake


def unknown(spot: Spot, what: str, word: str, known: Collection[str], span: tuple[int, int] = (0, 0)) -> Mistake:
    return Mistake(spot, f"There is no {what} “{word[:60]}”.", *span, word, known, what)
