from fractions import Fraction

import pytest

from app.actions.experience import gain_xp
from app.actions.hiring import hire
from app.actions.turns import give_turn
from app.views.chronicle import entries
from app.views.defaults import name_lists
from app.views.hiring import hiring_quotes
from rules.money import GP
from rules.people import Kin


@pytest.fixture
def drinks(ruleset):
    return ruleset.hiring.drinks


def test_a_henchman_comes_with_a_name_and_a_stat_line_and_costs_nothing_yet(gm, osric, drinks):
    [new] = gm.do(hire, osric, drinks[1], dice={"hire": [8], "hp": [5], "alignment": [6]})
    who = gm[new]
    assert (who.kind, who.level, who.hp, who.ac, who.weapon) == ("heavy infantry", 0, 5, 5, "spear 1d8")
    assert (who.name in name_lists()[Kin.HUMAN].names.split(), gm[osric].purse, gm.turn) == (True, 490 * GP, "Nyx")


def test_every_attempt_counts_against_the_next_and_drinks_last_one(gm, osric, nyx, brand, drinks):
    gm.do(hire, osric, drinks[2], dice={"hire": [3]})
    assert gm.do(hire, nyx, drinks[0], dice={"hire": [8], "take": ["nobody"]}) == []
    assert entries(gm.campaign)[0].sums == "Hiring: d8 (8) − 1 for an earlier attempt = 7"
    assert [quote.anyone for quote in hiring_quotes(gm.campaign, brand)] == list(map(Fraction, ("1/4", "2/5", "1/2")))


def test_a_lockout_is_the_rollers_own_and_a_level_lifts_it(gm, osric, nyx, drinks):
    gm.do(hire, osric, drinks[0], dice={"hire": [1]})
    assert hiring_quotes(gm.campaign, nyx)[0].refusal is None
    gm.do(give_turn, osric)
    gm.refused("Osric is locked out", hire, osric, drinks[0])
    gm.do(gain_xp, osric, 2000, dice={"hit_die": [1]})
    assert hiring_quotes(gm.campaign, osric)[0].refusal is None


def test_part_of_a_band_may_be_hired(gm, osric, drinks):
    dice = {"hire": [10], "special": [1], "band": [3], "take": ["2 dwarf"], "hp": [8, 1]}
    hired = [gm[new] for new in gm.do(hire, osric, drinks[1], dice=dice)]
    assert [(who.hp, who.kin, who.alignment) for who in hired] == [(8, "dwarf", "Lawful"), (1, "dwarf", "Lawful")]


def test_retainers_fill_slots_and_the_gm_may_overrule_the_limit(gm, osric, drinks):
    for number in range(4):
        gm.follower(osric, f"Squire {number}", class_name="Fighter")
    gm.refused("no free follower slot", hire, osric, drinks[1])
    dice = {"hire": [10], "special": [3], "band": [2], "hp": [1, 1]}
    assert len(gm.do(hire, osric, drinks[1], dice=dice, overrule=True)) == 2


def test_drinks_must_be_paid_for(gm, drinks):
    pauper = gm.character(purse=10 * GP - 1)
    gm.start_session()
    gm.refused("That costs 10 gp", hire, pauper, drinks[1])


def test_a_byname_is_added_once_the_plain_names_run_out(gm, osric, nyx, drinks):
    elves = name_lists()[Kin.ELF]
    for name in elves.names.split():
        gm.follower(nyx, name)
    [new] = gm.do(hire, osric, drinks[1], dice={"hire": [10], "special": [2], "hp": [1]})
    assert gm[new].name.split(" ", 1)[1] in elves.bynames


def test_a_name_that_is_part_of_anothers_is_not_given_out(gm, osric, nyx, drinks):
    *others, last = name_lists()[Kin.ELF].names.split()
    for name in others:
        gm.follower(nyx, f"Old {name}")
    [new] = gm.do(hire, osric, drinks[1], dice={"hire": [10], "special": [2], "hp": [1]})
    assert gm[new].name == last
