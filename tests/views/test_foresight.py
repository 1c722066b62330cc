"""What the briefing, the GM's copies and the recap say of orders and bills to come."""

from random import Random

import pytest

from app.actions.delve import leave_on_delve, return_from_delve
from app.actions.succession import Death, record_death
from app.exchange.printouts.gm_copy import gm_bulletin
from app.exchange.printouts.recap import recap
from app.views.briefing.coming import coming_up
from app.views.briefing.shortfalls import shortfalls
from app.views.downtime.due import next_result
from app.views.people import gone
from app.views.public.bulletin import Disclosure, Part
from app.views.public.news import bulletin
from rules.downtime.learning import LearningPlan
from rules.downtime.militia import MilitiaPlan
from rules.downtime.project import ProjectKind, ProjectPlan
from rules.downtime.research import ResearchPlan
from rules.money import GP
from rules.people import Status
from rules.rollers import RandomDice
from rules.settlement import DelveReport, ReturnFigures
from tests.own import OwnGM, toml

BOAT = ProjectPlan("a boat", ProjectKind.BUILDING, 100 * GP, 7)


@pytest.fixture
def gm(campaign):
    return OwnGM(campaign)


def short(gm):
    return [each.text for each in shortfalls(gm.campaign)]


def test_an_order_that_runs_beside_the_queue_is_in_the_gms_copy_and_the_recap(gm):
    osric = gm.character(purse=1000 * GP)
    gm.start_session()
    gm.order(osric, "project", ProjectPlan("a tower", ProjectKind.BUILDING, 100 * GP, 30, by_others=True))
    gm.order(osric, "militia", MilitiaPlan(5, "spear"))
    [doer] = gm_bulletin(gm.campaign, Part.DOWNTIME, range(0)).downtime.doers
    assert [order.doing for order in doer.orders] == ["Drilling 5 militia", "Having work done on a tower"]
    assert recap(gm.campaign).splitlines()[-2:] == [f"• Osric: {order.doing}, {order.when}" for order in doer.orders]


def test_the_orders_of_someone_below_have_no_sure_date(gm):
    osric = gm.character(purse=1000 * GP)
    gm.start_session()
    gm.do(leave_on_delve, [osric])
    gm.order(osric, "project", BOAT)
    [doer] = bulletin(gm.campaign, Disclosure(), Part.DOWNTIME).downtime.doers
    assert [order.when for order in doer.orders] == ["since 1 Thaw", "1 Thaw to 8 Thaw or later"]
    assert next_result(gm.campaign) is None


def test_rackets_are_counted_on(gm):
    nix, sly = (gm.character(name, class_name="Thief") for name in ("Nix", "Sly"))
    gm.order(nix, "racketeering")
    for thief in (nix, sly):
        gm.order(thief, "project", BOAT, wait=1)
    assert short(gm) == ["Sly cannot pay 100 gp for working on a boat on 2 Thaw: 100 gp short."]


@pytest.mark.parametrize(("purse", "lacking"), [(2500, []), (2499, ["1 gp short."])])
def test_research_costs_less_once_the_library_has_grown(gm, purse, lacking):
    sage = gm.character("Sage", class_name="Magic-user", purse=purse * GP)
    gm.give_library(sage, 9500 * GP)
    gm.order(sage, "research", ResearchPlan("Frost", approved=True), wait=1)
    assert [text.partition(": ")[2] for text in short(gm)] == lacking


@pytest.mark.parametrize(
    ("steps", "said"),
    [
        ("pay 5", "Toll, for Osric: 5 gp."),
        ("pay 5\nif d6 = 2: pay 100", "Toll, for Osric: 5 gp or more."),
        ('pay 5\nif ask("Raided?"): pay 100', "Toll, for Osric: 5 gp or more."),
    ],
)
def test_a_bill_is_sure_only_if_no_die_or_question_bears_on_it(gm, steps, said):
    gm.define(toml("holding", "Toll", steps, every=7))
    gm.open(gm.character(), "Toll")
    assert [each.text for each in coming_up(gm.campaign)] == [said]


def test_two_parties_that_come_home_on_one_day_are_told_apart(gm):
    gm.house_rule("delve.real_time", True)
    people = gm.character("Ann"), gm.character("Bob")
    gm.start_session()
    for who in people:
        gm.do(return_from_delve, DelveReport(ReturnFigures(3)), gm.do(leave_on_delve, [who]))
    assert [each.text for each in coming_up(gm.campaign)] == ["Ann is back in town.", "Bob is back in town."]


def test_the_gms_chronicle_has_the_rolls_behind_a_note(gm):
    gm.run(gm.character(), 'r = d20\nnote "It is {r}"', dice=RandomDice(Random(1)))
    [chapter] = gm_bulletin(gm.campaign, Part.HEADLINE, range(1)).chapters
    assert [event.sums for event in chapter.events if event.sums] == ["It for Osric (r): d20 = 5"]


def test_the_dead_are_found_in_any_case(gm):
    gm.do(record_death, gm.character("Élise"), Death())
    assert [who.name for who in gone(gm.campaign, (Status.DEAD,), "élise", 9)] == ["Élise"]


def test_an_order_behind_research_is_not_counted_beside_a_whole_month_of_that(gm):
    vesper = gm.character("Vesper", class_name="Magic-user", purse=5000 * GP)
    gm.order(vesper, "research", ResearchPlan("Frost Lance", approved=True))
    gm.order(vesper, "learning", LearningPlan("Web", 2))
    assert short(gm) == []
