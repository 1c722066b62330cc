from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.haul import format_reading
from rules.haul_lines import format_line, read_find
from rules.refusal import BadInput

RUBIES = "Valuable: rubies ×3, 500 gp each, 1,500 gp in all"
READINGS = {
    "Coins: 1,200 gp": ("1200 gp", "1200", "1,200 gold pieces", "1 200 GP.", "１２００ gp", "240 pp", "200+2x500"),  # noqa: RUF001
    "Coins: 30 gp": ("300 sp", "300sp", "300 silver", "20 gp, 50 sp and 500 cp"),
    "Coins: chest, 30 gp": ("chest with 300 sp", "a chest of 300 sp"),
    "Valuable: bag of holding, 2,500 gp": ("bag of holding 2500 gp",),
    "Item: potion ×3, no value": ("potion x 3", "potion x3"),
    "Item: arrows ×100, no value": ("arrows x 100",),
    "Valuable: seal of Karl X, 24 gp": ("seal of Karl X 24 gp", "seal of Karl X 24"),
    "Valuable: cutlass, 150 gp": ("cutlass (150)",),
    "Item: sword +1, no value": ("sword + 1",),
    "Coins: coins in a sack, 300 gp": ("300 gold in a sack",),
    RUBIES: (
        "3 rubies 500 each",
        "three rubies, 500gp ea.",
        "3x rubies @ 500 each",
        "rubies x3 worth 500 gp apiece",
        "3 rubies (500 each)",
        "3 rubies 1500 in all",
    ),
    "Valuable: rubies ×3, 1,000 gp in all": ("3 rubies 1000 total",),
    "Valuable: idol, 2,000 gp": ("idol 2000", "an idol worth 2,000 gp", "idol - 2 000", "a 2000gp idol", "idol: 2000"),
    "Valuable: silver rings ×3, 20 gp each, 60 gp in all": ("3 silver rings 20 each",),
    "Valuable: sword +1, 500 gp": ("sword +1 500", "sword + 1 500 gp"),
    "Valuable: gem, 3 gp 5 sp": ("gem 3 gp 5 sp", "gem 3.5"),
    "Valuable: gem, 500 gp; secret": ("secret: gem 500", "secret gem 500", "gem 500 (secret)", "gem 500, secret"),
    "Valuable: gem secret, 500 gp; secret": ("gem secret 500",),
    "Valuable: idol, 50 gp; note: really worth 2000": ("idol 50 (really worth 2000)",),
    "Item: silver rings ×3, no value": ("3 silver rings",),
    "Item: sword -1, no value": ("sword -1",),
    "Item: map to level 2, no value": ("map to level 2",),
    "Item: scroll of 3 spells, no value": ("scroll of 3 spells",),
    "Item: sword, no value; really sword, cursed -1": ("sword (really cursed -1)", "sword [actually cursed -1]"),
    "Item: sword, no value; note: glows near orcs": ("sword (glows near orcs)",),
    "Item: potion, no value; really poison": ("potion (really poison)",),
    "Item: wand, no value; really wand of fear; 7 charges": (
        "wand (really wand of fear, 7 charges)",
        "wand with 7 charges (really of fear)",
    ),
    "XP: orcs ×6, 10 XP each, 60 XP in all": ("6 orcs 10 xp each", "6 orcs 60 XP in all"),
    "XP: 250 XP": ("250 xp", "XP 250"),
    "XP: the rescue, 250 XP": ("250 xp for the rescue", "the rescue 250xp"),
}


@pytest.mark.parametrize(("line", "reading"), [(line, read) for read, lines in READINGS.items() for line in lines])
def test_a_line_is_read_as_it_is_meant_and_can_be_written_back(line, reading):
    find = read_find(line)
    assert format_reading(find) == reading
    assert read_find(format_line(find)) == find


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("3 rubies 1500", "Is 1,500 gp for each of the 3, or for them all?"),
        ("6 orcs 60 xp", "Is 60 xp for each of the 6"),
        ("potions of healing (3)", "Is 3 how many, or the value?"),
        ("arrows (200)", "Write 200 arrows, or arrows 200 gp."),
        ("cursed sword - 1", "Is 1 a minus, or the value?"),
        ("rubies 500 each", "How many?"),
        ("1200 gp and 3 rubies", "one thing on a line"),
        ("idol 20 crown 50", "one thing on a line"),
        ("3 500gp rubies", "one thing on a line"),
        ("idol 2000 gp cursed", "with its value last"),
        ("idol 2ooo", "“2ooo” is unclear"),
        ("idol -2000", "“-2000” is unclear"),
        ("idol 1.200", "can be read two ways"),
        ("1200 gpp", "“gpp” is not a coin"),
        ("1200 gold peices", "is not a coin"),
        ("500 coins", "Which coins?"),
        ("2d6 gp", "Roll the dice first"),
        ("-50 gp", "A haul only grows"),
        ("sword (really cursed", "A bracket is left open"),
        ("sword, really cursed", "in brackets, so that the players never see it"),
        ("0 rubies 5 each", "The number runs from 1"),
        ("1000000 crowns 5000 each", "The value runs from"),
        ("???", "That is unclear"),
        ("(secret)", "Type what was found"),
        ("x" * 121, "at most 120"),
        ("1 " * 10**6, "at most 300"),
    ],
    ids=lambda text: text[:30],
)
def test_an_unclear_line_says_why(line, reason):
    with pytest.raises(BadInput) as refused:
        read_find(line)
    assert reason in str(refused.value)


WORDS = "3 500 1,200 0 gp sp xp each in all ruby of with ( ) really secret +1 - x , . ½ ٣ charges a İ ſ"  # noqa: RUF001


@given(st.lists(st.sampled_from(WORDS.split()), max_size=8).map(" ".join) | st.text(max_size=40))
def test_any_line_is_read_or_refused_and_an_item_has_a_name(line):
    with suppress(BadInput):
        find = read_find(line)
        assert find.name or not find.is_item
