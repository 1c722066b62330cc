"""An heir who pays for a raising is repaid out of the inheritance."""

import pytest

from app.actions.people import gain_or_spend
from app.actions.secrecy import confide, set_secret
from app.views.chronicle import entries, ledger
from app.views.public.payments import known_payments
from rules.money import GP
from tests.actions.test_estate_secrets import coins, known
from tests.own import OwnGM, toml


@pytest.fixture
def gm(campaign):
    return OwnGM(campaign)


def temple(gm, fee, steps="revive", heirs_gold=300):
    gm.define(toml("service", "It", steps, cost=f"{fee} gp", for_others=True, takes_turn=False))
    osric = gm.character("Osric", player="Ann", purse=100 * GP)
    return osric, gm.character("Maud", player="Bo", purse=heirs_gold * GP)


@pytest.mark.parametrize(
    ("fee", "steps", "gold"), [(60, "revive", [40, 30]), (120, "revive", [0, 10]), (10, "pay 50\nrevive", [40, 30])]
)
def test_the_inheritance_pays_first(gm, fee, steps, gold):
    osric, maud = temple(gm, fee, steps, heirs_gold=30)
    gm.kill(osric, maud)
    gm.buy(maud, subject_id=osric)
    assert [gm.gold(osric), gm.gold(maud)] == gold


@pytest.mark.parametrize("heirs_gold", [0, 300])
@pytest.mark.parametrize("afterwards", [False, True])
def test_a_secret_fee_does_not_show_until_it_is_revealed(gm, afterwards, heirs_gold):
    osric, maud = temple(gm, 60, heirs_gold=heirs_gold)
    gm.kill(osric, maud)
    gm.buy(maud, subject_id=osric, secret=not afterwards)
    [service] = [entry.id for entry in entries(gm.campaign) if entry.text.startswith("It for Osric")]
    if afterwards:
        gm.do(set_secret, service, True)
    assert (known(gm, osric), known(gm, maud)) == ([100, 100], [heirs_gold, heirs_gold])
    gm.do(set_secret, service, False)
    assert (known(gm, osric), known(gm, maud)) == ([40, 40], [heirs_gold, heirs_gold])


@pytest.mark.parametrize("private", [False, True])
@pytest.mark.parametrize(
    ("secret", "fee", "seen"), [(-40, 60, [40, 300]), (-70, 60, [70, 270]), (-100, 60, [100, 240]), (50, 120, [0, 280])]
)
def test_only_coins_that_are_there_and_known_pay_and_all_comes_out_true(gm, secret, fee, seen, private):
    osric, maud = temple(gm, fee)
    gm.item(osric, "Sword")
    deed = coins(gm, osric, secret, secret=True)
    if private:
        gm.do(confide, deed, gm[osric].player_id)
    gm.kill(osric, maud)
    gm.buy(maud, subject_id=osric)
    assert [known(gm, who)[0] for who in (osric, maud)] == seen
    gm.do(set_secret, deed, False)
    assert [known(gm, who)[0] for who in (osric, maud)] == [gm.gold(osric), gm.gold(maud)]


def test_a_statement_says_what_the_repayment_was_for(gm):
    osric, maud = temple(gm, 60)
    gm.kill(osric, maud)
    gm.buy(maud, subject_id=osric)
    line = known_payments(gm.campaign, gm[osric], gm[osric].player_id)[-1]
    assert (line.name, line.price) == ("Osric's estate repays Maud for the raising", "−60 gp")


def test_what_the_deads_own_purse_paid_is_not_charged_to_the_inheritance_too(gm):
    osric, maud = temple(gm, 60)
    gm.kill(osric, maud)
    gm.do(gain_or_spend, osric, 60 * GP, "A late share")
    gm.buy(maud, subject_id=osric, from_estate=True)
    assert (gm.gold(osric), gm.gold(maud)) == (100, 300)


def test_the_ledger_shows_no_purse_below_nothing(gm):
    osric, maud = temple(gm, 60, heirs_gold=0)
    gm.kill(osric, maud)
    gm.buy(maud, subject_id=osric)
    balances = ([line.balance // GP for line in ledger(gm.campaign, who)][::-1] for who in (osric, maud))
    assert list(balances) == [[100, 0, 100, 40], [100, 40, 100, 0]]
