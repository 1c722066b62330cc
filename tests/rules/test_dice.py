from fractions import Fraction
from random import Random

import pytest
from icepool import d

from rules.dice import Term, format_score, read_formula
from rules.odds import chance_that, odds
from rules.refusal import BadInput
from rules.rollers import RandomDice
from rules.words import percent
from tests.exact import chances
from tests.gm import Script


@pytest.mark.parametrize(
    ("text", "formula", "span"),
    [
        ("d8", "1d8", (1, 8)),
        (" 2D6 + 1 ", "2d6+1", (3, 13)),
        ("1d6−2", "1d6-2", (-1, 4)),
        ("1d6x100", "1d6x100", (100, 600)),
        ("2d4*10+5", "2d4x10+5", (25, 85)),
        ("1d4p", "1d4p", (1, 4)),
        ("d%", "1d100", (1, 100)),
        ("1000d1000", "1000d1000", (1000, 1_000_000)),
        ("2d6 + d4", "2d6+1d4", (3, 16)),
        ("10 - d4", "-1d4+10", (6, 9)),
        ("(2d6+1) x 10", "2d6x10+10", (30, 130)),
        ("4d6kh3", "4d6kh3", (3, 18)),
        ("2d20kl", "2d20kl1", (1, 20)),
        ("d66", "1d66", (11, 66)),
    ],
)
def test_a_formula_is_read(text, formula, span):
    assert (str(read_formula(text)), read_formula(text).span) == (formula, span)


@pytest.mark.parametrize(
    ("text", "die"),
    [
        ("2d6+1d4", 2 @ d(6) + d(4)),
        ("d6x10-d4+1", d(6) * 10 - d(4) + 1),
        ("4d6kh3", d(6).highest(4, 3)),
        ("5d4kl2", d(4).lowest(5, 2)),
        ("3d8kh3", 3 @ d(8)),
        ("2d66", 2 @ (d(6) * 10 + d(6))),
    ],
)
def test_dice_are_counted_as_icepool_counts_them(text, die):
    assert odds(lambda dice: dice.roll(text, "", "")) == chances(die)


def test_d66_shows_only_what_two_d6_can():
    dice = RandomDice(Random(1))
    assert {dice.roll("d66", "", "") for _ in range(500)} == set((d(6) * 10 + d(6)).outcomes())
    with pytest.raises(BadInput, match="cannot show 27"):
        Script().roll("d66", "", "", natural=27)


@pytest.mark.parametrize("text", ["1000d1000", "1000d1000kh500", "1000d66", "d1000x1000+d1000"])
def test_dice_too_big_to_count_are_refused_before_any_counting(text):
    with pytest.raises(BadInput, match="too many outcomes"):
        odds(lambda dice: dice.roll(text, "", ""))


@pytest.mark.parametrize(
    "text",
    [
        *[
            "6",
            "d",
            "0d6",
            "d0",
            "1d1p",
            "1001d6",
            "d1001",
            "1d6x0",
            "1d6+",
            "d6d8",
            "2d6kh3",
            "2d6kh0",
            "d66p",
            "600d6+600d6",
            "(d6",
            "d6xd6",
        ],
        "",
    ],
)
def test_what_is_not_dice_is_refused(text):
    with pytest.raises(BadInput):
        read_formula(text)


def test_a_roll_adds_its_terms_and_spells_the_sum():
    dice = Script({"hire": [7], "bounty": [3]})
    assert dice.roll("1d10", "hire", "Hiring", Term(1, "Charisma"), Term(0, "luck"), Term(-2, "attempts")) == 6
    assert dice.roll("2d4x10+5", "bounty", "Bounty", needs="needs 40") == 35
    assert list(map(str, dice.rolled)) == [
        "Hiring: d10 (7) + 1 Charisma − 2 attempts = 6",
        "Bounty: 2d4x10+5 = 35 (needs 40)",
    ]
    assert format_score([Term(7, "archer"), Term(-1, "for good")]) == "7 archer − 1 for good = 6"


@pytest.mark.parametrize(("faces", "total"), [([3], 3), ([4, 1], 4), ([4, 4, 2], 8)])
def test_a_penetrating_die_goes_on_at_one_less(faces, total):
    dice = Script({"drift": faces})
    assert (dice.roll("1d4p", "drift", ""), dice.unused) == (total, {})


def test_a_typed_total_must_be_one_that_the_dice_can_show():
    assert [Script().roll("2d6", "morale", "", natural=natural) for natural in (2, 12)] == [2, 12]
    for natural in (1, 13):
        with pytest.raises(BadInput, match=f"2d6 shows 2 to 12, not {natural}"):
            Script().roll("2d6", "morale", "", natural=natural)


def test_odds_follow_nested_rolls_exactly():
    def verdict(dice):
        first = dice.roll("3d6", "first", "")
        return first if first < 12 else dice.roll("2d4+20", "second", "")

    assert odds(verdict) == chances((3 @ d(6)).map(lambda first: first if first < 12 else 2 @ d(4) + 20))
    assert chance_that(lambda dice: dice.roll("d6", "", "") > 6) == 0


def test_endless_odds_are_refused():
    with pytest.raises(BadInput, match="too many outcomes"):
        odds(lambda dice: dice.roll("d1000", "", "") + dice.roll("d1000", "", "") > 5)


def test_a_percentage_is_rounded_but_never_to_a_certainty():
    shown = [percent(Fraction(chance)) for chance in ("0", "1/1000", "3/8", "1/3", "999/1000", "1")]
    assert shown == ["0%", "<1%", "38%", "33%", ">99%", "100%"]
