import pytest

from app.actions.delve import leave_on_delve
from app.actions.downtime.orders import cancel_order
from app.actions.downtime.projects import abandon, set_aside, take_up
from app.actions.revival import revive
from app.actions.secrecy import share
from app.actions.succession import Death, record_death
from app.exchange.printouts.statement import statement_text
from app.views.downtime.projects import shelved_by
from rules.audience import GM_ONLY
from rules.downtime.learning import LearningPlan
from rules.downtime.project import ProjectKind, ProjectPlan
from rules.downtime.research import ResearchPlan
from rules.downtime.training import TrainingPlan
from rules.money import GP

RING = ProjectPlan("a ring", cost=400 * GP, days=30)


@pytest.fixture
def osric(gm):
    return gm.character(purse=1000 * GP, level=2, hp=9)


def left(gm, who):
    return [each.rest.days for each in shelved_by(gm.campaign, who)]


def test_a_project_set_aside_keeps_its_days_and_is_not_paid_for_twice(gm, osric):
    ring = gm.order(osric, "project", RING)
    gm.order(osric, "project", ProjectPlan("a shed", ProjectKind.BUILDING, 0, 5))
    gm.advance(12)
    gm.do(set_aside, ring)
    assert gm.told(2) == ["Osric sets aside a ring, with 18 days to go.", "Osric starts working on a shed."]
    gm.advance(50)
    gm.do(take_up, shelved_by(gm.campaign, osric)[0].id)
    gm.advance(17)
    assert gm.items(osric) == []
    gm.advance(1)
    assert (gm.items(osric), gm[osric].purse, left(gm, osric)) == ([("a ring", 1)], 600 * GP, [])


def test_a_delve_sets_a_project_aside_and_says_so_first(gm, osric):
    gm.order(osric, "project", RING)
    gm.advance(12)
    gm.start_session()
    gm.refused("It would be set aside, with 18 days to go.", leave_on_delve, [osric])
    gm.do(leave_on_delve, [osric], overrule=True)
    assert left(gm, osric) == [18]


def test_a_secret_project_is_taken_up_in_secret(gm, osric):
    gm.do(set_aside, gm.order(osric, "project", RING, secret=True))
    gm.do(take_up, shelved_by(gm.campaign, osric)[0].id)
    assert gm.queue(osric)[0].secret


def test_cancelling_and_abandoning_keep_nothing_and_only_a_project_is_set_aside(gm, osric):
    gm.do(cancel_order, gm.order(osric, "project", RING), overrule=True)
    gm.do(set_aside, gm.order(osric, "project", RING))
    gm.do(abandon, shelved_by(gm.campaign, osric)[0].id)
    assert (left(gm, osric), gm.told()) == ([], ["Osric abandons a ring, 30 days short of finished."])
    gm.refused("Only a project under way", set_aside, gm.order(osric, "arena"))


def test_others_carry_on_while_its_owner_is_below(gm, osric):
    gm.order(osric, "project", ProjectPlan("a tower", ProjectKind.BUILDING, 900 * GP, 10, by_others=True))
    gm.start_session()
    gm.do(leave_on_delve, [osric])
    gm.advance(10)
    assert "A tower (building) is finished for Osric." in gm.told(3)


def test_the_dead_come_back_to_their_project_after_two_weeks_of_rest(gm, osric):
    gm.order(osric, "project", RING)
    gm.advance(12)
    gm.do(record_death, osric, Death(), dice={"estate": ["no one"]})
    gm.do(revive, osric)
    gm.do(take_up, shelved_by(gm.campaign, osric)[0].id)
    gm.advance(14 + 18)
    assert gm.past_runs(osric)[-1] == ("project", 26, 44, "finished")


def test_a_warning_names_what_would_be_lost(gm, osric):
    sage, seer = (gm.character(name, class_name="Magic-user", purse=9000 * GP) for name in ("Sage", "Seer"))
    wat = gm.follower(osric)
    gm.order(sage, "learning", LearningPlan("Web", level=2))
    research = gm.order(seer, "research", ResearchPlan("Frost", level=2, approved=True))
    gm.order(osric, "training", TrainingPlan((wat,)))
    gm.advance(9)
    gm.start_session()
    ruin = "Breaking off loses 9 days of it and the 2,000 gp paid (the library stays)."
    gm.refused(ruin, cancel_order, research)
    for going, loss in (
        ([seer], ruin),
        ([sage], "Breaking off loses 9 days of it and the 2,000 gp paid."),
        ([osric], "Breaking off loses 9 days of it, the 350 gp paid and the lessons of Wat."),
        ([osric, wat], "Breaking off loses 9 days of lessons, their fee and the XP that they would bring."),
    ):
        gm.refused(loss, leave_on_delve, going)


def test_a_statement_lists_what_is_set_aside_unless_it_is_the_gms_secret(gm, osric):
    gm.do(set_aside, gm.order(osric, "project", RING, secret=True))
    assert "Set aside: a ring, with 30 days to go" in statement_text(gm.campaign, gm[osric].player_id)
    gm.do(lambda play: share(play, shelved_by(gm.campaign, osric)[0].entry_id, GM_ONLY))
    assert "Set aside:" not in statement_text(gm.campaign, gm[osric].player_id)
