from contextlib import closing
from random import Random
from tempfile import mkdtemp

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.actions.breaks import break_off
from app.actions.delve import leave_on_delve
from app.actions.downtime import clock
from app.actions.downtime.clock import Progress
from app.actions.downtime.law import Accusation, bring_charge, record_verdict
from app.actions.files import create_campaign
from app.actions.followers import dismiss
from app.actions.party import retire
from app.actions.play import undo
from app.views.downtime.agenda import open_stops
from app.views.downtime.engagements import engagements
from app.views.downtime.orders import Stage
from app.views.downtime.report import reports
from app.views.downtime.standing import congregation_of, standing
from rules.downtime.congregation import RecruitingPlan
from rules.downtime.militia import MilitiaPlan
from rules.downtime.project import ProjectKind, ProjectPlan
from rules.downtime.research import ResearchPlan
from rules.downtime.thieving import Verdict
from rules.downtime.training import TrainingPlan
from rules.money import GP
from rules.refusal import Refused
from rules.rollers import RandomDice
from rules.stops import Stop, StopReason
from tests.cases.run import SCENERY
from tests.downtime import DowntimeGM
from tests.formats.saved import content
from tests.gm import Script, dump

DRILL = MilitiaPlan(4, "spear", emergency=True)
YEAR = 12 * 28


def played(folder, seed, stops):
    with closing(create_campaign(folder / mkdtemp(dir=folder) / "Test.basetown", "Test")) as campaign:
        campaign.database.pragma("synchronous", "OFF")
        gm, dice = DowntimeGM(campaign), RandomDice(Random(seed))
        gm.busy_party()
        champion = gm.character("Champion", level=2, purse=1000 * GP)
        gm.order(champion, "congregation", RecruitingPlan("Luck", 1000 * GP))
        gm.order(champion, "arena", until_stopped=True, wait=seed % 2 * 3)
        for day in stops:
            gm.play_until(day, dice)
        entries = campaign.database.execute_sql("SELECT day, text, sums, audience FROM entry").fetchall()
        tables = {
            name: [{column: value for column, value in row.items() if column != "entry_id"} for row in rows]
            for name, rows in content(campaign.connection).items()
            if name in dump(campaign).keys() - {"entry", "report", "advance"}
        }
        return tables, [entry for entry in entries if not entry[1].startswith("Time passes")]


@settings(max_examples=6)
@given(seed=st.integers(0, 10_000), days=st.integers(29, 90))
def test_one_advance_of_many_days_equals_many_of_one(tmp_path, seed, days):
    assert played(tmp_path, seed, [days]) == played(tmp_path, seed, range(1, days + 1))


def test_an_advance_is_one_undo_step(gm):
    gm.busy_party()
    before = dump(gm.campaign)
    gm.do(clock.advance, 60, dice=RandomDice(Random(3)))
    assert dump(gm.campaign) != before
    undo(gm.campaign)
    assert dump(gm.campaign) == before


@pytest.mark.parametrize(
    ("days", "reason"),
    [(0, "only moves forward"), (-3, "only moves forward"), (100 * YEAR + 1, "100 years"), (10**30, "100 years")],
)
def test_an_impossible_advance_is_refused_even_when_overruled(gm, days, reason):
    with pytest.raises(Refused, match=reason):
        gm.advance(days, overrule=True)
    assert gm.today == 0


def test_a_hundred_years_is_allowed(gm):
    assert gm.advance(100 * YEAR) == Progress(arrived=True, stops=())


def test_time_stops_for_a_bout_and_waits_for_it(gm):
    gm.order(gm.character(), "arena")
    matched = "Osric is matched with Ulfric Ironjaw, of level 1, for a purse of 100 gp."
    assert gm.advance(28, purse=[1], opponent=[1]) == Progress(False, (Stop(StopReason.RULING, 1, matched, 1),))
    assert gm.today == 7
    with pytest.raises(Refused, match="waiting for you to give the result for Osric"):
        gm.advance(1)
    gm.advance(1, overrule=True)
    assert (gm.today, [stop.reason for stop in open_stops(gm.campaign)]) == (8, [StopReason.RULING])


def test_a_stride_stops_after_each_day_on_which_something_happens(gm):
    gm.order(gm.character(), "militia", DRILL, times=3)
    assert gm.do(clock.advance, 28, 1) == Progress(arrived=False, stops=())
    gm.do(clock.carry_on, 1)
    assert gm.today == 14
    assert gm.do(clock.carry_on).arrived
    assert [line.day for line in reports(gm.campaign)[0].lines] == [7, 14, 21]


def test_results_settle_before_new_costs(gm):
    thief = gm.character(class_name="Thief", level=10)
    gm.order(thief, "racketeering")
    gm.order(thief, "project", ProjectPlan("a den", ProjectKind.OTHER, 1000 * GP, 5))
    gm.advance(28)
    assert (gm[thief].purse, gm.queue(thief)[0].state) == (0, Stage.RUNNING)
    [report] = reports(gm.campaign)
    assert (report.totals.coin, [line.secret for line in report.lines]) == (0, [True, False])


def test_a_delve_takes_all_its_days_and_leaves_a_bout_waiting(gm):
    stays, goes = gm.character("Brand"), gm.character("Osric")
    gm.order(stays, "arena")
    gm.order(stays, "militia", DRILL)
    gm.order(goes, "militia", DRILL, times=2)
    gm.do(leave_on_delve, [goes], overrule=True)
    gm.do(clock.pass_days, 20, dice=Script({"purse": [1], "opponent": [1]}, SCENERY))
    assert gm.today == 20
    assert [order.state for order in gm.queue(stays)] == [Stage.WAITING, Stage.QUEUED]
    assert [(order.state, order.times) for order in gm.queue(goes)] == [(Stage.QUEUED, 1)]
    assert gm.past_runs(goes) == [("militia", 0, 0, "broken off")]


def test_breaking_off_research_loses_the_progress_and_keeps_the_library(gm):
    nyx = gm.character("Nyx", class_name="Magic-user", purse=50_000 * GP)
    gm.order(nyx, "research", ResearchPlan("Frost Lance", level=2, approved=True))
    gm.advance(8)
    assert engagements(gm.campaign)[nyx].fragile
    gm.do(break_off, nyx, "left on a delve")
    assert (gm.queue(nyx), gm[nyx].purse, standing(gm.campaign, nyx).library) == ([], 46_000 * GP, 2000 * GP)


def test_a_pupil_who_leaves_learns_nothing_and_the_rest_go_on(gm):
    teacher = gm.character(level=2, purse=2000 * GP)
    wat, hob = gm.follower(teacher, "Wat"), gm.follower(teacher, "Hob")
    gm.order(teacher, "training", TrainingPlan((wat, hob)), times=2)
    gm.do(dismiss, wat)
    assert set(engagements(gm.campaign)) == {teacher, hob}
    gm.advance(28, training=[3])
    assert (gm[wat].xp, gm[hob].xp, gm[teacher].purse) == (0, 600, (2000 - 650 - 350) * GP)
    gm.do(dismiss, hob)
    assert gm.queue(teacher) == []


def test_someone_out_of_play_has_no_orders_and_a_sleeping_congregation(gm):
    cleric = gm.character(class_name="Cleric", purse=5000 * GP)
    gm.order(cleric, "congregation", RecruitingPlan("the Sun", 1000 * GP))
    gm.order(cleric, "ministering", until_stopped=True)
    gm.do(retire, cleric)
    gm.advance(100)
    assert (gm.queue(cleric), gm[cleric].purse, congregation_of(gm.campaign, cleric).congregants) == ([], 4000 * GP, 0)


@pytest.mark.parametrize("day", [-500, 9000])
def test_setting_the_date_triggers_nothing_and_keeps_the_time_left(gm, day):
    fighter, thief = gm.character(), gm.character("Sly", class_name="Thief")
    gm.order(fighter, "congregation", RecruitingPlan("the Sun"))
    gm.order(fighter, "militia", DRILL)
    gm.order(fighter, "militia", DRILL, wait=10)
    gm.do(bring_charge, thief, Accusation("brawling"))
    gm.do(record_verdict, thief, Verdict(jail_days=5))
    gm.do(clock.set_date, day)
    first, second = gm.queue(fighter)
    assert (gm.today, first.due, second.not_before, gm.past_runs(fighter)) == (day, day + 7, day + 10, [])
    assert (congregation_of(gm.campaign, fighter).month_ends, standing(gm.campaign, thief).jailed_until) == (
        day + 28,
        day + 5,
    )
