"""What a sheet marks as the GM's alone: a column, a heading or a bracket."""

import re
from collections.abc import Iterable

_HIDDEN = (
    r"secrets?|hidden|private|spoilers?|(gm|dm|referee|ref|judge)(['’]?s)?[ -]?(only|eyes|notes?)"
    r"|(not|never) (for|shown?|tell|known)|(don['’]?t|do not) (show|tell|reveal)|unknown to"
)
HIDDEN = re.compile(rf"(?i)\b({_HIDDEN})\b")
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


class HiddenHeadings:
    """Follows the headings down a sheet. One with nothing but another heading under it covers all the rest."""

    def __init__(self) -> None:
        self._outer = self._latest = ""
        self._bare = False

    def pass_by(self, heading: str) -> None:
        self._outer = self._outer or self._latest * self._bare
        self._latest, self._bare = heading if HIDDEN.search(heading[:200]) else "", True

    def over(self, titles: Iterable[str]) -> str:
        """The one that hides the next row, if any, of a table with these titles."""
        self._bare = False
        hiding = (title for title in titles if len(title) <= LONGEST_TITLE and HIDDEN.search(title))
        return self._outer or self._latest or next(hiding, "")
