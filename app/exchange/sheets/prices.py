"""What a price list would do to the market."""

import re

from msgspec import structs

from app.actions.importing import stock_market
from app.exchange.plan import Line, Plan, Verdict
from app.exchange.sheets.columns import squeezed
from app.exchange.sheets.table import Record, Table
from app.views.base import Campaign, ruleset
from rules.changes import spell_changes
from rules.market import GENERAL_GEAR, MOST_GOODS, Goods, MarketRules
from rules.money import money
from rules.refusal import BadInput
from rules.words import listed

OTHER_SPELLINGS = {"armor": "armour", "ammo": "ammunition", "torche": "torch"}
GEAR_HEADING = re.compile(r"\b(gear|equipment|misc|miscellaneous|sundries|supplies|goods|other)\b|:$", re.IGNORECASE)


def plan_prices(campaign: Campaign, table: Table) -> Plan:
    table.need("name", *([] if {"silver", "copper"} & set(table.keys) else ["price"]))
    market = ruleset(campaign).market
    reader = _Reader(market)
    lines: list[Line] = []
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
    return Plan(table.kind, lines, lambda play: stock_market(play, tuple(reader.stock.values())), remarks)


def _category_key(name: str) -> str:
    key = squeezed(name).removesuffix("s")
    return OTHER_SPELLINGS.get(key, key)


class _Reader:
    def __init__(self, market: MarketRules) -> None:
        names = [GENERAL_GEAR, *(category.name for category in market.categories)]
        self.categories = {_category_key(name): name for name in names} | {name: name for name in names}
        self.stock = {goods.name.casefold(): goods for goods in market.goods}
        self.rows: dict[str, int] = {}
        self.unknown: dict[str, None] = {}
        self.heading = ""

    def read(self, record: Record) -> Line:
        record.check_width()
        if heading := self._heading(record):
            self.heading = heading
            return Line(Verdict.SKIP, heading, "A heading for the goods below it.", record.number)
        name = record.value("name")
        if name is None:
            raise record.fault("name", "The goods need a name.")
        price = 0 if record.text("price").casefold() == "free" else record.coins("price", record.text("coin"))
        if price is None:
            raise record.fault("price", "A price is needed, like 12, 0.5 or 3 sp 5 cp.")
        given = {key: record.value(key) for key in ("pack", "detail", "edged")} | {"category": self._category(record)}
        values = {key: value for key, value in given.items() if value is not None}
        old = self.stock.get(key := name.casefold())
        new = structs.replace(old or Goods(name, price), price=price, **values)
        if key in self.rows:
            if new != old:
                raise record.fault("name", f"{name} is in row {self.rows[key]} too, with other figures.")
            return Line(Verdict.SKIP, name, f"The same as row {self.rows[key]}.", record.number)
        self.rows[key], self.stock[key] = record.number, new
        if old and old != new:
            return Line(Verdict.CHANGE, name, spell_changes(old, new), record.number)
        return Line(Verdict.SAME if old else Verdict.ADD, name, f"{money(price)}, {new.category}", record.number)

    def _heading(self, record: Record) -> str:
        """A word alone in its row, unless it looks like goods that lack a price."""
        if sum(map(bool, record.cells)) > 1:
            return ""
        if name := record.text("name"):
            stocked = name.casefold() in self.stock and not name.isupper()
            known = _category_key(name) in self.categories and not stocked
            return name if known or name.isupper() or GEAR_HEADING.search(name) else ""
        return record.text("category")

    def _category(self, record: Record) -> str | None:
        if not (name := record.value("category") or self.heading):
            return None
        if known := self.categories.get(name) or self.categories.get(_category_key(name)):
            return known
        self.unknown[f"“{name}”"] = None
        return GENERAL_GEAR
