import pytest
from icepool import d
from msgspec import structs

from rules.odds import odds
from rules.people import Kin, Rank
from rules.promotion import RetainerChoices, check_eligible, new_retainer, reaction, reaction_terms
from rules.rollers import Ask, Tape
from tests.exact import chances
from tests.gm import Script


def answer(total):
    tops = ((2, "leaves"), (5, "barred"), (8, "hesitates"), (11, "promoted"))
    return next((result for top, result in tops if total <= top), "devoted")


@pytest.mark.parametrize(
    ("charisma", "delves", "hesitation", "no_charisma", "modifier"),
    [(3, 1, 0, False, -1), (10, 1, 0, False, 1), (18, 3, 4, False, 9), (3, 1, 0, True, 1), (18, 2, 2, True, 4)],
)
def test_the_odds_agree_with_icepool(ruleset, person, charisma, delves, hesitation, no_charisma, modifier):
    rules = structs.replace(ruleset.promotion, no_charisma=True) if no_charisma else ruleset.promotion
    henchman = person(delves=delves, hesitation=hesitation)
    terms = reaction_terms(person(charisma=charisma), henchman, rules, ruleset.charisma)
    assert odds(lambda dice: reaction(terms, rules, dice)) == chances((2 @ d(6) + modifier).map(answer))


@pytest.mark.parametrize(
    ("figures", "reason"),
    [
        ({}, None),
        ({"delves": 0}, "Wat needs 1 delve first."),
        ({"passed_check": False}, "Wat did not pass the last morale check."),
        ({"barred": True}, "Wat will not be asked again."),
        ({"rank": Rank.RETAINER}, "Wat is not a henchman."),
    ],
)
def test_who_may_be_asked(ruleset, person, figures, reason):
    refusal = check_eligible(person(**{"name": "Wat", "rank": Rank.HENCHMAN, "delves": 1} | figures), ruleset.promotion)
    assert (refusal and refusal.reason) == reason


@pytest.mark.parametrize(
    ("kin", "classes"),
    [(Kin.HUMAN, ["Fighter", "Cleric", "Thief", "Magic-user"]), *((kin, [kin.title()]) for kin in list(Kin)[1:])],
)
def test_the_class_is_of_their_own_kind_and_is_chosen_before_any_roll(ruleset, person, kin, classes):
    with pytest.raises(Ask) as ask:
        new_retainer(
            person(kin=kin), ruleset.classes, ruleset.promotion, ruleset.abilities, Tape(None, table_rolls=True)
        )
    assert ([name for name, _ in ask.value.question.choices["class_name"]], ask.value.rolled) == (classes, [])


@pytest.mark.parametrize(("old_hp", "hp", "banked", "xp"), [(2, 3, 500, 500), (6, 6, 5000, 1199)])
def test_a_new_retainer_keeps_the_better_hp_and_xp_short_of_level_2(ruleset, person, old_hp, hp, banked, xp):
    chosen = RetainerChoices("Thief", dexterity=True, charisma=True)
    dice = Script({"schooling": [chosen], "ability": [18, 3], "hit_die": [3]})
    new = new_retainer(person(hp=old_hp, xp=banked), ruleset.classes, ruleset.promotion, ruleset.abilities, dice)
    assert (new.calling.name, list(new.abilities.values()), new.hp, new.xp) == ("Thief", [9, 9, 9, 18, 9, 3], hp, xp)
    assert [roll.die for roll in dice.rolled] == ["3d6", "3d6", "1d4"]
