"""The recap chooses what matters, and fits a chat."""

import re

import pytest

from app.actions import chronicle, delve, holdings, market, session
from app.actions.downtime import rulings
from app.actions.town_board import CardSheet, pin_card
from app.exchange.printouts.recap import MESSAGE, length, recap, recap_messages, split
from rules.money import GP
from rules.procedures.forms import answers_type
from rules.settlement import DelveReport, ReturnFigures
from tests.downtime import DowntimeGM
from tests.own import toml

RENT = """
[[holding]]
name = "Rent"
every = 7
steps = "pay 10"

[[activity]]
name = "Busking"
days = "7"
steps = '''
gain 1
result "tips"
'''
"""


@pytest.fixture
def gm(campaign):
    return DowntimeGM(campaign)


def note(gm, text):
    gm.do(chronicle.add_note, chronicle.Note(text, secret=False))


def test_an_arena_win_outlasts_months_of_rent_which_is_summed_up(gm):
    osric, nyx = gm.character("Osric", player="Ann", hp=9, purse=900 * GP), gm.character("Nyx", player="Bo")
    gm.define(RENT)
    gm.start_session()
    gm.do(holdings.open_holdings, [osric], "Rent", answers_type(())(), holdings.Opening())
    gm.do(pin_card, CardSheet("The east stair floods", secret=False))
    gm.do(session.end_session)
    gm.order(osric, "arena")
    gm.order(nyx, "own:Busking", times=5)
    gm.advance(7, purse=[2], opponent=[2], opponent_hp=[5])
    gm.do(rulings.end_bout, gm.queue(osric)[0].id, rulings.Ending.WON)
    gm.advance(133)
    assert recap(gm.campaign).split("\n")[8:] == [
        "Services and downtime",
        "• Osric is matched with Cask, of level 1, for a purse of 200 gp.",
        "• Osric beats Cask (level 1) in the arena, for 200 gp and 100 XP.",
        "• Busking for Nyx: tips. +1 gp. (The last of 5 like it.)",
        "• Routine: Rent ×20, −200 gp.",
        "",
        "Town board",
        "• Rumour: The east stair floods",
        "",
        "It is now 1 Reaping, year 1.",
    ]


def test_lesser_things_give_way_so_that_it_fits_one_message(gm):
    osric = gm.character("Osric", player="Ann", purse=900 * GP)
    wat = gm.follower(osric, "Wat")
    gm.start_session()
    gm.do(delve.leave_on_delve, [osric, wat])
    gm.do(
        delve.return_from_delve,
        DelveReport(ReturnFigures(1, 9000 * GP), deaths={wat: "A ghoul"}),
        dice={"hit_die": [3]},
    )
    for _ in range(90):
        gm.do(market.buy, osric, {"Backpack": 1})
    [message] = recap_messages(gm.campaign)
    told, left_out = message.count("buys Backpack"), int(re.search(r"And (\d+) lesser matters", message)[1])
    assert (told + left_out, MESSAGE - 30 < length(message) <= MESSAGE) == (90, True)
    for words in ("with 9,000 gp", "Wat (archer) dies: A ghoul.", "Osric reaches level 2"):
        assert words in message


def test_what_matters_is_never_dropped_and_splits_between_lines(gm):
    gm.character()
    gm.start_session()
    notes = [f"Clue {number}: " + "🐉 dragon " * 20 + "end." for number in range(20)]
    for text in notes:
        note(gm, text)
    messages = recap_messages(gm.campaign)
    assert [message.split("\n")[0] for message in messages] == ["(1/3)", "(2/3)", "(3/3)"]
    assert max(map(length, messages)) <= MESSAGE
    assert [line[2:] for message in messages for line in message.split("\n") if "Clue" in line] == notes


@pytest.mark.parametrize("line", ["word " * 2000, "x" * 9000, "🐉" * 5000], ids=["words", "one word", "emoji"])
def test_a_line_longer_than_a_message_loses_nothing(line):
    messages = split([["Heading", f"• {line}"]])
    assert max(map(length, messages)) <= MESSAGE
    assert "".join("".join(message.split()[1:]) for message in messages) == "Heading•" + line.replace(" ", "")


def test_arrears_that_keep_coming_are_told_once(gm):
    gm.character(purse=0)
    gm.define(toml("event", "Rent", 'pay 5\nif short: owe short to "the inn"', every=7, for_="each character"))
    gm.start_session()
    gm.advance(35)
    assert [line for line in recap(gm.campaign).split("\n") if "inn" in line] == [
        "• Rent for Osric: in debt to the inn. (The last of 5 like it.)"
    ]


def test_a_remark_that_keeps_coming_is_told_once(gm):
    gm.character()
    gm.define('[[event]]\nname = "Cellars"\nevery = 7\nsteps = \'say "The rats come back."\'')
    gm.start_session()
    gm.advance(35)
    assert [line for line in recap(gm.campaign).split("\n") if "rats" in line] == [
        "• Cellars: The rats come back. (The last of 5 like it.)"
    ]
