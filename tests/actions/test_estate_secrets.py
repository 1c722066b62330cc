"""What the players know of an estate, as its secrets are hidden and revealed."""

import pytest

from app.actions import holdings
from app.actions.holdings import DebtSheet
from app.actions.people import gain_or_spend
from app.actions.play import perform
from app.actions.revival import revive
from app.actions.secrecy import confide, set_secret
from app.actions.succession import Death, hand_on_estate, record_death
from app.exchange.printouts.statement import statement_text
from app.views.chronicle import entries
from app.views.holdings import holdings_of
from app.views.public.known import known_purse
from app.views.public.rosters import known_gear
from rules.audience import GM_ONLY, PUBLIC
from rules.money import GP
from tests.gm import Script
from tests.outputs import players_outputs
from tests.own import OwnGM


@pytest.fixture
def gm(campaign):
    return OwnGM(campaign)


@pytest.fixture
def osric(gm):
    return gm.character("Osric", player="Ann", purse=100 * GP)


@pytest.fixture
def maud(gm):
    return gm.character("Maud", player="Bo", purse=30 * GP)


def known(gm, who):
    """To everyone, and to their own player."""
    return [known_purse(gm.campaign, gm[who], reader) / GP for reader in (PUBLIC, gm[who].player_id)]


def coins(gm, who, gold, secret=False):
    gm.do(gain_or_spend, who, gold * GP, "Something", secret)
    return entries(gm.campaign)[0].id


def entry_with(gm, words):
    return entries(gm.campaign, search=words)[0]


def test_an_empty_purse_that_the_players_thought_full_is_corrected_in_the_heirs(gm, osric, maud):
    gm.item(osric, "Sword")
    blackmail = coins(gm, osric, -100, secret=True)
    gm.kill(osric, maud)
    assert known(gm, maud) == [130, 130]
    gm.do(set_secret, blackmail, False)
    assert (known(gm, osric), known(gm, maud)) == ([0, 0], [30, 30])
    gm.do(set_secret, blackmail, True)
    assert (known(gm, osric), known(gm, maud)) == ([0, 0], [130, 130])


def test_an_heir_is_never_known_to_have_inherited_less_than_nothing(gm, osric, maud):
    windfall = coins(gm, osric, 500)
    coins(gm, osric, -550)
    gm.kill(osric, maud)
    gm.do(set_secret, windfall, True)
    assert known(gm, maud) == [30, 30]
    gm.do(set_secret, windfall, False)
    assert (known(gm, osric), known(gm, maud)) == ([0, 0], [80, 80])


def test_the_lines_that_balance_an_estate_cannot_be_told_by_themselves(gm, osric, maud):
    bribe = coins(gm, osric, 777, secret=True)
    gm.kill(osric, maud)
    line = entry_with(gm, "Maud gets 777")
    assert not line.can_be_told
    gm.refused("Reveal or hide those.", set_secret, line.id, False)
    gm.refused("Reveal or hide those.", confide, line.id, gm[maud].player_id)
    gm.do(confide, bribe, gm[osric].player_id)
    assert (known(gm, maud), entries(gm.campaign, search="changes by")) == ([130, 907], [])
    gm.do(set_secret, bribe, False)
    assert known(gm, maud) == [907, 907]


def test_what_was_repaid_to_an_heir_goes_back_with_the_estate(gm, osric, maud):
    nyx = gm.character("Nyx", player="Cy")
    gm.do(holdings.lend_coins, osric, nyx, 100 * GP)
    gm.item(osric, "Sword")
    gm.kill(osric, maud)
    gm.do(holdings.pay_in, holdings_of(gm.campaign, nyx)[0].id, 40 * GP)
    gm.do(revive, osric, dice={"reversal": ["back"]})
    assert [gm.gold(who) for who in (osric, maud, nyx)] == [40, 30, 60]
    assert (known(gm, osric), known(gm, maud)) == ([40, 40], [30, 30])


@pytest.mark.parametrize("from_the_start", [True, False])
def test_a_hidden_inheritance_takes_its_items_holdings_and_lapsed_debts_with_it(gm, osric, maud, from_the_start):
    gm.item(osric, "Bone wand"), gm.item(osric, "Black key", secret=True)
    gm.do(holdings.add_debt, osric, DebtSheet("The temple", 20 * GP))
    gm.do(holdings.add_debt, maud, DebtSheet("Osric", 5 * GP))
    gm.do(record_death, osric, Death(), dice={"estate": ["no one"]})
    before = players_outputs(gm.campaign)
    dice = Script({"estate": [str(maud)]})
    perform(gm.campaign, lambda play: hand_on_estate(play, osric), dice, secret=from_the_start)
    told = entry_with(gm, "inherits").id
    for _ in range(2):
        if entry_with(gm, "inherits").audience == PUBLIC:
            gm.do(set_secret, told, True)
        assert players_outputs(gm.campaign) == before
        assert "temple" not in statement_text(gm.campaign, gm[maud].player_id)
        gm.do(set_secret, told, False)
        assert (known(gm, maud), known_gear(gm.campaign, maud)) == ([130, 130], ["Bone wand"])
        assert "Debt to The temple" in statement_text(gm.campaign, gm[maud].player_id)


def test_coins_that_are_revealed_or_taken_back_do_not_give_away_a_hidden_heir(gm, osric, maud):
    bribe = coins(gm, osric, 7, secret=True)
    gm.kill(osric, maud)
    gm.do(set_secret, entry_with(gm, "inherits").id, True)
    gm.do(set_secret, bribe, False)
    assert (known(gm, osric), known(gm, maud)) == ([107, 107], [30, 30])
    gm.do(revive, osric, dice={"reversal": ["back"]})
    assert (known(gm, osric), known(gm, maud)) == ([107, 107], [30, 30])
    assert entry_with(gm, "takes back").audience == GM_ONLY
