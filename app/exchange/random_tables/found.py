"""A random table as it was written, and the ways in which people write its rolls and dice."""

import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import accumulate

from msgspec import Struct

from app.exchange.sheets.gm_only import without_asides
from rules.dice import read_formula
from rules.procedures.vocabulary import MOST_ROWS
from rules.refusal import BadInput

MOST_TABLES = 200
MOST_LINES = 20_000
TOO_MANY_ROWS = f"A random table can have at most {MOST_ROWS:,} rows."
DASH = "[-\u2010-\u2015\u2212]"
NUMBER = r"\d{1,5}"
SPAN = (
    rf"(?P<under>[<≤]=? ?|up to )?(?P<low>[-−]?{NUMBER})"
    rf"(?:(?: ?(?:{DASH}{{1,2}}|\.\.\.?|…) ?| to )(?P<high>[-−]?{NUMBER})|(?P<more>(?:(?:, ?| or |/){NUMBER}){{1,9}}))?"
    r"(?:(?P<up> ?\+| (?:or|and) (?:more|higher|above|over|up|better)\b)"
    r"|(?P<down> (?:or|and) (?:less|fewer|lower|below|under|worse)\b))?"
)
WHOLE_SPAN = re.compile(rf"(?i)[(\[]?(?P<over>[>≥]=? ?)?{SPAN}(?P<trailing>{DASH})?[.):\]]?")
DIE = r"(?:\d{1,2}|(?<![\w]))d(?:\d{1,4}|%)(?:k[hl]\d)?"
DICE = re.compile(rf"(?i)(?<!\w)(?:roll:? (?:an? )?)?({DIE}(?: ?[-+] ?(?:{DIE}|\d{{1,3}}))*+)(?!\w)")
_TRUTH = r"(?:(?:partly|partially|half|mostly)[ -])?(?:true|false|(?:a )?lie(?=\)))\b"
# For the GM: `(False: he is in hiding)`, `||a spoiler||`, or `TRUE` or a footnote's mark after the last sentence.
VERDICT = re.compile(
    rf"(?i)(?<!\s)\s*+(?:[(\[]({_TRUTH}[^()\[\]]*?|[tf](?:(?: {DASH} |: )[^()\[\]]*?)?)\.?[)\]]|\|\|([^|]++)\|\|"
    rf"|(?:(?<=[.!?”] )|{DASH} )({_TRUTH}(?:[,:] .*?)?)\.?$|(?<=[.!?”])([*†‡])$)|^([TF]): "
)
LIGATURES = str.maketrans({"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "\u00ad": "", "\u200b": ""})


class Span(Struct, frozen=True):
    low: int
    high: int
    open_below: bool = False
    open_above: bool = False

    def __str__(self) -> str:
        return str(self.low) if self.low == self.high else f"{self.low}–{self.high}"


class FoundRow(Struct, frozen=True):
    span: Span
    text: str
    note: str = ""
    steps: str = ""


class FoundTable(Struct, frozen=True):
    name: str  # empty if it has none
    dice: str  # empty if it names none
    rows: Sequence[FoundRow]
    about: str = ""
    once: bool = False
    remarks: Sequence[str] = ()
    doubtful: bool = False  # It may as well be any sheet with numbered rows.


def span_of(found: re.Match[str], first: bool) -> Span | None:
    """Noughts are the die's highest face, unless the table begins with them."""

    def number(digits: str, alone: bool) -> int:
        highest = not digits.strip("0") and not (first and alone)
        return 10 ** len(digits) if highest and (len(digits) > 1 or not alone) else int(digits.replace("−", "-"))

    parts = found.groupdict()
    low = number(found["low"], True)
    high = low
    if found["high"]:
        high = int(found["high"].replace("−", "-")) if low < 0 else number(found["high"], False)
    elif found["more"]:
        others = [number(digits, False) for digits in re.findall(r"\d+", found["more"])]
        if others != list(range(low + 1, low + 1 + len(others))):
            return None
        high = others[-1]
    under, over = (found["under"] or "").strip(), (parts.get("over") or "").strip()
    step = (over == ">") - (under == "<")
    below = bool(under or found["down"] or parts.get("trailing"))
    return Span(low + step, high + step, below, bool(over or found["up"]))


def read_span(cell: str, first: bool = False) -> Span | None:
    found = WHOLE_SPAN.fullmatch(" ".join(cell.split()).removeprefix("'")) if len(cell) < 60 else None
    return span_of(found, first) if found else None


def spans_by_weight(weights: Sequence[int]) -> list[Span]:
    return [Span(high - weight + 1, high) for weight, high in zip(weights, accumulate(weights), strict=True)]


def dice_in(title: str) -> str:
    """The `2d6` of `Mishaps (2d6)`."""
    if found := DICE.search(title[:200]):
        with suppress(BadInput):
            read_formula(found[1])
            return re.sub(r"^1d", "d", found[1].lower().replace(" ", "")).replace("d%", "d100")
    return ""


def name_in(title: str) -> str:
    """The `Mishaps` of `## Mishaps (2d6)`."""
    bare = re.sub(r"[(\[]\s*[)\]]", "", DICE.sub("", title[:200]))
    return " ".join(bare.split()).strip("#*_:.,;|–—- ")[:110].strip()


def found_row(span: Span, text: str, note: str = "", steps: str = "") -> FoundRow:
    """A row's text is read out, so what is plainly for the GM goes in its note."""
    text = text.translate(LIGATURES).replace("\u00a0", " ")
    told, asides = without_asides(VERDICT.sub("", text))
    if not told.strip():
        return FoundRow(span, text.strip(), note, steps)
    verdicts = [{"T": "True", "F": "False"}.get(word.upper(), word) for word in map("".join, VERDICT.findall(text))]
    notes = (re.sub(r"(?i)^[gd]m ?: *", "", each) for each in (*asides, note))
    return FoundRow(span, told.strip(), "; ".join(filter(None, (*verdicts, *notes))), steps)
