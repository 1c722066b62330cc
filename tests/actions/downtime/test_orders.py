import pytest

from app.actions.downtime import law, orders
from app.actions.downtime.clock import Progress
from app.actions.people import gain_or_spend
from app.actions.standing import hold, imprison
from app.views.briefing.coming import coming_up
from app.views.briefing.shortfalls import shortfalls
from app.views.downtime.agenda import agenda, open_stops
from app.views.downtime.due import next_result
from app.views.downtime.offers import MOST_QUEUED, Timing
from app.views.downtime.orders import Stage
from app.views.downtime.public import PublicOrder, known_orders
from app.views.downtime.standing import militia
from rules.audience import PUBLIC
from rules.downtime.learning import LearningPlan
from rules.downtime.militia import MilitiaPlan
from rules.downtime.project import ProjectKind, ProjectPlan
from rules.downtime.research import ResearchPlan
from rules.downtime.theft import TheftPlan
from rules.downtime.thieving import Verdict
from rules.downtime.training import TrainingPlan
from rules.money import GP
from rules.refusal import Refused
from rules.stops import StopReason
from tests.gm import dump

DRILL = MilitiaPlan(4, "spear", emergency=True)


def work(name, days=5, cost=0):
    return ProjectPlan(name, ProjectKind.OTHER, cost * GP, days)


def planned(gm, person_id):
    return [(b.run.plan.name, b.start) for b in agenda(gm.campaign, person_id).orders]


def test_orders_run_one_at_a_time_and_repeat(gm):
    osric = gm.character()
    gm.order(osric, "militia", DRILL, times=2)
    gm.order(osric, "project", work("a hut"), wait=20)
    gm.advance(28)
    assert gm.past_runs(osric) == [
        ("militia", 0, 7, "drilled"),
        ("militia", 7, 14, "drilled"),
        ("project", 20, 25, "finished"),
    ]
    assert gm.queue(osric) == []


def test_an_endless_order_runs_until_it_is_stopped(gm):
    osric = gm.character()
    endless = gm.order(osric, "militia", DRILL, until_stopped=True)
    gm.advance(30)
    gm.do(orders.stop_repeating, endless)
    gm.advance(30)
    assert len(militia(gm.campaign)) == 5


def test_a_refused_order_pauses_the_queue_until_the_gm_acts(gm):
    osric = gm.character(purse=10 * GP)
    gm.order(osric, "militia", DRILL)
    dear = gm.order(osric, "project", work("a tower", cost=50))
    gm.order(osric, "militia", DRILL)
    assert gm.advance(28) == Progress(arrived=False, stops=tuple(open_stops(gm.campaign)))
    [stop] = open_stops(gm.campaign)
    assert (gm.today, stop.reason) == (7, StopReason.REFUSED)
    assert stop.text == "Osric cannot start working on a tower. That costs 50 gp; Osric has 10 gp (40 gp short)."
    assert gm.advance(10).arrived
    with pytest.raises(Refused, match="That costs 50 gp"):
        gm.do(orders.change_order, dear, work("a tower", cost=50), Timing())
    gm.do(orders.change_order, dear, work("a tower", cost=50), Timing(), overrule=True)
    assert (gm[osric].purse, gm.queue(osric)[0].due) == (-40 * GP, 22)


@pytest.mark.parametrize(("repeats", "jail", "began"), [(False, 0, 20), (True, 0, 20), (False, 30, 40)])
def test_paused_lessons_start_on_the_day_when_they_can(gm, repeats, jail, began):
    osric, bo = gm.character(level=4, purse=1000 * GP), gm.character("Bo", purse=100 * GP)
    gm.order(bo, "project", ProjectPlan("a song", ProjectKind.BUILDING, GP, 20), until_stopped=repeats)
    gm.order(osric, "training", TrainingPlan((bo,)), wait=10)
    gm.advance(60)
    if jail:
        gm.do(imprison, osric, jail)
    assert (gm.today, gm.advance(35)) == (10, Progress(True, ()))
    assert (gm.queue(osric)[0].began, open_stops(gm.campaign)) == (began, [])


def test_a_paused_order_that_has_been_paid_for_starts_before_the_clock_moves(gm):
    osric = gm.character(purse=10 * GP)
    gm.order(osric, "project", work("a tower", days=20, cost=50), wait=1)
    gm.advance(7)
    assert (gm.today, gm.advance(2).arrived, gm.queue(osric)[0].state) == (1, True, Stage.PAUSED)
    gm.do(gain_or_spend, osric, 45 * GP, "Luck")
    gm.advance(7)
    assert (gm.queue(osric)[0].began, gm[osric].purse) == (3, 5 * GP)


def test_coming_up_starts_a_pupils_dated_order_after_the_lessons(gm):
    osric, bo = gm.character(level=4, purse=1000 * GP), gm.character("Bo")
    gm.order(bo, "militia", MilitiaPlan(5, "spear"), wait=5)
    gm.order(osric, "training", TrainingPlan((bo,)))
    assert [(each.day, each.text) for each in coming_up(gm.campaign)] == [
        (28, "Osric finishes training 1 pupil."),
        (28, "Bo starts drilling 5 militia."),
    ]


def test_a_paused_order_says_what_stands_in_its_way_now(gm):
    osric = gm.character(purse=10 * GP)
    gm.order(osric, "militia", DRILL)
    gm.order(osric, "project", work("a tower", cost=50))
    gm.advance(28)
    said = []
    for _ in range(2):
        gm.do(gain_or_spend, osric, 20 * GP, "Luck")
        said += [stop.text for stop in open_stops(gm.campaign)]
    assert said == [
        "Osric cannot start working on a tower. That costs 50 gp; Osric has 30 gp (20 gp short).",
        "Osric could not start working on a tower. It will start when the clock moves.",
    ]


@pytest.mark.parametrize(
    ("drill", "lesson", "told"), [(False, False, True), (True, False, False), (False, True, False)]
)
def test_a_pupil_is_told_of_a_lesson_to_come_unless_a_secret_is_in_the_way(gm, drill, lesson, told):
    osric, bo = gm.character(level=3, purse=900 * GP), gm.character("Bo")
    gm.order(osric, "militia", DRILL, secret=drill)
    gm.order(osric, "training", TrainingPlan((bo,)), secret=lesson)
    for reader in (PUBLIC, gm[bo].player_id):
        assert known_orders(gm.campaign, bo, reader) == (PublicOrder("training under Osric", 7, 35, False),) * told


def test_an_overruled_objection_does_not_return_but_an_empty_purse_does(gm):
    cleric, osric = gm.character("Ada", class_name="Cleric"), gm.character()
    with pytest.raises(Refused, match="Only fighters can do this"):
        gm.order(cleric, "militia", DRILL)
    gm.order(cleric, "militia", DRILL, times=2, overrule=True)
    gm.order(osric, "project", work("a tower", 14, cost=50), times=2, overrule=True)
    gm.advance(14)
    assert (len(militia(gm.campaign)), gm.queue(osric)[0].state) == (2, Stage.PAUSED)


@pytest.mark.parametrize(
    ("key", "plan", "timing", "reason"),
    [
        ("militia", MilitiaPlan(0, "spear"), {}, "Recruits runs from 1"),
        ("project", work(" "), {}, "Name is needed"),
        ("project", work("x", days=0), {}, "Days runs from 1"),
        ("militia", DRILL, {"times": 0}, "Times runs from 1"),
        ("militia", DRILL, {"wait": -1}, "runs from 0"),
        ("learning", LearningPlan("Light"), {"times": 2}, "is done once"),
        ("theft", TheftPlan("mythical"), {}, "no mythical goods"),
        ("training", TrainingPlan(), {}, "at least one pupil"),
        ("training", TrainingPlan((1,)), {}, "nobody teaches themselves"),
        ("training", TrainingPlan((99,)), {}, "no longer with the party"),
        ("ministering", None, {}, "has no congregation"),
    ],
)
def test_a_senseless_order_cannot_be_overruled(gm, key, plan, timing, reason):
    osric = gm.character()
    before = dump(gm.campaign)
    with pytest.raises(Refused, match=reason):
        gm.order(osric, key, plan, overrule=True, **timing)
    assert dump(gm.campaign) == before


def test_a_henchman_takes_no_orders_and_a_queue_has_a_limit(gm):
    osric = gm.character()
    with pytest.raises(Refused, match="is a henchman"):
        gm.order(gm.follower(osric), "project", work("a hut"), overrule=True)
    gm.do(lambda play: [orders.give_order(play, osric, "militia", DRILL) for _ in range(MOST_QUEUED)])
    with pytest.raises(Refused, match="at most 50 orders"):
        gm.order(osric, "militia", DRILL)


def test_waiting_orders_move_and_change_but_one_under_way_does_not(gm):
    osric = gm.character()
    first, second, third = (gm.order(osric, "project", work(name)) for name in "ABC")
    gm.do(orders.shift_order, third, -1)
    assert planned(gm, osric) == [("A", 0), ("C", 5), ("B", 10)]
    with pytest.raises(Refused, match="already the first"):
        gm.do(orders.shift_order, third, -1)
    gm.do(orders.move_order, third, 30)
    gm.do(orders.change_order, second, work("b", days=2), Timing())
    gm.order(osric, "project", work("D"), wait=12)
    gm.order(osric, "project", work("E"))
    assert planned(gm, osric) == [("A", 0), ("b", 5), ("D", 12), ("C", 30), ("E", 35)]
    with pytest.raises(Refused, match="under way"):
        gm.do(orders.move_order, first, 3)


def test_cancelling_refunds_nothing_and_starts_the_next(gm):
    osric = gm.character(purse=100 * GP)
    first = gm.order(osric, "project", work("A", cost=30), times=3)
    gm.order(osric, "project", work("B"))
    gm.advance(2)
    gm.do(orders.cancel_order, first)
    assert (gm[osric].purse, planned(gm, osric), gm.queue(osric)[0].state) == (70 * GP, [("B", 2)], Stage.RUNNING)


def test_cancelling_research_warns_first(gm):
    nyx = gm.character(class_name="Elf", purse=5000 * GP)
    research = gm.order(nyx, "research", ResearchPlan("Frost Lance", approved=True))
    with pytest.raises(Refused, match="All progress on the research is lost"):
        gm.do(orders.cancel_order, research)
    gm.do(orders.cancel_order, research, overrule=True)
    assert gm.queue(nyx) == []


def test_an_order_under_way_keeps_its_terms_and_the_next_run_takes_the_new_ones(gm):
    thief = gm.character(class_name="Thief")
    gm.order(thief, "racketeering", times=2)
    gm.house_rule("downtime.racketeering.take", 7 * GP)
    gm.house_rule("downtime.common.month", 10)
    gm.advance(38, trouble=[6])
    assert gm[thief].purse == 107 * GP
    assert [past[1:3] for past in gm.past_runs(thief)] == [(0, 28), (28, 38)]


def test_a_pupil_is_busy_and_their_own_orders_wait(gm):
    teacher = gm.character(level=3, purse=2000 * GP)
    squire = gm.follower(teacher, "Hob", class_name="Fighter")
    gm.order(teacher, "training", TrainingPlan((squire,)))
    gm.order(squire, "militia", DRILL)
    with pytest.raises(Refused, match="Hob is training under Osric"):
        gm.order(gm.character("Brand", level=3, purse=2000 * GP), "training", TrainingPlan((squire,)))
    gm.advance(35, training=[4])
    assert (gm[squire].xp, gm.past_runs(squire)) == (
        800,
        [("training", 0, 28, "trained"), ("militia", 28, 35, "drilled")],
    )


def test_a_paused_order_that_has_been_paid_for_is_counted_on_but_waits_for_the_clock(gm):
    osric, nyx = gm.character(purse=10 * GP), gm.character("Nyx")
    gm.order(osric, "project", work("a tower", days=20, cost=50), wait=1)
    gm.order(osric, "project", work("a wall", cost=20))
    gm.advance(7)
    gm.do(gain_or_spend, osric, 45 * GP, "Luck")
    gm.do(lambda play: (play.name_step("Charge"), hold(play, nyx, "theft")))
    gm.do(law.record_verdict, nyx, Verdict(jail_days=30))
    assert (gm.queue(osric)[0].state, next_result(gm.campaign)) == (Stage.PAUSED, 21)
    assert [each.amount for each in shortfalls(gm.campaign)] == [15 * GP]
    gm.do(imprison, osric, 3)
    assert open_stops(gm.campaign)[0].text.endswith("It will start once they are free.")
