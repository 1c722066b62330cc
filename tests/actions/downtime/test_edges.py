"""Rules that one small slip in the scheduler would break, with nothing else to show for it."""

from random import Random

import pytest
from msgspec import structs

from app.actions import delve
from app.actions.congregation import CongregationSheet, edit_congregation
from app.actions.downtime import clock, law, orders, rulings
from app.actions.downtime.edits import SpellSheet, add_spell
from app.actions.party import edit_character
from app.actions.standing import occupy
from app.actions.wounds import wound
from app.models.delves import DelveRecord
from app.views.delvers import Delve
from app.views.downtime.agenda import dangers
from app.views.downtime.losses import at_stake
from app.views.downtime.offers import Timing, estimate
from app.views.downtime.orders import Stage, run_of
from app.views.downtime.public import PublicOrder, known_orders
from app.views.downtime.report import Advance, latest_advance, reports
from app.views.downtime.standing import congregation_of, standing
from app.views.sheets import character_sheet
from rules.downtime.activity import Outcome
from rules.downtime.bout import Ending, Stakes
from rules.downtime.congregation import RecruitingPlan
from rules.downtime.project import Project, ProjectKind, ProjectPlan
from rules.downtime.research import ResearchPlan
from rules.downtime.thieving import Verdict
from rules.downtime.training import TrainingPlan
from rules.effects import Perish
from rules.money import GP
from rules.people import Status
from rules.procedures.forms import answers_type
from rules.rollers import RandomDice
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


def wall(name, days=4):
    return ProjectPlan(name, ProjectKind.BUILDING, 0, days)


def names(gm, person_id):
    return [run_of(gm.campaign, order).plan.name for order in gm.queue(person_id)]


def test_an_order_for_an_earlier_day_goes_ahead_of_one_for_a_later(gm):
    osric = gm.character()
    late = gm.order(osric, "project", wall("late"), wait=20)
    gm.order(osric, "project", wall("early"), wait=5)
    assert [(order.position, order.not_before) for order in gm.queue(osric)] == [(0, 5), (1, 20)]
    gm.do(orders.shift_order, late, -1)
    assert names(gm, osric) == ["late", "early"]
    gm.refused("already the first", orders.shift_order, late, -1)


@pytest.mark.parametrize(("day", "queue"), [(11, ["moved", "other"]), (12, ["other", "moved"])])
def test_an_order_is_moved_behind_another_from_that_ones_middle_day(gm, day, queue):
    osric = gm.character()
    gm.order(osric, "project", wall("other"), wait=10)
    gm.do(orders.move_order, gm.order(osric, "project", wall("moved"), wait=30), day)
    assert names(gm, osric) == queue


def test_changing_an_order_can_hide_it_and_else_leaves_its_secrecy(gm):
    osric = gm.character()
    order = gm.order(osric, "project", wall("a wall"), wait=3)
    found = []
    for secret in (None, True, None, False):
        gm.do(orders.change_order, order, wall("a wall"), Timing(wait=3, secret=secret))
        found.append(gm.queue(osric)[0].secret)
    assert found == [False, True, True, False]


def test_the_quote_gives_the_day_on_which_an_order_would_start(gm):
    osric = gm.character()
    gm.advance(3)
    assert [estimate(gm.campaign, osric, "project", wall("a"), Timing(wait=w)).start for w in (None, 2)] == [3, 5]


def test_what_is_done_once_cannot_be_ordered_twice(gm):
    ada = gm.character(class_name="Cleric")
    plan = RecruitingPlan("the Sun", 0)
    gm.refused("Congregation is done once.", orders.give_order, ada, "congregation", plan, Timing(times=2))


def test_recruiting_is_paid_for_and_told_each_month_and_a_first_days_sum_counts_toward_a_change(gm):
    ada = gm.character("Ada", class_name="Cleric", purse=100 * GP)
    gm.order(ada, "congregation", RecruitingPlan("the Sun", 90 * GP))
    gm.order(ada, "congregation", RecruitingPlan("the Sun", 100 * GP))
    gm.order(ada, "congregation", RecruitingPlan("the Sun", 0))
    gm.refused("101 gp", orders.give_order, ada, "congregation", RecruitingPlan("the Sun", 100 * GP + 100))
    gm.order(ada, "congregation", RecruitingPlan("the Sun", 50 * GP))
    gm.advance(28)
    assert (gm[ada].purse, gm.told(2)[0]) == (0, "Ada spends 50 gp on recruiting for the Sun.")


def test_a_purse_that_waits_on_a_bout_pays_for_no_recruiting_yet(gm):
    ada = gm.character("Ada", hp=9, purse=100 * GP)
    gm.order(ada, "congregation", RecruitingPlan("the Sun", 50 * GP), overrule=True)
    gm.order(ada, "arena", wait=21)
    gm.advance(28, purse=[1], opponent=[1], opponent_hp=[4])
    assert gm[ada].purse == 50 * GP
    gm.do(rulings.end_bout, gm.queue(ada)[0].id, Ending.LOST)
    assert gm[ada].purse == 0


def test_a_bout_that_was_left_waiting_does_not_put_off_recruiting(gm):
    ada = gm.character("Ada", hp=9, purse=100 * GP)
    gm.order(ada, "congregation", RecruitingPlan("the Sun", 50 * GP), overrule=True)
    gm.order(ada, "arena")
    gm.advance(7, purse=[1], opponent=[1], opponent_hp=[4])
    gm.advance(25, overrule=True)
    assert gm[ada].purse == 0


@pytest.mark.parametrize(("ending", "told"), [(Ending.WON, "wins"), (Ending.LOST, "loses")])
def test_a_bet_is_told_as_won_or_lost(gm, ending, told):
    osric = gm.character(hp=9, purse=10 * GP)
    bout = gm.order(osric, "arena")
    gm.advance(7, purse=[1], opponent=[1], opponent_hp=[4])
    gm.do(rulings.set_stakes, bout, Stakes(0, bet=10 * GP))
    gm.do(rulings.end_bout, bout, ending)
    assert gm.told() == [f"Osric {told} 10 gp on a bet."]


def test_wounds_heal_by_the_days_that_pass(gm):
    osric = gm.character(hp=30)
    gm.house_rule("abilities.daily_healing", 2)
    gm.advance(5)
    gm.do(wound, osric, 20)
    gm.advance(3)
    assert gm[osric].wounds == 14


def test_a_lesson_shows_on_its_pupil_only_while_it_is_open_and_jail_always_does(gm):
    osric, bo = gm.character(level=5, purse=9000 * GP), gm.character("Bo")
    lesson = gm.order(osric, "training", TrainingPlan((bo,)))
    assert known_orders(gm.campaign, bo) == (PublicOrder("training under Osric", 0, 28, True),)
    gm.do(orders.set_order_secret, lesson, True)
    assert known_orders(gm.campaign, bo) == ()
    gm.do(law.bring_charge, bo, law.Accusation("arson"))
    assert known_orders(gm.campaign, bo) == (PublicOrder("held for arson", 0, None, True),)


def test_a_pupils_xp_comes_of_an_entry_of_their_own(gm):
    osric, bo = gm.character(level=5, purse=9000 * GP), gm.character("Bo")
    gm.order(osric, "training", TrainingPlan((bo,)))
    gm.do(clock.advance, 28, dice=RandomDice(Random(1)))
    assert [line.text for line in reports(gm.campaign)[-1].lines] == [f"Bo gains {gm[bo].xp:,} XP under Osric."]


def test_only_their_own_player_hears_that_an_order_is_held_up(gm):
    osric = gm.character()
    gm.order(osric, "project", ProjectPlan("a wall", ProjectKind.BUILDING, 5 * GP, 3), wait=1)
    gm.advance(1)
    assert known_orders(gm.campaign, osric) == ()
    assert [order.held_up for order in known_orders(gm.campaign, osric, gm[osric].player_id)] == [True]


def test_breaking_off_a_rest_is_told_with_the_days_that_are_left(gm):
    osric = gm.character()
    gm.advance(2)
    gm.do(occupy, osric, 5)
    assert at_stake(gm.campaign, osric) == "Breaking off cuts that short by 5 days."


def test_a_spell_needs_a_name(gm):
    gm.refused("Spell is needed.", add_spell, gm.character(), SpellSheet(""))


def test_an_order_that_is_only_running_does_not_put_off_recruiting(gm):
    ada = gm.character("Ada", class_name="Cleric", purse=100 * GP)
    gm.order(ada, "congregation", RecruitingPlan("the Sun", 50 * GP))
    gm.order(ada, "project", wall("a shrine", 40))
    gm.advance(28)
    assert gm[ada].purse == 0


def test_a_round_of_a_bout_is_told(gm):
    osric = gm.character(hp=9)
    bout = gm.order(osric, "arena")
    gm.advance(7, purse=[1], opponent=[1], opponent_hp=[4])
    gm.do(rulings.fight, bout, 1, dice={"initiative": [6, 1], "attack": [1, 1]})
    assert gm.told() == [f"After 1 round in the arena: Osric 9 hp, {gm.ruling(bout).sides[1].name} 4 hp."]


def test_a_delve_of_no_days_leaves_the_latest_report_alone(gm):
    gm.advance(3)
    gm.do(clock.pass_days, 0)
    assert latest_advance(gm.campaign) == Advance(0, 3)
