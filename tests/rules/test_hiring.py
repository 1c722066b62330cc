import pytest
from icepool import d

from rules.hiring import SPECIAL, hiring_result, hiring_terms, roll_alignment, take_offer
from rules.odds import odds
from rules.rollers import Ask, Tape
from tests.exact import chances
from tests.gm import Script

ROWS = {5: "torchbearer", 6: "light infantry", 7: "archer", 8: "heavy infantry", 9: "swordsman"}
HUMANS = [f"1 {kind}" for kind in reversed(ROWS.values())]


def test_the_hiring_table(ruleset):
    rules = ruleset.hiring
    assert [(drinks.price, drinks.die) for drinks in rules.drinks] == [(0, "1d8"), (1000, "1d10"), (2500, "1d12")]
    assert (rules.special_die, [row.least for row in rules.specials]) == ("1d3", [1, 2, 3])
    assert [
        (row.name, row.fee, row.hit_die, row.ac, row.attack, row.morale, row.kin, row.alignment, row.band)
        for row in (*rules.rows, *rules.specials)
    ] == [
        ("torchbearer", 100, "1d4", 9, "torch 1d6", 6, "human", None, None),
        ("light infantry", 300, "1d6", 7, "spear 1d8", 7, "human", None, None),
        ("archer", 500, "1d6", 7, "bow 1d6", 7, "human", None, None),
        ("heavy infantry", 500, "1d6", 5, "spear 1d8", 8, "human", None, None),
        ("swordsman", 1000, "1d6", 4, "sword 1d6", 8, "human", None, None),
        ("dwarf", 2000, "1d8", 4, "axe 1d6", 7, "dwarf", "Lawful", "1d3"),
        ("elf", 2000, "1d6", 7, "sword 1d6 or bow 1d6", 7, "elf", "Chaotic", None),
        ("halfling", 500, "1d6", 7, "sling 1d4", 6, "halfling", "Neutral", "1d4"),
    ]


@pytest.mark.parametrize(("drinks", "sides"), [(0, 8), (1, 10), (2, 12)])
@pytest.mark.parametrize(("charisma", "attempts", "modifier"), [(10, 0, 0), (18, 0, 2), (13, 2, -1), (3, 12, -14)])
def test_the_odds_agree_with_icepool(ruleset, person, drinks, sides, charisma, attempts, modifier):
    def result(total):
        return "locked out" if total <= 1 else "special" if total >= 10 else ROWS.get(total, "nobody")

    rules = ruleset.hiring
    terms = hiring_terms(person(charisma=charisma), attempts, rules, ruleset.charisma)
    ours = odds(lambda dice: hiring_result(rules.drinks[drinks], terms, rules, dice))
    assert ours == chances((d(sides) + modifier).map(result))


def test_a_humans_alignment(ruleset):
    rules, dice = ruleset.hiring, Script({"alignment": range(1, 7)})
    assert "".join(roll_alignment("", rules.rows[0], rules, dice)[0] for _ in range(6)) == "LLNNNC"
    assert rules.alignment_die == "1d6"


@pytest.mark.parametrize(
    ("result", "rolls", "slots", "offered"),
    [
        ("torchbearer", [], 4, HUMANS[4:]),
        ("archer", [], 4, HUMANS[2:]),
        (SPECIAL, [1, 3], 4, ["3 dwarf", "2 dwarf", "1 dwarf", *HUMANS]),
        (SPECIAL, [2], 4, ["1 elf", *HUMANS]),
        (SPECIAL, [3, 4], 2, ["2 halfling", "1 halfling", *HUMANS]),
    ],
)
def test_the_player_sees_who_came_and_may_take_fewer_a_lower_row_or_nobody(
    ruleset, person, result, rolls, slots, offered
):
    tape = Tape(None, table_rolls=True)
    for roll in rolls:
        tape.give(roll)
    with pytest.raises(Ask) as ask:
        take_offer(result, person(), slots, "", ruleset.hiring, tape)
    assert [option.key for option in ask.value.question.options] == [*offered, "nobody"]


def test_each_offer_states_its_fee_at_the_masters_level(ruleset, person):
    tape = Tape(None, table_rolls=True)
    tape.give(1)
    tape.give(2)
    with pytest.raises(Ask) as ask:
        take_offer(SPECIAL, person(level=3), 4, "", ruleset.hiring, tape)
    assert [(option.label, option.detail) for option in ask.value.question.options[:2]] == [
        ("2 dwarves", "60 gp each a delve · HD 1d8 · AC 4 · axe 1d6 · base morale 7"),
        ("One dwarf", "60 gp a delve · HD 1d8 · AC 4 · axe 1d6 · base morale 7"),
    ]


@pytest.mark.parametrize(("result", "taken"), [("swordsman", "1 archer"), ("torchbearer", "1 torchbearer")])
def test_a_kind_named_beforehand_is_taken_only_if_the_roll_reaches_it(ruleset, person, result, taken):
    assert take_offer(result, person(), 4, "archer", ruleset.hiring, Script()).key == taken
