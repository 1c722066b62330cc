import pytest

from app.actions.session import set_sold_out
from app.views.people import items_of
from app.views.session import acting, sold_out
from rules.money import GP
from tests.screen import look, rows


def fill_basket(ui, *wanted):
    look(ui)
    ui.press("B")
    for words in wanted:
        ui.write(words)
        ui.press("Enter")


def test_the_basket_has_packs_a_total_and_the_odds(ui, pair):
    fill_basket(ui, "13 torch", "lantern")
    assert rows(ui, "Basket") == [["Torches", "18", "3 gp"], ["Lantern", "1", "10 gp"]]
    assert "Total 13 gp" in ui.text()
    assert "Leaves 487 gp. Takes the turn, and sells out Torches 1/6 of the time (17%)." in ui.text()


def test_general_gear_takes_no_turn(ui, gm, pair):
    fill_basket(ui, "crowbar", "")
    assert (gm[pair[0]].purse, acting(ui.campaign).character.name) == (490 * GP, "Osric")


def test_a_sold_out_category_stays_listed_and_can_be_overruled(ui, gm, pair):
    gm.do(set_sold_out, "Rope", True)
    fill_basket(ui, "rope", "")
    assert ["Rope (sold out)"] in rows(ui, "Goods")
    assert "Rope: sold out until next session." in ui.text()
    assert items_of(ui.campaign, pair[0]) == []
    ui.click("Do it anyway")
    assert gm[pair[0]].purse == 499 * GP


def test_two_categories_are_refused(ui, pair):
    fill_basket(ui, "rope", "oil")
    assert not ui.panel.guard.button.isEnabled()
    ui.click("Remove")
    assert ui.panel.guard.button.isEnabled()


def test_a_master_buys_gear_for_a_retainer(ui, gm, pair):
    hob = gm.follower(pair[0], "Hob", class_name="Fighter")
    look(ui, "Retainers")
    ui.click("Buy gear")
    ui.write("chain")
    ui.press("Enter", "Enter")
    assert ([item.name for item in items_of(ui.campaign, hob)], gm[pair[0]].purse) == (["Chain mail"], 460 * GP)


def test_the_arrow_keys_browse_from_the_search_box(ui, pair):
    fill_basket(ui)
    ui.press("Down", "Down", "Up", "Enter")
    assert rows(ui, "Basket") == [["Chain mail", "1", "40 gp"]]


def test_the_basket_does_not_pass_to_the_next_character(ui, pair):
    fill_basket(ui, "30 arrows")
    assert rows(ui, "Basket") == [["Arrows", "30", "5 gp"]]
    ui.click("Pass")
    assert (rows(ui, "Basket"), ui.panel.buyer.actor.name) == ([], "Nyx")


def test_goods_are_marked_sold_out_and_restocked(ui, pair):
    fill_basket(ui)
    ui.write("rope")
    ui.click("Mark sold out")
    assert list(sold_out(ui.campaign)) == ["Rope"]
    ui.click("Restock")
    assert list(sold_out(ui.campaign)) == []


def test_goods_are_found_however_they_are_written(ui, pair):
    fill_basket(ui, "daggers x2", "3 flasks of oil", "chainmail", "longbow")
    assert [row[:2] for row in rows(ui, "Basket")] == [
        ["Dagger", "2"],
        ["Oil", "3"],
        ["Chain mail", "1"],
        ["Long bow", "1"],
    ]


@pytest.mark.parametrize(
    ("typed", "basket"),
    [
        ("2 handed sword", [["Two-handed sword", "1"]]),
        ("50 feet of rope", [["Rope", "1"]]),
        ("100' rope", []),
        ("2 axes", [["Battle axe", "2"]]),
    ],
)
def test_a_number_in_a_name_or_a_size_is_no_count(ui, pair, typed, basket):
    fill_basket(ui, typed)
    assert [row[:2] for row in rows(ui, "Basket")] == basket
