"""A table's rows, read by the meaning of their columns."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import pairwise
from typing import Any

from msgspec import structs

from app.exchange.formulas import CELL_ERROR, DASHES, restored
from app.exchange.plan import Change, PlanLine, held_back
from app.exchange.questions import ImportQuestions
from app.exchange.sheets.coins import CoinNote, coin_note, sheet_note
from app.exchange.sheets.column_names import FOR_SALE, GM_KEYS, OTHER_COINS, SheetKind
from app.exchange.sheets.columns import coin_of, is_header
from app.exchange.sheets.gm_only import GIVES_AWAY, without_asides
from app.exchange.sheets.grid import STRUCK_ROW, UNCALCULATED, column_letter
from app.exchange.sheets.shorthand import in_full
from app.exchange.sheets.table import SheetTable
from rules.fields import Kind
from rules.refusal import BadInput
from rules.words import capital

TOTALS = re.compile(r"(?i)(sum|averages?)\W*$|(sub-?)?totals?\b|.*\b(sub-?)?totals?\W*$")
EACH_SHARE = re.compile(r"(?i)(each|(each|per|shares? (per|each)) (pc|character|player|person|share))( ?[(:].*)?")
SUM = re.compile(r"(?i)\d[\d\W]*+([gscep]p[\d\W]*+|xp)*")
NEVER_SUMMED = frozenset(("class_name", "master", "rank", "category", "owner", "least"))
RULE = re.compile(r"[-–—:=`\s]*")
SHARE = re.compile(r"-?[1-9]\d*[.,]\d{4,12}(?= ?[a-z]*$)")  # 100 gp split three ways
IN_THE_RED = re.compile(r"^\(([\d,.]+)\)$")  # as accountants write it
DOTTED_COIN = re.compile(r"(?i)(?<![a-z])([gscep])\. ?p\b")
SIGNED = re.compile(r"'?[-+−] ?\d")
AWARDED = re.compile(r"(?i)\b(awarded|awards?|earned|gained|deposits)\b")
DATED = re.compile(r"(?i)date|when|session( ?(#|no\.?|number))?")
ROUGHLY = re.compile(r"(?i)^(~|≈|about |approx\.? |ca?\. ?) ?(?=\d)")
LONGEST_DETAIL = 4  # words under Notes. A sentence there is likelier the GM's remark than a figure.
UNSTATED = ("n/a", "na", "?", "none", "nil")
YES, NO = ("yes", "y", "true", "x", "1", *"✓✔☑✅"), ("no", "n", "false", "0")


class SheetRow:
    """One row, read by the keys of its columns. Every complaint names the row and the column."""

    coin: CoinNote | None = None  # of a bare number whose column names none

    def __init__(self, table: SheetTable, number: int, cells: list[str], questions: ImportQuestions) -> None:
        self.table, self.number, self.cells, self.questions = table, number, cells, questions
        self.given = {key: cell for key, cell in zip(table.keys, cells, strict=False) if key and cell}
        self.asides: dict[str, list[str]] = {}  # the GM-only brackets taken out of its cells
        # The only text in its row: a heading or a note.
        self.alone = "".join(cells) if cells.count("") == len(cells) - 1 else ""

    @property
    def whole(self) -> str:
        return " ".join(filter(None, self.cells))

    def raw(self, key: str) -> str:
        return self.given.get(key, "")

    def text(self, key: str) -> str:
        if key not in self.given:
            return ""
        if key in self.table.repeated:
            return "\n".join(text for _, text in self.each(key))
        text = self.cell(self.table.columns[key], self.given[key])
        if key == "detail" and self._is_for_the_gm(text):
            self.asides[key] = [text]
            return ""
        if (
            key in GM_KEYS
            or self.table.literal
            or self.table.kind is SheetKind.TABLES
            or not (")" in text or "]" in text or ":" in text)
        ):
            return text
        text, self.asides[key] = without_asides(text)
        return text

    def _is_for_the_gm(self, detail: str) -> bool:
        """Of what the players would read beside something for sale."""
        if self.table.kind not in FOR_SALE or self.table.literal:
            return False
        told = without_asides(detail)[0]
        is_remark = self.table.header("detail").casefold().startswith("note") and len(told.split()) > LONGEST_DETAIL
        if not (is_remark or GIVES_AWAY.search(told)):
            return False
        column = self.table.format_column(self.table.columns["detail"])
        choices = {"Leave those out": True, "Show them": False}
        return self.questions.offer(f"The players see {column}, and some of its cells look GM-only.", choices)

    def each(self, key: str) -> list[tuple[int, str]]:
        """The column and text of each cell of something that can have several, with its brackets."""
        return [(column, text) for column in self.table.repeated.get(key, ()) if (text := self.cell(column))]

    def cell(self, column: int, text: str = "") -> str:
        text = text or (self.cells[column] if column < len(self.cells) else "")
        if not text or text in DASHES:
            return ""
        if text == UNCALCULATED:
            raise self.fault(column, "This formula has no result yet. Open the file in a spreadsheet and save it.")
        if text[0] == "#" and CELL_ERROR.fullmatch(text):
            raise self.fault(column, f"The cell shows the error {text}.")
        if text.lower() in UNSTATED and self.table.fields[self.table.keys[column]].kind not in (Kind.TEXT, Kind.PROSE):
            return ""
        return restored(text)

    def value(self, key: str, tidy: Callable[[str], str] = str) -> Any:
        """None for an empty cell."""
        if not (text := self.text(key)):
            return None
        if (key, text) not in (known := self.table.values):
            with self.within(key):
                known[key, text] = self.table.fields[key].read(tidy(text), self.table.decimal_comma)
        return known[key, text]

    def money(self, key: str, coin: str = "") -> int | None:
        return self.money_in(self.table.columns[key], text, coin) if (text := self.text(key)) else None

    def money_in(self, column: int, text: str, coin: str = "") -> int:
        """A bare number is in the given coin, or the one that its column or a note names."""
        text = in_full(DOTTED_COIN.sub(r"\1p", IN_THE_RED.sub(r"-\1", ROUGHLY.sub("", text))))
        if share := SHARE.match(text):
            text = f"{float(share[0].replace(',', '.')):.2f}{text[share.end() :]}"
        if not re.search(r"[^\W\d_eE½¼¾]", text):
            coin = (
                coin or coin_of(self.table.headers[column]) or (self.coin.settle(self.questions) if self.coin else "")
            )
            text = f"{text} {coin}".rstrip()
        try:
            return int(self.table.fields[self.table.keys[column]].read(text, self.table.decimal_comma))
        except BadInput as error:
            raise self.fault(column, str(error)) from None

    def is_change(self, key: str, differs: bool) -> bool:
        """Whether a figure is to be added to the one that the campaign has, as `+450` or an award may be."""
        if key not in self.given or ((self.table.literal or not differs) and "+" not in self.raw(key)):
            return False
        title = next(filter(AWARDED.search, (title[:60] for title in self.table.all_titles)), "")
        is_log = self.table.kind is SheetKind.PARTY and not self.table.columns.keys() & {"class_name", "level"}
        dated = next(filter(DATED.fullmatch, self.table.headers), "") if is_log else ""
        if not (title or dated or SIGNED.match(self.raw(key))):
            return False
        sign = f"under “{title}”" if title else f"beside “{dated}”" if dated else "with a sign"
        return self.questions.ask(
            f"{capital(self.table.format_column(self.table.columns[key]))} has figures {sign}. What are they?",
            {"Changes, to be added": True, "New totals": False},
            "Write the new totals, with no sign, date or such title.",
        )

    def other_coins(self) -> list[int]:
        """The sums in the columns that coins other than gold have to themselves."""
        sums = (self.money(key, key) for key in OTHER_COINS if key in self.given)
        return [copper for copper in sums if copper is not None]

    def total(self, key: str, parts: Sequence[int | None]) -> int | None:
        if not (sums := [part for part in parts if part is not None]):
            return None
        if len(parts) > 1:
            with self.within(key):
                self.table.fields[key].check(sum(sums))
        return sum(sums)

    @contextmanager
    def within(self, where: str | int) -> Iterator[None]:
        try:
            yield
        except BadInput as error:
            raise self.fault(where, str(error)) from None

    def fault(self, where: str | int, reason: str) -> BadInput:
        """In a column, given by its key or its index."""
        row, column = capital(self.table.format_row(self.number)), self.table.columns.get(str(where), where)
        if isinstance(column, str):
            return BadInput(f"{row}: {reason} The sheet has no {'row' if self.table.turned else 'column'} for it.")
        return BadInput(f"{row}, {self.table.format_column(column)}: {reason}")

    def check_width(self) -> None:
        """An unquoted `9,100` is two cells, and shifts the rest of its row."""
        width = len(self.table.headers)
        if any(self.cells[width:]):
            raise BadInput(
                f"Row {self.number}, column {column_letter(width)}: The row has more cells than the header. "
                "Put a value that holds a comma in quotes, or name the column."
            )

    def line(self, verdict: Change, what: str, detail: str = "") -> PlanLine:
        return PlanLine(verdict, what, detail, self.number)

    def skipped(self, why: str) -> PlanLine:
        return self.line(Change.SKIP, (self.alone or restored(self.raw("name")))[:60], why)

    def held_back(self, error: BadInput) -> PlanLine:
        return held_back(error, self.raw("name"), self.number)


def data_rows(whole: SheetTable, questions: ImportQuestions, lines: list[PlanLine]) -> list[SheetRow]:
    """The rows that hold data, each under the nearest header above it. A line is added for each of the others."""
    table, records, listed = whole, [], []
    for number, cells in whole.rows:
        record, first = SheetRow(table, number, cells, questions), next(filter(None, cells))[:60]
        if cells == whole.headers:
            table, why = whole, "The header again."
        elif is_header(whole.kind, cells):
            table = structs.replace(whole, headers=cells).read_as(whole.kind).settled(questions)
            table = structs.replace(table, rows=())
            why = " ".join(("The header of the rows below it.", *table.remarks()))
        elif number in whole.left_out:
            first, why = record.raw("name")[:60] or first, whole.left_out[number]
            listed.append(record)
        elif name := whole.struck.get((number, table.columns.get("name", -1))):
            first, why = name[:60], STRUCK_ROW
            listed.append(record)
        elif _is_totals(whole, record, first):
            why = "A row of totals."
        elif RULE.fullmatch(record.alone or "".join(record.given.values())):
            why = "Nothing in the imported columns."
        else:
            records.append(record)
            listed.append(record)
            continue
        lines.append(PlanLine(Change.SKIP, first, why, number))
    for key in whole.grouped_by():
        # A row that is left out may head its group.
        for above, record in pairwise(record for record in listed if record.table is whole):
            if key in above.given and (record.number, whole.columns[key]) not in whole.struck:
                record.given.setdefault(key, above.given[key])
    _give_coins(whole, records)
    return records


def _is_totals(table: SheetTable, record: SheetRow, first: str) -> bool:
    if record.given.keys() & NEVER_SUMMED:
        return "name" not in record.given and bool(TOTALS.match(record.raw("owner")[:60]))
    if name := record.raw("name"):
        return bool(TOTALS.match(name[:60]) or EACH_SHARE.fullmatch(name[:60]))
    is_last = record.number == table.rows[-1][0] > table.rows[0][0] and table.kind is not SheetKind.BANK
    return bool(TOTALS.match(first) or (is_last and SUM.fullmatch(first)))


def _give_coins(table: SheetTable, records: Sequence[SheetRow]) -> None:
    """A heading's coin reaches to the next heading, and a title's or footnote's through its table. Beyond, ask."""
    notes = {record: note for record in records if record.alone and (note := coin_note(record.alone))}
    headings = {above for above, below in pairwise(records) if above in notes and not below.alone}
    loose = [record.alone for record in notes if record not in headings]
    several = any(record.table is not table for record in records)
    whole = sheet_note([table.sheet, *table.titles, *(() if several else loose)], [*loose, *table.elsewhere])
    note, last_heading = whole, None
    for above, record in zip((None, *records), records, strict=False):
        place = f"under “{(record.alone or record.table.header('name'))[:40]}”"
        if record in headings:
            note = last_heading = notes[record]
        elif above and above not in headings and (record.alone or record.table is not above.table):
            if last_heading and last_heading.coin != (whole.coin if whole else "gp"):
                odd = whole if whole and last_heading.coin == "gp" else last_heading
                note = CoinNote(odd.coin, odd.text, False, place)
            elif whole and whole.coin != "gp" and record.table is not table:
                note = whole.doubted(place)
        record.coin = note


def coin_remarks(records: Sequence[SheetRow]) -> list[str]:
    notes = dict.fromkeys(record.coin for record in records)
    return [
        f"“{note.text[:60]}” puts bare numbers in {note.coin}."
        for note in notes
        if note and note.sure and note.coin != "gp"
    ][:6]
