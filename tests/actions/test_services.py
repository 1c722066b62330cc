from fractions import Fraction

from app.actions.services import repair, silver
from app.views.people import items_of
from app.views.services import chance_silver_runs_out
from rules.money import GP
from rules.sheets import ItemSheet


def test_silver_runs_lower_with_each_weapon_whoever_pays(gm, osric, nyx, brand):
    gm.do(silver, osric, gm.item(osric, "Dagger", quantity=3), dice={"silver": [2]})
    assert (gm.items(osric), gm[osric].purse) == ([("Dagger", 2), ("Dagger (silvered)", 1)], 400 * GP)
    assert chance_silver_runs_out(gm.campaign) == Fraction(1, 3)
    gm.do(silver, nyx, ItemSheet("Sabre", edged=True), dice={"silver": [2]})
    assert gm.items(nyx) == [("Sabre (silvered)", 1)]
    gm.refused("no more silver this session", silver, brand, gm.item(brand, "Spear"))


def test_a_weapon_is_silvered_once(gm, osric):
    gm.refused("silvered already", silver, osric, gm.item(osric, "Sword", silvered=True), overrule=True)


def test_a_repair_mends_one_thing_of_a_stack(gm, osric):
    gm.do(repair, osric, gm.item(osric, "Dagger", quantity=3, notches=2))
    assert [(each.quantity, each.notches) for each in items_of(gm.campaign, osric)] == [(2, 2), (1, 0)]
    assert (gm[osric].purse, gm.turn) == (498 * GP, "Nyx")


def test_something_on_paper_is_repaired_by_its_price(gm, osric):
    gm.refused("That costs 600 gp", repair, osric, ItemSheet("Crown", price=1800 * GP, notches=1))
    gm.do(repair, osric, ItemSheet("Lute", price=10 * GP, notches=1))
    assert (gm[osric].purse, gm.items(osric)) == (496_66, [])
