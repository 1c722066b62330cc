"""Lines of Today that open a form with what is known filled in."""

import pytest

from app.actions import holdings
from app.actions.packs import add_town_life
from app.actions.people import gain_or_spend
from app.exchange.importing import import_file
from app.ui.today.going import go_to
from app.views.base import state
from app.views.briefing.needs import needs
from app.views.holdings import holdings_of
from app.views.public.statement import player_statement
from rules.downtime.project import ProjectKind, ProjectPlan
from rules.money import GP
from tests.own import OwnGM, toml


@pytest.fixture
def gm(campaign):
    return OwnGM(campaign)


def follow(ui, gm, verb):
    ui.runner.changed.emit()
    [need] = [need for need in needs(gm.campaign) if need.verb == verb]
    go_to(ui.runner, need.goal)
    ui.settle()
    return need.text


@pytest.mark.parametrize(
    ("banked", "verb", "button", "left"),
    [(39, "Give coins", "Give", (39, 60)), (45, "Draw on the bank", "Draw", (5, 100))],
)
def test_what_is_lacking_is_offered_from_the_bank_or_else_the_fund(ui, gm, banked, verb, button, left):
    gm.define(toml("holding", "Bank", "grow 0", every=280))
    osric = gm.character(purse=(10 + banked) * GP)
    gm.do(gain_or_spend, None, 100 * GP, "A windfall")
    gm.open(osric, "Bank")
    gm.do(holdings.pay_in, holdings_of(gm.campaign, osric)[0].id, banked * GP)
    gm.order(osric, "project", ProjectPlan("a wall", ProjectKind.BUILDING, 50 * GP, 7), wait=3)
    follow(ui, gm, verb)
    ui.click(button)
    assert (gm.gold(osric), holdings_of(gm.campaign, osric)[0].balance / GP, state(gm.campaign).fund / GP) == (
        50,
        *left,
    )


def test_the_temples_last_day_is_told_while_it_can_be_met(ui, gm):
    gm.do(add_town_life)
    osric, maud, nyx = (gm.character(name, purse=GP) for name in ("Osric", "Maud", "Nyx"))
    gm.kill(osric, maud)
    assert follow(ui, gm, "See the service") == "Raising the dead: the last day for Osric is 13 Thaw."
    assert (ui.panel.card.title.text(), ui.panel.card.subject.value) == ("Raising the dead", osric)
    while gm.today < 12:
        gm.advance(12 - gm.today)
    assert follow(ui, gm, "See the service") == "Raising the dead: the last day for Osric is today."
    gm.advance(1)
    gm.kill(nyx, maud)
    assert follow(ui, gm, "See the service") == "Raising the dead: the last day for Nyx is 26 Thaw."


def test_a_holding_that_lacks_an_answer_opens_at_that_question(ui, gm, tmp_path):
    gm.do(add_town_life)
    gm.character()
    (sheet := tmp_path / "held.csv").write_text("Owner,Holding,Balance\nOsric,Specialist,0")
    import_file(gm.campaign, sheet)
    follow(ui, gm, "Give one")
    assert ui.top.focusWidget().accessibleName() == "Trade"


def test_each_of_the_dead_is_quoted_their_own_price_whoever_pays(ui, gm):
    gm.do(add_town_life)
    osric, hild = gm.character(level=2, purse=GP), gm.character("Hild", purse=GP)
    maud, _ = gm.character("Maud"), gm.character("Nyx")
    for dead in (osric, hild):
        gm.kill(dead, maud)
    ui.runner.changed.emit()
    quoted = {}
    for goal in (need.goal for need in needs(gm.campaign) if need.verb == "See the service"):
        go_to(ui.runner, goal)
        first = ui.panel.card.price.text()
        for payer in ("Nyx", "Maud"):
            ui.panel.payer.setCurrentText(payer)
            assert (gm[ui.panel.payer.value].name, ui.panel.card.subject.value) == (payer, goal.id)
        quoted[goal.id] = first
    assert quoted == {osric: "2,000 gp", hild: "1,500 gp"}


def test_a_refused_order_offers_the_coins_from_whoever_has_them(ui, gm):
    osric, maud = gm.character(purse=10 * GP), gm.character("Maud", purse=100 * GP)
    gm.order(osric, "project", ProjectPlan("a wall", ProjectKind.BUILDING, 50 * GP, 7), wait=1)
    gm.advance(3)
    assert follow(ui, gm, "Give coins") == "Osric needs 40 gp more for that."
    ui.click("Give")
    assert (gm.gold(osric), gm.gold(maud), [need.urgent for need in needs(gm.campaign)]) == (50, 60, [False])
    assert player_statement(gm.campaign, gm[osric].player_id).people[0].orders[0].when == "2 Thaw to 9 Thaw"


def test_what_is_offered_lasts_the_month(ui, gm):
    gm.define(toml("holding", "Rent", "pay 10", every=7))
    osric, _ = gm.character(purse=3 * GP), gm.character("Maud", purse=100 * GP)
    gm.open(osric, "Rent")
    assert follow(ui, gm, "Give coins").endswith("7 gp short. For the whole month, 37 gp.")
    ui.click("Give")
    assert (gm.gold(osric), needs(gm.campaign)) == (40, [])
