"""Buying and selling."""

from collections.abc import Collection, Mapping
from typing import Annotated

from msgspec import Meta, Struct

from rules.dice import Dice
from rules.fields import (
    BX,
    OURS,
    POSTS,
    Copper,
    Count,
    Die,
    Faults,
    Identified,
    Line,
    Name,
    Percent,
    Quantity,
    Rules,
    about,
)
from rules.money import cannot_pay
from rules.people import Person
from rules.refusal import Objections, check, never
from rules.sheets import ItemSheet
from rules.words import listed

GENERAL_GEAR = "General gear"
MOST_GOODS = 50_000
MOST_PACKS = 9_999
Basket = Mapping[str, int]  # packs, by the name of the goods


class Category(Identified, frozen=True):
    name: Annotated[Name, about("Category", "Buying from it takes an action and may sell it out.", POSTS)]
    reminder: Annotated[Line, about("Reminder", "Shown with its goods.", POSTS)] = ""


class Goods(Identified, frozen=True):
    name: Annotated[Name, about("Goods", "What the market calls it.", BX)]
    price: Annotated[Copper, about("Price", "For one pack.", BX)]
    category: Annotated[Name, about("Category", "General gear takes no action and is never short.", POSTS)] = (
        GENERAL_GEAR
    )
    pack: Annotated[Quantity, about("Pack", "How many come for the price.", BX)] = 1
    detail: Annotated[Line, about("Detail", "Armour's AC, like AC 5; damage, like d8; or any remark.", BX)] = ""
    edged: Annotated[bool, about("Edged", "Only an edged weapon can be silvered.", OURS)] = False
    shield: Annotated[bool, about("Shield", "It betters AC by 1.", BX)] = False

    def as_item(self, packs: int = 1) -> ItemSheet:
        return ItemSheet(
            self.name,
            packs * self.pack,
            self.price,
            self.pack,
            edged=self.edged,
            detail=self.detail,
            shield=self.shield,
        )


class MarketRules(Rules, frozen=True):
    shortage_die: Annotated[Die, about("Shortage die", "Rolled after each purchase from a category.", POSTS)]
    shortage_on: Annotated[Count, about("Sold out on", "This roll or lower sells the category out.", POSTS)]
    sell_back: Annotated[Percent, about("Gear sells back at (%)", "The part of its price that gear fetches.", OURS)]
    categories: Annotated[
        tuple[Category, ...], Meta(max_length=100), about("Categories", "What can sell out for a session.", POSTS)
    ]
    goods: Annotated[tuple[Goods, ...], Meta(max_length=MOST_GOODS), about("Goods", "Everything for sale.", BX)]

    def category_id(self, name: str) -> str | None:
        return next((category.id for category in self.categories if category.name == name), None)

    def faults(self) -> Faults:
        names = [category.name for category in self.categories]
        for row, name in enumerate(names):
            if name.casefold() == GENERAL_GEAR.casefold():
                yield ("categories", row, "name"), f"{GENERAL_GEAR} is always there, and is never short."
        known = {*names, GENERAL_GEAR}
        for row, goods in enumerate(self.goods):
            if goods.category not in known:
                yield ("goods", row, "category"), f"{goods.name} is in “{goods.category}”, which is not a category."


class Item(Struct, frozen=True):
    id: int
    owner_id: int | None  # None in the stash
    name: str
    quantity: int
    price: int  # for one pack
    pack: int
    notches: int
    edged: bool
    silvered: bool
    loot: bool
    secret: bool
    detail: str = ""
    shield: bool = False
    delve_id: int | None = None  # that it was stashed from
    true_name: str = ""  # This and the rest are for the GM alone.
    charges: int | None = None
    notes: str = ""

    @property
    def title(self) -> str:
        return f"{self.name} (silvered)" if self.silvered else self.name

    @property
    def notchable(self) -> bool:
        """Not loot, nor what is sold by the pack."""
        return self.pack == 1 and not self.loot

    @property
    def sheet(self) -> ItemSheet:
        return ItemSheet(*(getattr(self, name) for name in ItemSheet.__struct_fields__))


class Purchase(Struct, frozen=True):
    lines: tuple[tuple[Goods, int], ...]

    @property
    def price(self) -> int:
        return sum(goods.price * packs for goods, packs in self.lines)

    @property
    def categories(self) -> list[str]:
        """Those that can run short. General gear rides along with any of them."""
        return [name for name in dict.fromkeys(goods.category for goods, _ in self.lines) if name != GENERAL_GEAR]


@check
def check_purchase(purchase: Purchase, buyer: Person, sold_out: Collection[str]) -> Objections:
    if not purchase.lines:
        yield never("The basket is empty.")
    if not all(1 <= packs <= MOST_PACKS for _, packs in purchase.lines):
        yield never(f"A basket holds 1 to {MOST_PACKS:,} packs of each thing.")
    if len(purchase.categories) > 1:
        yield f"One action buys from one category; this basket has {listed(purchase.categories)}."
    for category in purchase.categories:
        if category in sold_out:
            yield f"{category}: sold out until next session."
    yield cannot_pay(buyer.name, buyer.purse, purchase.price)


def causes_shortage(category: str, market: MarketRules, dice: Dice) -> bool:
    """The sale always goes through; a shortage only stops later buyers."""
    needs = f"sells out on {market.shortage_on}" + (" or less" if market.shortage_on > 1 else "")
    return dice.at_most(market.shortage_on, market.shortage_die, "shortage", f"{category} supply", needs=needs)


def sale_price(item: Item, quantity: int, market: MarketRules) -> int:
    return item.price * quantity * (100 if item.loot else market.sell_back) // (100 * item.pack)
