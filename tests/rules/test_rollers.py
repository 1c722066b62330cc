from random import Random

import pytest

from rules.dice import Option
from rules.rollers import Ask, RandomDice, Tape


def evening(dice):
    """A roll, a name, a choice and another roll."""
    first, name = dice.roll("d1000", "first", ""), dice.pick("name", [str(n) for n in range(1000)])
    return first, name, dice.choose("take", "", [Option("a", "A"), Option("b", "B")]), dice.roll("d1000", "last", "")


def asked(tape):
    tape.rewind()
    with pytest.raises(Ask) as ask:
        evening(tape)
    return ask.value


def finished(tape):
    tape.rewind()
    return evening(tape)


def test_random_dice_show_every_total_and_take_the_usual_answer():
    dice = RandomDice(Random(1))
    assert {dice.roll("2d3", "", "") for _ in range(200)} == {2, 3, 4, 5, 6}
    assert evening(dice)[2] == "a"


def test_with_table_rolls_the_gm_is_asked_everything_but_names():
    tape = Tape(Random(1), table_rolls=True)
    for name, answer in (("first", 7), ("take", "b"), ("last", 9)):
        assert asked(tape).question.name == name
        tape.give(answer)
    first, _, taken, last = finished(tape)
    assert (first, taken, last) == (7, "b", 9)


def test_the_apps_own_rolls_are_not_rolled_again():
    tape = Tape(Random(1), table_rolls=False)
    [before] = asked(tape).rolled
    assert not tape.can_go_back
    tape.give("b")
    result = finished(tape)
    assert (result[0], finished(tape)) == (before.total, result)


def test_back_asks_the_last_question_again_and_keeps_the_earlier_answers():
    tape = Tape(Random(1), table_rolls=True)
    for answer in (7, "b"):
        asked(tape)
        tape.give(answer)
    tape.back()
    again = asked(tape)
    assert (again.question.name, [roll.total for roll in again.rolled], tape.can_go_back) == ("take", [7], True)
    tape.back()
    assert (asked(tape).question.name, tape.can_go_back) == ("first", False)


def test_rolling_the_rest_still_asks_for_choices():
    tape = Tape(Random(1), table_rolls=True)
    tape.roll_for_the_gm(asked(tape).question)
    tape.table_rolls = False
    assert asked(tape).question.name == "take"
    tape.give("b")
    assert finished(tape)[::2] == (Random(1).randint(1, 1000), "b")
