"""Buying."""

from app.actions.items import add_item, several, wear_armour
from app.actions.play import Play
from app.actions.turns import end_turn
from app.models.town import ShortageRecord
from app.views.market import check_buying, purchase_of
from app.views.session import sold_out
from rules.market import Basket, causes_shortage
from rules.money import money
from rules.words import listed


def buy(play: Play, buyer_id: int, basket: Basket, for_id: int | None = None, wear: bool = True) -> None:
    """The buyer pays. The goods go to them, or to the follower named."""
    purchase = purchase_of(play.campaign, basket)
    play.require(check_buying(play.campaign, buyer_id, purchase))
    buyer, owner = play.person(buyer_id), play.living(for_id or buyer_id)
    bought = listed(several(goods.name, packs * goods.pack) for goods, packs in purchase.lines)
    play.name_step(f"{buyer.name} buys {listed(basket) if len(basket) < 3 else f'{len(basket)} things'}")
    for goods, packs in purchase.lines:
        add_item(play, owner.id, goods.as_item(packs))
    gift = "" if owner == buyer else f" for {owner.name}"
    play.pay(buyer_id, -purchase.price, f"Bought {bought}{gift}")
    in_stock = [category for category in purchase.categories if category not in sold_out(play.campaign)]
    short = [category for category in in_stock if causes_shortage(category, play.rules.market, play.dice)]
    for category in short:
        play.campaign.add(ShortageRecord, category=play.rules.market.category_id(category))
    shortage = f" That sells out {listed(short)} until next session." if short else ""
    play.log(f"{buyer.name} buys {bought}{gift}: {money(purchase.price)}.{shortage}", about=owner.id, topic="trade")
    if wear:
        wear_armour(play, owner.id, [goods.as_item() for goods, _ in purchase.lines])
    if purchase.categories:
        end_turn(play, buyer_id)
