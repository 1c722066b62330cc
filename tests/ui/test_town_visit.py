from random import Random

from app.actions.files import open_campaign
from app.views.people import items_of, roster
from app.views.session import acting, session, sold_out
from rules.money import GP
from tests.gm import dump
from tests.screen import latest, look, named, roll


def test_a_visit_from_an_empty_campaign_by_keyboard_alone(ui):
    for name, player, charisma in (("Osric", "Ann", "16"), ("Nyx", "Bo", "9")):
        ui.press("Ctrl+Shift+N")
        for typed in (name, player, "", "", charisma, "", "300 gp 5 sp"):
            ui.write(typed)
            ui.press("Tab")
        ui.press("Enter")
    ui.press("Ctrl+B", "Enter")
    assert ui.page.turn_bar.who.text() == "Osric's turn"
    ui.press("Ctrl+Shift+R", "B")
    ui.write("sword")
    ui.press("Enter", "Enter")
    roll(ui, 1)
    assert sold_out(ui.campaign) == ["Weapons"]
    ui.press("H", "Right", "Enter")
    roll(ui, 7)
    ui.press("Enter")
    roll(ui, 5, 6)
    [archer] = roster(ui.campaign).followers_of(named(ui, "Nyx").id)
    assert (archer.kind, archer.hp, archer.alignment) == ("archer", 5, "Chaotic")
    ui.press("S", "Enter")
    roll(ui, 2)
    ui.press("P", "Ctrl+1", "Home", *["Tab"] * 8, "T", "S", "Enter")
    [sword] = items_of(ui.campaign, named(ui, "Osric").id)
    assert (sword.silvered, sword.notches) == (True, 0)
    ui.press("P", "P")
    assert latest(ui) == ["Osric passes. Everyone has passed, so the town visit ends."]
    assert [pc.purse for pc in roster(ui.campaign).characters] == [30050 - 110 * GP - 334, 30050 - 10 * GP]


def test_buying_one_thing_takes_three_keys_besides_its_name(ui, pair):
    look(ui)
    ui.press("B")
    ui.write("plate")
    ui.press("Enter", "Enter")
    assert [item.name for item in items_of(ui.campaign, pair[0])] == ["Plate mail"]
    assert (ui.keystrokes, acting(ui.campaign).character.name) == (3, "Nyx")


def test_a_plain_hiring_attempt_takes_three_keys(ui, pair):
    look(ui)
    ui.runner.random = Random(0)
    ui.press("H", "Enter", "Enter")
    assert [who.kind for who in roster(ui.campaign).followers_of(pair[0])] == ["heavy infantry"]
    assert (ui.keystrokes, acting(ui.campaign).character.name) == (3, "Nyx")


def test_quitting_in_mid_turn_and_carrying_on(ui, gm, pair):
    look(ui)
    ui.press("P", "Ctrl+Shift+R", "H", "Enter")
    before, path = dump(ui.campaign), ui.campaign.path
    ui.window.show_welcome()
    gm.campaign.close()
    gm.campaign = open_campaign(path)
    ui.window.show_campaign(gm.campaign)
    assert dump(ui.campaign) == before
    assert (ui.page.turn_bar.who.text(), ui.page.tab.title) == ("Nyx's turn", "Henchmen")
    ui.press("H", "Enter")
    roll(ui, 3)
    assert (latest(ui), session(ui.campaign).attempts) == (["Nyx asks around and finds nobody."], 1)
    ui.press("Ctrl+Z", "Ctrl+Z")
    assert ui.page.turn_bar.who.text() == "Osric's turn"
    ui.window.show_welcome()
    gm.campaign.close()
