import pytest

from app.actions.downtime import rulings


def matched(gm, fighter, opponent=2, **rolls):
    order_id = gm.order(fighter, "arena")
    gm.advance(7, purse=[1], opponent=[opponent], **rolls)
    return order_id


@pytest.mark.parametrize(
    ("switch", "strength", "thac0", "damage"),
    [(True, 16, 17, "1d10+2"), (True, 5, 21, "1d10-2"), (False, 18, 19, "d10")],
)
def test_strength_is_added_to_the_best_weapon_carried(gm, switch, strength, thac0, damage):
    gm.house_rule("abilities.strength", switch)
    osric = gm.character(hp=9, strength=strength)
    gm.item(osric, "Dagger"), gm.item(osric, "Pole arm"), gm.item(osric, "Maul", detail="3d6", secret=True)
    fighter = gm.ruling(matched(gm, osric)).sides[0]
    assert (fighter.thac0, fighter.damage, fighter.gear.split(",")[0]) == (thac0, damage, "Pole arm")


def test_a_fighter_brings_the_wounds_that_the_week_has_not_healed(gm):
    assert gm.ruling(matched(gm, gm.character(hp=30, wounds=20))).sides[0].hp_left == 24


def test_hit_points_that_are_not_recorded_are_rolled_with_constitution(gm):
    assert gm.ruling(matched(gm, gm.character(level=3, constitution=16), hit_die=[10])).sides[0].hp == 16


@pytest.mark.parametrize(("level", "tier"), [(1, 0), (4, 2), (9, 5)])
def test_opponents_have_names_and_gear_of_their_own(gm, ruleset, level, tier):
    arena, order_id = ruleset.downtime.arena, matched(gm, gm.character(hp=9, ac=-5, level=level))
    gm.do(rulings.add_opponent, order_id, dice={"opponent_hp": [level]})
    rivals = gm.ruling(order_id).opponents
    assert len({rival.name for rival in rivals} & set(arena.names)) == 2
    kits = {(kit.gear, kit.ac, kit.damage) for kit in arena.kits if kit.level == tier}
    assert {(rival.gear, rival.ac, rival.damage) for rival in rivals} <= kits


def test_with_no_names_or_gear_a_challenger_matches_the_fighter(gm):
    gm.house_rule("downtime.arena.kits", ()), gm.house_rule("downtime.arena.names", ())
    order_id = matched(gm, gm.character(hp=9, ac=-5))
    gm.do(rulings.add_opponent, order_id, dice={"opponent_hp": [1]})
    assert [(each.name, each.ac) for each in gm.ruling(order_id).opponents] == [
        ("Challenger", -5),
        ("Challenger 2", -5),
    ]
