from fractions import Fraction

from app.actions.session import set_sold_out
from app.views.market import goods_for_sale, shortage_chance


def test_a_search_puts_the_closest_name_first(campaign):
    def found(search):
        return [row.goods.name for row in goods_for_sale(campaign, search)]

    assert found(" SWORD ") == ["Sword", "Short sword", "Two-handed sword"]
    assert found("armour") == ["Leather armour", "Chain mail", "Plate mail", "Shield"]
    assert (found("bow long"), found("yak")) == (["Long bow"], [])


def test_sold_out_goods_stay_listed(gm):
    gm.do(set_sold_out, "Rations", True)
    assert [row.goods.name for row in goods_for_sale(gm.campaign) if row.sold_out] == ["Rations", "Iron rations"]
    assert shortage_chance(gm.campaign) == Fraction(1, 6)


def test_the_reminders_come_with_their_goods(campaign):
    assert {row.goods.name: row.reminder for row in goods_for_sale(campaign) if row.reminder} == {
        "Helmet": "Sacrifice it to cancel a blow that would kill.",
        "Oil": "24 turns in a lamp. Thrown burning: 2d6, then 1d6 a round.",
        "Holy water": "As burning oil, against undead and servants of Chaos.",
        "Rations": "Eating one during a rest heals 1 hp.",
        "Iron rations": "Eating one during a rest heals 1 hp.",
    }
