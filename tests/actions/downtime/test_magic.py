import pytest

from app.actions.congregation import CongregationSheet, disband_congregation, edit_congregation
from app.actions.downtime import edits
from app.actions.people import gain_or_spend
from app.views.downtime.agenda import open_stops
from app.views.downtime.due import next_result
from app.views.downtime.standing import congregation_months, congregation_of, spells, standing
from rules.downtime.congregation import RecruitingPlan
from rules.downtime.learning import LearningPlan
from rules.downtime.militia import MilitiaPlan
from rules.downtime.project import ProjectKind, ProjectPlan
from rules.downtime.research import ResearchPlan
from rules.money import GP
from rules.refusal import Refused
from rules.stops import StopReason

LANCE = ResearchPlan("Frost Lance", approved=True)


@pytest.fixture
def ada(gm):
    return gm.character("Ada", class_name="Cleric", charisma=13, purse=20_000 * GP)


@pytest.fixture
def blessed(gm, ada):
    """With 1,330 gp of energy."""
    gm.order(ada, "congregation", RecruitingPlan("the Sun"))
    gm.do(edit_congregation, ada, CongregationSheet("the Sun", 133, 12, 1330 * GP))
    return ada


@pytest.mark.parametrize(
    ("key", "plan", "coin", "energy_left"),
    [
        ("project", ProjectPlan("a rod", ProjectKind.MAGIC_ITEM, 1425 * GP), 95, 0),
        ("project", ProjectPlan("a feast", ProjectKind.OTHER, 1425 * GP), 1425, 1330),
        ("learning", LearningPlan("Light"), 0, 330),
        ("research", LANCE, 500, 830),  # The library's half is coin.
        ("congregation", RecruitingPlan("the Sun", 1000 * GP), 1000, 1330),
    ],
)
def test_energy_pays_first_for_magic_and_nothing_else(gm, blessed, key, plan, coin, energy_left):
    gm.order(blessed, key, plan)
    assert (gm[blessed].purse, congregation_of(gm.campaign, blessed).energy) == ((20_000 - coin) * GP, energy_left * GP)


def test_unused_energy_lapses(gm, blessed):
    gm.advance(28, drift=[3])
    assert congregation_of(gm.campaign, blessed).energy == 1300 * GP


def test_ministering_counts_for_the_month_in_which_it_ends(gm, blessed):
    gm.order(blessed, "ministering", wait=21)
    gm.order(blessed, "ministering", wait=50)
    gm.advance(84, drift=[2])
    assert [(tally.congregants, tally.bond) for tally in congregation_months(gm.campaign, blessed)] == [
        (133, 10),
        (131, 10),
        (131, 11),
    ]


def test_with_ministry_required_recruiting_does_not_stop_the_drift(gm, ada):
    gm.house_rule("downtime.congregation.ministry_required", True)
    gm.order(ada, "congregation", RecruitingPlan("the Sun", 1000 * GP))
    gm.advance(28, recruits=[4], drift=[3])
    assert congregation_of(gm.campaign, ada).congregants == 7


def test_recruiting_changes_at_once_only_on_a_months_first_day(gm, ada):
    gm.order(ada, "congregation", RecruitingPlan("the Sun", 20_000 * GP))
    gm.order(ada, "congregation", RecruitingPlan("the Sun", 1000 * GP))
    gm.advance(1)
    gm.order(ada, "congregation", RecruitingPlan("the Sun", 3000 * GP))
    assert gm[ada].purse == 19_000 * GP
    gm.advance(27, recruits=[1])
    assert gm[ada].purse == 16_000 * GP


def test_time_stops_once_when_recruiting_cannot_be_paid(gm):
    ada = gm.character(purse=1500 * GP)
    gm.order(ada, "congregation", RecruitingPlan("the Sun", 1000 * GP))
    assert [stop.reason for stop in gm.advance(84, recruits=[1]).stops] == [StopReason.WARNING]
    assert gm.advance(56, drift=[4, 4, 1]).arrived  # An empty congregation rolls no drift.
    assert (gm[ada].purse, congregation_of(gm.campaign, ada).congregants) == (500 * GP, 0)
    gm.do(disband_congregation, ada)
    assert (congregation_of(gm.campaign, ada), congregation_months(gm.campaign, ada)) == (None, [])


def test_time_stops_a_week_before_an_empty_purse_ruins_research(gm):
    nyx = gm.character("Nyx", class_name="Magic-user", purse=2500 * GP)
    gm.order(nyx, "research", LANCE)
    gm.advance(28)
    [stop] = open_stops(gm.campaign)
    assert (gm.today, stop.reason) == (7, StopReason.DANGER)
    gm.advance(21, research=[11])
    assert (gm.past_runs(nyx), standing(gm.campaign, nyx).library) == ([("research", 0, 14, "out of money")], 1000 * GP)


@pytest.mark.parametrize(("found", "results"), [(15, []), (14, ["out of money"])])
def test_time_stops_on_the_day_when_upkeep_takes_what_research_needs(gm, found, results):
    gm.define('[[event]]\nname = "Upkeep"\nevery = 7\nfor = "each character"\nsteps = "pay 15 gp"')
    nyx = gm.character("Nyx", class_name="Magic-user", purse=2000 * GP)
    gm.order(nyx, "research", LANCE)
    [stop] = gm.advance(28).stops
    assert (gm.today, gm.past_runs(nyx), next_result(gm.campaign)) == (7, [], 14)
    assert (
        stop.text == "Nyx needs at least 15 gp more before the next week on Frost Lance, or the research will be lost."
    )
    gm.do(gain_or_spend, nyx, found * GP, "Luck")
    gm.order(gm.character(), "militia", MilitiaPlan(5, "spear"))
    assert gm.past_runs(nyx) == []
    gm.advance(1)
    assert [run[-1] for run in gm.past_runs(nyx)] == results


def test_recruiting_waits_for_research_that_must_be_paid_for_today(gm):
    gm.define('[[event]]\nname = "Tax"\nevery = 28\nfor = "each character"\nsteps = "pay 15 gp"')
    ada = gm.character(class_name="Cleric", purse=2500 * GP)
    gm.order(ada, "congregation", RecruitingPlan("the Sun", 500 * GP))
    gm.advance(21)
    gm.order(ada, "research", LANCE)
    gm.advance(28)
    assert (gm.today, gm[ada].purse, gm.queue(ada)[0].state) == (28, 985 * GP, "owing")


def test_time_stops_when_recruiting_takes_what_research_needs(gm):
    ada = gm.character(class_name="Cleric", purse=3200 * GP)
    gm.order(ada, "congregation", RecruitingPlan("the Sun", 1000 * GP))
    gm.advance(25)
    gm.order(ada, "research", LANCE)
    gm.advance(28, recruits=[1])
    assert (gm.today, [stop.reason for stop in open_stops(gm.campaign)]) == (28, [StopReason.DANGER])


def test_time_stops_when_queued_research_starts_on_a_thin_purse(gm):
    nyx = gm.character("Nyx", class_name="Magic-user", purse=3000 * GP)
    gm.order(nyx, "research", LANCE, wait=2)
    assert ([stop.reason for stop in gm.advance(28).stops], gm.today) == ([StopReason.WARNING], 2)


def test_spells_join_the_list_once(gm, ada):
    gm.order(ada, "learning", LearningPlan("Light"))
    gm.order(ada, "research", ResearchPlan("Dawn", boosts=9, approved=True), overrule=True)
    gm.do(lambda play: (play.pay(ada, 90_000 * GP, "Gift"), play.log("A gift.")))
    gm.advance(21, research=[100])
    assert [(spell.name, spell.researched) for spell in spells(gm.campaign, ada)] == [("Dawn", True), ("Light", False)]
    with pytest.raises(Refused, match="knows light already"):
        gm.order(ada, "learning", LearningPlan("light"))
    with pytest.raises(Refused, match="knows DAWN already"):
        gm.do(edits.add_spell, ada, edits.SpellSheet("DAWN"))


@pytest.mark.parametrize(
    ("key", "plan", "reason"),
    [
        ("research", ResearchPlan("Dawn"), "need your approval"),
        ("learning", LearningPlan("Wish", level=7), "up to level 6"),
        ("learning", LearningPlan("Sleep", in_purview=False), "not within Ada's purview"),
        ("research", ResearchPlan("Dawn", level=6, boosts=3, approved=True), "That costs 24,000 gp"),
    ],
)
def test_a_spell_out_of_reach_is_refused(gm, ada, key, plan, reason):
    with pytest.raises(Refused, match=reason):
        gm.order(ada, key, plan)
