import pytest
from msgspec import structs

from rules.abilities import read_prime
from rules.gear import better_ac, weapon_of
from rules.people import ABILITIES
from rules.refusal import BadInput
from rules.sheets import ItemSheet

PLATE, LEATHER = ItemSheet("Plate", detail="AC 3"), ItemSheet("Leather", detail="ac 7 [12]")
SHIELD, ROPE = ItemSheet("Buckler", shield=True, detail="AC -1"), ItemSheet("Rope", detail="50 feet")


def test_modifiers(ruleset):
    found = [ruleset.abilities.modifier(score) for score in (*range(3, 19), None)]
    assert found == [-3, -2, -2, -1, -1, -1, 0, 0, 0, 0, 1, 1, 1, 2, 2, 3, 0]


@pytest.mark.parametrize(
    ("calling", "scores", "bonus"),
    [
        *(("Fighter", {"strength": s}, b) for s, b in ((3, -20), (5, -20), (6, -10), (8, -10), (12, 0), (13, 5))),
        ("Fighter", {"wisdom": 18}, 0),
        ("Dwarf", {"strength": 15}, 5),
        ("Cleric", {"wisdom": 16}, 10),
        ("Thief", {"dexterity": 18}, 10),
        ("Magic-user", {"intelligence": 7}, -10),
        ("Elf", {"strength": 18, "intelligence": 13}, 5),
        ("Elf", {"strength": 13, "intelligence": 16}, 10),
        ("Elf", {"strength": 12, "intelligence": 18}, 0),
        ("Elf", {"strength": 3, "intelligence": 3}, 0),
        ("Halfling", {"strength": 3, "dexterity": 18}, 5),
        ("Halfling", {"strength": 13, "dexterity": 13}, 10),
        ("Halfling", {"strength": 5, "dexterity": 12}, 0),
    ],
)
def test_the_prime_requisite(ruleset, calling, scores, bonus):
    prime, scores = ruleset.class_named(calling).prime, dict.fromkeys(ABILITIES) | scores
    assert ruleset.abilities.xp_bonus(prime, scores) == bonus
    assert structs.replace(ruleset.abilities, prime_requisite=False).xp_bonus(prime, scores) == 0


def test_a_prime_requisite_as_it_is_typed():
    assert (read_prime("STR or dex"), read_prime("")) == ((["strength", "dexterity"], True), ([], False))
    for wrong in ("Luck", "Str, Dex", "Str and Dex and Con", "St"):
        with pytest.raises(BadInput, match="Write one ability"):
            read_prime(wrong)


@pytest.mark.parametrize(
    ("ac", "dexterity", "carried", "got", "becomes"),
    [
        (9, None, [], [PLATE], 3),
        (7, 16, [LEATHER, SHIELD], [PLATE], 0),
        (9, 4, [], [LEATHER, SHIELD], 8),
        (3, None, [PLATE], [SHIELD], 2),
        (9, None, [], [SHIELD], 8),
        (None, None, [], [LEATHER], None),
        (2, None, [PLATE, SHIELD], [SHIELD], None),
        (5, None, [], [LEATHER], None),
        (9, None, [PLATE], [ROPE], None),
        (9, None, [], [structs.replace(PLATE, secret=True)], None),
    ],
)
def test_armour_only_ever_betters_ac(ruleset, person, ac, dexterity, carried, got, becomes):
    assert better_ac(person(ac=ac, dexterity=dexterity), carried, got, ruleset.abilities) == becomes


@pytest.mark.parametrize(
    ("recorded", "damage"),
    [("spear 1d6+1 or bow d8", "1d6+1"), ("Dagger", "d4"), ("", "2d4"), ("sword", "2d4"), ("club d0", "2d4")],
)
def test_the_weapon_is_the_one_recorded_or_the_best_carried(recorded, damage):
    carried = [ItemSheet("Dagger", detail="d4"), ItemSheet("Flail", detail="2d4"), ItemSheet("Axe", detail="d8"), PLATE]
    assert (weapon_of(recorded, carried)[1], weapon_of("", [PLATE])) == (damage, None)


@pytest.mark.parametrize(
    ("name", "detail", "damage"),
    [
        ("Sword +2", "d6", "1d6+2"),
        ("+2 sword", "d6+2", "d6+2"),
        ("Sword −1", "2d4", "d8"),
        ("Sword +99", "d4", "1d4+10"),
    ],
)
def test_a_plus_in_a_weapons_name_counts_once(name, detail, damage):
    assert weapon_of("", [ItemSheet("Axe", detail="d8"), ItemSheet(name, detail=detail)])[1] == damage


def test_a_plus_in_the_name_of_armour_betters_ac(ruleset, person):
    got = [structs.replace(PLATE, name="Plate mail +1"), ItemSheet("Shield +2", shield=True)]
    assert better_ac(person(ac=9), [], got, ruleset.abilities) == -1
