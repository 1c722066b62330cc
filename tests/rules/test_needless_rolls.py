from random import Random

import pytest

from rules.dice import Term
from rules.downtime.activity import Doer
from rules.downtime.thieving import get_away, passes_skill_check
from rules.morale import stays
from rules.rollers import Ask, Tape
from rules.services import silver_runs_out


def asked(rule):
    """The rule's answer with real dice, or "asked" if it needs one."""
    try:
        return rule(Tape(Random(0), table_rolls=True))
    except Ask:
        return "asked"


@pytest.mark.parametrize(("limit", "answer"), [(2, False), (3, "asked"), (12, "asked"), (13, True)])
def test_dice_are_asked_for_only_while_they_can_change_the_answer(limit, answer):
    assert asked(lambda dice: dice.at_most(limit, "2d6", "roll", "Roll", Term(1, "bonus"), needs="")) == answer


def test_the_rules_ask_for_no_roll_that_cannot_matter(ruleset, person):
    def thief(level):
        return Doer(person(level=level), None, ruleset.downtime.common, level)

    getaway = ruleset.downtime.theft.getaway
    assert [asked(lambda dice, n=n: get_away(thief(n), getaway, dice)) for n in (1, 2, 13)] == [
        "charged",
        "asked",
        "escaped",
    ]
    assert asked(lambda dice: passes_skill_check(thief(1), "stealth", 9, dice)) is False
    assert asked(lambda dice: stays("Wat", 12, ruleset.morale, dice)) is True
    assert asked(lambda dice: silver_runs_out(6, ruleset.services, dice)) is True
