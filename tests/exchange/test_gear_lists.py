"""Gear under each owner's name, with no column names."""

import pytest

from app.views.people import items_of, roster
from tests.workbooks import xlsx

THEIRS = {"Odo Brack": [("Sword", 1, False), ("Torches", 6, False)], "Nyx": [("Dagger", 1, False), ("Idol", 1, True)]}


@pytest.fixture
def party(gm):
    gm.character("Odo Brack")
    gm.character("Nyx")


def gear(campaign):
    owned = {who.name: items_of(campaign, who.id) for who in roster(campaign).characters}
    return {name: sorted((i.name, i.quantity, i.secret) for i in items) for name, items in owned.items()}


@pytest.mark.parametrize(
    "text",
    [
        "Odo,Nyx\nsword,dagger\n6 torches,idol (secret)",
        "Our gear;\n;\nOdo Brack;Nyx\nsword;dagger\n6 torches;GM only\n;idol",
        "Odo\tNyx\nsword, 6 torches\tdagger\n\tGM: idol",
        "Odo,\n,sword\n,6 torches\nNyx,dagger\n,idol (secret)",
        "Odo\nsword\n6 torches\n\nNyx\ndagger\nSecret\nidol",
        "# Gear\n\n## Nyx\n\n- dagger\n\n### GM only\n- idol\n\n## Odo\n- **sword**\n- 6 torches\n- ~~lantern~~",
        "Odo: sword, 6 torches\nNyx: dagger, idol (secret)",
        "Odo:\nsword\n6 torches\nNyx:\ndagger\nGM: idol",
    ],
)
def test_each_layout_gives_the_same_gear_once(campaign, party, bring, text):
    bring(text)
    bring(text)
    assert gear(campaign) == THEIRS


def test_a_tab_of_gear_comes_with_its_party_and_a_hidden_title_hides_it(campaign, bring):
    people = [["Name", "Class"], ["Odo Brack", "Fighter"], ["Nyx", "Thief"]]
    carried = [["Odo", "Nyx"], ["sword", "dagger"], ["6 torches", ""]]
    bring(xlsx(Party=people, Gear=carried, More=[["GM only"], ["Nyx"], ["rope"]]), "book.xlsx")
    assert gear(campaign) == THEIRS | {"Nyx": [("Dagger", 1, False), ("Rope", 1, True)]}


@pytest.mark.parametrize(
    "text", ["Odo,Nix\nsword,dagger\nrope,oil", "Odo\nsword\n\nNix\ndagger", "Odo: sword\nNix: dagger"]
)
def test_the_gear_of_a_name_that_is_not_known_goes_to_nobody_else(party, refusal, text):
    assert "Who is “Nix”?" in refusal(text)


@pytest.mark.parametrize(
    "text",
    [
        pytest.param("Odo\nwants a horse\nfears the dark\n\nNyx\nhas a twin", id="notes"),
        pytest.param("Odo,,Nyx,\nsword,1,dagger,2\ntorches,6,oil,3", id="counts that would be lost"),
        pytest.param("Odo,Qty\nsword,1\ntorches,6\noil,3", id="counts beside one list"),
    ],
)
def test_other_things_under_names_are_refused(party, refusal, text):
    assert "A sheet needs a row of column names" in refusal(text)
