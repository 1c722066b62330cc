import pytest
from msgspec import structs

from app.actions.downtime import rulings
from app.views.downtime.standing import standing
from rules.downtime.assassination import AssassinationPlan, AssassinationResult, Fate
from rules.downtime.bout import Ending, Stakes
from rules.money import GP
from rules.people import Status
from rules.refusal import Refused


@pytest.fixture
def osric(gm):
    return gm.character(level=3, hp=6, ac=4, weapon="axe 1d10", purse=100 * GP)


@pytest.fixture
def bout(gm, osric):
    gm.house_rule("downtime.arena.kits", ()), gm.house_rule("downtime.arena.names", ())
    order_id = gm.order(osric, "arena")
    gm.advance(7, purse=[2], opponent=[3], opponent_hp=[5])
    return order_id


def test_with_no_gear_of_their_own_the_opponent_starts_with_rolled_hp_and_the_fighters_ac(gm, bout):
    assert [structs.astuple(side) for side in gm.ruling(bout).sides] == [
        ("Osric", 3, 6, 4, 19, "1d10", 0, "axe 1d10"),
        ("Challenger", 4, 5, 4, 17, "1d8", 0, ""),
    ]


def test_a_magic_weapon_is_chosen_and_adds_to_attack_and_damage(gm):
    thrain = gm.character("Thrain", hp=8)
    gm.item(thrain, "Battle axe", detail="d8")
    gm.item(thrain, "Sword +2", detail="d8", true_name="Sword -1")
    order_id = gm.order(thrain, "arena")
    gm.advance(7, purse=[2], opponent=[2], opponent_hp=[5])
    fighter = gm.ruling(order_id).sides[0]
    assert (fighter.thac0, fighter.damage, fighter.gear) == (17, "1d8+2", "Sword +2")


def test_a_fought_win_pays_the_purse_the_xp_and_a_secret_bet(gm, osric, bout):
    gm.do(rulings.set_stakes, bout, Stakes(600 * GP, 40 * GP))
    gm.do(rulings.fight, bout, 1, dice={"initiative": [1, 6], "attack": [13, 14], "damage": [2]})
    with pytest.raises(Refused, match="not over"):
        gm.do(rulings.end_bout, bout)
    with pytest.raises(Refused, match="bets are closed"):
        gm.do(rulings.set_stakes, bout, Stakes(600 * GP, 90 * GP))
    gm.do(rulings.fight, bout, dice={"initiative": [6, 1], "attack": [15], "damage": [9]})
    gm.do(rulings.end_bout, bout)
    assert (gm[osric].purse, gm[osric].xp, gm[osric].hp) == (740 * GP, 4400, 6)
    told = gm.campaign.database.execute_sql("SELECT audience != 0 FROM entry WHERE text LIKE '% bet%'").fetchall()
    assert told == [(1,), (1,)]


def test_falling_together_is_a_draw_that_returns_the_stake(gm, osric, bout):
    gm.do(rulings.set_stakes, bout, Stakes(600 * GP, 40 * GP))
    gm.do(rulings.fight, bout, dice={"initiative": [3, 3], "attack": [20, 20], "damage": [5, 6]})
    gm.do(rulings.end_bout, bout)
    assert (gm[osric].purse, gm.past_runs(osric)) == (100 * GP, [("arena", 0, 7, "drawn")])


def test_a_bet_must_be_in_the_purse(gm, bout):
    with pytest.raises(Refused, match="Osric has 100 gp"):
        gm.do(rulings.set_stakes, bout, Stakes(600 * GP, 101 * GP))


def test_every_opponent_counts_toward_the_xp(gm, osric, bout):
    for _ in range(2):
        gm.do(rulings.add_opponent, bout, dice={"opponent_hp": [9]})
    gm.do(rulings.remove_opponent, bout, 1)
    gm.do(rulings.edit_gladiator, bout, 1, structs.replace(gm.ruling(bout).sides[1], level=2))
    gm.do(rulings.end_bout, bout, Ending.WON)
    assert gm[osric].xp == 4600


def test_the_last_opponent_stays(gm, bout):
    with pytest.raises(Refused, match="needs an opponent"):
        gm.do(rulings.remove_opponent, bout, 1)


def test_losing_a_bout_to_the_death_kills(gm, osric, bout):
    gm.order(osric, "arena")
    gm.do(rulings.set_stakes, bout, Stakes(600 * GP, to_the_death=True))
    gm.do(rulings.end_bout, bout, Ending.LOST)
    assert (gm[osric].status, gm[osric].fate, gm.queue(osric)) == (Status.DEAD, "Killed fighting in the arena", [])


@pytest.mark.parametrize(
    ("fate", "purse", "xp", "charge"),
    [(Fate.KILLED, 750, 300, ""), (Fate.SURVIVES, 0, 0, ""), (Fate.CHARGED, 0, 0, "arson")],
)
def test_an_assassination_played_out_takes_the_gms_result(gm, fate, purse, xp, charge):
    sly = gm.character(class_name="Thief")
    contract = gm.order(sly, "assassination", AssassinationPlan(hit_dice=3, played_out=True))
    gm.advance(28, bounty=[2])
    assert (gm.today, gm.ruling(contract).bounty) == (7, 600 * GP)
    gm.do(rulings.give_ruling, contract, AssassinationResult(fate, 750 * GP, "arson"))
    assert (gm[sly].purse, gm[sly].xp, standing(gm.campaign, sly).charge) == (purse * GP, xp, charge)
