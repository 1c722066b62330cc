from datetime import date

import pytest
from PySide6.QtWidgets import QLineEdit

from app.actions.delve import leave_on_delve
from app.actions.haul import add_find
from app.actions.play import perform
from app.actions.underground import desert
from app.models.town import ONLY_ROW, CampaignRecord
from app.ui.delve.return_form import ReturnDialog
from app.ui.tabs import tabs_of
from app.ui.widgets.actor import indented
from app.ui.widgets.picker import Picker
from app.views.base import state, today
from app.views.delvers import parties
from app.views.haul import haul
from app.views.people import items_of
from app.views.stash import STASH
from rules.money import GP
from rules.people import Status
from tests.gm import Script, dump
from tests.screen import cells, command, latest, look, roll, rows


def go_below(ui):
    look(ui)
    ui.press("L", "Enter")


def enter(ui, *lines):
    for line in lines:
        ui.write(line)
        ui.press("Enter")


def test_the_tab_shows_only_while_a_party_is_out(ui, pair):
    assert "Delve" not in [tab.title for tab in tabs_of(ui.campaign)]
    go_below(ui)
    assert ui.page.tab.title == "Delve"
    ui.press("K", "Enter", "Enter")
    assert (ui.page.tab.title, ui.page.turn_bar.who.text()) == ("Party", "Osric's turn")


def test_six_characters_type_and_settle_a_haul_by_keyboard_alone(ui, gm):
    names = ("Ada", "Bran", "Cole", "Dunn", "Eir", "Fay")
    six = [gm.character(name, level=3, purse=2000 * GP) for name in names]
    gm.start_session()
    go_below(ui)
    ui.press("A")
    enter(ui, "1200 gp", "300 sp", "3 rubies 500 each", "idol 2000", "tapestry 450", "6 orcs 10 xp each")
    ui.press("Esc", "K", "Shift+Tab", "Shift+Tab")
    ui.write("St")
    ui.press("Shift+Tab")
    ui.write("Co")
    assert rows(ui, "Who went")[1:3] == [
        ["Bran, Fighter 3", "788 gp 3 sp 3 cp", "873"],
        ["Cole, Fighter 3", "−1,211 gp 6 sp 7 cp", "873", "takes 2,000 gp in kind"],
    ]
    ui.press("Enter")
    assert [ui.top.said[title] for title in ("Shared out", "Sold", "Taken", "Stashed")] == [
        "4,730 gp and 5,240 XP",
        "rubies ×3",
        "idol by Cole",
        "tapestry",
    ]
    ui.press("Enter")
    assert [gm[who].purse for who in six] == [278_833, 278_833, 78_833, 278_833, 278_833, 278_833]
    assert ({gm[who].xp for who in six}, state(ui.campaign).fund) == ({4873}, 2)
    assert (gm.items(six[2]), gm.items(STASH)) == ([("idol", 1)], [("tapestry", 1)])


def test_an_unclear_line_says_so_and_stays_to_be_mended(ui, pair):
    go_below(ui)
    before = dump(ui.campaign)
    ui.press("A")
    enter(ui, "3 rubies 500")
    line = ui.find(QLineEdit, "Add to the haul")
    assert (line.text(), line.property("wrong"), dump(ui.campaign)) == ("3 rubies 500", True, before)
    assert "Is 500 gp for each of the 3, or for them all?" in ui.text()
    enter(ui, " each", "sword (really cursed -1)")
    assert rows(ui, "Haul") == [["rubies ×3", "valuable", "1,500 gp"], ["sword  (really sword, cursed -1)", "thing"]]
    command(ui, "Haul", "Change")
    enter(ui, " (secret)")
    assert [(find.name, find.secret) for find in haul(ui.campaign, 1)] == [("rubies", False), ("sword", True)]


@pytest.mark.parametrize(("typed", "settled"), [("idol 300", True), ("2 idols 300", False)])
def test_a_line_that_was_not_entered_is_never_dropped(ui, gm, pair, typed, settled):
    go_below(ui)
    ui.press("A")
    ui.write(typed)
    ui.click("Back from the delve")
    ui.click("Settle up")
    assert (ui.top.windowTitle() == "Home again", gm[pair[1]].purse) == (settled, (350 if settled else 200) * GP)


def test_what_was_to_go_to_one_who_died_is_sold(ui, gm, pair):
    gm.do(add_find, gm.do(leave_on_delve, pair), "idol 5000")
    look(ui)
    ui.press("K")
    ui.fill({"idol: goes to": "Nyx"})
    assert "Nyx takes 2,500 gp more than their share, and has 200 gp." in ui.text()
    assert "There is 5,000 gp to share." in ui.text()
    ui.click("Nyx: died")
    assert (ui.find(Picker, "idol: goes to").currentText(), rows(ui, "Who went")[0][1]) == ("Sell", "5,000 gp")


def test_the_return_form_keeps_its_draft(ui, gm, pair):
    gm.follower(pair[0], "Wat")
    go_below(ui)
    gm.do(add_find, 1, "idol 50")
    ui.press("K")
    ui.click("Nyx: died")
    ui.write("A pit")
    ui.click("Osric: levels up")
    ui.fill({"Treasure": "9", "Wat: morale roll": "4", "idol: goes to": "Stash"})
    shown = rows(ui, "Who went")
    ui.press("Esc", "K")
    assert (rows(ui, "Who went"), ui.find(QLineEdit, "Nyx: cause of death").text()) == (shown, "A pit")
    assert ui.top.people.level_anyway == {pair[0]}
    ui.click("Start afresh")
    assert rows(ui, "Who went")[2] == ["Nyx, Thief 1", "25 gp", "25"]


def test_one_key_each_for_what_happens_below(ui, gm, pair):
    wat = gm.follower(pair[0], "Wat", hp=5)
    gm.follower(pair[0], "Ned", hp=3)
    gm.item(pair[0], "Torches")
    gm.item(pair[0], "Sword", silvered=True)
    go_below(ui)
    ui.fill({"Who rolls the dice": "Table rolls"})
    assert rows(ui, "Below")[1] == ["    Wat", "archer", "5", "7", "+0 bow 1d6", "6"]
    ui.press("I", "E", "E", "T", "O", "Right", "Down", "U", "Left")
    assert (rows(ui, "Lights"), "Turn 3" in ui.text()) == ([["Torch", "Osric", "4 turns"]], True)
    assert [(item.title, item.quantity, item.notches) for item in items_of(ui.campaign, pair[0])] == [
        ("Torches", 4, 0),
        ("Sword", 1, 1),
    ]
    ui.press("Down", "M")
    roll(ui, 9)
    ui.press("Shift+M")
    roll(ui, 3, 9)
    assert latest(ui, 2) == ["Wat stands firm, at +3.", "Wat loses heart."]
    ui.press("W")
    enter(ui, "2")
    assert rows(ui, "Below")[1][2] == "3/5"
    ui.press("X", "D")
    enter(ui, "A pit")
    assert (gm[wat].status, [row[0] for row in rows(ui, "Below")]) == (Status.LEFT, ["Osric", "Nyx"])
    ui.press("K", "Enter")
    assert (ui.top.said["Died"], ui.top.said["Left for good"]) == ("Ned", "Wat")


def test_with_two_parties_out_the_gm_picks_which_is_back(ui, gm, pair):
    look(ui)
    ui.press("L", "Space", "Enter")
    assert ui.page.turn_bar.who.text() == "Nyx's party is below"
    ui.press("L", "Enter")
    assert (ui.page.turn_bar.who.text(), rows(ui, "Below")[0][0]) == ("2 parties are below", "Osric")
    ui.press("Ctrl+1", "K", "Up", "K")
    assert ui.top.windowTitle() == "Back from the delve: Nyx's party"
    ui.press("Enter", "Enter")
    assert (len(parties(ui.campaign)), rows(ui, "Below")[0][0], ui.page.turn_bar.who.text()) == (
        1,
        "Osric",
        "Nyx's turn",
    )


def test_a_stashed_valuable_is_sold_from_the_party_tab_among_its_finders(ui, gm, pair):
    go_below(ui)
    gm.do(add_find, 1, "3 rubies 500 each")
    ui.press("K")
    ui.fill({"rubies ×3: goes to": "Stash"})
    ui.press("Ctrl+Return", "Enter")
    gm.character("Newcomer")
    look(ui)
    ui.click("Party stash")
    ui.click("Sell")
    ui.fill({"How many": "1"})
    assert rows(ui, "Who shares") == [["Osric", "found it", "250 gp"], ["Nyx", "found it", "250 gp"], ["Newcomer"]]
    ui.press("Enter")
    assert ([gm[who].purse for who in pair], gm.items(STASH)) == ([750 * GP, 450 * GP], [("rubies", 2)])


def test_a_second_character_is_given_the_turn_on_the_role_order_tab(ui, gm, pair):
    spare = gm.character("Spare", player="Bo")
    look(ui, "Role order").order.pick(spare)
    ui.click("Give the turn")
    assert ui.page.turn_bar.who.text() == "Spare's turn"


def test_a_form_that_was_made_ready_follows_what_has_happened_since(ui, gm, pair):
    wat = gm.follower(pair[0], "Wat")
    go_below(ui)
    ui.panel.standby.prepare()
    [ready] = ui.window.findChildren(ReturnDialog)
    gm.do(add_find, 1, "idol 50")
    ui.press("K")
    assert (ui.top, rows(ui, "Who went")[0][1]) == (ready, "25 gp")
    ui.press("Esc")
    ui.panel.standby.prepare()
    gm.do(desert, wat)
    ui.press("K")
    assert rows(ui, "Who went")[1] == ["    Wat, archer", "Deserted on a delve"]


@pytest.mark.parametrize(("ticked", "ac"), [(True, 2), (False, 9)])
def test_armour_that_is_taken_changes_ac_unless_the_gm_unticks_that(ui, gm, ticked, ac):
    osric = gm.character(ac=9)
    gm.start_session()
    go_below(ui)
    ui.press("A")
    enter(ui, "plate mail", "shield")
    ui.press("Esc", "K")
    ui.fill({"plate mail: goes to": "Osric", "shield: goes to": "Osric"})
    assert ui.top.wear.text() == "Change Osric's AC from 9 to 2"
    if not ticked:
        ui.click("Change the AC")
    ui.click("Settle up")
    assert (gm[osric].ac, [item.price for item in items_of(ui.campaign, osric)]) == (ac, [60 * GP, 10 * GP])


@pytest.mark.parametrize("switch", [False, True])
def test_opening_a_town_that_keeps_its_own_time_offers_the_real_days(ui, gm, pair, switch):
    gm.house_rule("delve.real_time", switch)
    gm.do(lambda play: play.campaign.change(CampaignRecord, ONLY_ROW, clock_moved=date.today().toordinal() - 9))
    ui.window.show_campaign(gm.campaign)
    ui.settle()
    assert ("9 real days have passed since the clock last moved." in ui.text()) is switch
    if switch:
        ui.click("Advance to 10 Thaw, year 1")
        assert (today(ui.campaign), "real days" in ui.text()) == (9, False)


def test_the_summary_gives_the_shares_that_the_players_are_told_first(ui, gm):
    gm.character("Ada", level=3)
    gm.start_session()
    go_below(ui)
    ui.press("A")
    enter(ui, "100 gp", "secret gem 50")
    ui.press("Esc", "K", "Enter")
    assert [ui.top.said[title] for title in ("Shared out", "Each gets", "With the secret lines")] == [
        "100 gp and 100 XP",
        "100 gp and 100 XP for Ada",
        "150 gp and 150 XP for Ada",
    ]


def test_a_level_from_a_secret_line_is_marked_and_later_earned_in_the_open(ui, gm):
    gm.character("Ada")
    gm.start_session()
    said = []
    for lines in (("1900 gp", "secret gem 150"), ("100 gp",)):
        go_below(ui)
        ui.press("A")
        enter(ui, *lines)
        ui.press("Esc", "K", "Enter")
        said.append([ui.top.said.get(title) for title in ("Levelled up", "Levelled up in secret")])
        ui.press("Enter")
        look(ui)
        said[-1].append("Level 2 is a secret." in ui.text())
    assert said == [[None, "Ada", True], ["Ada", None, False]]


def test_the_picked_party_outlasts_a_new_text_size(ui, pair):
    look(ui)
    ui.press("L", "Space", "Enter", "L", "Enter")
    picked = rows(ui, "Below")[0][0]
    ui.press("Ctrl+=")
    assert (picked, rows(ui, "Below")[0][0]) == ("Osric", "Osric")


def test_what_is_said_of_a_find_goes_with_its_haul(ui, gm, pair):
    look(ui)
    ui.press("L", "Space", "Enter", "A")
    ui.write("300 gp")
    ui.press("Enter", "Escape")
    assert ui.panel.haul.reading.text() == "Coins: 300 gp"
    ui.press("L", "Enter")
    assert ui.panel.haul.reading.text() == ""


def test_undo_from_the_emptied_haul_line_takes_back_the_find(ui, pair):
    go_below(ui)
    ui.press("A")
    enter(ui, "5000 gp")
    ui.press("Ctrl+Z")
    assert (ui.panel.haul.line.text(), ui.panel.haul.table.rows) == ("", [])
    ui.press("Ctrl+Shift+Z")
    ui.write("a typo")
    ui.press("Ctrl+Z")
    assert (ui.panel.haul.line.text(), len(ui.panel.haul.table.rows)) == ("", 1)


@pytest.mark.parametrize("focused", ["people", "gear", "lights"])
def test_a_persons_keys_work_wherever_the_focus_is_in_the_tab(ui, pair, focused):
    go_below(ui)
    getattr(ui.panel, focused).setFocus()
    ui.press("D")
    assert ui.top.windowTitle() == "Osric has died"


def test_a_secret_party_says_so_and_a_follower_alone_stands_under_nobody(ui, gm, pair):
    osric, nyx = pair
    wat, hob = gm.follower(osric), gm.follower(nyx, "Hob")
    perform(gm.campaign, lambda play: leave_on_delve(play, [osric, wat, hob]), Script(), secret=True)
    panel = look(ui, "Delve")
    assert panel.facts.text().startswith("GM only")
    assert [row[0] for row in cells(panel.people)] == ["Osric", indented(gm[wat]), "Hob"]
