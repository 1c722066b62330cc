import pytest
from icepool import d

from rules.market import Item, causes_shortage, sale_price
from rules.odds import odds
from tests.exact import chances

# Name, gp, then any pack and detail. A star marks an edge.
STOCK = {
    "Armour": "Leather armour 20 AC 7, Chain mail 40 AC 5, Plate mail 60 AC 3, Shield 10",
    "Helmet": "Helmet 10",
    "Weapons": "Battle axe 7 d8 *, Hand axe 4 d6 *, Dagger 3 d4 *, Short sword 7 d6 *, Sword 10 d8 *, "
    "Two-handed sword 15 d10 *, Pole arm 7 d10 *, Spear 3 d6 *, Javelin 1 d4 *, Mace 5 d6, Club 3 d4, Staff 2 d4, "
    "War hammer 5 d6, Lance 5 d6, Sling 2 d4, Short bow 25 d6, Long bow 40 d6, Crossbow 30 d6",
    "Ammunition": "Arrows 5 ×30, Bolts 10 ×20, Sling stones 0 ×20, Silvered arrows 25 ×5",
    "Torches": "Torches 1 ×6",
    "Oil": "Oil 2",
    "Holy water": "Holy water 25",
    "Rope": "Rope 1 50 feet",
    "Rations": "Rations 5 ×7, Iron rations 15 ×7",
    "General gear": "Backpack 5, Crowbar 10, Garlic 5, Grappling hook 25, Hammer 2, Holy symbol 25, Iron spikes 1 ×12, "
    "Lantern 10, Mirror 5, Pole 1, Small sack 1, Large sack 2, Stakes and mallet 3, Thieves' tools 25, Tinder box 3, "
    "Waterskin 1, Wine 1, Wolfsbane 10",
}


def test_the_price_list(ruleset):
    found = {}
    for each in ruleset.market.goods:
        parts = each.name, f"{each.price / 100:g}", f"×{each.pack}" * (each.pack > 1), each.detail, "*" * each.edged
        found.setdefault(each.category, []).append(" ".join(filter(None, parts)))
    assert {category: ", ".join(goods) for category, goods in found.items()} == STOCK
    assert [category.name for category in ruleset.market.categories] == list(STOCK)[:9]


def test_one_purchase_in_six_causes_a_shortage(ruleset):
    assert odds(lambda dice: causes_shortage("Rope", ruleset.market, dice)) == chances(d(6).map(lambda n: n == 1))


@pytest.mark.parametrize(
    ("price", "pack", "quantity", "loot", "fetches"),
    [(1000, 1, 1, False, 500), (500, 30, 30, False, 250), (100, 6, 1, False, 8), (25_000, 1, 2, True, 50_000)],
)
def test_gear_sells_at_half_and_loot_in_full(ruleset, price, pack, quantity, loot, fetches):
    item = Item(1, 1, "Thing", 30, price, pack, 0, False, False, loot, False)
    assert sale_price(item, quantity, ruleset.market) == fetches
