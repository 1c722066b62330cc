"""The manual's pages, cut up at their headings: its table of contents, and what a search looks through."""

import re
from pathlib import Path

from msgspec import Struct

from app.ui.help.reader import anchor_of

CONTENTS = "index.md"


class Section(Struct, frozen=True):
    page: str
    page_title: str
    title: str
    level: int
    text: str

    @property
    def address(self) -> str:
        return self.page if self.level == 1 else f"{self.page}#{anchor_of(self.title)}"


def sections(folder: Path) -> list[Section]:
    """In the order in which the contents page names them."""
    texts = {file.name: file.read_text(encoding="utf-8") for file in sorted(folder.glob("*.md"))}
    named = re.findall(r"\]\(([^)#]+\.md)", texts.get(CONTENTS, ""))
    pages = [page for page in dict.fromkeys((CONTENTS, *named, *texts)) if page in texts]
    return [section for page in pages for section in _cut(page, texts[page])]


def _cut(page: str, text: str) -> list[Section]:
    found: list[tuple[int, str, list[str]]] = []
    fenced = False
    for line in text.splitlines():
        fenced ^= line.startswith("```")
        if not fenced and (heading := re.fullmatch(r"(#{1,3}) (.+)", line)):
            found.append((len(heading[1]), heading[2].replace("`", ""), []))
        elif found:
            found[-1][2].append(line)
    return [Section(page, found[0][1], title, level, " ".join(lines).casefold()) for level, title, lines in found]


def search(among: list[Section], words: str) -> list[Section]:
    """Those that have every word, and first those that have them in the heading."""
    wanted = words.casefold().split()
    found = [each for each in among if all(word in f"{each.title.casefold()} {each.text}" for word in wanted)]
    return sorted(found, key=lambda each: -sum(word in each.title.casefold() for word in wanted))
