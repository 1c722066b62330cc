import pytest

from app.actions.promotion import promote
from app.actions.turns import give_turn
from app.views.followers import bands, slots_used
from rules.money import GP
from rules.people import Rank, Status
from rules.promotion import RetainerChoices


@pytest.fixture
def wat(gm, osric):
    return gm.follower(osric, hp=5, delves=1, xp=9000)


@pytest.mark.parametrize(("roll", "morale"), [(8, 6), (11, 7)])
def test_a_new_retainer_keeps_what_they_had_and_draws_no_fee(gm, osric, wat, roll, morale):
    gm.item(wat, "Rope")
    dice = {"reaction": [roll], "schooling": [RetainerChoices("Cleric", wisdom=True)], "ability": [15], "hit_die": [6]}
    gm.do(promote, osric, wat, dice=dice)
    [row] = bands(gm.campaign)[0].followers
    who = row.person
    assert (who.name, who.rank, who.calling, who.hp, who.xp) == ("Wat", Rank.RETAINER, "Cleric 1", 6, 1499)
    assert (who.wisdom, who.strength, row.morale, row.fee, gm.items(wat)) == (15, 9, morale, None, [("Rope", 1)])
    assert (slots_used(gm.campaign, gm[osric]), gm[osric].purse, gm.turn) == ((1, 4), 400 * GP, "Nyx")


def test_a_barred_henchman_stays_hired(gm, osric, wat):
    gm.do(promote, osric, wat, dice={"reaction": [4]})
    gm.do(give_turn, osric)
    gm.refused("Wat will not be asked again.", promote, osric, wat)
    assert gm[wat].status is Status.ACTIVE


def test_one_who_takes_offence_leaves_at_once(gm):
    grump = gm.character(charisma=3, purse=100 * GP)
    wat = gm.follower(grump, delves=1)
    gm.start_session()
    gm.do(promote, grump, wat, dice={"reaction": [3]})
    assert (gm[wat].status, gm[grump].purse) == (Status.LEFT, 0)


def test_only_ones_own_henchman_can_be_asked(gm, osric, nyx):
    gm.refused("Wat does not follow Osric", promote, osric, gm.follower(nyx, delves=1))


@pytest.mark.parametrize(("dexterity", "ac"), [(3, 10), (10, 7), (16, 5)])
def test_the_dexterity_that_is_rolled_counts_in_their_ac(gm, osric, wat, dexterity, ac):
    gm.do(lambda play: play.change(wat, ac=7))
    schooling = [RetainerChoices("Thief", dexterity=True)]
    gm.do(promote, osric, wat, dice={"reaction": [8], "schooling": schooling, "ability": [dexterity], "hit_die": [2]})
    assert gm[wat].ac == ac
