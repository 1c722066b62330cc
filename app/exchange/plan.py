"""What an import would do, worked out before anything is written."""

from collections import Counter
from collections.abc import Sequence
from enum import StrEnum

from msgspec import Struct

from app.actions.play import Action
from app.exchange.questions import ImportQuestion, Unanswered
from rules.refusal import BadInput
from rules.words import listed


class Change(StrEnum):
    PROBLEM = "Problem"
    UNCLEAR = "Unclear"  # until a question is answered
    ADD = "Add"
    CHANGE = "Change"
    SKIP = "Skip"
    SAME = "Same"


class PlanLine(Struct, frozen=True):
    verdict: Change
    what: str
    detail: str
    row: int | None = None
    sheet: str = ""  # if the file has several


def held_back(error: BadInput, what: str, row: int | None = None) -> PlanLine:
    return PlanLine(Change.UNCLEAR if isinstance(error, Unanswered) else Change.PROBLEM, what[:60], str(error), row)


class Plan(Struct, frozen=True):
    kind: str  # "party sheet"
    lines: Sequence[PlanLine]
    apply: Action[None]  # leaves out the lines that are problems or unclear
    remarks: Sequence[str] = ()
    questions: Sequence[ImportQuestion] = ()  # filled in by `plan_import`

    def having(self, *verdicts: Change) -> list[PlanLine]:
        return [line for line in self.lines if line.verdict in verdicts]

    @property
    def changes(self) -> int:
        return len(self.having(Change.ADD, Change.CHANGE))

    @property
    def held(self) -> list[PlanLine]:
        return self.having(Change.PROBLEM, Change.UNCLEAR)

    def tally(self, done: bool) -> str:
        """`3 added, 1 changed and 2 the same already`"""
        counts = Counter(line.verdict for line in self.lines)
        words = {
            Change.ADD: "added" if done else "to add",
            Change.CHANGE: "changed" if done else "to change",
            Change.SAME: "the same already",
            Change.SKIP: "skipped" if done else "to skip",
            Change.PROBLEM: "left out for a problem" if done else "with a problem",
            Change.UNCLEAR: "left out as unclear" if done else "waiting for an answer",
        }
        return listed(f"{counts[verdict]:,} {word}" for verdict, word in words.items() if counts[verdict]) or "nothing"
