"""What a sheet keeps from the players never reaches them."""

import pytest

from app.views.base import ruleset
from app.views.people import items_of, roster
from app.views.public.prices import shelves
from tests.outputs import players_outputs
from tests.workbooks import ods, written, xlsx

STOCK = [["Item", "Price", "Notes"], ["Lute", 20, "poison"], ["Lotus", 500, ""]]


def hiding(book, sheet):
    for row, cells in enumerate(STOCK):
        sheet.write_row(row, 0, cells)
    sheet.set_row(2, options={"hidden": True})
    sheet.set_column(2, 2, options={"hidden": True})


def with_a_hidden_sheet(book, sheet):
    sheet.write_column(0, 0, ["Item", "Lute"])
    sheet.write_column(0, 1, ["Price", 20])
    (fence := book.add_worksheet("Fence")).hide()
    for row, cells in enumerate(STOCK):
        fence.write_row(row, 0, cells)


KEPT = {
    "a column": ("Item,Price,Notes (GM only)\nLute,20,poison", "GM-only, and left out: column C (Notes (GM only))."),
    "a true nature": ("Item,Price,Description (true)\nLute,20,poison", "GM-only, and left out: column C"),
    "a label below": ("Item,Price,Notes\n,,(secret)\nLute,20,poison", "GM-only, and left out: column C"),
    "a label above": (",,GM only\nItem,Price,Notes\nLute,20,poison", "GM-only, and left out: column C"),
    "a bracket": ("Item,Price,Notes\nLute (really poison),20,Fine. GM: poison", "1 added"),
    "a ticked row": ("Item,Price,Secret\nLute,20,\nLotus,500,x", "row 3, Lotus: The sheet keeps it from the players"),
    "a marked name": ("Item,Price\nLute,20\nLotus (secret stock),500", "The sheet keeps it from the players"),
    "a heading": ("Item,Price\nLute,20\nSecret stock,\nLotus,500", "“Secret stock” looks GM-only"),
    "a page's heading": ("|Item|Cost|\n|-|-|\n|Lute|20|\n## GM only\n|Item|Cost|\n|-|-|\n|Lotus|5|", "looks GM-only"),
    "xlsx": (written(hiding), "Hidden, and left out: column C (Notes).\nSkipped row 3, Lotus: Hidden in the workbook."),
    "ods": (ods(STOCK, hidden_row=2, hidden_column=2), "column C (Notes).\nSkipped row 3, Lotus: Hidden in the"),
    "a hidden sheet": (written(with_a_hidden_sheet), "Hidden, and left out: the sheet “Fence”."),
    "another sheet": (xlsx(Shop=[["Item", "Price"], ["Lute", 20]], Hoard=STOCK), "“Hoard” is a price list too"),
}


@pytest.mark.parametrize("how", KEPT)
def test_the_players_price_list_shows_nothing_that_the_sheet_keeps_back(campaign, bring, how):
    sheet, said = KEPT[how]
    assert said in bring(sheet)
    assert [(goods.name, goods.price) for goods in ruleset(campaign).market.goods[-1:]] == [("Lute", 20_00)]
    assert not any(word in repr(shelves(campaign)) for word in ("poison", "Lotus"))


def test_a_party_sheets_secrets_go_to_the_gms_notes(campaign, bring):
    said = bring(
        "Name,Player,Class,Cha,Weapon (secret),Notes,GM only\nZal (really a ghoul),Ann,F,9,fangs,Tall,Eats at night"
    )
    assert "GM-only, and left out: column E (Weapon (secret))." in said
    assert [(who.name, who.weapon, who.notes) for who in roster(campaign).characters] == [
        ("Zal", "", "Tall\nEats at night\nName: really a ghoul")
    ]


def test_items_under_a_secret_heading_are_secret(gm, campaign, bring):
    odo = gm.character("Odo")
    bring("Owner,Item\nOdo,Tent\n\nGM only\nOdo,Lotus")
    assert [(item.name, item.secret) for item in items_of(campaign, odo)] == [("Tent", False), ("Lotus", True)]
    assert "Lotus" not in repr(players_outputs(campaign))


def test_a_bracket_in_a_new_name_is_a_gm_note_unless_it_numbers_them(campaign, bring):
    for _ in range(2):
        bring("Name,Class,Master\nCal (doppelganger!),Thief,\nWat (2),archer,Cal\nHob [spy],archer,Cal (doppelganger!)")
    people = [(who.name, who.notes, bool(who.master_id)) for who in roster(campaign).in_order()]
    assert people == [("Cal", "Name: doppelganger!", False), ("Wat (2)", "", True), ("Hob", "Name: spy", True)]


def test_a_detail_that_gives_goods_away_is_left_out(campaign, bring):
    bring("Item,Price,Notes\nRelic,20,fake - pig bone\nCloak,5,hidden pocket\nPhiltre,9,just water with a little dye")
    assert [(goods.name, goods.detail) for goods in ruleset(campaign).market.goods[-3:]] == [
        ("Relic", ""),
        ("Cloak", "hidden pocket"),
        ("Philtre", ""),
    ]


def test_brackets_that_tell_people_apart_stay_and_so_does_a_plain_description(campaign, bring):
    bring("Name,Class,Armour\nGuard (north),F,no\nGuard (south),F,yes")
    bring("Service,Cost,About\nRemove curse,200,Frees a cursed person")
    assert [(who.name, items_of(campaign, who.id)) for who in roster(campaign).characters] == [
        ("Guard (north)", []),
        ("Guard (south)", []),
    ]
    assert ruleset(campaign).procedures.service[0].about == "Frees a cursed person"
