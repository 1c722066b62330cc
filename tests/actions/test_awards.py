import pytest

from app.actions.awards import award_xp_to, gain_level, gain_together, give_together, spend_together
from app.actions.play import undo
from app.views.base import state
from rules.awards import Grant, Sharing, XpGrant, dues
from tests.gm import dump


@pytest.fixture
def trio(gm):
    osric, nyx = gm.character(purse=10_00, xp_bonus=10), gm.character("Nyx", class_name="Thief", purse=10_00, hp=3)
    return osric, nyx, gm.follower(osric, class_name="Fighter", purse=1_00)


def test_xp_to_each_has_no_bonus_and_brings_a_level_at_once(gm, trio):
    before = dump(gm.campaign)
    gm.do(award_xp_to, trio[:2], XpGrant(amount=1300, reason="The miller's son."), dice={"hit_die": [2]})
    assert [(gm[who].xp, gm[who].level) for who in trio] == [(1300, 1), (1300, 2), (0, 1)]
    assert gm.told(2) == ["Osric and Nyx gain 1,300 XP each: The miller's son.", "Nyx reaches level 2 and gains 2 hp."]
    undo(gm.campaign)
    assert dump(gm.campaign) == before


def test_xp_split_by_shares(gm, trio):
    gm.do(award_xp_to, trio, XpGrant(amount=1001, sharing=Sharing.SPLIT))
    assert [gm[who].xp for who in trio] == [400, 400, 200]


def test_the_odd_coins_of_a_gain_go_to_the_fund(gm, trio):
    gm.do(gain_together, trio, Grant(amount=10_03, sharing=Sharing.SPLIT))
    assert ([gm[who].purse for who in trio], state(gm.campaign).fund) == ([14_01, 14_01, 3_00], 1)
    assert gm.told() == ["Osric, Wat and Nyx gain 10 gp 3 cp between them."]


def test_a_split_bill_is_paid_in_full(gm, trio):
    gm.do(spend_together, trio, Grant(amount=2_52, sharing=Sharing.SPLIT))
    assert [gm[who].purse for who in trio] == [8_99, 8_99, 50]


def test_no_odd_copper_falls_on_a_henchman(gm, trio, ruleset):
    people = [gm[trio[0]], gm[gm.follower(trio[0])], *[gm[trio[2]]] * 3]
    assert dues(Grant(amount=4, sharing=Sharing.SPLIT), people, ruleset.delve) == [2, 0, 1, 1, 0]


def test_several_give_to_the_fund_or_club_together_in_one_purse(gm, trio):
    gm.do(give_together, trio, Grant(amount=50), None)
    assert ([gm[who].purse for who in trio], state(gm.campaign).fund) == ([9_50, 9_50, 50], 1_50)
    gm.do(give_together, trio[:2], Grant(amount=15_00, sharing=Sharing.SPLIT, reason="The temple"), trio[0])
    assert [gm[who].purse for who in trio] == [17_00, 2_00, 50]
    assert gm.told() == ["Osric and Nyx give Osric 15 gp between them: The temple."]
    gm.refused("That costs 3 gp; Nyx has 2 gp (1 gp short).", give_together, trio[:2], Grant(amount=3_00), None)


def test_nobody_pays_unless_all_can(gm, trio):
    gm.refused("That costs 2 gp; Wat has 1 gp (1 gp short).", spend_together, trio, Grant(amount=2_00))
    gm.do(spend_together, trio, Grant(amount=2_00), overrule=True)
    assert [gm[who].purse for who in trio] == [8_00, 8_00, -1_00]


def test_an_award_needs_someone_and_something(gm, trio):
    gm.refused("Tick someone.", gain_together, [], Grant(amount=1))
    gm.refused("Type how much.", award_xp_to, trio, XpGrant())
    gm.refused("Henchmen have no share.", gain_together, [gm.follower(trio[0])], Grant(amount=1, sharing=Sharing.SPLIT))


def test_a_level_that_typed_xp_has_made_due(gm):
    osric = gm.character(xp=2000, hp=8, constitution=16)
    gm.do(gain_level, osric, dice={"hit_die": [5]})
    assert (gm[osric].level, gm[osric].xp, gm[osric].hp) == (2, 2000, 15)
    gm.refused("Osric has too little XP", gain_level, osric)


def test_an_award_below_nothing_is_refused(gm, osric):
    assert gm.refused("XP runs from 0", award_xp_to, [osric], XpGrant(amount=-5)).field == "amount"
