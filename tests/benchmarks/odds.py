"""The exact odds of hiring, by the app's own rule and by icepool, with nothing cached."""

import time
from fractions import Fraction
from statistics import median

import icepool

from app.views.defaults import default_ruleset
from app.views.hiring import hiring_odds
from rules.dice import Term, read_formula
from rules.fields import row_for
from rules.hiring import LOCKED_OUT, NOBODY, SPECIAL
from rules.odds import _listed, ways

RULES = default_ruleset().hiring
SIDES = [read_formula(drinks.die).span[1] for drinks in RULES.drinks]


def ours(modifier):
    ways.cache_clear()
    _listed.cache_clear()
    read_formula.cache_clear()
    return [hiring_odds(drinks, (Term(modifier, "Charisma"),), RULES) for drinks in RULES.drinks]


def theirs(modifier):
    def result(natural):
        total = natural + modifier
        if total <= RULES.locked_out_on:
            return LOCKED_OUT
        if total >= RULES.special_on:
            return SPECIAL
        return row_for(RULES.rows, total).name if total >= RULES.rows[0].least else NOBODY

    dice = [icepool.Die(range(1, sides + 1)).map(result) for sides in SIDES]
    return [{outcome: Fraction(count, die.denominator()) for outcome, count in die.items()} for die in dice]


def hiring_tables():
    """The median milliseconds for the three dice's table: ours, then icepool's."""
    taken = {ours: [], theirs: []}
    for modifier in [*range(-4, 3)] * 40:
        assert ours(modifier) == theirs(modifier)
        for way, times in taken.items():
            began = time.perf_counter()
            way(modifier)
            times.append((time.perf_counter() - began) * 1000)
    return median(taken[ours]), median(taken[theirs])
