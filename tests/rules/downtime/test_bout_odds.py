from collections import Counter
from math import sqrt
from random import Random

import pytest

from rules.downtime.bout import Bout, Ending, Gladiator, Stakes, fight_round
from rules.downtime.bout_odds import bout_odds
from rules.rollers import RandomDice

SIDES = {
    "one opponent": [(9, 5, 17, "1d8+1", 2), (7, 4, 19, "2d4")],
    "a penetrating die and a penalty": [(6, 7, 19, "1d4p"), (5, 7, 15, "1d6-3")],
    "three opponents, one down": [(14, 2, 12, "1d10"), (3, 7, 19, "1d6"), (4, 7, 19, "1d6", 4), (5, 6, 17, "1d8")],
    "three standing": [(9, 5, 10, "2d6"), (2, 9, 15, "1d6"), (3, 7, 17, "1d4"), (4, 6, 17, "1d8")],
}


def bout_of(sides):
    return Bout(Stakes(0), tuple(Gladiator(str(number), 1, *side) for number, side in enumerate(sides)))


def played(bout, combat, times):
    dice, endings = RandomDice(Random(1)), Counter()
    for _ in range(times):
        fought, dice.rolled = bout, []
        while not fought.ending:
            fought = fight_round(fought, combat, dice)
        endings[fought.ending] += 1
    return {ending: endings[ending] / times for ending in Ending}


@pytest.mark.parametrize("name", SIDES)
def test_the_odds_agree_with_played_bouts(ruleset, name):
    bout, combat, times = bout_of(SIDES[name]), ruleset.downtime.arena.combat, 2000
    for ending, share in played(bout, combat, times).items():
        chance = bout_odds(bout, combat)[ending]
        assert abs(share - chance) <= 3.5 * sqrt(chance * (1 - chance) / times), ending


def test_two_opponents_who_fall_to_any_blow(ruleset):
    """Each blow lands half the time and fells. The fighter leads 5 times in 12, and ties 2."""
    lead, tie, half = 5 / 12, 2 / 12, 1 / 2
    to_the_duel = half * (lead * half + (1 - lead) * half**2) / (1 - half**3)
    won, drawn = (half * half + half * half * lead) / (1 - half**2), half * half * tie / (1 - half**2)
    found = bout_odds(bout_of([(1, 9, 20, "1d1")] * 3), ruleset.downtime.arena.combat)
    assert (found[Ending.WON], found[Ending.DRAWN]) == pytest.approx((to_the_duel * won, to_the_duel * drawn), abs=1e-6)


def test_a_finished_bout_is_certain_and_an_endless_one_has_no_odds(ruleset):
    combat = ruleset.downtime.arena.combat
    assert bout_odds(bout_of([(5, 5, 19, "1d8"), (5, 5, 19, "1d8", 5)]), combat) == {"won": 1, "lost": 0, "drawn": 0}
    assert bout_odds(bout_of([(1000, -9, 19, "1d1")] * 2), combat) is None
