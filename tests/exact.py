"""Exact odds from icepool, as an independent check of ours."""

from fractions import Fraction


def chances(die):
    return {outcome: Fraction(ways, die.denominator()) for outcome, ways in die.items() if ways}
