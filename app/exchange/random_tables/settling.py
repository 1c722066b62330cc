"""From a table as it was written to one that can be rolled: its dice, and what becomes of gaps and overlaps."""

from collections.abc import Sequence
from itertools import groupby

from msgspec import Struct, structs

from app.exchange.questions import ImportQuestions
from app.exchange.random_tables.found import TOO_MANY_ROWS, FoundRow, FoundTable, Span
from rules.dice import read_formula
from rules.odds import can_count, ways
from rules.procedures.definitions import RowDefinition, TableDefinition
from rules.procedures.vocabulary import MOST_ROWS, escaped
from rules.refusal import BadInput
from rules.words import listed

USUAL_SIDES = (4, 6, 8, 10, 12, 20)
MOST_NAMED = 6
MOST_TOTALS = 10_000
NOTHING = "Nothing happens."


class SettledTable(Struct, frozen=True):
    definition: TableDefinition
    spans: list[Span]  # of each row
    remarks: list[str]


def settle(found: FoundTable, name: str, questions: ImportQuestions) -> SettledTable:
    """Raises Unanswered while the dice, a gap or an overlap is unclear."""
    if len(found.rows) > MOST_ROWS:
        raise BadInput(TOO_MANY_ROWS)
    if not found.rows:
        raise BadInput(f"“{name}” has no row that can come up.")
    rows = _with_last_face(list(found.rows))
    for row in (row for row in rows if row.span.high < row.span.low):
        raise BadInput(f"In “{name}”, {row.span} runs backwards. Put the lower number first.")
    dice = _dice(found.dice, rows, name, questions)
    totals = _totals(dice)
    rows = [_opened(row, totals) for row in rows]
    beyond = [row.span for row in rows if row.span.high < totals[0] or row.span.low > totals[-1]]
    numbers = range(
        min(totals[0], *(row.span.low for row in rows)), max(totals[-1], *(row.span.high for row in rows)) + 1
    )
    if len(numbers) > MOST_TOTALS or sum(row.span.high - row.span.low for row in rows) > 10 * MOST_TOTALS:
        raise BadInput(f"The rolls of “{name}” can span at most {MOST_TOTALS:,} numbers.")
    covering: dict[int, list[int]] = {number: [] for number in numbers}
    for index, row in enumerate(rows):
        for number in range(row.span.low, row.span.high + 1):
            covering[number].append(index)
    rolled = set(totals)
    counted = [number for number in numbers if covering[number] or number in rolled]
    runs = [(_span(list(run)), [rows[at] for at in held]) for held, run in groupby(counted, covering.__getitem__)]
    settled = _without_gaps(_without_overlaps(runs, name, questions), f"{dice} table “{name}”", questions)
    definitions = tuple(RowDefinition(row.span.low, escaped(row.text), row.steps, escaped(row.note)) for row in settled)
    remarks = [*filter(None, found.remarks)]
    remarks += [f"There is no text for {_named(bare)}."] if (bare := [row.span for row in rows if not row.text]) else []
    remarks += [f"A {dice} needs a modifier to reach {_named(beyond)}."] * bool(beyond)
    table = TableDefinition(name=name, about=found.about, dice=dice, rows=definitions, once=found.once)
    return SettledTable(table, [row.span for row in settled], remarks)


def _span(numbers: Sequence[int]) -> Span:
    return Span(numbers[0], numbers[-1])


def _named(spans: Sequence[Span]) -> str:
    more = [f"{len(spans) - MOST_NAMED} more"] * (len(spans) > MOST_NAMED)
    return listed([*map(str, spans[:MOST_NAMED]), *more])


def _with_last_face(rows: list[FoundRow]) -> list[FoundRow]:
    """A last row of `0` or `00` is the 10 or the 100 that the die shows so."""
    if len(rows) > 1 and rows[-1].span == Span(0, 0) and rows[0].span.low == 1:
        face = 10 ** len(str(rows[-2].span.high))
        rows[-1] = structs.replace(rows[-1], span=Span(face, face))
    return rows


def _totals(dice: str) -> list[int]:
    formula = read_formula(dice)
    least, most = formula.span
    if most - least >= MOST_TOTALS:
        raise BadInput(f"The rolls of a table that is imported can span at most {MOST_TOTALS:,} numbers.")
    return sorted(ways(formula)) if can_count(formula) else list(range(least, most + 1))


def _opened(row: FoundRow, totals: Sequence[int]) -> FoundRow:
    span = row.span
    low, high = min(span.low, totals[0]) if span.open_below else span.low, span.high
    return structs.replace(row, span=Span(low, max(high, totals[-1]) if span.open_above else high))


def _flat(low: int, high: int) -> str:
    """A d66 is tens and units, so 66 even chances take two other dice."""
    if (sides := high - low + 1) == 66:
        return f"d6x11+d11{low - 12:+}".removesuffix("+0")
    return f"d{sides}{low - 1:+}".removesuffix("+0")


def _dice(stated: str, rows: Sequence[FoundRow], name: str, questions: ImportQuestions) -> str:
    spans = [row.span for row in rows]
    low, high = min(span.low for span in spans), max(span.high for span in spans)
    is_open = any(span.open_above or span.open_below for span in spans)
    if stated:
        from_nought = low == 0 and stated == f"d{high + 1}" and not is_open
        return _flat(low, high) if from_nought or (stated, low, high) == ("d66", 1, 66) else stated
    tens, units = divmod(high, 10)
    if low == 11 and tens > 1 and units > 1 and all(0 < end % 10 <= units for s in spans for end in (s.low, s.high)):
        return "d66" if high == 66 else f"d{tens}x10+d{units}"
    if high > low and ((low in (0, 1) and not is_open) or (low == 1 and high in (*USUAL_SIDES, 100))):
        return _flat(low, high)
    if 1 < low <= 5 and high % low == 0 and high // low in USUAL_SIDES and (low, high) != (5, 100):
        return f"{low}d{high // low}"
    likely = [f"d{sides}" for sides in (*USUAL_SIDES, 100) if sides >= high][:2]
    choices = {dice: dice for dice in (*likely, "2d6", "3d6", "d20", *[_flat(low, high)] * (high > low))}
    return questions.ask(f"“{name}” runs from {low} to {high}. Which dice?", choices, "Name them above its first row.")


Run = tuple[Span, list[FoundRow]]  # numbers that the same rows cover


def _without_overlaps(runs: list[Run], name: str, questions: ImportQuestions) -> list[Run]:
    if not (shared := [span for span, rows in runs if rows[1:]]):
        return runs
    choices = {"The earlier row": slice(1), "The later row": slice(-1, None), "Both rows": slice(None)}
    kept = questions.ask(
        f"In “{name}”, rows overlap at {_named(shared)}. Which comes up?", choices, "Give each number to one row."
    )
    joined: list[Run] = []
    for rows, same in groupby(((span, rows[kept]) for span, rows in runs), key=lambda run: run[1]):
        spans = [span for span, _ in same]
        joined.append((Span(spans[0].low, spans[-1].high), rows))
    return joined


def _without_gaps(runs: list[Run], what: str, questions: ImportQuestions) -> list[FoundRow]:
    gaps = [span for span, rows in runs if not rows]
    choices = {"Nothing happens": True, "The row above comes up": False}
    asked = f"The {what} has no row for {_named(gaps)}. What then?"
    filled = bool(gaps) and questions.ask(asked, choices, "Add the rows.")
    settled: list[FoundRow] = []
    for span, rows in runs:
        if rows:
            parts = (filter(None, (getattr(row, part) for row in rows)) for part in ("text", "note", "steps"))
            settled.append(FoundRow(span, *map("\n".join, parts)))
        elif filled:
            settled.append(FoundRow(span, NOTHING))
        elif settled:
            settled[-1] = structs.replace(settled[-1], span=Span(settled[-1].span.low, span.high))
    settled[0] = structs.replace(settled[0], span=Span(runs[0][0].low, settled[0].span.high))
    return settled
