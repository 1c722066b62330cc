import pytest

from rules.fields import Die, describe
from rules.odds import chance_that
from rules.refusal import BadInput

DIE = describe("die", Die)


@pytest.mark.parametrize("die", ["2d6+1d4", "4d6kh3", "d66", "d200", "33d6", "d100+d100", "50d4p"])
def test_a_die_field_takes_the_formulas(die):
    assert DIE.read(die) == die


@pytest.mark.parametrize("die", ["1000d1000", "d201", "34d6kh1", "d100x100+d100"])
def test_every_die_field_has_one_bound(die):
    with pytest.raises(BadInput, match="is too many dice"):
        DIE.read(die)


def test_the_odds_of_two_of_the_biggest_are_within_the_bound_on_work():
    assert chance_that(lambda dice: dice.roll("d200", "", "") == dice.roll("d100+d100", "", "")) * 200 == 1
