import pytest
from PySide6.QtWidgets import QLineEdit

from app.actions.importing import HoldingSheet, Possession, enter_belongings
from app.actions.items import record_item
from app.views.base import next_undo, state
from app.views.delvers import below
from app.views.holdings import BANK
from app.views.people import items_of, roster
from rules.money import GP
from rules.people import Rank
from rules.sheets import ItemSheet
from tests.gm import dump
from tests.screen import command, latest, look, named, roll, rows


def go_below(ui):
    look(ui)
    ui.press("L", "Enter", "K")


def test_one_henchman_from_hiring_to_being_the_players_character(ui, gm, pair):
    look(ui)
    ui.fill({"Who rolls the dice": "Table rolls"})
    ui.press("H", "Enter")
    roll(ui, 8, "", 4, 1)
    [hired] = roster(ui.campaign).followers_of(pair[0])

    ui.click("Leave on a delve")
    assert rows(ui, "Who goes")[0] == ["Osric", "Fighter 1", "Pays 10 gp of 500 gp"]
    ui.click("Pay and go")
    assert ui.page.turn_bar.who.text() == "The party is below"
    ui.click("Back from the delve")
    ui.fill({"Treasure": "1,000", f"{hired.name}: morale roll": "9"})
    ui.click("Settle up")
    assert ui.top.said == {
        "Shared out": "1,000 gp and 1,000 XP",
        "Each gets": "500 gp and 500 XP for Osric and Nyx",
        "Stayed on": hired.name,
        "May now be promoted": hired.name,
    }
    ui.click("Close")

    ui.click("Promote")
    assert "It costs 100 gp, whatever the answer. Roll 2d6 + 1 for 1 delve + 1 Charisma." in ui.text()
    ui.click("Make the offer")
    roll(ui, 7)
    while ui.top is not ui.window:
        ui.press("Enter")
    assert (gm[hired.id].rank, gm[hired.id].class_name, gm[pair[0]].purse) == (Rank.RETAINER, "Fighter", 890 * GP)

    ui.press("L", "Enter", "K")
    ui.click("Osric: died")
    ui.write("A pit")
    ui.click("Settle up")
    assert [row[0] for row in rows(ui, "Options")] == [
        f"{hired.name}, Lawful Fighter 1",
        "No heir",
        "Wait for the temple",
    ]
    ui.press("Ctrl+Enter")
    assert ui.top.windowTitle() == "Who gets Osric's 890 gp?"
    ui.press("Enter", "Enter")
    assert (gm[hired.id].rank, gm[hired.id].player_id, gm[hired.id].purse) == (Rank.CHARACTER, 1, 890 * GP)
    assert ui.page.turn_bar.who.text() == f"{hired.name}'s turn"
    ui.menu("Graveyard")
    assert rows(ui, "Graveyard") == [["Osric", "Fighter 1", "Ann", "3 Thaw, year 1", "A pit", "to Una"]]


@pytest.mark.parametrize(
    ("banked", "offer", "friends_gold"), [(0, "Find 10 gp for Osric", 40), (25, "Draw 10 gp from Osric's bank", 50)]
)
def test_missing_fees_are_found_without_leaving_the_departure(ui, gm, banked, offer, friends_gold):
    master, friend = gm.character("Osric", level=3, purse=20 * GP), gm.character("Nyx", purse=50 * GP)
    band = {gm.follower(master, "Wat"), gm.follower(master, "Hob")}
    gm.do(enter_belongings, [Possession(master, HoldingSheet("Bank", BANK, banked * GP))], {})
    gm.start_session()
    look(ui)
    ui.press("L")
    ui.click(offer)
    ui.press("Enter")
    assert (rows(ui, "Who goes")[0][-1], ui.top.find_coins.isVisible()) == ("Pays 30 gp of 30 gp", False)
    ui.press("Enter")
    assert set(below(ui.campaign)) == {master, friend, *band}
    assert (gm[master].purse, gm[friend].purse) == (0, friends_gold * GP)


def test_the_coins_are_found_for_the_master_of_the_picked_row(ui, gm):
    for name, gold in (("Osric", 1), ("Nyx", 2)):
        gm.follower(gm.character(name, purse=gold * GP))
    gm.start_session()
    look(ui)
    ui.press("L", "Down")
    offers = [ui.top.find_coins.button.text()]
    ui.press("End")
    assert [*offers, ui.top.find_coins.button.text()] == ["Find 4 gp for Osric…", "Find 3 gp for Nyx…"]


def test_the_departure_says_who_cannot_be_paid(ui, gm):
    master = gm.character(level=3, purse=20 * GP)
    paid, unpaid = gm.follower(master, "Wat"), gm.follower(master, "Hob")
    gm.start_session()
    look(ui)
    ui.press("L")
    assert rows(ui, "Who goes")[2] == ["    Hob", "archer", "15 gp", "Cannot be paid: stays in town"]
    remarks = []
    for _ in range(2):
        remarks.append(rows(ui, "Who goes")[0][-1])
        ui.top.on_credit.toggle()
    assert remarks == ["Has 20 gp: 10 gp short of the fees", "Pays 30 gp, and is 10 gp in debt"]
    ui.press("Enter")
    assert (set(below(ui.campaign)), gm[master].purse, gm[unpaid].delves) == ({master, paid}, 5 * GP, 0)


def test_unticking_a_master_leaves_their_followers_too(ui, gm, pair):
    gm.follower(pair[0])
    look(ui)
    ui.press("L", "Space", "Enter")
    assert set(below(ui.campaign)) == {pair[1]}


def test_the_return_form_previews_everything_and_is_one_undo_step(ui, gm, pair):
    hob, _ = gm.follower(pair[0], "Hob", class_name="Fighter"), gm.follower(pair[0], "Wat")
    gm.do(record_item, hob, ItemSheet("Sword", price=10 * GP))
    go_below(ui)
    before = dump(ui.campaign)
    ui.fill({"Treasure": "1000 gp 1 cp", "XP in all": "3000", "Wat: morale roll": "7"})
    ui.click("Add a notch")
    assert rows(ui, "Who went") == [
        ["Osric, Fighter 1", "400 gp", "1,200"],
        ["    Hob, Fighter 1", "200 gp", "600", "repairs 3 gp 3 sp 4 cp"],
        ["    Wat, archer", "7 or less, 58%", "stays"],
        ["Nyx, Thief 1", "400 gp", "1,200"],
    ]
    assert [level.text() for level in ui.top.people.levels.values()] == ["", "", "to 2"]
    assert "of which 1 cp is left over for the party fund. Morale: + 1 for 1 levelled." in ui.text()
    assert dump(ui.campaign) == before
    ui.click("Settle up")
    ui.click("Close")
    assert (gm[hob].purse, items_of(ui.campaign, hob)[0].notches, state(ui.campaign).fund) == (200 * GP - 334, 0, 1)
    ui.press("Ctrl+Z")
    assert dump(ui.campaign) == before


@pytest.mark.parametrize(
    ("field", "typed"), [("Treasure", "-5"), ("Treasure", "9" * 30), ("Days passed", "-1"), ("Wat: morale roll", "13")]
)
def test_an_impossible_figure_is_refused_and_the_form_keeps_the_rest(ui, gm, pair, field, typed):
    gm.follower(pair[0], "Wat")
    go_below(ui)
    before = next_undo(ui.campaign)
    ui.fill({"XP in all": "70", field: typed})
    ui.click("Settle up")
    assert next_undo(ui.campaign) == before
    assert ui.find(QLineEdit, field).property("wrong")
    assert (ui.find(QLineEdit, "XP in all").text(), ui.find(QLineEdit, field).text()) == ("70", typed)


def test_cancel_at_the_succession_returns_to_the_form_and_changes_nothing(ui, gm, pair):
    gm.follower(pair[0], "Hob", class_name="Fighter")
    go_below(ui)
    before = dump(ui.campaign)
    ui.click("Osric: died")
    ui.click("Settle up")
    ui.press("Esc")
    assert (ui.top.windowTitle(), dump(ui.campaign)) == ("Back from the delve", before)


def test_a_total_wipe_out(ui, gm, pair):
    go_below(ui)
    ui.click("Osric: died")
    ui.click("Nyx: died")
    ui.click("Settle up")
    ui.press("Enter", "Enter")
    assert (ui.top.windowTitle(), state(ui.campaign).fund) == ("Nobody came back", 700 * GP)
    ui.press("Enter")
    assert ui.page.turn_bar.who.text() == "Gather the party"


def test_a_death_in_town_and_a_return_from_the_graveyard(ui, gm, pair):
    look(ui)
    command(ui, "Characters", "Record death…")
    ui.write("Bad eels")
    ui.press("Enter", "Enter")
    assert (latest(ui, 2), named(ui, "Nyx").purse) == (
        ["Nyx inherits from Osric.", "Osric (Fighter 1) dies: Bad eels."],
        700 * GP,
    )
    ui.click("Graveyard")
    ui.click("Bring back")
    assert [row[0] for row in rows(ui, "Options")] == ["Take it back", "Leave it as it is"]
    ui.press("Enter")
    assert (rows(ui, "Graveyard"), named(ui, "Osric").purse + named(ui, "Nyx").purse) == ([], 700 * GP)
    assert latest(ui, 2) == ["Osric is recovering for 14 days.", "Osric takes back what is left of their estate."]


def test_a_session_that_ends_below_is_followed_by_one_that_starts_there(ui, pair):
    look(ui)
    ui.press("L", "Enter", "Ctrl+E")
    ui.click("Start a session")
    ui.press("Enter", "K", "Enter", "Enter")
    assert (state(ui.campaign).session, ui.page.turn_bar.who.text()) == (2, "Nyx's turn")
