"""Which rows of a party sheet are characters, which are followers, and which are passed over."""

import re
from collections.abc import Iterator

from app.exchange.plan import PlanLine
from app.exchange.sheets.columns import squeezed
from app.exchange.sheets.table import SheetRow, SheetTable

FOLLOWER_WORDS = ("henchman", "henchwoman", "hireling", "retainer", "follower")
NO_MASTER = ("", "na", "none")
FOLLOWERS = re.compile(r"(?i)\b(hench(wo)?m[ae]n|hirelings?|retainers?|followers?)\b")
CHARACTERS = re.compile(r"(?i)\b(characters?|pcs?|party|adventurers|active|alive|living)\b")
GONE = re.compile(r"(?i)(the )?(dead|died|deceased|killed|slain|fallen|graveyard|r\.?i\.?p|retired|dismissed)\b|[†☠]")
LEFT = re.compile(r"(?i)(left|quit)( the party| in .*| ?\(.*)?$")
FUND = re.compile(r"(?i)(party|group|common|shared) (funds?|treasury|treasure|purse|pool|loot|kitty|gold)|treasury$")
YES, NO = ("yes", "y", "true", "x", "1"), ("no", "n", "false", "0")


def people_rows(table: SheetTable, lines: list[PlanLine]) -> Iterator[tuple[SheetRow, bool]]:
    """Each row of someone in play, and whether that is a follower. A line is added for each of the others."""
    heading, above = "", None
    for record in table.records(lines):
        if above and above.table is not record.table and not above.alone:
            heading = ""
        after_gap, above = bool(above and above.number < record.number - 1), record
        if record.alone and any(words.search(record.alone) for words in (FOLLOWERS, CHARACTERS, GONE)):
            heading = record.alone
        if record.alone and (record.alone == heading or after_gap or not _may_be_name(record)):
            lines.append(record.skipped("It stands alone in its row, and is taken for a heading or a note."))
        elif fate := _fate(record, heading):
            lines.append(record.skipped(f"The sheet says: {fate[:60].casefold()}."))
        elif "class_name" not in record.given and FUND.match(record.raw("name")):
            lines.append(record.skipped("The party fund is not imported."))
        else:
            yield record, _is_follower(record, heading or record.table.header("name"))


def _may_be_name(record: SheetRow) -> bool:
    text = record.alone
    return text == record.raw("name") and len(text.split()) <= 3 and text[0].isalpha() and not text.endswith(":")


def _fate(record: SheetRow, heading: str) -> str:
    status, dead = record.raw("status"), record.raw("dead").casefold()
    if GONE.match(status) or LEFT.match(status):
        return status
    if dead in YES or GONE.match(dead) or record.raw("alive").casefold() in (*NO, "dead"):
        return "dead"
    return heading if heading and GONE.match(heading) else ""


def _is_follower(record: SheetRow, heading: str) -> bool:
    if squeezed(record.raw("master")) not in NO_MASTER:
        return True
    if FOLLOWERS.search(heading) and not CHARACTERS.search(heading):
        return True
    if any(FOLLOWERS.fullmatch(record.raw(key)) for key in ("rank", "kind", "class_name")):
        return True
    return "kind" in record.given and "master" in record.table.columns and "player" not in record.table.columns
