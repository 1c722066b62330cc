from random import Random

import pytest

from app.actions.delve import leave_on_delve
from app.actions.estates import NO_ONE, TO_FUND
from app.actions.succession import RELEASE, Death, hand_on_estate, record_death
from app.views.base import state
from app.views.delve import departure
from app.views.followers import bands, slots_used
from app.views.hiring import hiring_quotes
from app.views.people import roster
from app.views.session import places
from rules.money import GP
from rules.people import Alignment, Rank, Status
from rules.rollers import Ask, Tape


def test_each_heir_is_offered_with_the_others_new_morale(gm, osric):
    gm.follower(osric, "Hob", class_name="Fighter", alignment=Alignment.CHAOTIC)
    gm.follower(osric, "Sib", class_name="Thief", alignment=Alignment.LAWFUL)
    gm.follower(osric, alignment=Alignment.CHAOTIC)
    with pytest.raises(Ask) as ask:
        gm.do(record_death, osric, Death(), dice=Tape(Random(), False))
    assert [(option.label, option.detail) for option in ask.value.question.options] == [
        ("Hob, Chaotic Fighter 1", "Morale: Sib 8 → 4, Wat 5 → 8"),
        ("Sib, Lawful Thief 1", "Morale: Hob 5 → 4, Wat 5 → 5"),
        ("No heir", ""),
        ("Wait for the temple", "All stays as it is, until settled from the graveyard"),
    ]


def test_an_heir_takes_the_seat_and_the_estate_and_may_be_over_the_limit(gm, osric):
    hob = gm.follower(osric, "Hob", class_name="Fighter", charisma=3)
    sib, wat = gm.follower(osric, "Sib", class_name="Thief"), gm.follower(osric)
    gm.item(osric, "Sword")
    gm.do(record_death, osric, Death("A duel"))
    place = places(gm.campaign)[0]
    assert (place.player.name, place.character.id, place.character.rank) == ("Ann", hob, Rank.CHARACTER)
    assert (gm[hob].purse, gm.items(hob), gm[osric].purse) == (500 * GP, [("Sword", 1)], 0)
    assert (gm[sib].morale_change, gm[wat].morale_change, slots_used(gm.campaign, gm[hob])) == (-1, 0, (2, 1))
    assert "no free follower slot" in hiring_quotes(gm.campaign, hob)[0].refusal.reason
    gm.do(leave_on_delve, [hob, sib, wat])
    assert gm[hob].purse == 495 * GP


def test_without_an_heir_followers_wait_masterless_and_nobody_pays_them(gm, osric):
    hob, wat = gm.follower(osric, "Hob", class_name="Fighter"), gm.follower(osric)
    gm.do(record_death, osric, Death(), dice={"heir": [NO_ONE], "masterless": [NO_ONE]})
    band = bands(gm.campaign)[-1]
    assert (band.master, [(row.morale, row.fee) for row in band.followers]) == (None, [(7, None), (7, None)])
    plan = departure(gm.campaign, [hob, wat], on_credit=True)
    assert (plan.going, plan.unpaid) == ([gm[hob]], [gm[wat]])


def test_the_masterless_may_be_reassigned_or_released(gm, osric, nyx, brand):
    wat, ned = gm.follower(osric), gm.follower(nyx, "Ned")
    gm.do(record_death, osric, Death(), dice={"masterless": [str(brand)]})
    gm.do(record_death, nyx, Death(), dice={"masterless": [RELEASE]})
    assert (roster(gm.campaign).followers_of(brand), gm[ned].status) == ([gm[wat]], Status.DISMISSED)


def test_an_estate_can_be_handed_on_later_and_in_parts(gm, osric, brand):
    gm.item(osric, "Sword")
    gm.do(record_death, osric, Death(), dice={"estate": [NO_ONE]})
    gm.do(hand_on_estate, osric, dice={"estate": [TO_FUND]})
    gm.do(hand_on_estate, osric, dice={"estate": [str(brand)]})
    assert (state(gm.campaign).fund, gm[brand].purse, gm.items(brand)) == (500 * GP, 500 * GP, [("Sword", 1)])
    gm.refused("nothing to hand on", hand_on_estate, osric)
    gm.refused("nothing to hand on", hand_on_estate, brand)


def test_a_dead_retainers_purse_is_offered_to_their_master_first(gm, brand):
    hob = gm.follower(brand, "Hob", class_name="Fighter", purse=7)
    gm.do(record_death, hob, Death("Fever."))
    assert (gm[brand].purse, gm.told(2)) == (500_07, ["Hob (Fighter 1) dies: Fever.", "Brand inherits from Hob."])
    gm.refused("no longer in play", record_death, hob, Death())
