"""The price list: goods, services and hirelings."""

import re

from msgspec import structs

from app.views.base import Campaign, ruleset, view
from app.views.market import goods_for_sale
from app.views.public.bulletin import PriceGroup, PriceLine
from app.views.session import session, sold_out
from rules.dice import short
from rules.money import money
from rules.procedures.definitions import ServiceDefinition
from rules.words import capital

SERVICES = "Services"
PLAIN_COST = re.compile(r"(?=.*\d)(?!.*\w\()[\w\s,.+*×/()-]+")


def _cost(service: ServiceDefinition) -> str:
    """As the GM wrote it, unless it calls a function: that may read a mark, which is the GM's alone."""
    if PLAIN_COST.fullmatch(cost := service.cost.strip()):
        return re.sub(r"\s*\*\s*|\s+x\s+", " × ", cost).replace("_", " ")
    return "ask" if cost or service.asks else "free"


def shelves(campaign: Campaign) -> tuple[PriceGroup, ...]:
    """Shortages end with the session, so between sessions everything is in stock."""
    rules, now = ruleset(campaign), session(campaign)
    short_of = () if now.ended else sold_out(campaign)
    goods = _goods(campaign)
    notches = rules.services.notches_per_price
    services = (
        PriceLine(
            "Silvering",
            "one weapon" if now.ended or now.silver_left else "no silver left",
            money(rules.services.silver_price),
        ),
        PriceLine("Repair", "a notch", "full price" if notches == 1 else f"1/{notches} of price"),
        *(PriceLine("Drinks", f"hire on a {short(d.die)}", money(d.price)) for d in rules.hiring.drinks if d.price),
        *(
            PriceLine(each.name, "", _cost(each))
            for each in rules.procedures.offered(ServiceDefinition)
            if not each.secret
        ),
    )
    fees = tuple(
        PriceLine(capital(kind.name), f"AC {kind.ac}", money(kind.fee)) for kind in ruleset(campaign).hiring.hirelings
    )
    return (
        *(structs.replace(shelf, sold_out=shelf.category in short_of) for shelf in goods),
        PriceGroup(SERVICES, services),
        PriceGroup("Henchmen", fees, "For each delve, times the master's level."),
    )


@view
def _goods(campaign: Campaign) -> tuple[PriceGroup, ...]:
    """A view of its own, since a price list may be long."""
    found: dict[tuple[str, str], list[PriceLine]] = {}
    for row in goods_for_sale(campaign):
        goods = row.goods
        detail = ", ".join(filter(None, (goods.detail, f"pack of {goods.pack:,}" if goods.pack > 1 else "")))
        ware = PriceLine(goods.name, detail, money(goods.price) if goods.price else "free")
        found.setdefault((goods.category, row.reminder), []).append(ware)
    return tuple(PriceGroup(category, tuple(wares), reminder) for (category, reminder), wares in found.items())
