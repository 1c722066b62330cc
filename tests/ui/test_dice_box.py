from random import Random

import pytest

from app.ui.dice_box import DiceBox
from app.ui.self_test.help import Beside
from rules.rollers import RandomDice
from tests.gm import dump


@pytest.fixture
def box(ui):
    ui.press("Ctrl+D")
    box = ui.find(DiceBox)
    box.random = Random(1)
    return box


@pytest.fixture
def roll(ui, box, tmp_path):
    def typed(dice):
        beside = Beside(ui.window, tmp_path)
        beside.write(dice)
        beside.press("Enter")

    return typed


def test_a_roll_shows_its_dice_its_odds_and_its_distribution(box, roll, gm):
    before = dump(gm.campaign)
    roll("2d6+1")
    assert [label.text() for label in (box.total, box.faces, box.odds, box.spread)] == [
        "8",
        "The dice: 2, 5",
        "Exactly this 17% · at least 58% · at most 58%",
        "From 3 to 13, 8 on average.",
    ]
    assert [bar.chance * 36 for bar in box.histogram.bars] == pytest.approx([1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1])
    assert (box.histogram.total, dump(gm.campaign)) == (8, before)


@pytest.mark.parametrize(
    ("dice", "spread"),
    [
        ("1D6x100", "From 100 to 600, 350 on average."),
        ("1d4p", "From 1 and up, 3 on average."),
        ("d%", "From 1 to 100, 50.5 on average."),
        ("2d6+1d4", "From 3 to 16, 9.5 on average."),
        ("4d6kh3", "From 3 to 18, 12.2 on average."),
        ("d66", "From 11 to 66, 38.5 on average."),
        ("d4-d4", "From −3 to 3, 0 on average."),
        ("d1", "From 1 to 1, 1 on average."),
        ("1000d1000", "From 1,000 to 1,000,000, 500,500 on average."),
        ("1000d2p", "From 1,000 and up, 2,000 on average."),
    ],
)
def test_it_rolls_as_the_game_does(box, roll, dice, spread):
    roll(dice)
    assert (box.total.text(), box.spread.text()) == (
        f"{RandomDice(Random(1)).roll(dice, '', ''):,}".replace("-", "−"),
        spread,
    )
    assert not box.histogram.grab().isNull()


@pytest.mark.parametrize(
    ("dice", "reason"),
    [
        ("1001d6", "A roll has 1 to 1,000 dice."),
        ("1d1p", "A die has 2 to 1,000 sides."),
        ("<b>", "“<b>” is not dice. Write them like d8, 2d6+1d4, 1d6x100, 4d6kh3 or 1d4p."),
        ("6 / (d2 - 1)", "It divides by zero."),
        (" ", "Type some dice first, like 2d6+1."),
    ],
)
def test_what_cannot_be_rolled_is_refused(box, roll, dice, reason):
    roll("d6")
    roll(dice)
    assert (box.problem.text(), box.rolls) == (reason, ["d6 = 2"])
    assert (box.total.text(), box.histogram.bars, box.spread.text()) == ("–", [], "")


@pytest.mark.parametrize(
    ("dice", "total", "faces", "spread"),
    [
        ("4d6kh3", "10", "2, 5, (1), 3", "From 3 to 18, 12.2 on average."),
        ("max(d6, d6)", "5", "2, 5", "From 1 to 6, 4.5 on average."),
        ("d6 x d6 / 4", "2", "2, 5", "From 0 to 9, 2.8 on average."),
        ("d6p + d6", "7", "2, 5", "About 7.5 on average."),
    ],
)
def test_it_takes_the_formulas_of_procedures(box, roll, dice, total, faces, spread):
    roll(dice)
    assert (box.total.text(), box.faces.text(), box.spread.text()) == (total, f"The dice: {faces}", spread)
