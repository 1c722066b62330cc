import pytest

from app.views.chronicle import entries
from app.views.people import roster
from tests.gm import dump
from tests.screen import look, roll, rows


@pytest.fixture
def hiring(ui, pair):
    """At the first question of a hiring attempt with real dice."""
    look(ui)
    ui.fill({"Who rolls the dice": "Table rolls"})
    ui.press("H", "Enter")
    return pair[0]


@pytest.mark.parametrize(
    ("typed", "problem"),
    [("9", "d8 shows 1 to 8, not 9."), ("0", "d8 shows 1 to 8, not 0."), ("x", "“x” is not a number.")],
)
def test_a_total_that_the_dice_cannot_show_is_refused_in_place(ui, hiring, typed, problem):
    roll(ui, typed)
    assert ui.top.windowTitle() == "Hiring"
    assert problem in ui.text()
    assert ui.top.focusWidget().text() == typed


def test_the_sum_is_shown_and_then_chronicled(ui, hiring):
    roll(ui, 5)
    assert "Hiring: d8 (5) + 1 Charisma = 6" in ui.text()
    assert [row[0] for row in rows(ui, "Options")] == ["One light infantry", "One torchbearer", "Nobody"]
    ui.press("Down", "Down", "Enter")
    assert entries(ui.campaign, limit=1)[0].sums == "Hiring: d8 (5) + 1 Charisma = 6"


def test_back_asks_again(ui, hiring):
    roll(ui, 5)
    ui.click("Back")
    roll(ui, 8)
    assert rows(ui, "Options")[0][0] == "One swordsman"


@pytest.mark.parametrize("answered", range(4))
def test_cancel_at_any_question_changes_nothing(ui, hiring, answered):
    before = dump(ui.campaign)
    roll(ui, *(8, "", 3)[:answered])
    ui.press("Esc")
    assert (ui.top, dump(ui.campaign)) == (ui.window, before)


def test_roll_the_rest_keeps_what_was_typed_and_asks_no_more(ui, hiring):
    roll(ui, 8, "")
    ui.write("6")
    ui.click("Roll the rest")
    [swordsman] = roster(ui.campaign).followers_of(hiring)
    assert (ui.top, swordsman.kind, swordsman.hp, ui.runner.table_rolls) == (ui.window, "swordsman", 6, True)


@pytest.mark.parametrize("secret", [False, True])
def test_a_secret_roll_says_so(ui, pair, secret):
    look(ui)
    ui.fill({"Who rolls the dice": "Table rolls"})
    ui.press(*["Ctrl+Shift+H"] * secret, "H", "Enter")
    assert ("A secret roll: keep it behind your screen." in ui.text().splitlines()) is secret
    ui.press("Esc")
