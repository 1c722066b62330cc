"""The price list: goods, services and hirelings."""

from functools import lru_cache

from msgspec import structs

from app.views.base import Campaign, ruleset, state
from app.views.market import goods_for_sale
from app.views.public.bulletin import Shelf, Ware
from app.views.session import session, sold_out
from rules.dice import short
from rules.money import money
from rules.words import capital


def shelves(campaign: Campaign) -> tuple[Shelf, ...]:
    """Shortages end with the session, so between sessions everything is in stock."""
    rules, now = ruleset(campaign), session(campaign)
    short_of = () if now.ended else sold_out(campaign)
    goods = _goods(campaign, state(campaign).ruleset_digest)
    notches = rules.services.notches_per_price
    services = (
        Ware(
            "Silvering",
            "one weapon" if now.ended or now.silver_left else "no silver left",
            money(rules.services.silver_price),
        ),
        Ware("Repair", "a notch", "full price" if notches == 1 else f"1/{notches} of price"),
        *(Ware("Drinks", f"hire on a {short(d.die)}", money(d.price)) for d in rules.hiring.drinks if d.price),
    )
    fees = tuple(
        Ware(capital(kind.name), f"AC {kind.ac}", money(kind.fee)) for kind in ruleset(campaign).hiring.hirelings
    )
    return (
        *(structs.replace(shelf, sold_out=shelf.category in short_of) for shelf in goods),
        Shelf("Services", services),
        Shelf("Henchmen", fees, "For each delve, times the master's level."),
    )


@lru_cache(maxsize=1)
def _goods(campaign: Campaign, ruleset_digest: str) -> tuple[Shelf, ...]:
    """Kept while the ruleset stands, since a price list may be long."""
    found: dict[tuple[str, str], list[Ware]] = {}
    for row in goods_for_sale(campaign):
        goods = row.goods
        detail = ", ".join(filter(None, (goods.detail, f"pack of {goods.pack:,}" if goods.pack > 1 else "")))
        ware = Ware(goods.name, detail, money(goods.price) if goods.price else "free")
        found.setdefault((goods.category, row.reminder), []).append(ware)
    return tuple(Shelf(category, tuple(wares), reminder) for (category, reminder), wares in found.items())
