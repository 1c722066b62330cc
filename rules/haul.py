"""What a party finds on a delve."""

from collections.abc import Iterable
from enum import StrEnum
from typing import Annotated

from msgspec import Struct, structs

from rules.fields import Copper, Count, Line, Quantity, about
from rules.market import MarketRules
from rules.money import money
from rules.sheets import ItemSheet

MOST_FINDS = 200


class FindKind(StrEnum):
    COINS = "coins"
    VALUABLE = "valuable"
    THING = "thing"  # has no price, and so brings no XP
    XP = "XP"


class Disposal(StrEnum):
    SOLD = "sold"
    TAKEN = "taken"
    STASHED = "stashed"


class Find(Struct, frozen=True):
    """One line of a haul."""

    kind: FindKind
    name: Annotated[Line, about("The name")] = ""
    quantity: Annotated[Quantity, about("The number")] = 1
    worth: Annotated[Copper, about("The value")] = 0  # of them all together: copper, or XP
    true_name: Annotated[Line, about("The true name")] = ""
    notes: Annotated[Line, about("The note")] = ""
    charges: Annotated[Count | None, about("The number of charges")] = None
    secret: bool = False
    id: int = 0

    @property
    def is_item(self) -> bool:
        return self.kind in (FindKind.VALUABLE, FindKind.THING)

    @property
    def title(self) -> str:
        """What the players know it as."""
        if not self.name:
            return "coins" if self.kind is FindKind.COINS else "monsters and deeds"
        return self.name if self.quantity == 1 else f"{self.name} ×{self.quantity:,}"

    @property
    def amount(self) -> str:
        return "" if self.kind is FindKind.THING else self.format_worth(self.worth)

    def format_worth(self, worth: int) -> str:
        return f"{worth:,} XP" if self.kind is FindKind.XP else money(worth)


def treasure_in(haul: Iterable[Find]) -> int:
    return sum(find.worth for find in haul if find.kind in (FindKind.COINS, FindKind.VALUABLE))


def other_xp_in(haul: Iterable[Find]) -> int:
    return sum(find.worth for find in haul if find.kind is FindKind.XP)


def format_reading(find: Find) -> str:
    """For the GM: everything that was made of a typed line."""
    each, odd = divmod(find.worth, find.quantity)
    amount = find.amount
    if find.quantity > 1 and amount:
        amount = f"{amount} in all" if odd else f"{find.format_worth(each)} each, {amount} in all"
    kinds = {FindKind.COINS: "Coins", FindKind.VALUABLE: "Valuable", FindKind.THING: "Item", FindKind.XP: "XP"}
    said = ", ".join(filter(None, (find.title if find.name else "", amount or "no value")))
    return "; ".join(filter(None, (f"{kinds[find.kind]}: {said}", format_hidden(find))))


def format_hidden(find: Find) -> str:
    """What only the GM knows."""
    parts = (
        "secret" * find.secret,
        find.true_name and f"really {find.true_name}",
        "" if find.charges is None else f"{find.charges:,} charge{'s' * (find.charges != 1)}",
        find.notes and f"note: {find.notes}",
    )
    return "; ".join(filter(None, parts))


def as_item(find: Find, market: MarketRules) -> ItemSheet:
    """A thing that the market sells has its price and figures."""
    hidden = {"secret": find.secret, "true_name": find.true_name, "charges": find.charges, "notes": find.notes}
    if find.kind is FindKind.VALUABLE:
        each, odd = divmod(find.worth, find.quantity)
        sheet = ItemSheet(find.name, price=find.worth if odd else each, pack=find.quantity if odd else 1, loot=True)
    else:
        names = {find.name.casefold() + ending for ending in ("", "s", "es")} | {find.name.casefold().removesuffix("s")}
        sheet = next(
            (goods.as_item() for goods in market.goods if goods.name.casefold() in names), ItemSheet(find.name)
        )
    return structs.replace(sheet, quantity=find.quantity, **hidden)
