"""What an import cannot tell by itself. A reader asks, the GM answers in the preview, and the reader runs again."""

from collections.abc import Mapping
from typing import TypeVar

from msgspec import Struct

from rules.refusal import BadInput
from rules.words import listed

T = TypeVar("T")
MOST_CHOICES_NAMED = 8


class ImportQuestion(Struct, frozen=True):
    text: str  # Asking the same again is the same question.
    choices: tuple[str, ...]
    answer: str | None
    offered: bool  # It has a safe answer, which stands until the GM picks another.


class Unanswered(BadInput):
    """Holds back the row that asked or, if no row catches it, the whole import."""


class ImportQuestions:
    """One run's questions. Each is given as the words of its choices, and the value that each stands for."""

    def __init__(self, answers: Mapping[str, str] | None = None) -> None:
        self._answers = answers or {}
        self.asked: dict[str, ImportQuestion] = {}

    def ask(self, text: str, choices: Mapping[str, T], mend: str = "") -> T:
        """For what could be wrong either way. `mend` tells a command line's user how to make the file plain."""
        answer = self._put(text, tuple(choices), None)
        if answer is None:
            named = listed(choices, "or") if len(choices) <= MOST_CHOICES_NAMED else ""
            raise Unanswered(" ".join(filter(None, (text, mend or (named and f"It may be: {named}.")))))
        return choices[answer]

    def offer(self, text: str, choices: Mapping[str, T]) -> T:
        """For when the first choice does no harm. The command line takes it, and says so."""
        return choices[self._put(text, tuple(choices), next(iter(choices))) or ""]

    def _put(self, text: str, choices: tuple[str, ...], usual: str | None) -> str | None:
        answer = self._answers[text] if self._answers.get(text) in choices else usual
        self.asked[text] = ImportQuestion(text, choices, answer, offered=usual is not None)
        return answer
