"""Paying with coins that the payer's own player does not know of is refused, unless the GM overrules."""

import pytest

from app.actions.hiring import hire
from app.actions.market import buy
from app.actions.people import gain_or_spend
from app.actions.play import perform
from app.actions.secrecy import confide
from app.actions.services import repair, silver
from app.views.base import ruleset
from app.views.chronicle import entries
from app.views.downtime.agenda import open_stops
from app.views.followers import promotion_quote
from rules.downtime.project import ProjectKind, ProjectPlan
from rules.money import GP
from rules.refusal import Refused
from tests.gm import Script
from tests.own import OwnGM, toml

WARNING = "Osric's player knows of only 2 gp, and paying would give the rest away."
WALL = ProjectPlan("a wall", ProjectKind.BUILDING, 100 * GP, 7)


@pytest.fixture
def gm(campaign):
    return OwnGM(campaign)


@pytest.fixture
def osric(gm):
    osric = gm.character("Osric", purse=2 * GP)
    gm.define(toml("service", "It", "xp 1", cost="3 gp"))
    gm.start_session()
    perform(gm.campaign, lambda play: gain_or_spend(play, osric, 500 * GP, "A gem"), Script(), secret=True)
    return osric


@pytest.mark.parametrize(
    "pay",
    [
        lambda gm, who: gm.do(buy, who, {"Sword": 1}),
        lambda gm, who: gm.do(hire, who, ruleset(gm.campaign).hiring.drinks[1]),
        lambda gm, who: gm.do(silver, who, gm.item(who, "Sword")),
        lambda gm, who: gm.do(repair, who, gm.item(who, "Sword", notches=2)),
        lambda gm, who: gm.buy(who),
        lambda gm, who: gm.order(who, "project", WALL),
    ],
)
def test_each_price_is_refused(gm, osric, pay):
    with pytest.raises(Refused) as refused:
        pay(gm, osric)
    assert (str(refused.value), refused.value.refusal.final) == (WARNING, False)


def test_so_is_an_offer_of_promotion(gm, osric):
    assert WARNING in promotion_quote(gm.campaign, osric, gm.follower(osric)).refusal.reason


def test_an_order_that_comes_up_later_waits_until_they_are_told(gm, osric):
    [gem] = entries(gm.campaign, limit=1)
    gm.order(osric, "project", WALL, wait=2)
    gm.advance(5)
    assert ([stop.text.endswith(WARNING) for stop in open_stops(gm.campaign)], gm.gold(osric)) == ([True], 502)
    gm.do(confide, gem.id, gm[osric].player_id)
    gm.advance(1)
    assert (open_stops(gm.campaign), gm.gold(osric)) == ([], 402)
