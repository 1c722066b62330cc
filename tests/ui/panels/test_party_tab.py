import pytest
from PySide6.QtWidgets import QCheckBox, QLabel, QLineEdit, QPushButton, QWidget

from app.actions.holdings import lend_coins
from app.actions.items import give_item, record_item
from app.actions.people import gain_or_spend
from app.actions.succession import Death, record_death
from app.ui.procedures.holding_forms import open_payment
from app.views.base import state
from app.views.holdings import holdings_of
from app.views.people import items_of, roster
from rules.money import GP
from rules.sheets import ItemSheet
from tests.screen import command, latest, look, named, rows


@pytest.mark.parametrize(("typed", "copper"), [("12", 1200), ("12.5", 1250), ("3 gp 5 sp", 350), ("", 0)])
def test_a_new_character_needs_little(ui, typed, copper):
    ui.click("Add a character")
    ui.fill({"Name": "Osric", "Player": "Ann", "Class": "Thief", "Level": "3", "Charisma": "13", "Gold": typed})
    ui.press("Enter")
    assert named(ui, "Osric").purse == copper
    assert rows(ui, "Characters")[0][:6] == ["Osric", "Ann", "Thief 3", "Neutral", "13 (+1)", "2,400 / 4,800"]


def test_a_wrong_field_says_so_in_place_and_keeps_what_was_typed(ui):
    ui.click("Add a character")
    ui.fill({"Name": "Osric", "Player": "Ann", "Charisma": "19", "Gold": "lots"})
    ui.press("Enter")
    assert [name for name, editor in ui.top.form.editors.items() if editor.problem.isVisible()] == ["charisma", "purse"]
    assert (ui.top.focusWidget().text(), ui.find(QLineEdit, "Name").text()) == ("19", "Osric")
    assert roster(ui.campaign).characters == ()


def test_anything_can_be_corrected(ui, gm, pair):
    look(ui)
    ui.press("F2")
    ui.fill({"Gold": "7", "Charisma": "5", "GM notes": "Owes the reeve"})
    ui.click("Save")
    assert (gm[pair[0]].purse, gm[pair[0]].charisma) == (7 * GP, 5)
    assert "GM notes: Owes the reeve" in ui.text()


def test_giving_more_than_the_purse_holds_is_refused_and_can_be_overruled(ui, gm, pair):
    look(ui)
    ui.press("G")
    ui.write("600")
    ui.press("Enter")
    assert (gm[pair[0]].purse, ui.top.guard.reason.isVisible()) == (500 * GP, True)
    ui.click("Do it anyway")
    assert (gm[pair[0]].purse, state(ui.campaign).fund) == (-100 * GP, 600 * GP)
    assert latest(ui, 2)[1].startswith("The GM overrules: ")


def test_items_are_added_used_notched_given_and_sold(ui, gm, pair):
    gm.do(record_item, pair[0], ItemSheet("Sword", price=10 * GP, edged=True, silvered=True))
    panel = look(ui)
    ui.click("Add an item")
    ui.fill({"Item": "rations"})
    ui.click("Add")
    ui.click("Notch")
    ui.click("Silver worn off")
    panel.belongings.table.pick_from(1)
    ui.click("Use one")
    assert rows(ui, "Items") == [["Sword", "1", "1", "10 gp"], ["rations", "6", "5 gp"]]
    command(ui, "Items", "Give…")
    ui.press("Enter")
    ui.click("Sell")
    ui.press("Enter")
    assert latest(ui, 2) == ["Osric sells Sword for 5 gp.", "Osric gives rations ×6 to Nyx."]


def test_a_character_retires_and_comes_back(ui, pair):
    look(ui)
    command(ui, "Characters", "Retire")
    assert ui.page.turn_bar.who.text() == "Nyx's turn"
    ui.click("Retired")
    ui.click("Bring back")
    ui.click("Close")
    assert [row[0] for row in rows(ui, "Characters")] == ["Osric", "Nyx"]


def test_a_party_is_entered_one_after_another(ui):
    ui.click("Add a character")
    for name in ("Osric", "Nyx"):
        ui.fill({"Name": name, "Player": name, "Charisma": "9"})
        ui.press("Shift+Return")
    assert (ui.top.windowTitle(), ui.top.focusWidget().text()) == ("New character", "")
    ui.press("Esc")
    assert [row[0] for row in rows(ui, "Characters")] == ["Osric", "Nyx"]
    assert ui.page.turn_bar.town.text() == "Test"


def test_coins_are_gained_spent_and_drawn_from_the_fund(ui, gm, pair):
    look(ui)
    for button, amount, verb in (("Gain", "30", "Gain"), ("Spend", "5", "Spend"), ("Give coins", "20", "Give")):
        ui.click(button)
        ui.fill({"How much": amount})
        ui.click(verb)
    assert (gm[pair[0]].purse, state(ui.campaign).fund) == (505 * GP, 20 * GP)
    ui.click("Party fund")
    ui.fill({"How much": "8"})
    ui.click("Give")
    assert (gm[pair[0]].purse, state(ui.campaign).fund) == (513 * GP, 12 * GP)


def test_a_player_and_the_campaign_are_renamed(ui, pair):
    look(ui)
    command(ui, "Characters", "Edit the player…")
    ui.fill({"Player": "Annis"})
    ui.click("Save")
    ui.menu("Rename the campaign")
    ui.fill({"Campaign": "Fenwick"})
    ui.click("Save")
    assert (rows(ui, "Characters")[0][:2], state(ui.campaign).name) == (["Osric", "Annis"], "Fenwick")


def test_an_item_is_edited_and_the_price_follows_how_many_are_sold(ui, gm, pair):
    gm.do(record_item, pair[0], ItemSheet("Pots", quantity=4, price=10 * GP))
    look(ui)
    command(ui, "Items", "Edit…")
    ui.fill({"Item": "Urns"})
    ui.click("Save")
    command(ui, "Items", "Sell…")
    ui.fill({"How many": "1"})
    ui.click("Sell")
    assert ([(item.name, item.quantity) for item in items_of(ui.campaign, pair[0])], gm[pair[0]].purse) == (
        [("Urns", 3)],
        505 * GP,
    )


def test_a_henchmans_items_open_from_their_row(ui, gm, pair):
    gm.do(record_item, gm.follower(pair[0]), ItemSheet("Lantern"))
    look(ui, "Henchmen")
    command(ui, "Henchmen", "Items…")
    assert (ui.top.windowTitle(), [row[0] for row in rows(ui, "Items")]) == ("Wat's items", ["Lantern"])
    ui.click("Close")


def test_a_refusal_outside_a_form_is_dismissed_or_overruled_from_the_banner(ui, gm, pair):
    look(ui)
    for answer, left in (("Never mind", 500), ("Do it anyway", -100)):
        ui.runner.run(lambda play: gain_or_spend(play, pair[0], -600 * GP, "A horse", False))
        ui.click(answer)
        assert gm[pair[0]].purse == left * GP


def test_coins_are_lent_and_repaid(ui, gm, pair):
    look(ui)
    ui.click("Give coins")
    ui.fill({"How much": "150", "From": "Nyx", "To": "Osric"})
    ui.click("As a loan")
    ui.click("Give")
    open_payment(ui.runner, holdings_of(ui.campaign, pair[0])[0], 1)
    assert "Repay Nyx\n150 gp is owed. What is paid goes to Nyx." in ui.text()
    ui.fill({"Amount": "50"})
    ui.press("Enter")
    assert [gm[who].purse for who in pair] == [600 * GP, 100 * GP]


@pytest.mark.parametrize(
    ("given", "counted", "owed"), [(120, True, [30]), (170, True, []), (120, False, [100, 50])], ids=str
)
def test_coins_given_to_a_lender_pay_the_oldest_debt_first(ui, gm, pair, given, counted, owed):
    for lent in (100, 50):
        gm.do(lend_coins, pair[1], pair[0], lent * GP)
    look(ui)
    ui.click("Give coins")
    ui.fill({"How much": str(given), "From": "Osric", "To": "Nyx"})
    assert ui.find(QCheckBox, "Count it against the debt").text() == "Count it against the 150 gp that is owed"
    if not counted:
        ui.click("Count it against the debt")
    ui.click("Give")
    assert [gm[who].purse / GP for who in pair] == [650 - given, 50 + given]
    assert [-held.balance / GP for held in holdings_of(ui.campaign, pair[0])] == owed


def test_the_partys_holdings_say_who_owes_the_fund(ui, gm, pair):
    gm.do(lend_coins, None, pair[0], 40 * GP, overrule=True)
    look(ui)
    ui.click("Party holdings")
    assert "The party fund is owed 40 gp by Osric." in [each.text() for each in ui.top.findChildren(QLabel)]


def test_the_dead_give_from_an_estate_that_waits(ui, gm, pair):
    gm.do(record_death, pair[0], Death(), dice={"estate": ["no one"]})
    look(ui)
    ui.click("Give coins")
    ui.fill({"How much": "400", "From": "Osric (dead): 500 gp", "To": "Nyx"})
    ui.click("Give")
    assert [gm[who].purse for who in pair] == [100 * GP, 600 * GP]


def test_a_lenders_card_says_who_owes_what(ui, gm, pair):
    for borrower, lent in ((pair[1], 100), (None, 20), (pair[1], 50)):
        gm.do(lend_coins, pair[0], borrower, lent * GP)
    look(ui)
    assert ui.panel.facts.text().split("\n")[-1] == "Is owed 150 gp by Nyx and 20 gp by the party fund."


def test_just_now_tells_of_a_gift_rather_than_of_the_ac_that_it_changes(ui, gm):
    osric, nyx = gm.character("Osric", ac=9), gm.character("Nyx", ac=9)
    gm.do(record_item, osric, ItemSheet("Plate mail", detail="AC 3"))
    gm.start_session()
    gm.do(give_item, items_of(gm.campaign, osric)[0].id, 1, nyx)
    look(ui)
    assert (gm[nyx].ac, ui.page.latest.entries[0].text) == (3, "Osric gives Plate mail to Nyx.")


def test_the_keys_of_both_lists_work_from_either(ui, gm):
    osric = gm.character()
    gm.do(record_item, osric, ItemSheet("Torch", quantity=3))
    look(ui)
    ui.page.go_to("Party")
    ui.press("U")
    ui.panel.belongings.table.setFocus()
    ui.press("U", "+")
    assert ([item.quantity for item in items_of(gm.campaign, osric)], ui.top.windowTitle()) == ([1], "Gain coins")


def test_a_remark_goes_with_its_campaign(ui):
    ui.runner.said.emit("The mayor is a ghoul.")
    ui.window.show_welcome()
    assert ui.window.statusBar().currentMessage() == ""


def test_a_remark_goes_with_the_next_action(ui, pair):
    look(ui, "Party")
    ui.press("P", "Ctrl+Z")
    assert ui.window.statusBar().currentMessage().startswith("Undone")
    ui.press("P")
    assert ui.window.statusBar().currentMessage() == ""


@pytest.mark.parametrize("vanish", [QWidget.hide, lambda widget: widget.setEnabled(False)])
def test_the_focus_stays_in_the_tab_when_its_last_control_goes(ui, pair, vanish):
    panel = look(ui, "Party")
    last = ui.find(QPushButton, "Add an item")
    last.setFocus()
    vanish(last)
    assert panel.isAncestorOf(ui.window.focusWidget())
