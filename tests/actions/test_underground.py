import pytest

from app.actions import underground
from app.actions.delve import leave_on_delve, return_from_delve
from app.actions.succession import Death, record_death
from app.views.base import ruleset
from app.views.chronicle import entries
from app.views.delvers import members, party_below, party_name
from app.views.haul import lights
from rules.people import Status
from rules.settlement import DelveReport, ReturnFigures


@pytest.fixture
def torch(campaign):
    return ruleset(campaign).delve.lights[0]


@pytest.fixture
def lamp(campaign):
    return ruleset(campaign).delve.lights[1]


def left(gm, delve):
    return [(light.name, light.turns_left) for light in lights(gm.campaign, delve)]


def turns(gm, delve, count):
    for _ in range(count):
        gm.do(underground.next_turn, delve)


def test_a_torch_burns_six_turns_and_a_lamp_twenty_four(gm, osric, nyx, torch, lamp):
    gm.item(osric, "Torches")
    gm.item(osric, "Flask of oil")
    delve = gm.do(leave_on_delve, [osric, nyx])
    gm.do(underground.kindle, delve, torch, nyx)
    gm.do(underground.kindle, delve, lamp, osric)
    turns(gm, delve, 5)
    assert (left(gm, delve), gm.items(osric)) == ([("Torch", 1), ("Lamp", 19)], [("Torches", 5)])
    turns(gm, delve, 1)
    assert (left(gm, delve), party_below(gm.campaign, delve).turns) == ([("Lamp", 18)], 6)
    assert gm.told(3) == ["Nyx lights a torch, from Osric's pack.", "Osric lights a lamp.", "Nyx's torch burns out."]


def test_a_light_that_is_put_out_keeps_its_turns(gm, osric, lamp):
    delve = gm.do(leave_on_delve, [osric])
    gm.do(underground.kindle, delve, lamp, overrule=True)
    [light] = lights(gm.campaign, delve)
    for burning in (False, True):
        gm.do(underground.set_burning, delve, light.id, burning)
        turns(gm, delve, 2)
    assert left(gm, delve) == [("Lamp", 22)]
    gm.do(underground.lose_light, delve, light.id)
    assert left(gm, delve) == []


def test_fuel_comes_from_the_bearer_first_and_never_from_town_loot_or_secrets(gm, osric, nyx, brand, torch, lamp):
    for who in (osric, nyx):
        gm.item(who, "Torches")
    gm.item(brand, "Oil")
    gm.item(osric, "Oil painting", loot=True)
    gm.item(osric, "Oil", secret=True)
    gm.item(osric, "Coil of rope")
    delve = gm.do(leave_on_delve, [osric, nyx])
    gm.do(underground.kindle, delve, torch, nyx)
    assert (gm.items(osric)[0], gm.items(nyx)) == (("Torches", 6), [("Torches", 5)])
    gm.refused("Nobody in the party has any oil", underground.kindle, delve, lamp, osric)


@pytest.mark.parametrize(("modifier", "roll", "holds"), [(0, 6, True), (0, 7, False), (2, 8, True), (-1, 6, False)])
def test_a_morale_check_is_at_or_under_the_score_and_changes_nothing(gm, osric, modifier, roll, holds):
    wat = gm.follower(osric)
    before = gm[wat]
    assert gm.do(underground.check_morale, wat, modifier, dice={"morale": [roll]}) is holds
    assert (gm[wat], entries(gm.campaign)[0].betrays) == (before, "morale")
    gm.refused("only followers have morale", underground.check_morale, osric)


def test_the_return_lists_those_who_died_or_deserted_below(gm, trio, osric, nyx):
    hob, wat = gm.follower(osric, "Hob", class_name="Fighter"), gm.follower(osric)
    gm.refused("not on a delve", underground.desert, hob)
    delve = gm.do(leave_on_delve, [*trio, hob, wat])
    gm.do(underground.desert, hob)
    gm.do(record_death, wat, Death("A pit"))
    assert (gm[hob].status, [who.id for who in members(gm.campaign, delve)]) == (Status.LEFT, trio)
    home = gm.do(return_from_delve, DelveReport(ReturnFigures(1, 300), {nyx: "A dart"}))
    assert [[who.name for who in group] for group in (home.settled.dead, home.left)] == [["Wat", "Nyx"], ["Hob"]]
    assert (gm[hob].purse, gm[wat].fate) == (0, "A pit")


def test_the_party_lights_the_torches_of_its_dead_and_keeps_a_characters_name(gm, osric, nyx, torch):
    gm.item(osric, "Torches")
    delve = gm.do(leave_on_delve, [osric, gm.follower(osric, "Wat"), nyx])
    gm.do(record_death, osric, Death(), dice={"estate": ["later"]})
    gm.do(underground.kindle, delve, torch, nyx)
    assert (gm.items(osric), gm.told(1)) == ([("Torches", 5)], ["Nyx lights a torch, from Osric's pack."])
    assert party_name(gm.campaign, delve) == "Nyx's party"
