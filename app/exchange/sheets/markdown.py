"""The headings, paragraphs, lists and tables of a Markdown page, as plain text."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from typing import TYPE_CHECKING

from msgspec import Struct

from app.exchange.files import MOST_ROWS, TOO_LONG
from app.exchange.sheets.grid import HEADER_WITHIN
from rules.refusal import BadInput

if TYPE_CHECKING:
    from markdown_it.token import Token

LONGEST_PAGE = 2 * 1024 * 1024
LONGEST_BLOCK = 20_000  # characters of one cell or paragraph
TABLE_RULE = re.compile(r"(?m)^(?=.*\|)[ >]*+\|?(?: *+:?-++:? *+\|?)++ *+$")
MARKS = re.compile(r"[\\*_`~\[<&\n]")


class Mark(Enum):
    HEADING = auto()
    PARAGRAPH = auto()
    LIST_ITEM = auto()
    TABLE_HEADER = auto()
    TABLE_ROW = auto()


class MarkdownLine(Struct, frozen=True):
    number: int  # of its first line in the file
    mark: Mark
    cells: list[str]  # one, unless it is in a table; what is struck out or in a comment is left out
    depth: int = 0  # a heading's level, or a list item's written number


def has_markdown_table(text: str) -> bool:
    return bool(TABLE_RULE.search(text))


def read_markdown(text: str) -> Iterator[MarkdownLine]:
    from markdown_it import MarkdownIt

    if text.count("\n") > MOST_ROWS + HEADER_WITHIN:
        raise BadInput(TOO_LONG)
    if len(text) > LONGEST_PAGE:
        raise BadInput("It is a Markdown page of more than 2 MB, the most that can be imported.")
    # Most cells hold no marks, so only those that do are parsed further.
    blocks, inline = MarkdownIt().enable("table").disable("inline"), MarkdownIt().enable("strikethrough")
    links: dict[str, object] = {}
    line, mark, depth = None, Mark.PARAGRAPH, 0
    for token in blocks.parse(text, links):
        number = token.map[0] + 1 if token.map else 0
        if token.type in ("thead_open", "tbody_open"):
            mark = Mark.TABLE_HEADER if token.type == "thead_open" else Mark.TABLE_ROW
        elif token.type == "heading_open":
            mark, depth = Mark.HEADING, int(token.tag[1])
        elif token.type == "list_item_open":
            mark, depth = Mark.LIST_ITEM, int(token.info or 0)
        if token.type in ("tr_open", "heading_open", "paragraph_open"):
            line = MarkdownLine(number, mark, [], depth)
        elif token.type == "inline" and line:
            if len(words := token.content) > LONGEST_BLOCK:
                raise BadInput(f"Line {line.number} has more than {LONGEST_BLOCK:,} characters in one piece.")
            marked = MARKS.search(words)
            line.cells.append(_plain(inline.parseInline(words, links)[0].children or []) if marked else words)
        elif token.type in ("tr_close", "heading_close", "paragraph_close") and line:
            yield line
        if token.type in ("table_close", "heading_close", "paragraph_close", "list_item_close"):
            mark, depth = Mark.PARAGRAPH, 0


def _plain(tokens: "list[Token]") -> str:
    words, struck = [], 0
    for token in tokens:
        struck += token.nesting if token.tag == "s" else 0
        if struck:
            continue
        if token.type in ("text", "code_inline"):
            words.append(token.content)
        elif token.type == "softbreak":
            words.append(" ")
        elif token.type == "hardbreak" or (token.type == "html_inline" and token.content.lower().startswith("<br")):
            words.append("\n")
    # Note-taking apps link with [[page]] and [[page|label]].
    return re.sub(r"\[\[(?:[^\[\]|]*\|)?([^\[\]|]*)\]\]", r"\1", "".join(words)).strip()
