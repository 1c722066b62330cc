from fractions import Fraction

import pytest

from rules.odds import chance_that
from rules.services import repair_price, silver_runs_out


@pytest.mark.parametrize("nth", range(1, 8))
def test_the_nth_silvering_uses_up_the_silver_n_times_in_six(ruleset, nth):
    assert chance_that(lambda dice: silver_runs_out(nth, ruleset.services, dice)) == Fraction(min(nth, 6), 6)


def test_a_notch_costs_a_third_and_only_the_total_is_rounded_up(ruleset):
    assert [repair_price(1000, notches, ruleset.services) for notches in range(5)] == [0, 334, 667, 1000, 1334]
