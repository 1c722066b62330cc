"""What a price list would do to the market."""

import re

from msgspec import structs

from app.actions.importing import stock_market
from app.exchange.plan import Change, Plan, PlanLine
from app.exchange.sheets.columns import OTHER_COINS, squeezed
from app.exchange.sheets.header import COIN_NOTE
from app.exchange.sheets.table import SheetRow, SheetTable
from app.views.base import Campaign, ruleset
from rules.changes import format_changes
from rules.market import GENERAL_GEAR, MOST_GOODS, Category, Goods, MarketRules
from rules.money import money
from rules.refusal import BadInput
from rules.words import listed

OTHER_SPELLINGS = {"armor": "armour", "ammo": "ammunition", "torche": "torch"}
GEAR_HEADING = re.compile(
    r"(?i)\b(gear|equipment|misc|miscellaneous|sundries|supplies|goods|other|mounts|animals|transport|vehicles|vessels"
    r"|services|lodging|provisions|clothing)\b|:$"
)
NO_PRICE = "A price is needed, like 12, 0.5 or 3 sp 5 cp."


def plan_prices(campaign: Campaign, table: SheetTable) -> Plan:
    table.reason("name", *([] if OTHER_COINS.keys() & table.keys else ["price"]))
    market = ruleset(campaign).market
    reader = _PriceReader(market)
    lines: list[PlanLine] = []
    for record in table.records(lines):
        try:
            lines.append(reader.read(record))
        except BadInput as error:
            lines.append(record.problem(error))
    if len(reader.stock) > MOST_GOODS:
        raise BadInput(f"The market can hold {MOST_GOODS:,} goods, and this would make {len(reader.stock):,}.")
    remarks = table.remarks()
    if unknown := list(reader.unknown):
        names = unknown if len(unknown) <= 6 else [*unknown[:5], f"{len(unknown) - 5:,} more"]
        remarks.append(f"The market has no category {listed(names, 'or')}: those goods are general gear.")
    if added := reader.categories[len(market.categories) :]:
        remarks.append(f"New in the market, and able to sell out: {listed(category.name for category in added)}.")
    stocked = structs.replace(market, categories=tuple(reader.categories), goods=tuple(reader.stock.values()))
    return Plan(table.kind, table.in_order(lines), lambda play: stock_market(play, stocked), remarks)


def _category_key(name: str) -> str:
    key = squeezed(name).removesuffix("s")
    return OTHER_SPELLINGS.get(key, key)


class _PriceReader:
    def __init__(self, market: MarketRules) -> None:
        self.categories = list(market.categories)
        names = [GENERAL_GEAR, *(category.name for category in market.categories)]
        self.names = {_category_key(name): name for name in names} | {name: name for name in names}
        self.stock = {goods.name.casefold(): goods for goods in market.goods}
        self.rows: dict[str, int] = {}
        self.unknown: dict[str, None] = {}
        self.heading = ""
        self.above: SheetRow | None = None

    def read(self, record: SheetRow) -> PlanLine:
        above, self.above = self.above, record
        record.check_width()
        if not above or (above.table is not record.table and not above.alone):
            self.heading = self._known(record.table.header("name")) or ""  # `Weapon, Cost`
        if self._is_heading(record, after_gap=bool(above and above.number < record.number - 1)):
            self.heading = record.alone
            return record.skipped("It has no price, and is taken for a heading.")
        name = record.value("name")
        if name is None:
            raise record.fault("name", "The goods need a name.")
        price, old = self._price(record), self.stock.get(key := name.casefold())
        given = {key: record.value(key) for key in ("pack", "detail", "edged")}
        given["category"] = self._category(record, is_new=old is None)
        values = {key: value for key, value in given.items() if value is not None}
        new = structs.replace(old or Goods(name, price), price=price, **values)
        if key in self.rows:
            if new != old:
                raise record.fault("name", f"{name} is in row {self.rows[key]} too, with other figures.")
            return record.skipped(f"The same as row {self.rows[key]}.")
        self.rows[key], self.stock[key] = record.number, new
        if old and old != new:
            return PlanLine(Change.CHANGE, name, format_changes(old, new), record.number)
        return PlanLine(Change.SAME if old else Change.ADD, name, f"{money(price)}, {new.category}", record.number)

    def _price(self, record: SheetRow) -> int:
        if record.raw("price").casefold() == "free":
            return 0
        main, others = record.money("price", record.text("coin")), record.other_coins()
        # `0.8 gp, 8 sp` is one price in two coins.
        price = record.total("price", [main, *(copper for copper in others if copper != main)])
        if price is None:
            raise record.fault("price", NO_PRICE + (" If this is a heading, end it with a colon." * bool(record.alone)))
        return price

    def _is_heading(self, record: SheetRow, after_gap: bool) -> bool:
        """Text alone in its row, unless it looks like goods that lack a price."""
        text = record.alone
        if not text or text != record.raw("name"):
            return bool(text) and text != record.raw("price")
        if text.casefold() in self.stock and not text.isupper():
            return False
        return bool(
            after_gap or text.isupper() or self._known(text) or GEAR_HEADING.search(text) or COIN_NOTE.search(text)
        )

    def _known(self, name: str) -> str | None:
        """By its name, or by the only word of it that names a category: `Martial melee weapons`."""
        if known := self.names.get(name) or self.names.get(_category_key(name)):
            return known
        named = {self.names.get(_category_key(word)) for word in name.split()[:10]} - {None}
        return named.pop() if len(named) == 1 else None

    def _category(self, record: SheetRow, is_new: bool) -> str | None:
        """None leaves new goods as general gear, and others where the market has them."""
        if not (name := record.value("category") or self.heading):
            return None
        if record.value("sells_out") and "category" in record.given and name not in self.names:
            same = (known for known in self.names.values() if known.casefold() == name.casefold())
            if not (known := next(same, "")):
                self.categories.append(Category(name))
            self.names[name] = known or name
        if not (category := self._known(name)) and is_new:
            self.unknown[f"“{name[:60]}”"] = None
        return category
