import pytest
from icepool import d

from rules.dice import total_of
from rules.morale import delve_terms, morale_terms, stays
from rules.odds import odds
from rules.people import Alignment, Kin
from tests.exact import chances


def test_each_alignment_under_each_master(ruleset, person):
    scores = [
        [total_of(morale_terms(person(alignment=own), person(alignment=led), ruleset.morale)) for led in Alignment]
        for own in Alignment
    ]
    assert scores == [[1, 0, -2], [-1, 1, -1], [-2, 0, 1]]


@pytest.mark.parametrize(
    ("own", "masters", "score"),
    [(Kin.HUMAN, Kin.HUMAN, 7), (Kin.ELF, Kin.DWARF, 7), *((kin, kin, 8) for kin in list(Kin)[1:])],
)
def test_only_demi_humans_prefer_their_own_kind(ruleset, person, own, masters, score):
    follower = person(kin=own, morale=8, morale_change=-1, alignment=Alignment.LAWFUL)
    assert total_of(morale_terms(follower, person(kin=masters), ruleset.morale)) == score
    assert total_of(morale_terms(follower, None, ruleset.morale)) == 7


def test_losses_lower_the_score_and_levels_raise_it(ruleset):
    assert [term.amount for term in delve_terms(3, 2, ruleset.morale)] == [-3, 2]


@pytest.mark.parametrize("score", range(14))
def test_the_unclamped_odds_agree_with_icepool(ruleset, score):
    assert odds(lambda dice: stays("", score, ruleset.morale, dice)) == chances((2 @ d(6)).map(lambda n: n <= score))
