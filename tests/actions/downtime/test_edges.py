"""Rules that one small slip in the scheduler would break, with nothing else to show for it."""

import pytest
from msgspec import structs

from app.actions import delve
from app.actions.congregation import CongregationSheet, edit_congregation
from app.actions.downtime import clock, law
from app.actions.downtime.edits import SpellSheet, add_spell
from app.actions.party import edit_character
from app.models.delves import DelveRecord
from app.views.delvers import Delve
from app.views.downtime.agenda import dangers
from app.views.downtime.orders import Stage
from app.views.downtime.standing import congregation_of, standing
from app.views.sheets import character_sheet
from rules.downtime.activity import Outcome
from rules.downtime.congregation import RecruitingPlan
from rules.downtime.project import Project, ProjectKind, ProjectPlan
from rules.downtime.research import ResearchPlan
from rules.downtime.thieving import Verdict
from rules.effects import Perish
from rules.money import GP
from rules.people import Status
from rules.procedures.forms import answers_type
from rules.settlement import DelveReport, ReturnFigures


def test_renaming_someone_does_not_bring_back_an_overruled_objection(gm):
    osric = gm.character(purse=1000 * GP)
    gm.order(osric, "racketeering", overrule=True, wait=2)
    gm.do(edit_character, osric, structs.replace(character_sheet(gm.campaign, gm[osric]), name="Oswald"))
    assert gm.advance(2).stops == ()
    assert (gm.queue(osric)[0].state, gm.told(2)[0]) == (Stage.RUNNING, "Oswald starts running rackets.")


def test_overruling_one_objection_waives_no_other(gm):
    osric = gm.character(purse=9000 * GP)
    gm.order(osric, "research", ResearchPlan("Frost", level=1, approved=True), overrule=True, wait=2)
    gm.do(add_spell, osric, SpellSheet("Frost"))
    [stop] = gm.advance(5).stops
    assert stop.text.endswith("Osric knows Frost already.")
    assert (gm.today, gm.queue(osric)[0].state, gm[osric].purse) == (2, Stage.PAUSED, 9000 * GP)


def test_a_death_that_a_built_in_activity_returns_at_once_is_carried_out(gm, monkeypatch):
    monkeypatch.setattr(Project, "resolve", lambda *_: Outcome("fell", "The wall falls.", (Perish("A wall"),)))
    osric = gm.character()
    gm.order(osric, "project", ProjectPlan("a wall", ProjectKind.BUILDING, 0, 3), times=2)
    gm.advance(9)
    assert (gm[osric].status, gm[osric].fate, gm[osric].ended_day, gm.queue(osric)) == (Status.DEAD, "A wall", 3, [])


@pytest.mark.parametrize("day", [-30, 200])
def test_setting_the_date_in_mid_delve_moves_the_departure_too(gm, day):
    osric = gm.character()
    gm.advance(10)
    gm.start_session()
    delve_id = gm.do(delve.leave_on_delve, [osric])
    gm.do(clock.set_date, day)
    gm.do(delve.return_from_delve, DelveReport(ReturnFigures(2)))
    stored = gm.campaign.row(DelveRecord, Delve, delve_id)
    assert (stored.left_day, stored.returned_day, gm.today) == (day, day + 2, day + 2)


def test_a_charge_ends_a_run_of_months(gm):
    sly = gm.character(class_name="Thief", purse=900 * GP)
    gm.define('[[activity]]\nname = "Lurk"\nsteps = \'if d2 = 1: charge "Lurking"\'')
    gm.order(sly, "own:Lurk", times=3, plan=answers_type(())())
    gm.advance(1, roll=[2])
    assert standing(gm.campaign, sly).in_a_row == 1
    gm.advance(1, roll=[1])
    gm.do(law.record_verdict, sly, Verdict(acquitted=True))
    assert [(order.began, order.in_a_row) for order in gm.queue(sly)] == [(2, 0)]


def test_setting_the_date_is_no_break_in_a_run_of_months(gm):
    osric, work = gm.character(), ProjectPlan("a wall", ProjectKind.BUILDING, 0, 3)
    gm.order(osric, "project", work)
    gm.advance(3)
    gm.do(clock.set_date, 50)
    gm.order(osric, "project", work)
    assert gm.queue(osric)[0].in_a_row == 1


@pytest.mark.parametrize(("began", "endangered"), [(20, False), (21, True)])
def test_energy_is_counted_on_until_the_day_before_it_lapses(gm, began, endangered):
    ada = gm.character("Ada", class_name="Cleric", level=5, purse=1000 * GP)
    gm.order(ada, "congregation", RecruitingPlan("the Sun", 0))
    gm.advance(began)
    gm.do(edit_congregation, ada, CongregationSheet("the Sun", 0, 0, 5000 * GP))
    gm.order(ada, "research", ResearchPlan("Frost", level=1, approved=True))
    assert bool(dangers(gm.campaign)) == endangered


def test_a_congregations_month_keeps_the_terms_that_it_began_under(gm):
    ada = gm.character("Ada", class_name="Cleric", level=5)
    gm.order(ada, "congregation", RecruitingPlan("the Sun", 0))
    gm.do(edit_congregation, ada, CongregationSheet("the Sun", 100, 0, 0))
    gm.house_rule("downtime.congregation.energy", 0)
    gm.order(ada, "ministering", until_stopped=True)
    energies = []
    for _ in range(2):
        gm.advance(28)
        energies.append(congregation_of(gm.campaign, ada).energy)
    assert energies == [200 * GP, 0]
