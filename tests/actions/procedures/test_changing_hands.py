"""Secrets and holdings that pass from one player to another, and what a statement knows of a balance."""

import pytest
from msgspec import structs

from app.actions import holdings
from app.actions.followers import move_follower
from app.actions.party import edit_character
from app.actions.play import perform
from app.actions.revival import revive
from app.actions.secrecy import set_secret
from app.views.briefing.needs import needs
from app.views.chronicle import entries
from app.views.public.statement import player_statement
from app.views.sheets import character_sheet
from rules.money import GP
from tests.gm import Script
from tests.own import toml


def secrets(gm, player_id):
    return [event.text for event in player_statement(gm.campaign, player_id).secrets]


def balances(gm, person_id):
    [affairs] = player_statement(gm.campaign, gm[person_id].player_id).people
    return [(line.name, line.price) for line in affairs.holdings]


def test_a_secret_holding_is_its_heirs_secret_until_it_is_taken_back(gm):
    ann, bob = gm.character("Ann"), gm.character("Bob")
    gm.define(toml("holding", "Smuggling", 'gain 50; result "Brandy"', every=7))
    gm.start_session()
    gm.open(ann, "Smuggling", secret=True)
    gm.kill(ann, bob)
    gm.advance(7)
    assert secrets(gm, gm[ann].player_id) == ["Ann has a new holding: Smuggling."]
    assert secrets(gm, gm[bob].player_id) == ["Bob now has Smuggling.", "Smuggling for Bob: Brandy. +50 gp."]
    gm.do(revive, ann, dice={"reversal": ["back"]})
    assert (balances(gm, ann), balances(gm, bob)) == ([("Smuggling (secret)", "")], [])
    assert [text for text in gm.heard() if "Smuggling" in text] == []


def test_a_characters_secrets_go_with_them_to_a_new_player(gm):
    nix = gm.character("Nix", class_name="Thief")
    former = gm[nix].player_id
    gm.order(nix, "racketeering")
    gm.do(edit_character, nix, structs.replace(character_sheet(gm.campaign, gm[nix]), player="Ivy"))
    assert (secrets(gm, former), secrets(gm, gm[nix].player_id)) == ([], ["Nix starts running rackets."])


def test_so_do_a_retainers_to_a_new_master(gm):
    ann, bob = gm.character("Ann"), gm.character("Bob")
    wat = gm.follower(ann, class_name="Thief")
    gm.order(wat, "racketeering")
    gm.do(move_follower, wat, bob)
    assert (secrets(gm, gm[ann].player_id), secrets(gm, gm[bob].player_id)) == ([], ["Wat starts running rackets."])


def test_what_a_master_bought_in_secret_stays_the_masters_secret(gm):
    ann, bob = gm.character("Ann", purse=300 * GP), gm.character("Bob")
    wat = gm.follower(ann)
    gm.define(toml("service", "Geas", 'result "Bound"', cost="300", takes_turn=False, for_others=True, secret=True))
    gm.buy(ann, "Geas", subject_id=wat)
    gm.do(move_follower, wat, bob)
    assert secrets(gm, gm[ann].player_id) == ["Geas for Wat (paid by Ann): Bound. −300 gp."]
    assert secrets(gm, gm[bob].player_id) == []


def test_a_statement_leaves_out_what_was_hidden_of_a_balance(gm):
    osric = gm.character(purse=500 * GP)
    gm.define(toml("holding", "Bank", "grow 7", every=1))
    bank = gm.open(osric, "Bank", balance=10 * GP)
    perform(gm.campaign, lambda play: holdings.pay_in(play, bank, 300 * GP), Script(), secret=True)
    gm.advance(1)
    assert (gm.held(osric), balances(gm, osric)) == ([("Bank", 317)], [("Bank", "17 gp")])
    [interest] = entries(gm.campaign, search="on the balance")
    gm.do(set_secret, interest.id, True)
    assert balances(gm, osric) == [("Bank", "10 gp")]
    gm.do(set_secret, interest.id, False)
    assert balances(gm, osric) == [("Bank", "17 gp")]


def test_a_bill_that_empties_the_purse_does_not_say_what_it_held(gm):
    osric = gm.character(purse=400 * GP)
    gm.run(osric, 'pay 600\nif short: owe short to "Inn"')
    assert gm.told() == ["It for Osric: −400 gp, 200 gp owed to Inn."]
    assert gm.heard()[-1] == "It for Osric: in debt to Inn."


def test_an_estate_of_holdings_alone_needs_the_gm(gm):
    osric = gm.character()
    gm.define(toml("holding", "Bank"))
    gm.open(osric, "Bank", balance=500 * GP)
    gm.kill(osric)
    assert needs(gm.campaign)[0].text == "Osric's estate waits: 1 holding."


@pytest.fixture
def bank(gm):
    """Ann's own secret, of 10 gp as far as she knows."""
    ann = gm.character("Ann", purse=300 * GP)
    gm.define(toml("holding", "Bank"))
    bank = gm.open(ann, "Bank", balance=10 * GP, secret=True)
    perform(gm.campaign, lambda play: holdings.pay_in(play, bank, 300 * GP), Script(), secret=True)
    return bank


def test_an_heir_knows_no_more_of_a_balance(gm, bank):
    bob = gm.character("Bob")
    gm.start_session()
    gm.kill(1, bob)
    assert (gm.held(bob), balances(gm, bob)) == ([("Bank", 310)], [("Bank (secret)", "10 gp")])
    gm.do(revive, 1, dice={"reversal": ["back"]})
    assert balances(gm, 1) == [("Bank (secret)", "10 gp")]


@pytest.mark.parametrize(("corrected", "known"), [(10, "10 gp"), (4, "4 gp"), (200, "10 gp"), (315, "15 gp")])
def test_a_correction_first_takes_back_what_was_hidden(gm, bank, corrected, known):
    gm.do(holdings.edit_holding, bank, corrected * GP, {})
    assert balances(gm, 1) == [("Bank (secret)", known)]


def test_secrets_wait_while_a_character_has_no_player(gm):
    nix = gm.character("Nix", class_name="Thief")
    gm.order(nix, "racketeering")
    for player in ("", "Ivy"):
        gm.do(edit_character, nix, structs.replace(character_sheet(gm.campaign, gm[nix]), player=player))
    assert secrets(gm, gm[nix].player_id) == ["Nix starts running rackets."]
