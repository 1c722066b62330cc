"""Names and notes as other tools save them, made into plain text."""

from collections.abc import Iterable
from html import unescape
from html.parser import HTMLParser


def line(text: str | None) -> str:
    """Fantasy Calendar saves the apostrophe of a name as `&#39;`."""
    return _spaced(unescape(text or ""))


def _spaced(text: str) -> str:
    return " ".join(text.split())


def distinct(names: Iterable[str], unnamed: str) -> list[str]:
    """Leap days find their month by its name, so a second Festival becomes `Festival (2)`."""
    taken: dict[str, str] = {}
    for name in names:
        name, copy = line(name) or unnamed, 1
        while (numbered := name if copy == 1 else f"{name} ({copy})").casefold() in taken:
            copy += 1
        taken[numbered.casefold()] = numbered
    return list(taken.values())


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
