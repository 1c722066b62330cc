from msgspec import structs

from app.actions import items
from app.views.chronicle import entries, ledger
from app.views.people import item, items_of


def test_plain_things_share_a_line_and_a_notched_one_leaves_it(gm, osric):
    daggers = gm.item(osric, "Dagger", quantity=2)
    assert gm.item(osric, "Dagger") == daggers
    gm.do(items.add_notches, daggers, 2)
    assert [(each.quantity, each.notches) for each in items_of(gm.campaign, osric)] == [(2, 0), (1, 2)]
    gm.refused("Notches runs from 0", items.add_notches, daggers, -1)


def test_giving_selling_and_using_up_cost_no_action(gm, osric, nyx):
    torches = gm.item(osric, "Torches")
    gm.do(items.give_item, torches, 2, nyx)
    gm.do(items.sell_item, torches, 3, 25)
    gm.do(items.use_up, torches)
    assert (gm.items(osric), gm.items(nyx), gm[osric].purse, gm.turn) == ([], [("Torches", 2)], 500_25, "Osric")
    assert gm.told(3) == [
        "Osric gives Torches ×2 to Nyx.",
        "Osric sells Torches ×3 for 2 sp 5 cp.",
        "Osric uses up Torches.",
    ]


def test_impossible_dealings_change_nothing(gm, osric, nyx):
    rations = gm.item(osric, "Rations")
    gm.refused("Osric has 7 of that", items.give_item, rations, 8, nyx, overrule=True)
    gm.refused("Osric has 7 of that", items.use_up, rations, 0)
    gm.refused("has it already", items.give_item, rations, 1, osric)
    gm.refused("A price runs from 0 gp", items.sell_item, rations, 1, -1)
    gm.refused("is not silvered", items.wear_off_silver, rations)
    gm.refused("no longer there", items.use_up, 99)


def test_silver_wears_off(gm, osric):
    gm.do(items.wear_off_silver, gm.item(osric, "Sword", silvered=True))
    assert gm.items(osric) == [("Sword", 1)]


def test_fencing_a_secret_load_is_secret(gm, osric):
    gm.do(items.sell_item, gm.item(osric, "Load of silk", loot=True, secret=True), 1, 100)
    assert (entries(gm.campaign)[0].secret, ledger(gm.campaign)[0].secret) == (True, True)


def test_an_item_can_be_corrected(gm, osric):
    sword = gm.item(osric, "Sword")
    gm.do(items.edit_item, sword, structs.replace(item(gm.campaign, sword).sheet, notches=2))
    assert (item(gm.campaign, sword).notches, gm.told()) == (2, ["The GM corrects Osric's Sword: Notches 0 → 2."])
