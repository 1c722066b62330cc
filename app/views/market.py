"""What is for sale, and what a basket comes to."""

from fractions import Fraction

from msgspec import Struct

from app.views.base import Campaign, ruleset, view
from app.views.people import person
from app.views.session import check_in_town, check_turn, sold_out
from app.views.untold_coins import spends_untold_coins
from rules.market import GENERAL_GEAR, Basket, Goods, Purchase, causes_shortage, check_purchase
from rules.odds import chance_that
from rules.refusal import BadInput, Objections, check


class GoodsRow(Struct, frozen=True):
    goods: Goods
    reminder: str
    sold_out: bool


@view
def goods_for_sale(campaign: Campaign, search: str = "") -> list[GoodsRow]:
    """In category order; or, for a search, the closest name first."""
    market, short = ruleset(campaign).market, sold_out(campaign)
    reminders = {category.name: category.reminder for category in market.categories} | {GENERAL_GEAR: ""}
    rank = {name: position for position, name in enumerate(reminders)}
    wanted = " ".join(search.casefold().split())
    found = [
        goods
        for goods in market.goods
        if all(word in f"{goods.name} {goods.category}".casefold() for word in wanted.split())
    ]

    def closeness(goods: Goods) -> tuple[bool, bool, bool, int]:
        name = goods.name.casefold()
        return name != wanted, not name.startswith(wanted), wanted not in name, rank.get(goods.category, len(rank))

    return [
        GoodsRow(goods, reminders.get(goods.category, ""), goods.category in short)
        for goods in sorted(found, key=closeness)
    ]


def purchase_of(campaign: Campaign, basket: Basket) -> Purchase:
    stocked = {goods.name: goods for goods in ruleset(campaign).market.goods if goods.name in basket}
    if missing := [name for name in basket if name not in stocked]:
        raise BadInput(f"The market does not sell {missing[0]}.")
    return Purchase(tuple((stocked[name], packs) for name, packs in basket.items()))


@check
def check_buying(campaign: Campaign, buyer_id: int, purchase: Purchase) -> Objections:
    buyer = person(campaign, buyer_id)
    yield check_purchase(purchase, buyer, sold_out(campaign))
    yield spends_untold_coins(campaign, buyer, purchase.price)
    yield check_turn(campaign, buyer) if purchase.categories else check_in_town(campaign, buyer)


@view
def shortage_chance(campaign: Campaign) -> Fraction:
    market = ruleset(campaign).market
    return chance_that(lambda dice: causes_shortage("", market, dice))
