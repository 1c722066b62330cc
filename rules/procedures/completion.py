"""What could come next as a GM types. It reads unfinished text, so it goes by patterns and not by the grammar."""

import re
from collections.abc import Iterable, Sequence

from msgspec import Struct

from rules.people import Alignment, Kin
from rules.procedures.definitions import Definition, Procedures, TableDefinition
from rules.procedures.vocabulary import BUILT_IN_NAMES, FUNCTIONS, JOINING_WORDS, OPENINGS, PLAIN, STEPS, quoted

SHORTEST = 2  # letters, before a name is offered unasked
LEADS = r'(table|open|sold +out|balance|town +(?:un)?mark|town|(?:un)?mark|to|class|kin|alignment|\w+)[ (!=]*"([^"{]*)$'


class Completions(Struct, frozen=True):
    typed: str  # what any of them replaces
    words: list[str]


def _steps_of(definition: Definition) -> str:
    if isinstance(definition, TableDefinition):
        return "\n".join(row.steps for row in definition.rows)
    return str(getattr(definition, "steps", ""))


class Lexicon:
    """The names that one definition may use."""

    def __init__(
        self, definition: Definition, all: Procedures, categories: Sequence[str], classes: Sequence[str]
    ) -> None:
        asks = getattr(definition, "asks", ())
        self.everything = "\n".join(map(_steps_of, all)).translate(PLAIN)
        shared = definition.word in ("table", "holding")  # they are given the names of those who use them
        source = self.everything if shared else _steps_of(definition)
        self.names = [*(ask.name for ask in asks), *re.findall(r"(?m)(?:^|[:;]) *([^\W\d]\w*) *=", source)]
        holdings = [holding.name for holding in all.holding]
        self.texts: dict[str, Iterable[str]] = {
            **{ask.name.lower(): ask.choices for ask in asks},
            "table": [table.name for table in all.table],
            "open": holdings,
            "sold out": categories,
            "class": classes,
            "kin": Kin,
            "alignment": Alignment,
        }

    def _texts_after(self, lead: str) -> Iterable[str]:
        if lead in ("to", "balance"):
            debts = re.findall(r'(?i)\bto +"([^"{\n]+)"', self.everything)
            return [*self.texts["open"], *debts] if lead == "balance" else debts
        if lead.endswith("mark") or lead == "town":
            town = r"\btown +" if lead.startswith("town") else r"(?:^|[:;]) *"
            return re.findall(rf'(?im){town}mark +"([^"{{\n]+)"', self.everything)
        return self.texts.get(lead, ())

    def completions(self, before: str, within: str, asked: bool = False) -> Completions:
        """`before` is the line up to the cursor, which is `within` steps, a formula or text."""
        plain = before.translate(PLAIN)
        in_text, plain = _innermost('"' * (within == "text") + plain)
        if in_text:
            lead = re.search(LEADS, plain[-200:], re.IGNORECASE)
            names = self._texts_after(" ".join(lead[1].lower().split())) if lead else ()
            return _matching(lead[2] if lead else "", (quoted(name)[1:] for name in names))
        typed = found[0] if (found := re.search(r"(?<!\w)[^\W\d]\w*$", plain[-200:])) else ""
        if "#" in re.sub(r'"[^"]*"', "", plain) or (len(typed) < SHORTEST and not asked):
            return Completions("", [])
        if within == "steps" and re.search(r"(^|[:;]) *$", plain[: len(plain) - len(typed)]):
            words = [*STEPS, *OPENINGS, *self.names]
        else:
            words = [*self.names, *BUILT_IN_NAMES, *(f"{function}(" for function in FUNCTIONS)]
        whole = typed.lower() in (*JOINING_WORDS, *map(str.lower, words))
        return Completions("", []) if whole and not asked else _matching(typed, words)


def _innermost(line: str) -> tuple[bool, str]:
    """Whether the line ends inside quotes; and the line, with a formula in braces counted as following an operator."""
    open_marks: list[str] = []
    for mark in re.findall(r'["{}]', line):
        if open_marks[-1:] == [{'"': '"', "}": "{"}.get(mark)]:
            open_marks.pop()
        elif mark != "}":
            open_marks.append(mark)
    return open_marks[-1:] == ['"'], "+" + line.rpartition("{")[2] if "{" in open_marks else line


def _matching(typed: str, words: Iterable[str]) -> Completions:
    fitting = {word.casefold(): word for word in words if word.casefold().startswith(typed.casefold())}
    return Completions(typed, list(fitting.values()))
