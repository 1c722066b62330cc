"""What calamine does not tell of a workbook: what is hidden or struck out, and the coins in its number formats."""

import io
import re
from collections.abc import Iterator, Mapping
from itertools import product
from xml.etree.ElementTree import Element, fromstring, iterparse

from msgspec import Struct

from app.exchange.files import MOST_ROWS
from app.exchange.sheets.coins import SHORT
from app.exchange.sheets.grid import MOST_COLUMNS, column_index
from app.exchange.sheets.struck_text import STRIKING, XlsxStrikes, note_ods_style, ods_runs, standing
from rules.money import COINS

HIDING = re.compile(
    rb"""hidden=["'](?:1|true)|visibility=["'](?:collapse|filter)|<(?:\w+:)?(?:row|col) [^>]*\b(?:ht|width)=["']0["']"""
)
ODS_COINS = re.compile(rb"<number:(?:text|currency-symbol)\b")


class SheetLayout(Struct):
    hidden_rows: set[int] = set()  # from 1
    hidden_columns: set[int] = set()  # from 0
    coins: dict[tuple[int, int], str] = {}  # by row and column
    struck: dict[tuple[int, int], str] = {}  # the text that still stands in each


def layouts_of(parts: Mapping[str, bytes]) -> dict[str, SheetLayout]:
    """By the sheet's name. Most sheets have nothing of the sort, and are not parsed."""
    if "xl/workbook.xml" not in parts:
        content = parts.get("content.xml", b"")
        formats = content.partition(b"<office:body")[0] + parts.get("styles.xml", b"")
        marked = HIDING.search(content) or ODS_COINS.search(formats) or STRIKING.search(formats)
        return dict(_ods_layouts(content, parts.get("styles.xml", b"<none/>"))) if marked else {}
    styles = fromstring(parts.get("xl/styles.xml", b"<none/>"))
    coins, strikes = _style_coins(styles), XlsxStrikes(styles, parts.get("xl/sharedStrings.xml", b"<none/>"))
    layouts = {}
    for name, part in sheet_parts(parts).items():
        xml = parts.get(part, b"")
        by_cell = bool(coins or strikes or STRIKING.search(xml))
        if xml and (by_cell or HIDING.search(xml)):
            layouts[name] = _xlsx_layout(xml, coins, strikes, by_cell)
    return layouts


def sheet_parts(parts: Mapping[str, bytes]) -> dict[str, str]:
    """The part of an xlsx file that holds each sheet, by the sheet's name."""
    if "xl/workbook.xml" not in parts:
        return {}
    links = {link.get("Id"): link.get("Target", "") for link in fromstring(parts["xl/_rels/workbook.xml.rels"])}
    sheets = fromstring(parts["xl/workbook.xml"]).iterfind(".//{*}sheet")
    targets = {sheet.get("name", ""): links.get(_attribute(sheet, "id"), "") for sheet in sheets}
    return {name: target[1:] if target.startswith("/") else f"xl/{target}" for name, target in targets.items()}


def _attribute(element: Element, name: str, usual: str = "") -> str:
    for key, value in element.items():
        if key.endswith(name) and key.rpartition("}")[2] == name:
            return value
    return usual


def _coins_in(shown: str) -> str:
    """More than one, as a format with conditions may have, is not money, and is refused as such."""
    words = re.findall(r"[^\W\d_]+", shown.casefold().replace(".", ""))
    return " or ".join(dict.fromkeys(SHORT[COINS[word]] for word in words if word in COINS))


def _style_coins(styles: Element) -> dict[str, str]:
    formats = {
        each.get("numFmtId"): _coins_in(
            "".join(map("".join, re.findall(r'"([^"]*)"|\\(.)|\[\$([^-\]]*)|(;)', each.get("formatCode", ""))))
        )
        for each in styles.iterfind("{*}numFmts/{*}numFmt")
    }
    cells = enumerate(styles.iterfind("{*}cellXfs/{*}xf"))
    return {str(index): coin for index, style in cells if (coin := formats.get(style.get("numFmtId")))}


def _is_hidden(element: Element) -> bool:
    return element.get("hidden") in ("1", "true") or "0" in (element.get("ht"), element.get("width"))


def _xlsx_layout(xml: bytes, coins: Mapping[str, str], strikes: XlsxStrikes, by_cell: bool) -> SheetLayout:
    layout, row = SheetLayout(), 0
    for _, element in iterparse(io.BytesIO(xml)):
        tag = element.tag.rpartition("}")[2]
        if tag == "col" and _is_hidden(element):
            layout.hidden_columns.update(
                range(int(element.get("min", 1)) - 1, min(int(element.get("max", 1)), MOST_COLUMNS))
            )
        elif tag == "row":
            row, column = int(element.get("r", row + 1)), -1
            layout.hidden_rows.update([row] if _is_hidden(element) else [])
            for cell in element if by_cell else ():
                column = column_index(cell.attrib["r"]) if "r" in cell.attrib else column + 1
                if coin := coins.get(cell.get("s", "0")):
                    layout.coins[row, column] = coin
                if (runs := strikes.runs(cell)) and (rest := standing(runs)) is not None:
                    layout.struck[row, column] = rest
            element.clear()
    return layout


def _ods_layouts(content: bytes, named_styles: bytes) -> Iterator[tuple[str, SheetLayout]]:
    """An ods file keeps each number as it is shown, too."""
    layout, rows, columns = SheetLayout(), range(1, 1), range(0)
    strikes, column_styles = dict[str, bool](), dict[int, str]()
    for named in fromstring(named_styles).iterfind(".//{*}style"):
        note_ods_style(strikes, named)
    for _, element in iterparse(io.BytesIO(content)):
        tag, hidden = element.tag.rpartition("}")[2], _attribute(element, "visibility", "visible") != "visible"
        if tag == "style":
            note_ods_style(strikes, element)
        elif tag == "table":
            yield _attribute(element, "name"), layout
            layout, rows, columns = SheetLayout(), range(1, 1), range(0)
        elif tag == "table-column":
            columns = _next(columns, element, "columns", MOST_COLUMNS)
            layout.hidden_columns.update(columns if hidden else ())
            column_styles |= dict.fromkeys(columns, _attribute(element, "default-cell-style-name"))
        elif tag == "table-row":
            rows, cells = _next(rows, element, "rows", 2 * MOST_ROWS), range(0)
            layout.hidden_rows.update(rows if hidden else ())
            for cell in element:
                cells = _next(cells, cell, "columns", MOST_COLUMNS)
                style = _attribute(cell, "style-name") or column_styles.get(cells.start, "")
                runs = ods_runs(cell, strikes.get(style, False), strikes)
                if _attribute(cell, "value") and (coin := _coins_in("".join(text for text, _ in runs))):
                    layout.coins |= dict.fromkeys(product(rows, cells), coin)
                if _attribute(cell, "value-type") and (rest := standing(runs)) is not None:
                    layout.struck |= dict.fromkeys(product(rows, cells), rest)
            element.clear()


def _next(last: range, element: Element, of: str, most: int) -> range:
    return range(last.stop, min(last.stop + int(_attribute(element, f"number-{of}-repeated", "1")), most))
