import pytest

from rules.classes import Award, award_xp, hp_for_level
from rules.dice import Term
from tests.gm import Script

# Kind, hit die, hp after level 9, downtime, and the XP for level 2 and up in hundreds.
CLASSES = {
    "Fighter": ("human", "1d8", 2, "fights", "20 40 80 160 320 640 1200 2400 3600 4800 6000 7200 8400"),
    "Cleric": ("human", "1d6", 1, "casts", "15 30 60 120 250 500 1000 2000 3000 4000 5000 6000 7000"),
    "Thief": ("human", "1d4", 2, "thieves", "12 24 48 96 200 400 800 1600 2800 4000 5200 6400 7600"),
    "Magic-user": ("human", "1d4", 1, "casts", "25 50 100 200 400 800 1500 3000 4500 6000 7500 9000 10500"),
    "Dwarf": ("dwarf", "1d8", 3, "fights", "22 44 88 170 350 700 1400 2700 4000 5300 6600"),
    "Elf": ("elf", "1d6", 2, "fights casts", "40 80 160 320 640 1200 2500 4000 6000"),
    "Halfling": ("halfling", "1d6", 0, "fights", "20 40 80 160 320 640 1200"),
}


def test_the_classes(ruleset):
    found = {
        each.name: (
            each.kin,
            each.hit_die,
            hp_for_level("", each, 10, Term(0, ""), Script()),
            " ".join(deed for deed in ("fights", "thieves", "casts") if getattr(each, deed)),
            " ".join(f"{xp / 100:g}" for xp in each.xp),
        )
        for each in ruleset.classes
    }
    assert found == CLASSES
    assert {hp_for_level("", each, 9, Term(0, ""), Script({"hit_die": [4]})) for each in ruleset.classes} == {4}


@pytest.mark.parametrize(
    ("level", "xp", "amount", "ticked", "award"),
    [
        (1, 0, 1999, False, Award(1999, False)),
        (1, 1, 1999, False, Award(2000, True)),
        (1, 0, 50_000, False, Award(3999, True)),
        (1, 9000, 100, False, Award(9000, True)),  # XP that the GM typed is never taken away.
        (1, 0, 100, True, Award(2000, True)),
        (1, 1950, 100, True, Award(2050, True)),
        (13, 720_000, 900_000, False, Award(1_620_000, True)),
        (14, 840_000, 900_000, False, Award(1_740_000, False)),
    ],
)
def test_an_award_brings_at_most_one_level(ruleset, person, level, xp, amount, ticked, award):
    assert award_xp(person(level=level, xp=xp), ruleset.class_named("Fighter"), amount, ticked) == award


def test_a_henchman_only_banks_xp(person):
    assert award_xp(person(level=0, xp=100), None, 5000, level_anyway=True) == Award(5100, False)
