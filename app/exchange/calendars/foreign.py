"""What either format of calendar is read into."""

from collections.abc import Iterable, Sequence
from html import unescape
from html.parser import HTMLParser

from msgspec import Meta, Struct

from app.views.downtime.notes import Repeats
from rules.calendar import Calendar
from rules.house_rules import check_setting
from rules.settings import field_at
from rules.words import listed

AT_MOST_100 = Meta(max_length=100)


class ForeignNote(Struct, frozen=True):
    title: str
    text: str
    date: tuple[int, int, int]  # year, month from 0, day from 1
    repeats: Repeats


class ForeignCalendar(Struct, frozen=True):
    format: str
    calendar: Calendar
    today: tuple[int, int, int]
    notes: Sequence[ForeignNote]
    left_out: Sequence[tuple[str, str]]  # what cannot be carried over, and why
    doubt: str = ""


def checked(calendar: Calendar) -> Calendar:
    check_setting(field_at(("calendar",)), calendar, ("calendar",))
    return calendar


def line(text: str | None) -> str:
    """Fantasy Calendar saves the apostrophe of a name as `&#39;`."""
    return _spaced(unescape(text or ""))


def _spaced(text: str) -> str:
    return " ".join(text.split())


def distinct(names: Iterable[str], unnamed: str) -> list[str]:
    """Leap days find their month by its name, so a second Festival becomes `Festival 2`."""
    taken: dict[str, str] = {}
    for name in names:
        name, copy = line(name) or unnamed, 1
        while (numbered := name if copy == 1 else f"{name} {copy}").casefold() in taken:
            copy += 1
        taken[numbered.casefold()] = numbered
    return list(taken.values())


class Named(Struct):
    name: str | None = None


def not_kept(**parts: Sequence[Named]) -> list[tuple[str, str]]:
    return [
        (f"{kind.capitalize()}: {listed(line(part.name) or 'unnamed' for part in named)}", f"Basetown keeps no {kind}.")
        for kind, named in parts.items()
        if named
    ]


class _HtmlText(HTMLParser):
    BREAKS = frozenset(("p", "br", "div", "li", "tr", "h1", "h2", "h3", "h4", "h5", "h6", "blockquote"))

    def __init__(self) -> None:
        super().__init__()
        self.parts: list[str] = []
        self.hidden = False

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self.hidden = tag in ("script", "style")
        self.parts.append("\n" if tag in self.BREAKS else " " if tag in ("td", "th") else "")

    def handle_endtag(self, tag: str) -> None:
        self.hidden = False
        self.parts.append("\n" if tag in self.BREAKS else "")

    def handle_data(self, data: str) -> None:
        if not self.hidden:
            self.parts.append(data)


def plain_text(html: str | None) -> str:
    parser = _HtmlText()
    parser.feed((html or "").replace("<![", "&lt;!["))  # The parser fails on an unknown marked section.
    parser.close()
    return "\n".join(filter(None, map(_spaced, "".join(parser.parts).splitlines())))
