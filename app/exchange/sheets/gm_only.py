"""What a sheet marks as the GM's alone: a column, a heading or a bracket."""

import re
from collections.abc import Iterable

_THE_GMS = r"(gm|dm|referee|ref|judge)(['’]?s)?[ -]?"
_SECRET = r"secrets?|hidden|private"
_FOR_THE_GM = (
    rf"spoilers?|{_THE_GMS}(only|eyes|notes?)"
    r"|^(gm|dm|referee)(['’]?s)?( (items|stuff|things|loot|stock))?$"
    r"|(not|never) (for|shown?|tell|known)|(don['’]?t|do not) (show|tell|reveal)|unknown to"
)
_HIDDEN = rf"{_SECRET}|under[ -]the[ -]counter|{_FOR_THE_GM}"
BARS_THE_PLAYERS = re.compile(
    rf"(?i)\b({_THE_GMS}(only|eyes)"
    r"|(not|never|don['’]?t|unknown)( (for|shown?|tell|reveal|known|this|these|to|the))+ (players?|pcs?|party))\b"
)
HIDDEN = re.compile(rf"(?i)\b({_HIDDEN})\b")
HIDES_ITS_ROW = re.compile(rf"(?i)({_SECRET}|{_THE_GMS}(only|eyes( only)?))( from [\w ]{{1,30}})?[.!]?")
_THINGS = "stock|good|ware|item|gear|loot|treasure|stash|holding|thing|stuff|list|price|shop|market|character|npc"
PLAIN_WORDS = re.compile(rf"(?i)\b({_HIDDEN}|the|and|magic(al)?|({_THINGS})s?)\b")
LETTER = re.compile(r"[^\W\d]")
GM_ONLY = re.compile(rf"(?i)\b({_HIDDEN}|gm|dm|referee|judge|true|truth|real(ly|ity)?|actual(ly)?)\b")
BRACKET = re.compile(r"\s*+[(\[]([^()\[\]]*)[)\]]")
_THE_TRUTH = r"gm|dm|really|actually|secretly|in (fact|truth)|true (name|form)"
_FLAWED = r"cursed|poisoned|fake|disguised"
GM_BRACKET = re.compile(rf"(?i)\b({_HIDDEN}|{_THE_TRUTH}|{_FLAWED})\b")
# A private room is no secret, nor a cure for a poisoned creature.
GIVES_AWAY = re.compile(
    rf"(?i)\b({_FOR_THE_GM}|{_THE_TRUTH})\b|(^(an? )?|[,;:.(-] ?|\b(is|are|all) (an? )?)({_FLAWED})\b"
)
AFTER_A_DASH = re.compile(r"([^()\[\]]+?) ([-–—=]|//) ([^()\[\]]+)")
LONGEST_TITLE = 60  # Anything longer is prose.
GM_TAIL = re.compile(r"(?is)\b(secret|[gd]m(?: only| note)?) ?:.*")


def without_asides(text: str) -> tuple[str, list[str]]:
    """`Sword (really cursed)` as `Sword` and `really cursed`."""
    if not GM_BRACKET.search(text):
        return text, []
    asides = []

    def take(bracket: re.Match[str]) -> str:
        if not GM_BRACKET.search(bracket[1]):
            return bracket[0]
        asides.append(bracket[1].strip())
        return ""

    text = BRACKET.sub(take, text)
    if tail := GM_TAIL.search(text):
        asides.append(tail[0])
        text = text[: tail.start()].rstrip(" ,;-–—/(\n")
    return text.strip(), asides


def tails_bracketed(cell: str) -> str:
    """`sword GM: cursed, drains life` as `sword (cursed, drains life)`. A tail runs to the end of its line."""
    lines = cell.split("\n")
    for at, line in enumerate(lines):
        mark = tail_of(line)
        if mark and (name := line[: mark.start()].rstrip(" -–—/")) and name[-1] not in ",;":
            parts = re.split(r"[()\[\]]", line[mark.start() :].partition(":")[2])
            lines[at] = f"{name} ({', '.join(filter(None, (part.strip(' ,') for part in parts)))})"
    return "\n".join(lines)


def dashes_bracketed(entry: str) -> str:
    """`Sword - cursed` as `Sword (cursed)`, and `Potion = poison` as `Potion (really poison)`."""
    found = AFTER_A_DASH.fullmatch(entry)
    if not found or not (found[2] == "=" or GM_BRACKET.search(found[3])):
        return entry
    return f"{found[1]} ({'really ' * (found[2] == '=' and found[3][0].isalpha())}{found[3]})"


def tail_of(text: str) -> re.Match[str] | None:
    """Where `GM:` stands outside any bracket."""
    return GM_TAIL.search(BRACKET.sub(lambda bracket: " " * len(bracket[0]), text)) if ":" in text else None


def plainly_hides(title: str) -> bool:
    """`GM only` and `Secret stock`, but not `The Secret of Bone Hill` or `GM note: Hob may return`."""
    if len(title) > LONGEST_TITLE:
        return bool(BARS_THE_PLAYERS.match(title))
    says_no_more = HIDDEN.search(title) and not LETTER.search(PLAIN_WORDS.sub("", title))
    return bool(says_no_more or BARS_THE_PLAYERS.search(title))


class HiddenHeadings:
    """Follows the headings down a sheet. One with no row before the next heading covers all the rest."""

    def __init__(self) -> None:
        self._outer = self._latest = ""
        self._has_rows = False

    def pass_by(self, heading: str) -> None:
        self._outer = self._outer or self._latest * (not self._has_rows)
        self._latest, self._has_rows = heading * plainly_hides(heading), False

    def over(self, titles: Iterable[str]) -> str:
        """The one that hides the next row, if any, of a table with these titles."""
        self._has_rows = True
        return self._outer or self._latest or next(filter(plainly_hides, titles), "")
