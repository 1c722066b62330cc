"""An heir who pays for a raising is repaid out of the inheritance."""

import pytest

from app.actions.people import gain_or_spend
from app.actions.secrecy import set_secret
from app.views.chronicle import entries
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


@pytest.mark.parametrize("spent", [40, 100])
def test_the_deads_secret_spending_does_not_show_when_the_heir_pays(gm, spent):
    osric, maud = temple(gm, 60)
    gm.item(osric, "Sword")
    coins(gm, osric, -spent, secret=True)
    gm.kill(osric, maud)
    gm.buy(maud, subject_id=osric)
    assert (known(gm, osric)[0], known(gm, maud)[0]) == (40, 300)  # as with no secret


def test_purses_are_true_once_all_is_revealed_after_a_paid_raising(gm):
    osric, maud = temple(gm, 60)
    gm.item(osric, "Sword")
    blackmail = coins(gm, osric, -40, secret=True)
    gm.kill(osric, maud)
    gm.buy(maud, subject_id=osric)
    gm.do(set_secret, blackmail, False)
    assert (known(gm, osric)[0], known(gm, maud)[0]) == (gm.gold(osric), gm.gold(maud))


def test_what_the_deads_own_purse_paid_is_not_charged_to_the_inheritance_too(gm):
    osric, maud = temple(gm, 60)
    gm.kill(osric, maud)
    gm.do(gain_or_spend, osric, 60 * GP, "A late share")
    gm.buy(maud, subject_id=osric, from_estate=True)
    assert (gm.gold(osric), gm.gold(maud)) == (100, 300)
