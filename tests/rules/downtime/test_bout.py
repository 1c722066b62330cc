import pytest

from rules.downtime.bout import Bout, Ending, Gladiator, Round, Stakes, fight_round
from tests.gm import Script


def fought(ruleset, sides, **rolls):
    dice = Script(rolls)
    bout = fight_round(Bout(Stakes(0), sides), ruleset.downtime.arena.combat, dice)
    assert not dice.unused
    return bout


def gladiator(name, hp=5, ac=5, thac0=19):
    return Gladiator(name, 1, hp, ac, thac0, "d8")


@pytest.mark.parametrize(
    ("ac", "roll", "hits"), [(5, 14, True), (5, 13, False), (-9, 20, True), (30, 1, False), (30, 2, True)]
)
def test_a_blow_lands_on_thac0_less_ac_always_on_20_and_never_on_1(ruleset, ac, roll, hits):
    sides = gladiator("A"), gladiator("B", ac=ac)
    bout = fought(ruleset, sides, initiative=[6, 1], attack=[roll, 1], damage=[2] * hits)
    assert bout.sides[1].hp_left == (3 if hits else 5)


def test_one_who_falls_first_does_not_strike_back(ruleset):
    bout = fought(ruleset, (gladiator("A"), gladiator("B")), initiative=[2, 5], attack=[14], damage=[8])
    assert bout.ending is Ending.LOST
    assert bout.rounds == (Round("Round 1: B strikes first (5 to 2).", ("B hits A for 8 (14, needs 14). A yields.",)),)


def test_the_bout_goes_on_while_any_opponent_stands(ruleset):
    sides = gladiator("A"), gladiator("B"), gladiator("C")
    bout = fought(ruleset, sides, initiative=[6, 1], attack=[20, 20], damage=[5, 1])
    assert ([side.hp_left for side in bout.sides], bout.ending) == ([4, 0, 5], None)
