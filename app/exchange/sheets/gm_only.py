"""What a sheet marks as the GM's alone: a column, a heading or a bracket."""

import re
from collections.abc import Iterable

_FOR_THE_GM = (
    r"spoilers?|(gm|dm|referee|ref|judge)(['’]?s)?[ -]?(only|eyes|notes?)"
    r"|(not|never) (for|shown?|tell|known)|(don['’]?t|do not) (show|tell|reveal)|unknown to"
)
_HIDDEN = rf"secrets?|hidden|private|{_FOR_THE_GM}"
FOR_THE_GM = re.compile(rf"(?i)\b({_FOR_THE_GM})\b")
HIDDEN = re.compile(rf"(?i)\b({_HIDDEN})\b")
_THINGS = "stock|good|ware|item|gear|loot|treasure|stash|holding|thing|stuff|list|price|shop|market|character|npc"
PLAIN_WORDS = re.compile(rf"(?i)\b({_HIDDEN}|the|and|magic(al)?|({_THINGS})s?)\b")
LETTER = re.compile(r"[^\W\d]")
GM_ONLY = re.compile(rf"(?i)\b({_HIDDEN}|gm|dm|referee|judge|true|real|actual)\b")
BRACKET = re.compile(r"\s*+[(\[]([^()\[\]]*)[)\]]")
GM_BRACKET = re.compile(
    rf"(?i)\b({_HIDDEN}|gm|dm|really|actually|secretly|in (fact|truth)|true (name|form)"
    r"|cursed|poisoned|fake|disguised)\b"
)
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
        text = text[: tail.start()].rstrip(" ,;-–—(\n")
    return text.strip(), asides


def plainly_hides(title: str) -> bool:
    """`GM only` and `Secret stock`, but not `The Secret of Bone Hill` or `Private Hobbs`."""
    if len(title) > LONGEST_TITLE:
        return bool(FOR_THE_GM.match(title))
    return bool(FOR_THE_GM.search(title) or (HIDDEN.search(title) and not LETTER.search(PLAIN_WORDS.sub("", title))))


class HiddenHeadings:
    """Follows the headings down a sheet. One with another heading right under it covers all the rest."""

    def __init__(self) -> None:
        self._outer = self._latest = ""
        self._row = 0

    def pass_by(self, heading: str, row: int) -> None:
        self._outer = self._outer or self._latest * (row == self._row + 1)
        self._latest, self._row = heading * plainly_hides(heading), row

    def over(self, titles: Iterable[str]) -> str:
        """The one that hides the next row, if any, of a table with these titles."""
        return self._outer or self._latest or next(filter(plainly_hides, titles), "")
