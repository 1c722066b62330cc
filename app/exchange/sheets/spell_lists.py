"""A list of spells as people write it."""

import re
from collections.abc import Iterator

from app.exchange.questions import ImportQuestions
from app.exchange.sheets.gear import entries_in
from rules.spells import usual_level

_LEVEL = r"(?:level |lvl |lv |l)?(\d\d?)(?:st|nd|rd|th)?(?: level)?"
LEVEL_BEFORE = re.compile(rf"(?i){_LEVEL} ?: ?")
LEVEL_AFTER = re.compile(rf"(?i) ?[(\[]{_LEVEL}[)\]]")
TIMES_PREPARED = re.compile(r"(?i) ?\(?[x×] ?\d\)?$|^\d ?[x×] ")
MOST_PREPARED = 9
RADIUS = re.compile(r"(?i), (?=\d+ ?(?:['’]|ft\.?|feet|foot) radius)")
APART = re.compile(r"(?i) / | (?=(?:level |lvl |lv |l)\d\d? ?:)(?<![,;] )")


def spells_in(text: str, level: int | None, questions: ImportQuestions) -> Iterator[tuple[str, int | None]]:
    """`Sleep, Web (2)`, or `1st: Sleep, Shield; 2nd: Web`."""
    for entry in entries_in(APART.sub(", ", RADIUS.sub(" ", text))):
        if before := LEVEL_BEFORE.match(entry):
            entry, level = entry[before.end() :], int(before[1])
        after = LEVEL_AFTER.search(entry)
        if name := TIMES_PREPARED.sub("", LEVEL_AFTER.sub("", entry)):
            yield name, _level(name, after, questions) if after else level


def _level(spell: str, bracket: re.Match[str], questions: ImportQuestions) -> int | None:
    """A bare number that is not its level in B/X may count how often it is prepared."""
    number, usual = int(bracket[1]), {usual_level(spell, calling) for calling in ("", "cleric")}
    if number > MOST_PREPARED or not bracket[0].strip(" ()[]").isdecimal() or usual & {None, number}:
        return number
    choices = {"How often it is prepared": None, "Its level": number}
    return questions.offer(f"B/X gives {spell} another level. What is the {number} after it?", choices)
