import pytest

from app.actions import items
from app.actions.followers import dismiss
from app.actions.people import gain_or_spend
from app.actions.play import undo
from app.actions.revival import revive
from app.actions.succession import Death, hand_on_estate, record_death
from app.views.base import state
from app.views.people import items_of, roster
from app.views.session import seats
from tests.gm import dump


@pytest.fixture
def band(gm):
    osric = gm.character(purse=100_00, hp=9)
    gm.item(osric, "Sword"), gm.item(osric, "Torches"), gm.item(osric, "Rope")
    heir, other = (gm.follower(osric, name, class_name="Fighter") for name in ("Hob", "Ida"))
    gm.start_session()
    return osric, heir, other, gm.follower(osric)


def followers(gm, master):
    return [who.name for who in roster(gm.campaign).followers_of(master)]


def test_the_dead_wait_for_the_temple_and_return_with_what_they_had(gm, band):
    osric = band[0]
    gm.do(record_death, osric, Death(), dice={"heir": ["later"]})
    gm.do(revive, osric)
    assert (gm[osric].purse, gm[osric].hp_left, followers(gm, osric)) == (100_00, 1, ["Hob", "Ida", "Wat"])
    assert gm.items(osric) == [("Sword", 1), ("Torches", 6), ("Rope", 1)]
    gm.refused("Osric is not dead.", revive, osric)


def test_a_succession_that_waited_is_settled_later_and_only_once(gm, band):
    osric, heir, *_ = band
    gm.do(record_death, osric, Death(), dice={"heir": ["later"]})
    gm.do(hand_on_estate, osric, dice={"heir": [str(heir)], "estate": ["no one"]})
    gm.do(hand_on_estate, osric, dice={"estate": [str(heir)]})
    assert (gm[heir].rank, gm[heir].purse, followers(gm, heir)) == ("character", 100_00, ["Ida", "Wat"])
    gm.refused("Osric has left nothing to hand on.", hand_on_estate, osric)


def test_one_answer_keeps_everything_waiting_when_there_is_no_retainer(gm):
    osric = gm.character(purse=1)
    gm.character("Nyx"), gm.follower(osric)
    gm.do(record_death, osric, Death(), dice={"estate": ["later"], "masterless": []})
    assert (gm[osric].purse, followers(gm, None)) == (1, ["Wat"])


def test_a_settled_estate_goes_back_as_far_as_it_is_still_there(gm, band):
    osric, heir, other, wat = band
    gm.do(record_death, osric, Death(), dice={"heir": [str(heir)], "estate": [str(heir)]})
    gm.do(gain_or_spend, heir, -30_00, "")
    gm.do(items.use_up, items_of(gm.campaign, heir)[2].id)
    gm.item(heir, "Torches"), gm.do(dismiss, wat), gm.follower(heir, "New")
    before = dump(gm.campaign)
    gm.do(revive, osric, dice={"reversal": ["back"]})
    assert (gm[osric].purse, gm.items(osric)) == (70_00, [("Sword", 1), ("Torches", 6)])
    assert (gm[heir].purse, gm.items(heir), gm[heir].rank) == (0, [("Torches", 6)], "retainer")
    assert (followers(gm, osric), gm[other].morale_change) == (["Hob", "Ida", "New"], 0)
    assert [seat.character_id for seat in seats(gm.campaign)] == [osric]
    undo(gm.campaign)
    assert dump(gm.campaign) == before


def test_the_reversal_can_be_declined_and_is_not_offered_after_a_later_death(gm, band):
    osric, heir, *_ = band
    gm.do(record_death, osric, Death(), dice={"heir": [str(heir)], "estate": ["fund"]})
    gm.do(revive, osric, dice={"reversal": ["stays"]})
    gm.do(record_death, osric, Death(), dice={"estate": ["no one"]})
    gm.do(revive, osric)
    assert (gm[osric].purse, state(gm.campaign).fund, gm[heir].rank) == (0, 100_00, "character")
