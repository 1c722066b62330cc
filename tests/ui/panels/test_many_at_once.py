from PySide6.QtWidgets import QCheckBox

from app.actions import items
from app.ui.forms.belongings import open_give_item, open_sell
from app.views.people import items_of
from rules.money import GP
from rules.people import ABILITIES
from rules.sheets import ItemSheet
from tests.screen import command, latest, look, roll, rows


def test_xp_goes_to_all_who_are_selected_by_keyboard_alone(ui, gm, pair):
    panel = look(ui)
    ui.press("Ctrl+A", "X")
    ui.write("200+2x500")
    assert [row[2:] for row in rows(ui, "Who")] == [["1,200 XP", "1,200 XP"], ["1,200 XP", "level 2, 1,200 XP"]]
    assert "= 1,200" in ui.text()
    ui.press("Enter")
    assert [(gm[who].xp, gm[who].level) for who in pair] == [(1200, 1), (1200, 2)]
    ui.press("Ctrl+Z")
    assert ([gm[who].xp for who in pair], [who.id for who in panel.table.selected]) == ([0, 0], list(pair))


def test_coins_are_split_with_a_retainer_who_is_ticked(ui, gm, pair):
    hob = gm.follower(pair[0], "Hob", class_name="Fighter")
    look(ui)
    ui.press("Shift+Down", "+")
    ui.fill({"How much": "100 gp 1 cp", "That is": "split"})
    ui.top.table.setFocus()
    ui.press("Down", "Space")
    assert "100 gp in all. 1 cp goes to the party fund." in ui.text()
    ui.click("Gain")
    assert [gm[who].purse for who in (*pair, hob)] == [540 * GP, 240 * GP, 20 * GP]


def test_a_bill_that_one_cannot_pay_is_refused_in_place(ui, gm, pair):
    look(ui)
    ui.press("Ctrl+A", "-")
    ui.write("300")
    ui.press("Enter")
    assert "That costs 300 gp; Nyx has 200 gp (100 gp short)." in ui.text()
    ui.fill({"How much": "30"})
    ui.click("Spend")
    assert latest(ui) == ["Osric and Nyx spend 30 gp each."]


def test_plus_in_an_edit_adds_and_a_level_is_then_due(ui, gm):
    osric = gm.character(xp=1500, purse=10 * GP, ac=4)
    look(ui)
    ui.press("F2")
    ui.fill({"XP": "+600", "Gold": "-3", "AC": "-1"})
    ui.click("Save")
    assert (gm[osric].xp, gm[osric].purse, gm[osric].ac, gm[osric].level) == (2100, 7 * GP, -1, 1)
    assert "2,100: level due" in rows(ui, "Characters")[0]
    command(ui, "Characters", "Gain the level")
    assert "2,100 / 4,000" in rows(ui, "Characters")[0]


def test_the_list_shows_hit_points_less_wounds_and_ac(ui, gm):
    gm.character(hp=8, ac=4)
    look(ui)
    ui.press("W")
    ui.write("3")
    ui.press("Enter")
    assert rows(ui, "Characters")[0][3:5] == ["5/8", "4"]


def test_the_market_offers_the_new_ac_and_it_can_be_unticked(ui, gm):
    osric = gm.character(purse=200 * GP, ac=9)
    gm.house_rule("market.shortage_on", 0)
    gm.start_session()
    look(ui)
    for goods, untick, ac in (("leather", False, 7), ("plate", True, 7)):
        ui.press("B")
        ui.write(goods)
        ui.press("Enter")
        if untick:
            assert ui.find(QCheckBox, "Change the AC").text() == "Change Osric's AC from 7 to 3"
            ui.click("Change the AC")
        ui.press("Ctrl+Return", "Ctrl+1")
        assert (gm[osric].ac, gm.items(osric)[-1][0].lower().startswith(goods)) == (ac, True)


def test_armour_that_changes_hands_changes_ac_unless_unticked(ui, gm):
    osric, nyx = gm.character(ac=9), gm.character("Nyx", ac=9)
    gm.do(items.record_item, osric, ItemSheet("Plate", detail="AC 3"))
    look(ui)
    open_give_item(ui.runner, items_of(ui.campaign, osric)[0])
    assert ui.find(QCheckBox, "Change the giver's AC").text() == "Change Osric's AC from 3 to 9"
    ui.click("Change Nyx's AC from 9 to 3")
    ui.click("Give")
    assert (gm[osric].ac, gm[nyx].ac) == (9, 9)
    ui.menu("Undo")
    open_give_item(ui.runner, items_of(ui.campaign, osric)[0])
    ui.click("Give")
    assert (gm[osric].ac, gm[nyx].ac) == (9, 3)
    for untick, ac in ((False, 9), (True, 3)):
        open_sell(ui.runner, items_of(ui.campaign, nyx)[0])
        if untick:
            ui.click("Change the AC")
        ui.click("Sell")
        assert (gm[nyx].ac, gm.items(nyx)) == (ac, [])
        ui.menu("Undo")


def test_an_item_is_entered_with_its_secrets_and_identified(ui, gm):
    osric = gm.character(ac=9)
    look(ui)
    ui.click("Add an item")
    ui.fill({"Item": "Shield", "True name": "Shield of the Heron", "Charges": "3", "GM notes": "Hums"})
    assert ui.find(QCheckBox, "Change the AC").text() == "Change Osric's AC from 9 to 8"
    ui.click("Add")
    assert (rows(ui, "Items")[0][:2], gm[osric].ac) == (["Shield (really Shield of the Heron)", "3 charges, notes"], 8)
    command(ui, "Items", "Identify")
    assert gm.items(osric) == [("Shield of the Heron", 1)]


def test_one_key_rolls_all_six_abilities(ui, gm, pair):
    wat = gm.follower(pair[0], delves=1)
    ui.runner.set_table_rolls(True)
    look(ui)
    ui.press("R", "Enter")
    roll(ui, 9)
    ui.press("6")
    roll(ui, 16, 4, 5, 6, 13, 8, 3)
    assert [getattr(gm[wat], ability) for ability in ABILITIES] == [16, 4, 5, 6, 13, 8]
