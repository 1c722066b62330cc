"""What the players know of an estate, as its secrets are hidden and revealed."""

from random import Random

import pytest

from app.actions import holdings
from app.actions.people import gain_or_spend
from app.actions.play import perform
from app.actions.revival import revive
from app.actions.secrecy import confide, set_secret
from app.actions.succession import Death, hand_on_estate, record_death
from app.views.chronicle import entries
from app.views.holdings import holdings_of
from app.views.public.bulletin import OrderLine
from app.views.public.known import known_purse, shown_purse
from app.views.public.payments import known_payments
from app.views.public.statement import player_statement
from rules.audience import PUBLIC
from rules.downtime.project import ProjectKind, ProjectPlan
from rules.money import GP
from tests.gm import Script
from tests.outputs import players_outputs
from tests.own import OwnGM, toml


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
    gm.refused("Hide or reveal what was in it instead.", set_secret, line.id, False)
    gm.refused("Hide or reveal what was in it instead.", confide, line.id, gm[maud].player_id)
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


def test_an_inheritance_and_its_taking_back_cannot_be_hidden(gm, osric, maud):
    gm.kill(osric, maud)
    gm.refused("An estate passes in plain sight", set_secret, entry_with(gm, "inherits").id, True)
    gm.do(revive, osric, dice={"reversal": ["back"]})
    gm.refused("An estate passes in plain sight", set_secret, entry_with(gm, "takes back").id, True)


def test_an_estate_that_is_handed_on_in_secret_is_not_told_and_its_coins_add_up(gm, osric, maud):
    bribe = coins(gm, osric, 7, secret=True)
    gm.kill(osric)
    perform(gm.campaign, lambda play: hand_on_estate(play, osric), Script({"estate": [str(maud)]}), secret=True)
    assert not any("inherits" in str(output) for output in players_outputs(gm.campaign).values())
    assert known(gm, maud) == [130, 130]
    gm.do(set_secret, bribe, False)
    assert (known(gm, osric), known(gm, maud)) == ([0, 0], [137, 137])


def test_what_the_players_thought_was_in_an_empty_purse_goes_back_with_the_estate(gm, osric, maud):
    gm.item(osric, "Sword")
    blackmail = coins(gm, osric, -100, secret=True)
    gm.kill(osric, maud)
    gm.do(revive, osric, dice={"reversal": ["back"]})
    assert (known(gm, osric), known(gm, maud)) == ([100, 100], [30, 30])
    gm.do(set_secret, blackmail, False)
    assert (known(gm, osric), known(gm, maud)) == ([0, 0], [30, 30])


@pytest.mark.parametrize("seed", range(12))
def test_however_its_secrets_come_out_a_line_of_heirs_ends_with_true_purses(gm, osric, maud, seed):
    random, nyx = Random(seed), gm.character("Nyx", player="Cy", purse=5 * GP)
    deeds = []
    for dead, heir in ((osric, maud), (maud, nyx)):
        gm.item(dead, "Sword")
        for _ in range(3):
            gold = random.choice((200, 70, -int(gm.gold(dead)) or 1))
            deeds.append((coins(gm, dead, gold, secret=random.random() < 0.5), gm[dead].player_id))
        gm.kill(dead, heir)
    for entry_id, player_id in random.choices(deeds, k=8):
        gm.do(
            *random.choice(
                ((set_secret, entry_id, True), (set_secret, entry_id, False), (confide, entry_id, player_id))
            )
        )
        assert min(known(gm, nyx)) >= 5
    for entry_id, _ in deeds:
        gm.do(set_secret, entry_id, False)
    assert [shown(gm, who) for who in (osric, maud, nyx)] == [0, 0, gm.gold(nyx)]
    assert [known(gm, who) for who in (osric, maud, nyx)] == [[0, 0], [0, 0], [gm.gold(nyx)] * 2]


def test_a_statement_puts_a_correction_on_the_inheritance_and_not_on_its_private_part(gm, osric, maud):
    gm.start_session()
    won = coins(gm, osric, 400)
    gm.do(confide, coins(gm, osric, -2, secret=True), gm[osric].player_id)
    gm.kill(osric, maud)
    gm.do(set_secret, won, True)
    lines = known_payments(gm.campaign, gm[maud], gm[maud].player_id)
    assert [(line.name[:24], line.price) for line in lines[1:]] == [
        ("Maud inherits from Osric", "+100 gp"),
        ("Osric's estate: Maud get", "−2 gp"),
    ]


def test_followers_who_wait_are_not_called_an_estate(gm, osric, maud):
    gm.follower(osric)
    gm.order(osric, "project", ProjectPlan("a wall", ProjectKind.BUILDING, GP, 7))
    gm.do(record_death, osric, Death(), dice={"estate": [str(maud)], "masterless": ["no one"]})
    [dead, _] = player_statement(gm.campaign, gm[osric].player_id).people
    assert dead.orders == (OrderLine("Dead", "the followers wait", None),)


def test_the_raised_do_not_take_the_heirs_own_secret_coins(gm, osric, maud):
    gm.kill(osric, maud)
    coins(gm, maud, 5, secret=True)
    coins(gm, maud, -60)
    gm.do(revive, osric)
    assert (gm.gold(osric), gm.gold(maud), known(gm, osric), known(gm, maud)[0]) == (70, 5, [70, 70], 0)


def shown(gm, who):
    return shown_purse(gm.campaign, gm[who], gm[who].player_id) / GP


def test_what_is_gained_after_secret_coins_were_spent_shows_in_full(gm, osric, maud):
    skimmed = coins(gm, osric, 50, secret=True)
    coins(gm, osric, -130)
    coins(gm, osric, 12)
    lines = known_payments(gm.campaign, gm[osric], gm[osric].player_id)
    assert (shown(gm, osric), [line.price for line in lines[-2:]]) == (12, ["−100 gp", "+12 gp"])
    gm.kill(osric, maud)
    assert (shown(gm, osric), shown(gm, maud), gm.gold(maud)) == (0, 30, 62)
    assert [line.price for line in known_payments(gm.campaign, gm[maud], gm[maud].player_id)] == ["0 gp", "+30 gp"]
    gm.do(set_secret, skimmed, False)
    assert (shown(gm, osric), shown(gm, maud)) == (0, 62)


def test_a_reason_that_ends_like_an_estates_is_an_ordinary_payment(gm, osric):
    gm.define(toml("holding", "Father's estate", "pay 60", every=7))
    gm.open(osric, "Father's estate")
    coins(gm, osric, 1, secret=True)
    gm.advance(7)
    coins(gm, osric, 100)
    gm.advance(7)
    assert (gm.gold(osric), shown(gm, osric)) == (81, 80)


def test_an_open_gain_to_an_overdrawn_purse_is_told_as_it_was(gm, osric):
    gm.do(gain_or_spend, osric, -130 * GP, "A bill", overrule=True)
    coins(gm, osric, 50, secret=True)
    gm.do(gain_or_spend, osric, 5 * GP, "A tip")
    lines = known_payments(gm.campaign, gm[osric], gm[osric].player_id)
    assert ([line.price for line in lines[-2:]], shown(gm, osric)) == (["−130 gp", "+5 gp"], -25)


def test_someone_who_dies_twice_is_told_what_each_estate_was(gm, osric, maud):
    nyx = gm.character("Nyx", player="Cy")
    gm.start_session()
    gm.kill(osric, maud)
    gm.do(revive, osric, dice={"reversal": ["back"]})
    coins(gm, osric, -25)
    coins(gm, osric, 1, secret=True)
    gm.kill(osric, nyx)
    lines = known_payments(gm.campaign, gm[osric], gm[osric].player_id)
    assert [line.price for line in lines] == ["100 gp", "−100 gp", "+100 gp", "−25 gp", "−75 gp"]
