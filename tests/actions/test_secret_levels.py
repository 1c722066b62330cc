"""Levels and coins that come of what only the GM knows."""

from random import Random

import pytest

from app.actions.awards import award_xp_to
from app.actions.hiring import hire
from app.actions.people import gain_or_spend
from app.actions.play import perform
from app.actions.secrecy import confide, set_secret
from app.actions.wounds import wound
from app.exchange.printouts.statement import statement_text
from app.views.base import ruleset
from app.views.briefing.needs import needs
from app.views.chronicle import entries
from app.views.downtime.offers import Timing, estimate
from app.views.downtime.public import known_orders
from app.views.public.digest import digest
from app.views.public.known import known_purse
from app.views.public.statement import player_statement
from rules.audience import GM_ONLY, PUBLIC
from rules.awards import XpGrant
from rules.downtime.activity import NoPlan
from rules.downtime.militia import MilitiaPlan
from rules.money import GP, money
from rules.rollers import Ask, Tape
from tests.outputs import players_outputs
from tests.own import OwnGM, toml


@pytest.fixture
def gm(campaign):
    return OwnGM(campaign)


@pytest.fixture
def odo(gm):
    return gm.character("Odo", class_name="Cleric", hp=5, purse=600 * GP)


def award(gm, who, xp, secret=False, **dice):
    gm.do(award_xp_to, [who], XpGrant(amount=xp, secret=secret), dice=dice)


def stated(gm, who):
    [affairs] = player_statement(gm.campaign, gm[who].player_id).people
    return affairs.who.calling, affairs.who.hp, affairs.xp.replace("\xa0", " ")


def test_a_secret_level_stays_so_while_open_xp_falls_short_of_it(gm, odo):
    award(gm, odo, 1600, secret=True, hit_die=[4])
    award(gm, odo, 1000)
    assert stated(gm, odo) == ("Cleric 1", 5, "XP 1,000/1,500")
    assert "reaches" not in "".join(gm.heard())


def test_it_is_announced_once_open_xp_reaches_it(gm, odo):
    award(gm, odo, 1000)
    award(gm, odo, 600, secret=True, hit_die=[4])
    award(gm, odo, 500)
    assert (stated(gm, odo), gm[odo].hp) == (("Cleric 2", 9, "XP 1,500/3,000"), 9)
    assert gm.heard()[-2:] == ["Odo gains 500 XP.", "Odo reaches level 2 and gains 4 hp."]


def test_a_level_that_needs_hidden_xp_is_as_hidden_as_that(gm, odo):
    award(gm, odo, 200, secret=True)
    hidden = entries(gm.campaign)[0].id
    award(gm, odo, 1400, hit_die=[4])
    assert (gm[odo].level, stated(gm, odo), gm.heard()[-1]) == (
        2,
        ("Cleric 1", 5, "XP 1,400/1,500"),
        "Odo gains 1,400 XP.",
    )
    gm.do(set_secret, hidden, False)
    assert stated(gm, odo) == ("Cleric 2", 9, "XP 1,600/3,000")


def test_a_purse_shows_no_less_than_nothing_and_the_gm_is_told(gm, odo):
    gm.do(gain_or_spend, odo, 200 * GP, "A legacy", secret=True)
    hidden = entries(gm.campaign)[0].id
    gm.do(gain_or_spend, odo, -600 * GP, "")
    assert needs(gm.campaign) == []
    gm.do(gain_or_spend, odo, -150 * GP, "")
    [affairs] = player_statement(gm.campaign, gm[odo].player_id).people
    [need] = needs(gm.campaign)
    assert (affairs.who.purse, need.text, need.goal.id) == (0, "Odo has spent coins that only you know of.", hidden)


def test_such_a_level_waits_until_enough_is_revealed(gm, odo):
    hidden = []
    for xp in (200, 10):
        award(gm, odo, xp, secret=True)
        hidden.append(entries(gm.campaign)[0].id)
    award(gm, odo, 1400, hit_die=[4])
    gm.do(set_secret, hidden[1], False)
    assert stated(gm, odo) == ("Cleric 1", 5, "XP 1,410/1,500")
    gm.do(set_secret, hidden[0], False)
    assert stated(gm, odo) == ("Cleric 2", 9, "XP 1,610/3,000")


def test_a_level_is_told_once(gm, odo):
    award(gm, odo, 1000)
    award(gm, odo, 600, secret=True, hit_die=[4])
    hidden = entries(gm.campaign)[1].id
    award(gm, odo, 500)
    gm.do(set_secret, hidden, False)
    assert [text for text in gm.heard() if "reaches" in text] == ["Odo reaches level 2 and gains 4 hp."]


def test_the_fund_is_watched_too(gm):
    gm.do(gain_or_spend, None, 200 * GP, "A legacy", secret=True)
    gm.do(gain_or_spend, None, -150 * GP, "")
    assert [need.text for need in needs(gm.campaign)] == ["The party has spent coins that only you know of."]


def test_an_award_that_is_cut_short_betrays_no_hidden_xp(gm, odo):
    award(gm, odo, 8, secret=True)
    hidden = entries(gm.campaign)[0].id
    award(gm, odo, 9000, hit_die=[4])
    assert stated(gm, odo) == ("Cleric 2", 9, "XP 2,999/3,000")
    gm.do(set_secret, hidden, False)
    assert (stated(gm, odo)[2], gm[odo].xp) == ("XP 2,999/3,000", 2999)


def a_week_at_a_secret_level(gm, who, steps, hidden):
    """Gives the entry that brought the level."""
    gm.start_session()
    gm.define(toml("event", "Upkeep", steps, every=7, for_="each character"))
    award(gm, who, 1600, secret=hidden == "from the start", hit_die=[4])
    earned = entries(gm.campaign)[1].id
    gm.advance(7)
    if hidden == "afterwards":
        gm.do(set_secret, earned, True)
    return earned


def upkeep_as_told(gm, who):
    statement = player_statement(gm.campaign, gm[who].player_id)
    news = [event.text for event in (*digest(gm.campaign, 1).events, *statement.secrets)]
    return statement.people[0].who.purse / GP, [text for text in (*gm.heard(), *news) if "Upkeep" in text]


@pytest.mark.parametrize("hidden", ["from the start", "afterwards"])
def test_a_price_by_the_level_is_shown_at_the_level_that_is_known(gm, odo, hidden):
    earned = a_week_at_a_secret_level(gm, odo, "pay 5 x level; pay 1", hidden)
    told = "Upkeep for Odo: −1 gp, −5 gp a level."
    assert (gm.gold(odo), upkeep_as_told(gm, odo)) == (589, (594, [told, "Routine: Upkeep, −6 gp."]))
    gm.do(set_secret, earned, False)
    assert upkeep_as_told(gm, odo) == (589, [told, "Routine: Upkeep, −11 gp."])


@pytest.mark.parametrize("hidden", ["from the start", "afterwards"])
@pytest.mark.parametrize(
    ("steps", "left"),
    [
        ("pay 5 x level x level", 580),
        ("pay 10 x level / 4", 595),
        ("if level > 1: pay 5 x level", 590),
        ("pay hp", 591),
        ('pay 400 x level\nif short: owe short to "The inn"', 0),
    ],
)
def test_a_run_that_shows_a_secret_level_is_as_secret_as_that(gm, odo, hidden, steps, left):
    a_week_at_a_secret_level(gm, odo, steps, hidden)
    assert (gm.gold(odo), upkeep_as_told(gm, odo)) == (left, (600, []))
    assert player_statement(gm.campaign, gm[odo].player_id).people[0].holdings == ()


def test_such_a_run_is_for_the_player_who_is_told_of_the_level(gm, odo):
    earned = a_week_at_a_secret_level(gm, odo, "pay 5 x level x level", "never")
    gm.do(confide, earned, gm[odo].player_id)
    assert upkeep_as_told(gm, odo) == (580, ["Routine: Upkeep, −20 gp."])
    assert not any("Upkeep" in event.text for event in digest(gm.campaign, 1).events)


def test_whoever_stands_by_a_secret_level_is_shown_standing(gm, odo):
    award(gm, odo, 1600, secret=True, hit_die=[4])
    gm.do(wound, odo, 7)
    [affairs] = player_statement(gm.campaign, gm[odo].player_id).people
    assert (affairs.who.hp, affairs.who.wounds) == (5, 4)


def test_a_level_told_to_its_player_alone_leaves_the_public_purse_as_it_was(gm, odo):
    award(gm, odo, 1000)
    gm.define(toml("event", "Upkeep", "pay 5 x level", every=7, for_="each character"))
    award(gm, odo, 600, secret=True, hit_die=[4])
    gm.advance(7)
    assert known_purse(gm.campaign, gm[odo]) == 595 * GP
    award(gm, odo, 500, secret=True)
    gm.do(confide, entries(gm.campaign)[0].id, gm[odo].player_id)
    assert stated(gm, odo)[0] == "Cleric 2"
    assert [known_purse(gm.campaign, gm[odo], reader) / GP for reader in (PUBLIC, gm[odo].player_id)] == [595, 590]


def a_level_in_the_open(gm):
    brann = gm.character("Brann", purse=600 * GP)
    award(gm, brann, 2000, hit_die=[4])
    return brann, entries(gm.campaign)[1].id


def test_hiding_a_level_hides_a_service_that_has_shown_it(gm):
    brann, earned = a_level_in_the_open(gm)
    gm.run(brann, "pay 7 x level")
    assert any("14" in text for text in gm.heard())
    gm.do(set_secret, earned, True)
    assert (any("14" in text for text in gm.heard()), known_purse(gm.campaign, gm[brann])) == (False, 600 * GP)


@pytest.mark.parametrize(("wait", "days"), [(None, 1), (None, 40), (5, 1)])
def test_hiding_a_level_hides_an_order_that_has_shown_it(gm, wait, days):
    brann, earned = a_level_in_the_open(gm)
    gm.order(brann, "militia", MilitiaPlan(10, "spear"), wait=wait)
    gm.advance(days)
    assert "10 militia" in str(players_outputs(gm.campaign))
    gm.do(set_secret, earned, True)
    assert [name for name, told in players_outputs(gm.campaign).items() if "10 militia" in str(told)] == []


def test_an_order_from_before_the_level_stays_in_the_open(gm):
    brann = gm.character("Brann", purse=600 * GP)
    gm.order(brann, "militia", MilitiaPlan(5, "spear"))
    award(gm, brann, 2000, hit_die=[4])
    gm.do(set_secret, entries(gm.campaign)[1].id, True)
    assert any("5 militia" in text for text in gm.heard())


def told_to(gm, who):
    return statement_text(gm.campaign, gm[who].player_id)


def test_a_secret_service_does_not_tell_its_buyer_of_anothers_level(gm, odo):
    ada = gm.character("Ada", player="Zed", purse=900 * GP)
    gm.define(toml("service", "It", 'say "Done."', cost="111 x level", for_others=True, takes_turn=False))
    award(gm, odo, 1600, secret=True, hit_die=[4])
    before = told_to(gm, ada), told_to(gm, odo)
    gm.buy(ada, subject_id=odo, secret=True)
    assert (gm.gold(ada), (told_to(gm, ada), told_to(gm, odo))) == (678, before)


@pytest.mark.parametrize("wait", [0, 3])
def test_a_secret_order_does_not_tell_its_player_of_a_level(gm, wait):
    brann = gm.character("Brann", purse=600 * GP)
    award(gm, brann, 2000, secret=True, hit_die=[4])
    before = told_to(gm, brann)
    gm.order(brann, "militia", MilitiaPlan(10, "spear"), secret=True, wait=wait)
    assert (gm.queue(brann)[0].audience, told_to(gm, brann)) == (GM_ONLY, before)


def test_a_repeating_one_goes_on_for_the_gm_alone_from_its_next_run(gm):
    brann = gm.character("Brann", purse=600 * GP)
    gm.define(toml("activity", "It", "gain 7 x level", days="2"))
    gm.begin(brann, secret=True, times=3)
    gm.advance(2)
    award(gm, brann, 2000, secret=True, hit_die=[4])
    gm.advance(4)
    assert (gm.gold(brann), known_purse(gm.campaign, gm[brann], gm[brann].player_id) / GP) == (628, 614)


def test_the_fee_that_the_gm_reads_out_is_for_the_level_that_is_known(gm, odo):
    award(gm, odo, 1600, secret=True, hit_die=[4])
    gm.start_session()
    rules, tape = ruleset(gm.campaign).hiring, Tape(Random(1), table_rolls=True)
    tape.give(rules.rows[0].least)
    with pytest.raises(Ask) as asked:
        perform(gm.campaign, lambda play: hire(play, odo, rules.drinks[0]), tape)
    assert asked.value.question.options[0].detail.startswith(f"{money(rules.rows[0].fee)} a delve")


def test_secret_coins_that_only_lessen_an_overdraft_were_not_spent(gm, odo):
    gm.do(gain_or_spend, odo, -700 * GP, "", overrule=True)
    gm.do(gain_or_spend, odo, 30 * GP, "A legacy", secret=True)
    assert [need.text for need in needs(gm.campaign) if "only you" in need.text] == []


def test_an_order_that_a_level_hides_says_so_first_and_is_told_whole_by_any_part(gm):
    nyx = gm.character("Nyx", class_name="Thief", hp=4)
    award(gm, nyx, 1300, secret=True, hit_die=[4])
    assert estimate(gm.campaign, nyx, "racketeering", NoPlan(), Timing()).gm_only
    gm.order(nyx, "racketeering", wait=1)
    gm.advance(2)
    assert known_orders(gm.campaign, nyx, gm[nyx].player_id) == ()
    gm.do(confide, next(each.id for each in entries(gm.campaign) if "starts" in each.text), gm[nyx].player_id)
    assert [order.doing for order in known_orders(gm.campaign, nyx, gm[nyx].player_id)] == ["running rackets"]
