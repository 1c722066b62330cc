"""The player screen follows what the table is busy with, and what has just happened."""

import pytest

from app.actions import delve, haul, market, procedures, session, turns, underground
from app.actions.awards import award_xp_to
from app.actions.revival import revive
from app.actions.town_board import CardSheet, pin_card
from app.ui.players.following import SECONDS_A_RESULT
from app.views.base import ruleset
from app.views.public.delves import latest_return
from app.views.public.headlines import headline
from rules.awards import XpGrant
from rules.money import GP
from rules.procedures.forms import answers_type
from rules.settlement import DelveReport, ReturnFigures
from tests.ui.players.test_pages import assert_tidy

SERVICES = """
[[service]]
name = "Augury"
cost = "5 gp x level"
steps = '''
omen = d6
say "The birds fly {omen} times round."
'''

[[service]]
name = "Bribe"
cost = "10 gp + mark(\\"SECRET heat\\")"
steps = 'say "Done."'

[[service]]
name = "SECRET fence"
secret = true
steps = 'say "Sold."'
"""


@pytest.fixture
def do(ui, gm):
    def then_refresh(*deed, **rolls):
        result = gm.do(*deed, **rolls)
        ui.runner.changed.emit()
        return result

    return then_refresh


def said(screen):
    return "|".join(screen.texts).replace("\u00a0", " ")


def body(screen):
    return said(screen).split("|", 3)[3]


def test_prices_show_while_someone_shops_and_the_town_when_they_have_bought(ui, screen):
    ui.press("B")
    assert screen.texts[:2] == ["Prices", "Page 1 of 2 · Osric's turn · Session 1 · 1 Thaw, year 1"]
    ui.write("torch")
    ui.press("Enter", "Ctrl+Enter")
    assert (screen.title, "Nyx's turn" in screen.texts) == ("Town", True)
    ui.press("Esc", "B")
    assert screen.title == "Prices"
    ui.press("Esc", "Ctrl+1")
    assert screen.title == "Town"


def test_services_show_with_the_gms_own_less_what_is_secret(ui, gm, screen):
    gm.define(SERVICES)
    ui.runner.changed.emit()
    ui.press("S")
    assert (screen.title, screen.texts[-4:]) == ("Services", ["Augury", "5 gp × level", "Bribe", "ask"])
    assert "SECRET" not in said(screen)


def test_the_odds_and_then_the_candidates_show_while_someone_hires(ui, screen):
    ui.runner.set_table_rolls(True)
    ui.press("H")
    odds = body(screen)
    assert odds.startswith(
        "The odds|0 of 6 followers|d8: free|d10: 10 gp|d12: 25 gp|The die + 1 Charisma|Locked out|–|–|–"
    )
    ui.press("Enter")
    ui.write("5")
    ui.press("Enter")
    assert body(screen) == (
        "Who comes|0 of 6 followers|Fee a delve|Hiring: d8 (5) + 1 Charisma = 6|"
        "Light infantry|HD 1d6 · AC 7 · spear 1d8|3 gp|Torchbearer|HD 1d4 · AC 9 · torch 1d6|1 gp"
    )
    assert_tidy(screen)
    ui.press("Alt+Left")
    assert body(screen) == odds
    ui.write("5")
    ui.press("Enter", "Esc")
    assert body(screen) == odds
    ui.press("Enter")
    ui.write("5")
    ui.press("Enter", "Enter", "Ctrl+Enter")
    assert (screen.title, "(light infantry) joins Osric" in said(screen)) == ("Town", True)


def test_the_offer_shows_during_a_promotion(ui, gm, screen):
    gm.follower(1, "Wat", delves=2)
    ui.runner.changed.emit()
    ui.press("R")
    assert screen.texts[0] == "Osric's offer"
    assert body(screen).startswith("To Wat|Archer|It costs 100 gp, whatever the answer.|Roll 2d6 + 2 for 2 delves")
    assert_tidy(screen)
    ui.press("Esc")
    assert screen.title == "Town"


def test_nothing_shows_of_what_is_done_in_secret_even_in_mid_prompt(ui, gm, screen):
    gm.follower(1, "Wat", delves=2)
    ui.runner.changed.emit()
    ui.runner.set_table_rolls(True)
    shown = {said(screen)}
    screen.turned.connect(lambda: shown.add(said(screen)))
    ui.runner.in_secret = True
    ui.press("B", "Esc", "S", "Esc", "R", "Esc", "Esc", "H", "Enter")
    ui.write("6")
    ui.press("Enter")
    assert ui.top.windowTitle() == "Whom does Osric hire?"
    ui.press("Esc")
    assert len(shown) == 1


def test_a_public_result_shows_with_its_dice_and_a_secret_one_never(ui, gm, screen, do):
    gm.define(SERVICES)
    augury, _, fence = (each.id for each in ruleset(gm.campaign).procedures.service)
    do(procedures.buy_service, 1, fence, answers_type(())(), None, True)
    assert (screen.title, "Sold" in said(screen).replace("Sold out", "")) == ("Town", False)
    do(procedures.buy_service, 2, augury, answers_type(())(), dice={"roll": [4]}, overrule=True)
    told = ["Augury for Nyx: The birds fly 4 times round. −5 gp.", "Augury for Nyx (omen): d6 = 4"]
    assert (screen.title, screen.texts[-2:]) == ("Results", told)
    assert_tidy(screen)
    linger = ui.window.players.watcher.linger
    assert (linger.isActive(), linger.interval()) == (True, SECONDS_A_RESULT * 1000)
    linger.timeout.emit()
    assert screen.title == "Town"


def test_a_delve_and_its_return(ui, gm, screen, do):
    wat = gm.follower(1, "Wat", hp=4)
    below = do(delve.leave_on_delve, [1, 2, wat])
    do(underground.kindle, below, ruleset(gm.campaign).delve.lights[0], 1, overrule=True)
    do(haul.add_find, below, "9000 gp")
    do(haul.hide_find, below, do(haul.add_find, below, "SECRET gem 50 gp"), True)
    do(underground.next_turn, below)
    assert screen.title == "Delve"
    assert body(screen).endswith("|Light|Torch|Osric|5 turns|Haul|9,000 gp|Coins|9,000 gp")
    assert_tidy(screen)
    do(delve.return_from_delve, DelveReport(ReturnFigures(1, 0), deaths={wat: "A ghoul"}), dice={"hit_die": [3, 3]})
    news = "The party returns after 1 day, with 9,000 gp and 9,000 XP. Wat (archer) dies: A ghoul."
    assert (screen.title, screen.texts[2]) == ("Return", news)
    assert body(screen) == (
        "The dead|Wat|archer|A ghoul|Haul|9,000 XP|9,000 gp|Coins|9,000 gp|"
        "Shares|Osric|reaches level 2|4,500 gp|4,500 XP|Nyx|reaches level 2|4,500 gp|4,500 XP"
    )
    assert_tidy(screen)
    do(market.buy, 1, {"Helmet": 1}, dice={"shortage": [3]})
    assert (screen.title, news in screen.texts, headline(gm.campaign)) == ("Town", True, news)
    ui.press("Ctrl+Z", "Ctrl+Z")
    assert screen.title == "Delve"


def test_between_sessions_it_shows_the_board_once_there_is_a_public_card(gm, screen, do):
    do(turns.end_visit)
    do(session.end_session)
    do(pin_card, CardSheet(text="SECRET plot", secret=True))
    assert screen.title == "Rosters"
    do(pin_card, CardSheet(text="The east stair floods", note="SECRET: false", secret=False))
    assert (screen.title, screen.texts[3:5]) == ("Board", ["Rumours", "The east stair floods"])
    assert "SECRET" not in said(screen)


def test_candidates_cost_what_the_known_level_says(ui, gm, screen, do):
    ui.runner.in_secret = True
    ui.runner.run(lambda play: award_xp_to(play, [1], XpGrant(amount=2000)))
    ui.runner.in_secret = False
    assert (gm[1].level, gm[1].purse) == (2, 300 * GP)
    ui.runner.set_table_rolls(True)
    ui.press("H", "Enter")
    ui.write("5")
    ui.press("Enter")
    assert "spear 1d8|3 gp" in body(screen)


def test_with_two_parties_below_each_haul_says_whose_it_is(ui, gm, screen, do):
    for who, coins in ((1, "90 gp"), (2, "70 gp")):
        do(haul.add_find, do(delve.leave_on_delve, [who]), coins)
    assert "|Haul|Osric's party|90 gp|" in body(screen)
    assert "|Haul|Nyx's party|70 gp|" in body(screen)


def test_the_return_says_who_of_its_dead_has_been_raised(ui, gm, screen, do):
    wat = gm.follower(1, "Wat", hp=4)
    do(delve.leave_on_delve, [1, wat])
    do(delve.return_from_delve, DelveReport(ReturnFigures(1, 0), deaths={wat: "A ghoul"}))
    gm.do(revive, wat)
    assert [death.how for death in latest_return(gm.campaign).deaths] == ["Has since been raised"]


def test_the_turn_of_a_players_other_character_is_shown(gm, screen, do):
    do(turns.give_turn, gm.character("Pip", player="Bo"))
    assert ("Pip's turn" in screen.texts, "The town visit is over" in screen.texts) == (True, False)
    assert [turn.player for turn in screen.bulletin.town.order if turn.acting] == ["Bo"]
