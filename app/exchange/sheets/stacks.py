"""A sheet's items as stacks: how many, at what price, and which of its owner's each one is."""

import re
from contextlib import suppress

from msgspec import structs

from app.exchange.questions import ImportQuestions
from app.exchange.sheets.gear import ListedItem
from app.exchange.sheets.goods_names import words_of
from app.exchange.sheets.rows import TOTALS, SheetRow
from app.exchange.sheets.table import SheetTable
from rules.fields import fields_of
from rules.market import Item
from rules.refusal import BadInput
from rules.sheets import ItemSheet

VALUE = re.compile(r"(?i)([gscep]p )?(value|worth)\W*+(in )?([gscep]p|gold|silver)?\W*+")
FOR_HOW_MANY = re.compile(r"(?i)(?<=[\w)]) ?\(?\b(?:(?P<all>(?:in )?total|in all|the lot)|each|ea\.?|apiece)\)?$")


def with_line_totals(table: SheetTable, questions: ImportQuestions) -> SheetTable:
    """A value beside a quantity may be for the whole line. The sheet's own total tells, or else the GM."""
    if not {"price", "quantity"} <= table.columns.keys() or "total" in table.columns or table.literal:
        return table
    totals, lines = list[SheetRow](), list[SheetRow]()
    for number, cells in table.rows:
        is_total = TOTALS.match(next(filter(None, cells))[:60])
        (totals if is_total else lines).append(SheetRow(table, number, cells, questions))
    whole: bool | None = False
    with suppress(BadInput):  # Each row reports its own fault.
        whole = _are_line_totals(table, lines, totals[-1].money("price") if totals else None)
    if whole is None:
        whole = questions.ask(
            f"Is {table.format_column(table.columns['price'])} for one thing, or for the whole line?",
            {"For one thing": False, "For the whole line": True},
            "Call it Value each, or Total value.",
        )
    keys = ("total" if whole and key == "price" else key for key in table.keys)
    return structs.replace(table, keys=tuple(keys))


def _are_line_totals(table: SheetTable, lines: list[SheetRow], total: int | None) -> bool | None:
    """None if the sheet does not tell."""
    if total is not None:
        worths = [(line.money("price") or 0, line.value("quantity") or 1) for line in lines]
        if total in (as_lines := sum(worth for worth, _ in worths), sum(worth * many for worth, many in worths)):
            return total == as_lines
    header = table.header("price")
    if table.columns["price"] in table.by_hand or not VALUE.fullmatch(header):
        return False
    stacks = (line for line in lines if line.raw("quantity") not in ("", "1") and line.text("price"))
    return None if any(not FOR_HOW_MANY.search(line.text("price")) for line in stacks) else False


def price_of(record: SheetRow, quantity: int | None) -> dict[str, int | None]:
    """An item's price and pack. A line's value that does not divide is the price of a pack."""
    key = "price" if record.text("price") else "total"
    if not (text := record.text(key)):
        return {"price": None}
    said = FOR_HOW_MANY.search(text)
    worth = record.money_in(record.table.columns[key], text[: said.start()] if said else text)
    if not (said["all"] if said else key == "total"):
        return {"price": worth}
    each, odd = divmod(worth, quantity or 1)
    return {"price": worth, "pack": quantity} if odd else {"price": each}


def stacked(items: list[tuple[ListedItem, SheetRow]]) -> list[tuple[ListedItem, SheetRow]]:
    """Plain things of one sort share a line, as they will among the owner's."""
    stacks: dict[object, tuple[ListedItem, SheetRow]] = {}
    for place, (item, record) in enumerate(items):
        sort = place if item.sheet.notches or item.sheet.silvered else structs.replace(item.sheet, quantity=1)
        if sort in stacks:
            first, record = stacks[sort]
            item = first.stating(quantity=first.sheet.quantity + item.sheet.quantity)
        stacks[sort] = item, record
    return list(stacks.values())


def on_top_of(held: dict[tuple[str, ...], list[Item]], item: ListedItem, record: SheetRow) -> ListedItem:
    """A quantity of `+2`."""
    own = held.get(words_of(item.sheet.name))
    if own and record.is_change("quantity", own[0].quantity != item.sheet.quantity):
        return item.stating(quantity=own[0].quantity + item.sheet.quantity)
    return item


def claim(held: dict[tuple[str, ...], list[Item]], item: ListedItem, *, exactly: bool) -> Item | None:
    """The likest of the owner's things of that name."""

    def unlike(own: Item) -> tuple[int, int]:
        stated = sum(getattr(own, key) != value for key, value in item.stated.items())
        return stated, sum(
            getattr(own, field.name) != getattr(item.sheet, field.name) for field in fields_of(ItemSheet)
        )

    namesakes = held[words_of(item.sheet.name)]
    if not namesakes or (exactly and min(map(unlike, namesakes))[0]):
        return None
    namesakes.remove(own := min(namesakes, key=unlike))
    return own
