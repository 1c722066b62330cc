"""Names as other tools save them, made into plain text."""

from collections.abc import Iterable
from html import unescape


def line(text: str | None) -> str:
    """Fantasy Calendar saves the apostrophe of a name as `&#39;`."""
    return " ".join(unescape(text or "").split())


def distinct(names: Iterable[str], unnamed: str) -> list[str]:
    """Leap days find their month by its name, so a second Festival becomes `Festival (2)`."""
    taken: dict[str, str] = {}
    for name in names:
        name, copy = line(name) or unnamed, 1
        while (numbered := name if copy == 1 else f"{name} ({copy})").casefold() in taken:
            copy += 1
        taken[numbered.casefold()] = numbered
    return list(taken.values())
