"""A weapon that everyone knows of is silvered in secret."""

from fractions import Fraction

import pytest

from app.actions.items import add_notches, give_item, sell_item, wear_off_silver
from app.actions.play import perform
from app.actions.secrecy import confide, set_secret
from app.actions.services import silver
from app.exchange.export import export_csv
from app.exchange.importing import import_file
from app.views.chronicle import entries
from app.views.people import items_of
from app.views.public.rosters import known_gear
from app.views.services import chance_silver_runs_out
from app.views.situations import askable_items
from tests.gm import Script
from tests.outputs import players_outputs


@pytest.fixture(params=["from the start", "afterwards"])
def silvered(request, gm, osric):
    """The sword, and the entry."""
    sword, at_once = gm.item(osric, "Sword"), request.param == "from the start"
    perform(gm.campaign, lambda play: silver(play, osric, sword), Script({"silver": [6]}), secret=at_once)
    [deed] = [entry.id for entry in entries(gm.campaign) if "silvered" in entry.text]
    if not at_once:
        gm.do(set_secret, deed, True)
    return sword, deed


def test_it_shows_only_to_those_who_are_told(gm, osric, silvered):
    own = gm[osric].player_id

    def seen():
        return [*known_gear(gm.campaign, osric), *known_gear(gm.campaign, osric, own)]

    assert (seen(), gm.items(osric)) == (["Sword", "Sword"], [("Sword (silvered)", 1)])
    assert [item.name for item in askable_items(gm.campaign, osric)] == ["Sword"]
    gm.do(confide, silvered[1], own)
    assert seen() == ["Sword", "Sword (silvered)"]
    gm.do(set_secret, silvered[1], False)
    assert seen() == ["Sword (silvered)"] * 2


@pytest.mark.parametrize("end", [wear_off_silver, lambda play, sword: sell_item(play, sword, 1, 500)])
def test_what_is_done_with_it_in_the_open_does_not_tell(gm, osric, nyx, silvered, end):
    gm.do(add_notches, silvered[0])
    gm.do(give_item, silvered[0], 1, nyx)
    assert (known_gear(gm.campaign, nyx), gm.items(nyx)) == (["Sword (1 notch)"], [("Sword (silvered)", 1)])
    gm.do(end, items_of(gm.campaign, nyx)[0].id)
    told = repr(players_outputs(gm.campaign))
    assert ("gives Sword" in told, "(silvered)" in told, "the silver off" in told) == (True, False, False)


@pytest.mark.parametrize("at_once", [False, True])
def test_one_of_a_stack_is_not_seen_to_go(gm, osric, at_once):
    daggers = gm.item(osric, "Dagger", quantity=3)
    [got] = entries(gm.campaign, limit=1)
    perform(gm.campaign, lambda play: silver(play, osric, daggers), Script({"silver": [6]}), secret=at_once)
    [deed] = [entry.id for entry in entries(gm.campaign) if "100 gp" in entry.text]
    gm.do(set_secret, deed, True)
    assert (known_gear(gm.campaign, osric), "set apart" in repr(players_outputs(gm.campaign))) == (
        ["Dagger\u00a0×3"],
        False,
    )
    gm.do(set_secret, deed, False)
    assert known_gear(gm.campaign, osric) == ["Dagger (silvered)", "Dagger\u00a0×2"]
    gm.do(set_secret, got.id, True)
    assert known_gear(gm.campaign, osric) == []


def test_revealing_it_reaches_a_later_owner(gm, nyx, silvered):
    gm.do(give_item, silvered[0], 1, nyx)
    gm.do(set_secret, silvered[1], False)
    assert known_gear(gm.campaign, nyx) == ["Sword (silvered)"]


@pytest.mark.parametrize("quantity", [1, 3])
def test_a_player_sees_the_silver_on_their_own_secret_weapon(gm, osric, quantity):
    sword, own = gm.item(osric, "Sword", quantity=quantity), gm[osric].player_id
    gm.do(confide, entries(gm.campaign, limit=1)[0].id, own)
    gm.do(silver, osric, sword, dice={"silver": [6]})
    assert (known_gear(gm.campaign, osric), known_gear(gm.campaign, osric, own)[0]) == ([], "Sword (silvered)")


def test_it_stays_secret_through_an_export(gm, osric, silvered, tmp_path):
    (path := tmp_path / "items.csv").write_bytes(export_csv(gm.campaign, "items"))
    gm.do(sell_item, silvered[0], 1, 0)
    import_file(gm.campaign, path)
    assert (known_gear(gm.campaign, osric), gm.items(osric)) == (["Sword"], [("Sword (silvered)", 1)])


def test_the_next_silvering_counts_it_and_does_not_say_so(gm, nyx, silvered):
    gm.do(silver, nyx, gm.item(nyx, "Dagger"), dice={"silver": [3]})
    [latest] = [entry for entry in entries(gm.campaign) if "Dagger silvered" in entry.text]
    assert latest.sums == "Silver supply: d6 = 3 (must beat this session's silverings)"
    assert chance_silver_runs_out(gm.campaign) == Fraction(3, 6)
