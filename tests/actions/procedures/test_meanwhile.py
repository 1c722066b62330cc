"""What the GM's procedures, and the GM's corrections, do to things that are already under way."""

from random import Random

import pytest

from app.actions import chronicle, town_board
from app.actions.delve import leave_on_delve, return_from_delve
from app.actions.downtime import clock, projects
from app.actions.play import perform
from app.actions.session import end_session, set_sold_out
from app.actions.succession import Death, record_death
from app.views.chronicle import entries
from app.views.downtime.projects import shelved_by
from app.views.public.statement import player_statement
from app.views.session import sold_out
from app.views.town_board import card
from rules.downtime.project import ProjectKind, ProjectPlan
from rules.money import GP
from rules.rollers import RandomDice
from rules.settlement import DelveReport, ReturnFigures
from tests.gm import Script
from tests.own import toml

TUNNEL = ProjectPlan("a tunnel", ProjectKind.BUILDING, 0, 10)


@pytest.mark.parametrize("ticked", [False, True])
def test_one_who_dies_in_the_days_of_a_delve_has_no_share(gm, ticked):
    ann, bob = gm.character("Ann"), gm.character("Bob")
    gm.start_session()
    gm.run(ann, 'after 2 days: die "Poison"')
    gm.do(leave_on_delve, [ann, bob])
    report = DelveReport(ReturnFigures(3, 500 * GP), {ann: "An orc"} if ticked else {})
    gm.do(return_from_delve, report, dice=RandomDice(Random(1)))
    assert (gm[ann].fate, gm.gold(ann), gm[ann].xp, gm.gold(bob), gm[bob].xp) == ("Poison", 0, 0, 500, 500)


def test_a_project_keeps_its_days_through_a_busy_spell(gm):
    ann = gm.character("Ann")
    order = gm.order(ann, "project", TUNNEL)
    gm.advance(2)
    gm.run(ann, "busy 14 days", overrule=True)
    gm.do(projects.set_aside, order)
    assert [each.rest.days for each in shelved_by(gm.campaign, ann)] == [8]


@pytest.mark.parametrize("deed", [projects.take_up, projects.abandon])
def test_a_project_that_was_set_aside_can_be_dealt_with_in_secret(gm, deed):
    ann = gm.character("Ann")
    gm.do(projects.set_aside, gm.order(ann, "project", TUNNEL))
    heard, [shelved] = gm.heard(), shelved_by(gm.campaign, ann)
    perform(gm.campaign, lambda play: deed(play, shelved.id), Script(), secret=True)
    assert (gm.heard(), shelved_by(gm.campaign, ann)) == (heard, [])


def test_a_dated_card_keeps_its_days_when_the_date_is_set(gm):
    pinned = gm.do(town_board.pin_card, town_board.CardSheet("The ransom", days=20))
    gm.do(clock.set_date, 400)
    assert card(gm.campaign, pinned).day == 420


def test_goods_marked_sold_out_between_sessions_are_short_in_the_next(gm):
    gm.character()
    gm.start_session()
    gm.do(end_session)
    gm.do(set_sold_out, "Oil", True)
    gm.start_session()
    assert sold_out(gm.campaign) == ["Oil"]


def test_a_death_is_no_note_to_be_removed(gm):
    gm.do(record_death, gm.character(), Death("A pit"))
    gm.refused("Only a note can be removed.", chronicle.remove_note, entries(gm.campaign)[0].id)


@pytest.mark.parametrize("who", ["fights  # fighters and their like", 'fights and (level > 0 or class = "Up and up")'])
def test_who_may_is_split_only_where_its_conditions_join(gm, who):
    osric, nix = gm.character("Osric"), gm.character("Nix", class_name="Thief")
    gm.define(toml("activity", "Jousting", "gain 1", days="1", who=who))
    statements = (player_statement(gm.campaign, gm[each].player_id) for each in (osric, nix))
    assert [[line for line in s.people[0].lines_to_send if "Joust" in line] for s in statements] == [
        ["Osric: Jousting"],
        [],
    ]
