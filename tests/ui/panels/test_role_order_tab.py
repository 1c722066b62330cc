from app.views.session import places, session
from tests.screen import look, rows


def order(ui):
    return [place.character.name for place in places(ui.campaign)]


def test_one_is_absent_then_late_and_another_leaves_early(ui, gm):
    for name, charisma in (("Osric", 9), ("Nyx", 17), ("Brand", 12)):
        gm.character(name, charisma=charisma)
    panel = look(ui, "Role order")
    ui.press("Down", "Space", "Enter")
    assert order(ui) == ["Brand", "Osric"]
    panel.came.setFocus()
    ui.press("Space")
    assert order(ui) == ["Brand", "Osric", "Nyx"]
    ui.press("Down", "Space")
    assert (order(ui), ui.page.turn_bar.who.text()) == (["Osric", "Nyx"], "Osric's turn")


def test_a_player_picks_one_of_their_characters(ui, gm):
    gm.character("Osric", player="Ann")
    gm.character("Spare", player="Ann")
    look(ui, "Role order")
    ui.press("Down", "Space", "Enter")
    assert order(ui) == ["Spare"]


def test_the_turn_bar_shows_who_is_ticked_and_then_starts(ui, gm):
    gm.character()
    look(ui)
    ui.click("Start a session")
    assert (ui.page.tab.title, session(ui.campaign).number) == ("Role order", 0)
    ui.click("Start a session")
    assert session(ui.campaign).number == 1


def test_reordering_by_hand_makes_another_the_caller(ui, pair):
    look(ui, "Role order")
    assert "Yet to be Caller: Bo" in ui.text().splitlines()
    ui.press("Ctrl+Down")
    assert rows(ui, "Duties")[:2] == [["Caller", "Bo", "Decides for the group"], ["Mapper", "Ann", "Draws the map"]]
    ui.press("Ctrl+E")
    assert "Yet to be Caller: Ann" in ui.text().splitlines()


def test_another_visit_in_the_same_session(ui, pair):
    look(ui, "Role order")
    ui.click("End the visit")
    assert ui.page.turn_bar.who.text() == "The town visit is over"
    ui.press("V")
    assert (ui.page.turn_bar.who.text(), session(ui.campaign).visits) == ("Osric's turn", 2)


def test_the_turn_is_given_and_the_tallies_are_corrected(ui, pair):
    look(ui, "Role order")
    ui.press("Down")
    ui.click("Give the turn")
    ui.click("Correct")
    ui.fill({"Hiring attempts so far": "3", "Silverings so far": "2"})
    ui.click("Save")
    now = session(ui.campaign)
    assert (now.turn_id, now.attempts, now.silverings) == (pair[1], 3, 2)
