"""Small rules, at the inputs that look like something else."""

import pytest

from rules.gear import weapon_of
from rules.light import LightSource, is_fuel
from rules.money import read_money
from rules.sheets import ItemSheet


@pytest.mark.parametrize(("typed", "copper"), [("3 gp ½ sp", 305), ("1 pp 1/2 gp", 550), ("2 ½", 250), ("½", 50)])
def test_a_fraction_belongs_to_the_coin_after_it(typed, copper):
    assert read_money(typed) == copper


def test_a_potion_or_a_wand_is_not_the_best_weapon():
    carried = [
        ItemSheet("Potion", detail="heals 2d6"),
        ItemSheet("Wand", detail="6d6", charges=3),
        ItemSheet("Mace", detail="blunt, d6"),
    ]
    assert (weapon_of("", carried), weapon_of("wand", carried)) == (("Mace", "d6"), ("Wand", "6d6"))


@pytest.mark.parametrize(
    ("item", "burns"),
    [
        (ItemSheet("Flask of oil"), True),
        (ItemSheet("Murky oil", true_name="Oil of slipperiness"), False),
        (ItemSheet("Oil of slipperiness"), False),
    ],
)
def test_only_plain_oil_goes_in_a_lamp(item, burns):
    assert is_fuel(item, LightSource(name="Lamp", fuel="oil", turns=24)) is burns


@pytest.mark.parametrize(
    ("name", "charges", "damage"),
    [("Mace +1", 3, "1d6+1"), ("Healer's mace", None, "d6"), ("Scrollwork club", None, "d6")],
)
def test_a_weapon_may_sound_like_something_else(name, charges, damage):
    assert weapon_of("", [ItemSheet(name, detail="d6", charges=charges)]) == (name, damage)
