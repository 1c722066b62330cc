"""Which rows of a party sheet are characters, followers or the party's own, and which are passed over."""

import re
from collections.abc import Iterator, Sequence

from msgspec import Struct

from app.exchange.sheets.column_names import MANY
from app.exchange.sheets.facts import FUND, SESSION
from app.exchange.sheets.gm_only import BRACKET, LETTER, HiddenHeadings, plainly_hides
from app.exchange.sheets.rows import NO, YES, SheetRow
from rules.people import Status
from rules.words import squeezed

FOLLOWER_WORDS = ("henchman", "henchwoman", "hireling", "retainer", "follower")
NPC = ("npc", "npcs", "gmnpc", "dmnpc", "gmpc", "dmpc")
NO_PLAYER = re.compile(rf"(?i)\(?({'|'.join(NPC)}|none|nobody|n/a|tb[acd]|vacant|unassigned|pregen|\?+)\)?")
NO_MASTER = ("", "na", "none")
FOLLOWERS = re.compile(r"(?i)\b(hench(wo)?m[ae]n|hirelings?|retainers?|followers?)\b")
CHARACTERS = re.compile(r"(?i)\b(characters?|pcs?|party|adventurers|active|alive|living)\b")
DEAD = re.compile(r"(?i)(the )?(dead|died|deceased|killed|slain|fallen|graveyard|r\.?i\.?p)\b|[†☠]")
GONE = re.compile(rf"{DEAD.pattern}|(the )?(retired|dismissed)\b")
OTHER_GROUP_WORDS = re.compile(
    r"(?i)\b(the|and|or|of|our|gone|missing|lost|hero(es)?|members?|comrades?|companions?|list"
    r"|chars?|people|friends|folk|souls|ones|men)\b"
)
MOST_WORDS = 4  # in a heading, besides those
# A longer one ends in its group, or names the characters.
LONG_HEADING = re.compile(
    r"(?i)(?<!his )(?<!her )(?<!their )\b(hench(wo)?men|hirelings|retainers|followers)\W*$|\b(characters|pcs)\b"
)
NOTED_DEAD = re.compile(
    r"(?is)(dead|deceased|r\.?i\.?p)($| ?[:,.(!]| [-–—] )(?!.*(raised|reviv|resurrect|back|better))"
)
IN_PLAY = re.compile(r"(?i)active|alive|living|in (play|town)|playing|ok|fine|healthy|yes")
LEFT = re.compile(r"(?i)(left|quit)( the party| in .*| ?\(.*)?$")


class PartyRow(Struct, frozen=True):
    record: SheetRow
    follower: bool = False
    status: Status = Status.ACTIVE
    fate: str = ""
    shared: bool = False  # The party's fund and stash, and no person.
    hidden: bool = False  # It stands under a GM-only heading.

    @property
    def is_npc(self) -> bool:
        return not (self.follower or self.record.table.literal) and squeezed(self.record.raw("player")) in NPC


def party_rows(records: Sequence[SheetRow], notes: list[SheetRow]) -> Iterator[PartyRow]:
    """Each heading or other text that stands alone goes to `notes`."""
    heading, above, hiding = "", None, HiddenHeadings()
    for record in _folded(records):
        if not above:
            titles = (record.table.sheet, *record.table.titles[-1:])
            heading = next((title for title in reversed(titles) if _names_one_group(title, record)), "")
        elif above.table is not record.table and not above.alone:
            heading = ""
        after_gap, above = bool(above and above.number < record.number - 1), record
        line = "" if FUND.match(record.alone) else record.alone
        heading = line if line and _heads_a_group(line) else heading
        if heads := line and (line == heading or plainly_hides(line)):
            hiding.pass_by(line)
        stands_apart = record.alone and (heads or after_gap or not _may_be_name(record))
        if stands_apart or SESSION.fullmatch(record.whole):
            notes.append(record)
        elif not record.given.keys() & {"class_name", "master", "rank"} and FUND.match(_label(record)):
            yield PartyRow(record, shared=True, hidden=bool(hiding.over(record.table.all_titles)))
        else:
            follower, hidden = (
                _is_follower(record, heading or record.table.header("name")),
                hiding.over(record.table.all_titles),
            )
            yield PartyRow(record, follower, *_fate(record, heading), hidden=bool(hidden))


def _label(record: SheetRow) -> str:
    return record.raw("name") or record.raw("player")


def _names_one_group(title: str, record: SheetRow) -> bool:
    """`Henchmen` and `Graveyard`, but not `The dead marshes campaign`."""
    short = len(title.split()) <= 2
    if names_the_gone(title) or (short and FOLLOWERS.search(title)):
        return True
    choices = {"In play": False, "Out of play": True}
    return short and bool(GONE.match(title)) and record.questions.offer(f"Who is listed under “{title}”?", choices)


def names_the_gone(text: str) -> bool:
    """`Dead characters` and `Dead and retired`, but not `Fallen Empire`."""
    rest = text
    for words in (GONE, CHARACTERS, FOLLOWERS, OTHER_GROUP_WORDS):
        rest = words.sub("", rest)
    return bool(GONE.match(text)) and not LETTER.search(rest)


def _heads_a_group(line: str) -> bool:
    """`Killed in action` and `Osric's henchmen`, but not `Osric still owes his retainer a share`."""
    short = len(OTHER_GROUP_WORDS.sub("", BRACKET.sub("", line[:200])).split()) <= MOST_WORDS
    found = (words.search(line) if short else words.match(line) for words in (FOLLOWERS, CHARACTERS, GONE))
    return any(found) or bool(LONG_HEADING.search(line[:200]))


def _folded(records: Sequence[SheetRow]) -> Iterator[SheetRow]:
    """A row that only goes on with someone's lists, under an empty or merged name, is part of the row above."""
    person, last = None, 0
    for record in records:
        table, own = record.table, enumerate(record.cells[: len(record.table.keys)])
        nameless = "name" not in record.given or (record.number, table.columns["name"]) in table.merged
        more = [at for at, cell in own if cell and (record.number, at) not in table.merged] if nameless else []
        adjoins = record.number > last and all(n in table.nameless_and_left_out for n in range(last + 1, record.number))
        goes_on = nameless and person and person.table is table and adjoins
        last = record.number
        if person and goes_on and all(table.keys[at] in (*MANY, "weapon", "") for at in more):
            person.cells = [*person.cells, *[""] * (len(table.keys) - len(person.cells))]
            for at in more:
                person.cells[at] = (", " if table.keys[at] == "weapon" else "\n").join(
                    filter(None, (person.cells[at], record.cells[at]))
                )
                person.given[table.keys[at]] = person.cells[at]
            continue
        if person:
            yield person
        person = record
    if person:
        yield person


def _may_be_name(record: SheetRow) -> bool:
    text = record.alone
    return text == record.raw("name") and len(text.split()) <= 3 and text[0].isalpha() and not re.search(r":|\d", text)


def _fate(record: SheetRow, heading: str) -> tuple[Status, str]:
    status, dead = record.raw("status"), record.raw("dead").casefold()
    if GONE.match(status) or LEFT.match(status):
        return _status(status), status
    if dead in YES or GONE.match(dead) or record.raw("alive").casefold() in (*NO, "dead"):
        return Status.DEAD, ""
    if not (record.table.literal or status) and NOTED_DEAD.match(record.raw("notes")):
        return Status.DEAD, ""
    return _status(heading) if GONE.match(heading) else Status.ACTIVE, ""


def _status(word: str) -> Status:
    if DEAD.match(word):
        return Status.DEAD
    return next((status for status in (Status.RETIRED, Status.DISMISSED) if status in word.casefold()), Status.LEFT)


def _is_follower(record: SheetRow, heading: str) -> bool:
    if squeezed(record.raw("master")) not in NO_MASTER:
        return True
    if CHARACTERS.fullmatch(record.raw("rank") or record.raw("kind")):
        return False
    if FOLLOWERS.search(heading) and not CHARACTERS.search(heading):
        return True
    if any(FOLLOWERS.match(record.raw(key)) for key in ("rank", "kind", "class_name")):
        return True
    return "kind" in record.given and "master" in record.table.columns and "player" not in record.table.columns
