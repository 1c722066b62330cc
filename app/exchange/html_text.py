"""The words of some HTML, as other programs keep their notes."""

from html.parser import HTMLParser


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
    return "\n".join(filter(None, (" ".join(line.split()) for line in "".join(parser.parts).splitlines())))
