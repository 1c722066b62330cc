"""What stands of a workbook's cells when their struck-out text is dropped."""

import re
from collections.abc import Iterator, Mapping
from xml.etree.ElementTree import Element, fromstring

STRIKING = re.compile(rb"""<(?:\w+:)?strike(?! val=["'](?:0|false))|line-through-(?:style|type)=["'](?!none)""")
COMMA = re.compile(r"[,;](?!\d)")
STYLE = "{urn:oasis:names:tc:opendocument:xmlns:style:1.0}"
TEXT = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"

Runs = list[tuple[str, bool]]  # each piece of a cell's text, and whether it is struck out


def standing(runs: Runs) -> str | None:
    """None if nothing is struck out."""
    if not any(struck and text.strip() for text, struck in runs):
        return None
    kept = ((", " if COMMA.search(text) else " ") if struck else text for text, struck in runs)  # Words stay apart.
    return re.sub(r"(?: *, ){2,}", ", ", re.sub("  +", " ", "".join(kept))).strip(" ,\n")


def _strikes(font: Element) -> bool:
    return any(line.get("val") not in ("0", "false") for line in font.iterfind("{*}strike"))


class XlsxStrikes:
    def __init__(self, styles: Element, shared: bytes) -> None:
        fonts = {str(index) for index, font in enumerate(styles.iterfind("{*}fonts/{*}font")) if _strikes(font)}
        cells = enumerate(styles.iterfind("{*}cellXfs/{*}xf"))
        self._styles = {str(index) for index, style in cells if style.get("fontId") in fonts}
        texts = enumerate(fromstring(shared) if self._styles or STRIKING.search(shared) else ())
        self._rich = {str(index): text for index, text in texts if text.find("{*}r") is not None}

    def __bool__(self) -> bool:
        return bool(self._styles or self._rich)

    def runs(self, cell: Element) -> Runs:
        """A run with no font of its own has the cell's."""
        whole, kind, held = cell.get("s", "0") in self._styles, cell.get("t"), cell[-1] if len(cell) else cell
        text = self._rich.get(held.text or "") if kind == "s" else held if kind == "inlineStr" else None
        if text is None:
            return [(held.text or "", True)] * whole
        pieces = ((run.findtext("{*}t", ""), run.find("{*}rPr")) for run in (text, *text.iterfind("{*}r")))
        return [(words, whole if font is None else _strikes(font)) for words, font in pieces]


def note_ods_style(styles: dict[str, bool], style: Element) -> None:
    """Whether it strikes out, if it or an earlier parent says. LibreOffice gives a span's line only a type."""
    lines = (each.get(f"{STYLE}text-line-through-{how}") for each in style for how in ("type", "style"))
    inherited = styles.get(style.get(f"{STYLE}parent-style-name", ""))
    if (strikes := next((line != "none" for line in lines if line), inherited)) is not None:
        styles[style.get(f"{STYLE}name", "")] = strikes


def ods_runs(cell: Element, whole: bool, styles: Mapping[str, bool]) -> Runs:
    return [run for line in cell.iterfind("{*}p") for run in (*_spans(line, whole, styles), ("\n", False))]


def _spans(line: Element, whole: bool, styles: Mapping[str, bool]) -> Iterator[tuple[str, bool]]:
    yield line.text or "", whole
    for span in line:
        words = " " if span.tag == f"{TEXT}s" else "".join(span.itertext())
        yield words, styles.get(span.get(f"{TEXT}style-name", ""), whole)
        yield span.tail or "", whole
