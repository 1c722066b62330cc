import pytest

from app.actions.market import buy
from app.views.chronicle import entries
from app.views.session import sold_out
from rules.money import GP


def test_a_purchase_delivers_packs_and_ends_the_turn(gm, osric):
    gm.do(buy, osric, {"Arrows": 2, "Bolts": 1, "Pole": 1}, dice={"shortage": [2]})
    assert (gm.items(osric), gm[osric].purse, gm.turn) == (
        [("Arrows", 60), ("Bolts", 20), ("Pole", 1)],
        479 * GP,
        "Nyx",
    )
    assert entries(gm.campaign)[0].sums == "Ammunition supply: d6 = 2 (sells out on 1)"


def test_a_shortage_stops_everyone_unless_overruled(gm, osric, nyx):
    gm.do(buy, osric, {"Oil": 1}, dice={"shortage": [1]})
    gm.refused("Oil: sold out until next session.", buy, nyx, {"Oil": 1})
    gm.do(buy, nyx, {"Oil": 1}, overrule=True)
    assert (gm.items(nyx), sold_out(gm.campaign)) == ([("Oil", 1)], ["Oil"])


def test_general_gear_needs_no_turn_and_no_roll(gm, brand):
    gm.do(buy, brand, {"Lantern": 1})
    assert (gm[brand].purse, gm.turn) == (490 * GP, "Osric")


def test_a_master_buys_for_a_retainer(gm, osric):
    hob = gm.follower(osric, "Hob", class_name="Fighter")
    gm.do(buy, osric, {"Helmet": 1}, hob, dice={"shortage": [6]})
    assert (gm.items(hob), gm.items(osric), gm[osric].purse, gm[hob].purse) == ([("Helmet", 1)], [], 490 * GP, 0)


@pytest.mark.parametrize(
    ("basket", "reason"),
    [({}, "empty"), ({"Oil": 0}, "1 to 9,999"), ({"Oil": 10_000}, "1 to 9,999"), ({"Yak": 1}, "does not sell Yak")],
)
def test_a_senseless_basket_cannot_be_overruled(gm, osric, basket, reason):
    gm.refused(reason, buy, osric, basket, overrule=True)
