"""A sheet's items as stacks: how many, at what price, and which of its owner's each one is."""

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


def with_line_totals(table: SheetTable, questions: ImportQuestions) -> SheetTable:
    """Values that add up to the sheet's own total are each for a whole line."""
    if not {"price", "quantity"} <= table.columns.keys() or "total" in table.columns or table.literal:
        return table
    totals, lines = list[SheetRow](), list[SheetRow]()
    for number, cells in table.rows:
        is_total = TOTALS.match(next(filter(None, cells))[:60])
        (totals if is_total else lines).append(SheetRow(table, number, cells, questions))
    with suppress(BadInput):
        if totals and totals[-1].money("price") == sum(line.money("price") or 0 for line in lines):
            return structs.replace(table, keys=tuple("total" if key == "price" else key for key in table.keys))
    return table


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
