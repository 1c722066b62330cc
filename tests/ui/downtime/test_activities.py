import pytest
from PySide6.QtWidgets import QApplication, QLabel, QLineEdit

from app.actions.downtime.rulings import edit_gladiator
from app.actions.people import gain_or_spend
from app.exchange.printouts.recap import recap
from app.ui.downtime.bout import BoutDialog
from app.ui.downtime.report import ReportDialog
from app.views.base import format_day, next_undo
from app.views.downtime.standing import congregation_of, standing
from rules.downtime.bout import Gladiator
from rules.downtime.catalogue import built_in
from rules.downtime.militia import MilitiaPlan
from rules.money import GP
from tests.gm import dump


def test_every_activity_is_ordered_and_finished_through_the_widgets(gm, tab, ruleset):
    rich = {"level": 4, "purse": 100_000 * GP}
    osric, sly = gm.character("Osric", **rich), gm.character("Sly", class_name="Thief", **rich)
    ada = gm.character("Ada", class_name="Cleric", **rich)
    wat = gm.follower(osric)
    tab.order(osric, "arena")
    tab.order(osric, "training")
    tab.order(osric, "militia", recruits=12, weapon="short bow", emergency=True)
    tab.page(sly, "Crime")
    tab.press("Skill: d8…")
    tab.fill(skill_modifier=5)
    tab.press("Save")
    tab.order(sly, "assassination", target="the reeve", hit_dice=2, bounty="900", played_out=True)
    tab.order(sly, "theft", goods="Uncommon")
    tab.order(sly, "racketeering")
    tab.order(ada, "congregation", faith="the Sun", spending="2,000")
    tab.order(ada, "ministering")
    tab.order(ada, "learning", spell="Light")
    tab.order(ada, "research", spell="Dawn", boosts=9, approved=True)
    tab.order(ada, "project", name="a shrine", kind="building", cost=300, days=14)
    before = dump(gm.campaign)

    tab.press("To a date…")
    tab.fill(day=15, month=ruleset.calendar.months[1].name)
    tab.press("Advance")
    assert (type(tab.dialog), gm.today) == (BoutDialog, 7)
    tab.fill(purse=500, bet=50)
    tab.press("Fight a round")
    assert tab.dialog.blows.toPlainText().startswith("Round 1: ")
    tab.press("Won")
    tab.fill(result="The target is killed")
    tab.press("Record the result")
    assert (type(tab.dialog), gm.today) == (ReportDialog, 42)
    assert "Sly kills the reeve, for 900 gp and 200 XP." in tab.dialog.page.toPlainText()
    tab.press("Close")

    finished = {past[0]: past[3] for who in (osric, sly, ada) for past in gm.past_runs(who)}
    assert finished == {
        "arena": "won", "training": "trained", "militia": "drilled", "assassination": "killed", "theft": "stolen",
        "racketeering": "unnoticed", "ministering": "ministered", "learning": "learned", "research": "learned",
        "project": "finished",
    }  # fmt: skip
    assert {*finished, "congregation"} == set(built_in(ruleset.downtime))
    assert gm[osric].purse == (100_000 + 500 + 50 - 400) * GP
    assert gm[wat].xp in (400, 800, 1200, 1600)
    assert tab.cells(tab.page(ada, "Spells").table) == [["1", "Dawn", "researched"], ["1", "Light", "learned"]]
    [month] = tab.page(ada, "Congregation").chart.points
    assert month.figure == str(congregation_of(gm.campaign, ada).congregants)
    assert tab.cells(tab.page(osric, "Militia").table)[0][:3] == ["12", "short bow", "Osric"]
    assert [cells[1] for cells in tab.cells(tab.page(osric, "Past").table)] == ["Drilled", "Trained", "Won"]
    assert tab.cells(tab.page(sly, "Crime").loads) == [["2 × Load of uncommon goods", "500 gp"]]
    tab.press("Fence them")
    assert gm[sly].purse == (100_000 + 900 + 400 + 500) * GP

    tab.runner.undo()
    assert next_undo(gm.campaign).label.startswith("Advance to 15 ")
    tab.runner.undo()
    assert dump(gm.campaign) == before


@pytest.fixture
def bout(gm, tab):
    tab.order(gm.character(hp=30, purse=10 * GP), "arena")
    tab.press("Week")
    return tab.dialog


def test_a_bout_is_fought_to_the_end_with_an_edited_opponent(gm, tab, bout):
    tab.press("Add an opponent")
    bout.removes[1].click()
    bout.edits[1].click()
    tab.fill(name="Grim", hp=1, level=5, damage="d1")
    tab.press("Save")
    tab.press("Fight to the end")
    assert [(bar.gladiator.name, bar.gladiator.hp_left > 0) for bar in bout.bars if bar.isVisible()] == [
        ("Osric", True),
        ("Grim", False),
    ]
    assert "Grim yields." in bout.blows.toPlainText()
    tab.press("Record the win")
    assert gm[1].xp == 500


def test_the_odds_follow_each_round_and_the_app_can_finish_a_bout_of_real_dice(gm, tab, bout):
    for index, figures in enumerate(({"hp": 1, "ac": 9, "thac0": 17}, {"hp": 2, "ac": 4, "thac0": 19})):
        gm.do(edit_gladiator, bout.order_id, index, Gladiator("AB"[index], 1, damage="1d1", **figures))
    tab.runner.set_table_rolls(True)
    tab.press("Add an opponent")
    tab.press("Roll the rest")
    bout.removes[2].click()
    before = bout.odds.text()
    tab.press("Fight a round")
    for natural in (6, 1, 20, 1, 1):
        tab.dialog.findChild(QLineEdit).setText(str(natural))
        tab.press("OK")
    assert (before.startswith("A:  9.2% to win"), bout.odds.text()) == (
        True,
        "A:  37.2% to win  ·  57.8% to lose  ·  5.0% to draw",
    )
    tab.press("Let the app finish")
    assert (tab.dialog, bout.bout.ending is None, bout.finish.isVisible()) == (bout, False, False)


def test_a_project_is_set_aside_and_taken_up_from_the_queue(gm, tab):
    osric = gm.character()
    tab.order(osric, "project", name="a ring", days=10)
    tab.press("Week")
    queue = tab.page(osric, "Orders")
    next(action for action in queue.table.actions() if action.text() == "Set aside").trigger()
    take_up, _ = queue.shelf.menu().actions()
    assert (queue.shelf.text(), take_up.text(), queue.table.rows) == (
        "1 set aside",
        "Take up a ring (3 days to go)",
        [],
    )
    take_up.trigger()
    assert (queue.shelf.isVisible(), tab.cells(queue.table)[0][-1]) == (False, "Under way, 3 days to go")


def test_a_bet_beyond_the_purse_is_refused_in_place_and_can_be_overruled(gm, tab, bout):
    tab.fill(bet=30)
    tab.press("Lost")
    tab.fill(bet=25)
    assert (bout.guard.reason.text(), bout.guard.anyway.isVisible()) == ("", False)
    tab.press("Lost")
    assert bout.guard.reason.text() == "That costs 25 gp; Osric has 10 gp (15 gp short)."
    tab.press("Do it anyway")
    assert gm[1].purse == -15 * GP


def test_a_bout_left_for_later_keeps_its_bet_and_holds_the_clock(gm, tab, bout):
    tab.fill(bet=5)
    tab.press("Later")
    tab.press("Close")
    tab.press("Day")
    assert (gm.today, tab.refusals[0][0]) == (7, "The clock is waiting for you to give the result for Osric.")
    tab.press("Settle it…")
    tab.press("Lost")
    assert (gm[1].purse, tab.panel.banner.isVisible()) == (5 * GP, False)


def test_a_charge_stops_time_for_the_verdict_and_goes_on_the_record(gm, tab):
    sly = gm.character("Sly", class_name="Thief", purse=50 * GP)
    tab.order(sly, "assassination", hit_dice=20)
    tab.press("Month")
    assert (tab.dialog.windowTitle(), gm.today) == ("The verdict on Sly", 7)
    tab.fill(fine=20, jail_days=30, note="<b>Branded</b>")
    tab.press("Record the verdict")
    assert "<b>Branded</b>" in tab.dialog.page.toPlainText()
    tab.press("Close")
    [[_, _, verdict]] = tab.cells(tab.page(sly, "Crime").record)
    assert (gm.today, verdict) == (28, "Found guilty, fined 20 gp and jailed for 30 days. <b>Branded</b>")
    tab.press("Release from jail")
    assert gm.past_runs(sly)[-1] == ("jail", 7, 28, "freed")


def test_spells_the_library_and_a_congregation_can_be_edited(gm, tab):
    ada = gm.character("Ada", class_name="Cleric")
    page = tab.page(ada, "Spells")
    tab.press("Add a spell…")
    tab.fill(name="Bless", level=2)
    tab.press("Save")
    tab.press("Edit the library…")
    tab.fill(library="12,000")
    tab.press("Save")
    assert (tab.cells(page.table), page.library.text()) == ([["2", "Bless", "learned"]], "Arcane library: 12,000 gp")
    tab.press("Remove")
    assert tab.cells(page.table) == []
    page = tab.page(ada, "Congregation")
    tab.press("Found a congregation…")
    tab.fill(faith="the Sun", spending=0)
    tab.press("Give the order")
    tab.press("Edit…")
    tab.fill(congregants=133, tended=12)
    tab.press("Save")
    assert page.figures.text().startswith("133 congregants, bond 10")


def test_a_congregation_changes_its_recruiting_and_disbands(gm, tab):
    ada = gm.character("Ada", class_name="Cleric", purse=5000 * GP)
    tab.order(ada, "congregation", faith="the Sun", spending=0)
    page = tab.page(ada, "Congregation")
    tab.press("Recruiting…")
    tab.fill(spending=1000)
    tab.press("Give the order")
    assert page.figures.text().endswith("Next month: 1,000 gp on recruiting")
    tab.press("Disband")
    assert page.faith.text() == "No congregation"


def test_the_gm_brings_a_charge(gm, tab):
    tab.page(gm.character("Sly", class_name="Thief"), "Crime")
    tab.press("Bring a charge…")
    tab.fill(charge="arson")
    tab.press("Save")
    assert standing(gm.campaign, 1).charge == "arson"


def test_a_militia_company_is_edited_and_disbanded(gm, tab):
    osric = gm.character(purse=5000 * GP)
    gm.order(osric, "militia", MilitiaPlan(4, "spear", emergency=True))
    tab.panel.refresh()
    tab.press("Month")
    tab.press("Copy recap")
    assert QApplication.clipboard().text() == recap(gm.campaign) != ""
    tab.press("Close")
    page = tab.page(osric, "Militia")
    tab.press("Edit…")
    tab.fill(number=3)
    tab.press("Save")
    assert page.total.text() == "3 warriors in the whole town"
    tab.press("Disband")
    assert page.total.text() == "0 warriors in the whole town"


def test_the_report_says_why_time_stopped_for_recruiting(gm, tab):
    ada = gm.character("Ada", class_name="Cleric", purse=5000 * GP)
    tab.order(ada, "congregation", faith="the Sun", spending=0)
    tab.page(ada, "Congregation")
    tab.press("Recruiting…")
    tab.fill(spending=1000)
    tab.press("Give the order")
    gm.do(gain_or_spend, ada, -gm[ada].purse, "")
    tab.panel.advancer.advance(400)
    [alert] = [label.text() for label in tab.dialog.findChildren(QLabel) if "early" in label.text()]
    assert alert.split("\n")[1].startswith("Ada does no recruiting this month.")
    assert tab.dialog.carry_on.text() == f"Carry on to {format_day(gm.campaign, 400)}"


def test_carrying_on_comes_back_to_a_bout_that_was_left_for_later(gm, tab):
    tab.order(gm.character(), "arena")
    tab.press("Month")
    tab.press("Later")
    tab.press("Carry on to 1 Sowing")
    tab.press("Lost")
    assert (gm.today, tab.refusals) == (28, [])
