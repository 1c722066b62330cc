"""Random tables in plain lines: a numbered list, or text copied from a page, where a row may wrap."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from msgspec import Struct, structs

from app.exchange.random_tables.found import (
    DASH,
    SPAN,
    FoundRow,
    FoundTable,
    Span,
    dice_in,
    found_row,
    name_in,
    span_of,
    spans_by_weight,
)
from app.exchange.sheets.markdown import read_markdown

NUMBERED = re.compile(
    rf"(?i)(?:[-*•] )?(?:\*\*)?[(\[]?{SPAN}(?:\*\*)?"
    rf"(?:(?P<mark>[.):\]]++(?!\d)| ?{DASH}(?!\S)| ?[|=]|\t)(?:\*\*)?\s*+|\s++|$)(?P<text>.*)"
)
BULLET = re.compile(r"[-*•·▪◦] ++(.+)")
MARKED_UP = re.compile(r"\*\w.*\*|\b_\w.*_\b|\]\(|\[\[|`|~~")
COLUMN_NAMES = re.compile(r"(?i)(roll|die|dice|#|no\.?)?\s*(results?|outcomes?|effects?|text|entry|description)?")
RUNNING_HEAD = re.compile(r"(?:Chapter|CHAPTER|Appendix|APPENDIX|Page) (?:\d+|[A-Z]{1,4})\b[^.]{0,50}")
BYLINE = re.compile(r"(?i)(?:posted|written|published) (?:by|on) ")
SENTENCE_END = tuple(".!?…”\"')")
USUAL_SIDES = (4, 6, 8, 10, 12, 20, 30, 66, 100)
LONGEST_TITLE = 70
LOOKING_AHEAD = 40


class TextLine(Struct, frozen=True):
    whole: str
    apart: bool  # after a blank line
    span: Span | None = None
    marked: bool = False  # Its number is a range, or has a stop or a bracket after it.
    text: str = ""


def tables_in_lines(text: str, *, unnumbered: bool = False) -> list[FoundTable]:
    """With `unnumbered`, a list with no numbers is a table too. Under a title that names dice it always is."""
    if len(re.findall(rf"(?m)^\d++ {DASH} \D", text)) > 1:  # Where a dash ends each number, `2 - 3 orcs` is no range.
        text = re.sub(rf"(?m)^(\d++) {DASH} (?=\d++ \w)", r"\1: ", text)
    lines = list(_lines(text))
    tables, at = [], 0
    while (start := next((index for index in range(at, len(lines)) if _may_begin(lines, index)), None)) is not None:
        rows, remarks, end = _rows(lines, start)
        if len(rows) > 1:
            tables.append(_titled(lines[at:start], _side_by_side(rows), remarks))
        at = end
    if tables and (rest := lines[at:]):
        left = f"Left out, below the table: “{rest[0].whole[:50]}”."
        tables[-1] = structs.replace(tables[-1], remarks=[*tables[-1].remarks, left])
    return tables or _unnumbered(lines, unnumbered)


def _lines(text: str) -> Iterator[TextLine]:
    apart = False
    for typed in text.split("\n"):
        whole = typed.replace("\u00a0", " ").strip()
        if not whole.strip("-=_*|:+ \t"):
            apart = True
            continue
        found = NUMBERED.match(whole)
        if found and (span := span_of(found, first=False)):
            marked = bool(found["mark"] or found["high"] or found["up"] or found["down"])
            if found["low"] in ("00", "000"):  # `_rows` tells whether that is the first face or the last.
                span = structs.replace(span, low=0, high=span.high if found["high"] else 0)
            yield TextLine(whole, apart, span, marked, found["text"])
        else:
            yield TextLine(whole, apart)
        apart = False


def _following(span: Span) -> tuple[int, ...]:
    """The numbers that may come next: `21` follows `16` on a d66, and `0` stands for 10 or 100."""
    tens_and_units = [span.high // 10 * 10 + 11] if span.high > 10 and span.high % 10 in (4, 6, 8) else []
    return span.high + 1, *tens_and_units, *([0] if span.high in (9, 99, 999) else [])


def _next_numbered(lines: Sequence[TextLine], at: int) -> list[TextLine]:
    return [line for line in lines[at + 1 : at + LOOKING_AHEAD] if line.span]


def _may_begin(lines: Sequence[TextLine], at: int) -> bool:
    """`20 Things in a Cellar` is a title."""
    line, later = lines[at], _next_numbered(lines, at)
    if not (line.span and later and later[0].span):
        return False
    return later[0].span.low > line.span.low or later[0].span.low == 0 or (line.marked and later[0].marked)


def _is_wrapped(lines: Sequence[TextLine], at: int, first: TextLine, last: Span) -> bool:
    """Whether a line that begins with a number only carries on the row above, as `10 gp or go to jail` does."""
    line, later = lines[at], _next_numbered(lines, at)
    assert line.span
    if first.marked and first.span and first.span.low == first.span.high and not line.marked:
        return line.span.low not in _following(last) or line.text[:1].islower()
    mid_sentence = not lines[at - 1].whole.endswith(SENTENCE_END) and not line.apart
    unlike = line.text[:1].islower() and not first.text[:1].islower()
    follows = [each.span.low in _following(last) for each in later if each.span]
    if line.span.low in _following(last):
        return unlike and mid_sentence and (any(follows[:2]) or (not later and last.high in USUAL_SIDES))
    ranged = line.span.low != line.span.high
    return (unlike and (mid_sentence or not line.marked)) or (
        mid_sentence and any(follows[:1]) and (ranged or not line.marked) and line.span.low > last.high + 12
    )


def _rows(lines: Sequence[TextLine], start: int) -> tuple[list[FoundRow], list[str], int]:
    """Also gives remarks, and the index of the first line that is not the table's."""
    first = lines[start]
    assert first.span
    spans, texts, remarks = [first.span], [[first.text]], []
    all_ones = [line.span for line in _next_numbered(lines, start)[:2]] == [first.span] * 2 and first.marked
    at = start + 1
    while at < len(lines):
        line = lines[at]
        if line.span and not line.text and first.text and line.span.low not in _following(spans[-1]):
            remarks.append(f"Left out as a page number: {line.whole}.")
        elif line.span and all_ones and line.marked:  # Markdown numbers such a list by itself.
            spans.append(Span(spans[-1].high + 1, spans[-1].high + 1))
            texts.append([line.text])
        elif line.span and not _is_wrapped(lines, at, first, spans[-1]):
            if line.span.low == first.span.low and len(spans) > 1 and line.span.low not in _following(spans[-1]):
                break
            spans.append(line.span)
            texts.append([line.text])
        elif texts[-1] != [""] and _is_outside(lines, at, spans[-1]):
            break
        elif _heads_a_page(line.whole) and texts[-1] != [""]:
            remarks.append(f"Left out as a heading: “{line.whole[:50]}”.")
        else:
            texts[-1].append(line.whole)
        at += 1
    mended = [
        f"{above.split()[-1]}{below.split()[0]}"
        for parts in texts
        for above, below in pairwise(parts)
        if _is_broken(above, below)
    ]
    remarks += [f"Read without the hyphen at a line's end: {', '.join(mended[:6])}"] * bool(mended)
    return [found_row(span, _joined(parts)) for span, parts in zip(spans, texts, strict=True)], remarks[:6], at


def _heads_a_page(line: str) -> bool:
    return bool(RUNNING_HEAD.fullmatch(line) or (dice_in(line) and COLUMN_NAMES.fullmatch(name_in(line))))


def _is_outside(lines: Sequence[TextLine], at: int, last: Span) -> bool:
    """Whether it is prose below the table, or the next one's title."""
    line, later = lines[at], _next_numbered(lines, at)
    coming = later[0].span if later else None
    if coming and any(each.span and each.span.low in _following(last) for each in later[:2]):
        return line.whole.startswith("#")
    restarts = bool(coming and coming.low < last.low and later[0] in lines[at + 1 : at + 3])
    titles = len(line.whole) <= LONGEST_TITLE and not line.whole.endswith(SENTENCE_END) and not line.whole[0].islower()
    return line.apart or line.whole.startswith("#") or (restarts and (titles or bool(dice_in(line.whole[:6]))))


def _is_broken(above: str, below: str) -> bool:
    return above[-2:-1].islower() and above.endswith("-") and below[:1].islower()


def _joined(parts: Sequence[str]) -> str:
    pieces = [
        above[:-1] if _is_broken(above, below) else above if above.endswith("\u00ad") else f"{above} "
        for above, below in zip(parts, [*parts[1:], ""], strict=True)
    ]
    return _plain(" ".join("".join(pieces).split()))


def _plain(text: str) -> str:
    marked = len(text) < 5000 and MARKED_UP.search(text)
    return " ".join(cell for line in read_markdown(f"x {text}") for cell in line.cells)[2:] if marked else text


def _side_by_side(rows: list[FoundRow]) -> list[FoundRow]:
    """`1 Wolves 4 Bandits` is two rows, if every line carries on so."""
    left, right, low = [], [], rows[-1].span.high + 1
    for row in rows:
        found = re.search(rf" (0?{low}(?:{DASH}\d{{1,3}})?[.):]? .+)", row.text) if len(row.text) < 500 else None
        if found and (beside := next(_lines(found[1]))).span:
            left.append(structs.replace(row, text=row.text[: found.start()]))
            right.append(found_row(beside.span, beside.text))
            low = beside.span.high + 1
        else:
            return rows
    return left + _side_by_side(right)


def _titled(above: Sequence[TextLine], rows: list[FoundRow], remarks: Sequence[str]) -> FoundTable:
    near = [line.whole for line in above[::-1][:3]]
    titles = [line for line in near if len(line) <= LONGEST_TITLE and not line.endswith((".", "!"))]
    titles = [title for title in titles if not BYLINE.match(title)]
    names = [name for title in titles if not COLUMN_NAMES.fullmatch(name := name_in(_plain(title)))]
    told = [dice_in(found[0]) for line in near if (found := re.search(r"(?i)\broll (?:an? )?\S+", line[:300]))]
    dice = next(filter(None, [*map(dice_in, titles), *told]), "")
    return FoundTable(
        names[-1] if len(names) == 2 and dice_in(near[0]) else next(iter(names), ""), dice, rows, remarks=remarks
    )


def _unnumbered(lines: Sequence[TextLine], wanted: bool) -> list[FoundTable]:
    if len(lines) < 2:
        return []
    bullets = [index for index, line in enumerate(lines) if BULLET.match(line.whole)]
    titled = bool(dice_in(lines[0].whole[:6]) or re.search(r"(?i)\(\d*d[\d%]+\):?$", lines[0].whole[-12:]))
    start = bullets[0] if bullets[1:] else int(titled or lines[1].apart > lines[-1].apart or lines[0].whole[-1] == ":")
    texts: list[list[str]] = []
    for line in lines[start:]:
        if bullet := BULLET.match(line.whole):
            texts.append([bullet[1]])
        elif bullets[1:]:
            texts[-1].append(line.whole)
        else:
            texts.append([line.whole])
    if len(texts) < 2 or not (wanted or titled):
        return []
    rows = list(map(found_row, spans_by_weight([1] * len(texts)), map(_joined, texts)))
    return [_titled(lines[:start], rows, ["It has no numbers, so each line is a row." if not bullets[1:] else ""])]
