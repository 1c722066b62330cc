import icepool
import pytest

from rules.dice import read_formula
from rules.distribution import distribution_of
from rules.odds import can_count


def chances_at_most(die):
    return dict(zip(die.outcomes(), map(float, die.probabilities("<=")), strict=True))


@pytest.mark.parametrize("dice", ["d1", "d%", "2d6", "3d6", "7d20", "100d6"])
def test_plain_dice_are_counted_exactly(dice):
    formula = read_formula(dice)
    expected, ours = (
        chances_at_most(formula.pools[0][0].number @ icepool.d(formula.pools[0][0].sides)),
        distribution_of(formula),
    )
    assert {total: ours.at_most(total) for total in expected} == expected
    assert (ours.at_most(ours.least - 1), ours.at_least(ours.most + 1)) == (0, 0)


@pytest.mark.parametrize("dice", ["1d4p", "3d6p", "2d2p"])
def test_penetrating_dice(dice):
    formula = read_formula(dice)
    one = (icepool.d(formula.pools[0][0].sides) - 1).explode(depth=50) + 1
    die, ours = formula.pools[0][0].number @ one, distribution_of(formula)
    expected = chances_at_most(die)
    assert {total: ours.at_most(total) for total in expected} == pytest.approx(expected, abs=1e-12)
    assert ours.mean == pytest.approx(float(die.mean()))


@pytest.mark.parametrize("dice", ["600d2", "250d6", "130d20"])
def test_too_many_to_count_are_right_to_five_places(dice):
    formula = read_formula(dice)
    expected, ours = (
        chances_at_most(formula.pools[0][0].number @ icepool.d(formula.pools[0][0].sides)),
        distribution_of(formula),
    )
    assert not can_count(formula)
    assert {total: ours.at_most(total) for total in expected} == pytest.approx(expected, abs=1e-5)


@pytest.mark.parametrize(("dice", "rolled"), [("1000d1000", 1000), ("1d4p", 40), ("d1000", 1000)])
def test_bars_join_up_and_take_in_the_roll(dice, rolled):
    bars = distribution_of(read_formula(dice)).bars(100, rolled)
    assert [bar.least for bar in bars[1:]] == [bar.most + 1 for bar in bars[:-1]]
    assert len(bars) <= 100
    assert bars[0].least <= rolled <= bars[-1].most
    assert sum(bar.chance for bar in bars) == pytest.approx(1, abs=0.001)


def test_bars_of_multiplied_dice_stand_on_the_totals_that_can_come_up():
    bars = distribution_of(read_formula("d4x100+5")).bars(100)
    assert [(bar.least, bar.most, bar.chance) for bar in bars] == [(n, n, 0.25) for n in (105, 205, 305, 405)]


def test_kept_dice_too_many_to_count_are_sampled():
    spread = distribution_of(read_formula("1000d1000kh500"))
    assert (spread.sampled, spread.mean) == (True, pytest.approx(375_125, rel=0.005))
