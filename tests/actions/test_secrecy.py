"""Secrecy belongs to the cause, and all that came of it follows."""

from random import Random

import pytest
from msgspec import structs

from app.actions import delve, hiring, items, market
from app.actions.awards import XpGrant, award_xp_to
from app.actions.chronicle import Wording, reword
from app.actions.downtime import clock, law, orders
from app.actions.play import perform
from app.actions.secrecy import confide, set_secret
from app.actions.succession import Death, record_death
from app.views.base import ruleset
from app.views.chronicle import entries
from app.views.downtime.agenda import open_stops
from app.views.downtime.timeline import history
from app.views.people import item, items_of
from app.views.public.bulletin import Disclosure
from app.views.public.events import public_event
from app.views.public.known import as_known, known_purse
from rules.downtime.activity import NoPlan
from rules.downtime.assassination import AssassinationPlan
from rules.downtime.congregation import RecruitingPlan
from rules.downtime.project import ProjectPlan
from rules.downtime.thieving import Verdict
from rules.money import GP
from rules.rollers import Ask, Tape
from tests.downtime import DowntimeGM
from tests.gm import Script


@pytest.fixture
def gm(campaign):
    return DowntimeGM(campaign)


def known(gm, reader=0):
    """What the players read, less who joined and the passing of time."""
    events = (public_event(gm.campaign, entry, Disclosure(), reader) for entry in reversed(entries(gm.campaign)))
    return [event.text for event in events if event and not any(w in event.text for w in (" joins", "Time passes"))]


def entry(gm, words):
    return entries(gm.campaign, search=words)[-1].id


def gear(gm, owner):
    return [(each.name, each.quantity, each.secret) for each in items_of(gm.campaign, owner)]


@pytest.fixture
def risen(gm):
    """A thief who is locked out of hiring, and then reaches level 2 by a secret kill."""
    nyx = gm.character("Nyx", class_name="Thief", xp=1150, hp=4, purse=100 * GP)
    gm.follower(nyx)
    gm.start_session()
    gm.do(hiring.hire, nyx, ruleset(gm.campaign).hiring.drinks[0], dice={"hire": [1]})
    gm.order(nyx, "assassination", AssassinationPlan(bounty=0))
    gm.advance(7, skill=[8], save=[1], hit_die=[3])
    assert (gm[nyx].level, gm[nyx].locked_out) == (2, False)
    return nyx


def test_hiding_an_order_hides_its_past_its_coins_and_what_it_made(gm):
    mason = gm.character("Mason", purse=100 * GP)
    order = gm.order(mason, "project", ProjectPlan("Wand", cost=10 * GP, days=2), times=3)
    gm.advance(3)
    told = known(gm)
    assert len(told) == 3
    gm.do(orders.set_order_secret, order, True)
    assert (known(gm), known_purse(gm.campaign, gm[mason]), gear(gm, mason)) == ([], 100 * GP, [("Wand", 1, True)])
    assert [run.secret for run in history(gm.campaign, mason)] == [True]
    assert known(gm, gm[mason].player_id) == told
    gm.do(orders.set_order_secret, order, False)
    assert (known(gm), known_purse(gm.campaign, gm[mason]), gear(gm, mason)) == (told, 80 * GP, [("Wand", 1, False)])


def test_hiding_the_result_of_a_finished_order_hides_the_order_and_the_sale_of_what_it_made(gm):
    mason = gm.character("Mason", purse=100 * GP)
    gm.order(mason, "project", ProjectPlan("Wand", cost=10 * GP, days=2))
    gm.advance(2)
    gm.do(items.sell_item, items_of(gm.campaign, mason)[0].id, 1, 50 * GP)
    gm.do(set_secret, entry(gm, "finishes"), True)
    assert (known(gm), known_purse(gm.campaign, gm[mason]), gm[mason].purse) == ([], 100 * GP, 140 * GP)


def test_revealing_one_result_leaves_the_rest_of_the_order_secret(gm):
    mason = gm.character("Mason")
    gm.order(mason, "project", ProjectPlan("Wand", days=2), times=2, secret=True)
    gm.advance(4)
    gm.do(set_secret, entry(gm, "finishes"), False)
    assert known(gm) == ["Mason finishes Wand (magic item)."]
    assert gear(gm, mason) == [("Wand", 1, True), ("Wand", 1, False)]


def test_a_congregation_can_be_secret_from_the_start(gm):
    ada = gm.character("Ada", purse=5000 * GP)
    gm.order(ada, "congregation", RecruitingPlan("the Worm", 1000 * GP), secret=True)
    gm.order(ada, "ministering")
    gm.advance(28, recruits=[4])
    assert (known(gm), known_purse(gm.campaign, gm[ada]), gm[ada].purse) == ([], 5000 * GP, 3000 * GP)


def test_hiding_a_purchase_splits_the_stack(gm):
    osric = gm.character(purse=100 * GP)
    gm.start_session()
    for packs in (1, 2):
        gm.do(market.buy, osric, {"Oil": packs}, dice={"shortage": [6]})
    gm.do(set_secret, entries(gm.campaign)[0].id, True)
    assert gear(gm, osric) == [("Oil", 1, False), ("Oil", 2, True)]


def test_making_an_item_secret_hides_its_story_from_before_it_changed_hands(gm):
    osric, nyx = gm.character(), gm.character("Nyx")
    gm.do(items.give_item, gm.item(osric, "Poison"), 1, nyx)
    [poison] = items_of(gm.campaign, nyx)
    gm.do(items.edit_item, poison.id, structs.replace(item(gm.campaign, poison.id).sheet, secret=True))
    gm.do(items.use_up, poison.id)
    assert known(gm) == []


def test_anything_done_in_secret_is_hidden_with_its_level_and_can_be_confided(gm):
    osric = gm.character(hp=5)
    perform(
        gm.campaign,
        lambda play: award_xp_to(play, [osric], XpGrant(amount=2000)),
        Script({"hit_die": [4]}),
        secret=True,
    )
    assert (known(gm), as_known(gm.campaign, gm[osric]).calling, gm[osric].level) == ([], "Fighter 1", 2)
    gm.do(confide, entries(gm.campaign)[-2].id, gm[osric].player_id)
    assert (known(gm), known(gm, gm[osric].player_id)[-1]) == ([], "Osric reaches level 2 and gains 4 hp.")


def test_a_secret_level_lifts_no_lockout_that_the_players_see(gm, risen):
    seen = as_known(gm.campaign, gm[risen])
    assert (seen.level, seen.hp, seen.locked_out) == (1, 4, True)


def test_the_fees_do_not_betray_a_secret_level(gm, risen):
    gm.do(delve.leave_on_delve, [risen, 2])
    fee = gm[2].fee
    assert (gm[risen].purse, known_purse(gm.campaign, gm[risen])) == (100 * GP - 2 * fee, 100 * GP - fee)
    assert known(gm)[-1] == "The party leaves on a delve: Nyx and Wat."


def test_a_death_does_not_betray_a_secret_level_even_once_it_is_reworded(gm, risen):
    gm.do(record_death, risen, Death("A pit"))
    assert known(gm)[-2] == "Nyx (Thief) dies: A pit."
    gm.do(reword, entry(gm, "pit"), Wording("Nyx (Thief 2) falls.", "Nyx falls."))
    assert known(gm)[-2] == "Nyx falls."


def test_an_open_order_that_would_show_a_secret_level_waits_for_the_gm(gm, risen):
    gm.refused("show the level that Nyx gained in secret", gm_order, risen, secret=False)
    gm.order(risen, "racketeering")
    assert open_stops(gm.campaign) == []


def gm_order(play, who, secret):
    orders.give_order(play, who, "racketeering", NoPlan(), orders.Timing(secret=secret))


def test_a_verdicts_note_is_the_gms(gm):
    osric = gm.character()
    gm.do(law.bring_charge, osric, law.Accusation("arson"))
    gm.do(law.record_verdict, osric, Verdict(acquitted=True, note="The judge was bribed."))
    assert gm.told() == ["Tried for arson, Osric is acquitted. Your note: The judge was bribed."]
    assert known(gm) == ["Osric is charged with arson.", "Tried for arson, Osric is acquitted."]


@pytest.mark.parametrize("secret", [False, True])
def test_real_dice_are_asked_for_in_secret_when_their_cause_is(gm, secret):
    gm.order(gm.character(), "arena", secret=secret)
    with pytest.raises(Ask) as asked:
        perform(gm.campaign, lambda play: clock.advance(play, 7), Tape(Random(0), table_rolls=True))
    assert (asked.value.question.name, asked.value.secret) == ("purse", secret)
