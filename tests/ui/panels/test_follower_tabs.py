from fractions import Fraction

from app.views.people import roster
from rules.money import GP
from rules.people import Alignment
from tests.screen import look, named, roll, rows


def test_each_die_shows_its_cost_and_exact_odds(ui, pair):
    cards = look(ui, "Henchmen").hiring.cards
    assert [card.cost.text() for card in cards] == ["No drinks", "Drinks for 10 gp", "Drinks for 25 gp"]
    assert [dict(card.odds.chances)["special"] for card in cards] == [0, Fraction(2, 10), Fraction(4, 12)]
    assert [dict(card.odds.chances)["nobody"] for card in cards] == [Fraction(3, sides) for sides in (8, 10, 12)]


def test_part_of_a_band_of_dwarves_is_hired(ui, pair):
    look(ui, "Henchmen")
    ui.runner.set_table_rolls(True)
    ui.click("Drinks for 25 gp: Roll d12")
    roll(ui, 12, 1, 3)
    assert [row[0] for row in rows(ui, "Options")][:4] == ["3 dwarves", "2 dwarves", "One dwarf", "One swordsman"]
    ui.press("Down", "Enter")
    roll(ui, 8, 2)
    assert [row[1:8] for row in rows(ui, "Henchmen")[1:]] == [
        ["dwarf", "Lawful", hp, "4", "+0 axe 1d6", "8", "20 gp"] for hp in "82"
    ]


def test_a_lockout_says_why_and_leaves_no_stray_enter(ui, pair):
    look(ui)
    ui.runner.set_table_rolls(True)
    ui.press("P", "H", "Enter")
    roll(ui, 1)
    ui.press("P", "H", "Enter")
    assert ui.top is ui.window
    assert ui.panel.hiring.reason.text().startswith("Nyx is locked out of hiring")


def test_a_henchman_is_typed_in_renamed_moved_and_dismissed(ui, pair):
    panel = look(ui, "Henchmen")
    ui.click("Enter a henchman")
    ui.fill({"Name": "Wat", "Kind": "archer", "Alignment": "Lawful", "Hit points": "4"})
    ui.press("Enter")
    assert rows(ui, "Henchmen")[0] == ["Osric   ·   1 of 6 followers"]
    assert panel.table.tip_at(1, 6) == "7 as archer + 1 Lawful under a Lawful master = 8"
    ui.click("Edit")
    ui.fill({"Name": "Walter"})
    ui.press("Enter")
    ui.click("Move")
    ui.press("Enter")
    assert named(ui, "Walter").master_id == pair[1]
    ui.click("Dismiss")
    ui.click("Former followers")
    assert rows(ui, "Former followers") == [["Walter", "archer", "Nyx", "1 Thaw, year 1", "Dismissed"]]


def test_promotion_says_why_a_henchman_is_not_eligible(ui, gm, pair):
    gm.follower(pair[0], "Green")
    look(ui)
    ui.press("R")
    assert not ui.top.guard.button.isEnabled()
    assert "delve" in rows(ui, "Candidates")[0][-1]
    assert sum(chance for _, chance in ui.top.odds.chances) == 1


def test_a_retainer_shows_figures_morale_and_history(ui, gm, pair):
    figures = {"class_name": "Cleric", "xp": 700, "hp": 5, "strength": 14, "alignment": Alignment.CHAOTIC}
    gm.follower(pair[0], "Hob", **figures)
    panel = look(ui, "Retainers")
    assert rows(ui, "Retainers")[1] == ["Hob", "Cleric 1", "Chaotic", "700 / 1,500", "5", "7", "5", "0.00"]
    assert "Morale: 7 as archer − 2 Chaotic under a Lawful master = 5" in ui.text()
    assert [entry.text for entry in panel.history.entries] == ["Hob (Cleric 1) joins Osric."]
    ui.click("Enter a retainer")
    ui.fill({"Name": "Joan"})
    ui.press("Enter")
    assert [who.name for who in roster(ui.campaign).followers_of(pair[0])] == ["Hob", "Joan"]


def test_the_choice_says_whose_fees_cannot_be_paid_after_the_drinks_and_the_other_henchmen(ui, gm):
    gm.follower(gm.character(level=2, purse=41 * GP), "Wat")
    gm.start_session()
    look(ui, "Henchmen")
    ui.runner.set_table_rolls(True)
    ui.click("Drinks for 25 gp: Roll d12")
    roll(ui, 9)
    assert [[row[0], *row[2:]] for row in rows(ui, "Options")] == [
        ["One swordsman", "14 gp short of the fees"],
        ["One heavy infantry", "4 gp short of the fees"],
        ["One archer", "4 gp short of the fees"],
        *[["One light infantry"], ["One torchbearer"], ["Nobody"]],
    ]
