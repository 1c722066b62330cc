"""A price that the purse cannot pay, and the bank can."""

import pytest

from app.actions.importing import HoldingSheet, Possession, enter_belongings
from app.ui.forms.find_coins import FindCoins
from app.views.holdings import BANK, holdings_of
from rules.money import GP
from tests.own import OwnGM, toml
from tests.screen import look


@pytest.fixture
def gm(campaign):
    return OwnGM(campaign)


def market(ui):
    ui.press("B")
    ui.write("sword")
    ui.press("Enter")


def own_service(ui):
    ui.press("S", "Down")


COUNTERS = [(market, 10), (lambda ui: ui.press("H"), 10), (lambda ui: ui.press("S"), 100), (own_service, 40)]
COUNTERS.append((lambda ui: ui.press("R"), 100))


def arrive(ui, gm, banked):
    osric = gm.character(purse=4 * GP)
    gm.follower(osric)
    gm.define(toml("service", "Bath", 'say "Clean."', cost="40"))
    gm.do(enter_belongings, [Possession(osric, HoldingSheet("Bank", BANK, banked * GP))], {})
    gm.start_session()
    look(ui)
    return osric


@pytest.mark.parametrize(("go_to_counter", "price"), COUNTERS)
def test_what_is_lacking_is_drawn_at_the_counter_and_the_turn_stays(ui, gm, go_to_counter, price):
    osric = arrive(ui, gm, 500)
    go_to_counter(ui)
    ui.click(f"Draw {price - 4} gp from Osric's bank")
    ui.press("Enter")
    banked = holdings_of(gm.campaign, osric)[0].balance
    assert (gm[osric].purse, banked, gm.turn) == (price * GP, (504 - price) * GP, "Osric")
    assert f"That costs {price} gp" not in ui.text()


@pytest.mark.parametrize("go_to_counter", [counter for counter, _ in COUNTERS])
def test_nothing_is_offered_if_the_bank_has_too_little(ui, gm, go_to_counter):
    arrive(ui, gm, 5)
    go_to_counter(ui)
    assert "short" in ui.text()
    assert [each for each in ui.top.findChildren(FindCoins) if each.isVisible()] == []
