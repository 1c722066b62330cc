"""Several parties, the town's own time, and who may take a role or a turn."""

from datetime import date, timedelta

import pytest

from app.actions import session as sessions
from app.actions.delve import leave_on_delve, return_from_delve
from app.actions.downtime import clock
from app.actions.downtime.law import Accusation, bring_charge
from app.actions.downtime.orders import give_order
from app.actions.market import buy
from app.actions.succession import Death, record_death
from app.actions.turns import give_turn, pass_turn, start_visit
from app.actions.wounds import wound
from app.views.base import today
from app.views.delvers import away, below, parties
from app.views.downtime.engagements import engagements
from app.views.downtime.public import known_orders
from app.views.downtime.timeline import lanes
from app.views.people import roster
from app.views.real_time import real_days_passed
from app.views.session import places, whereabouts
from rules.downtime.militia import MilitiaPlan
from rules.money import GP
from rules.settlement import DelveReport, ReturnFigures
from tests.gm import Script


def back(gm, delve, days, treasure=0):
    return gm.do(return_from_delve, DelveReport(ReturnFigures(days, treasure)), delve)


def roles(gm):
    return [(place.character.name, place.roles[0].name if place.roles else "") for place in places(gm.campaign)]


@pytest.mark.parametrize(("days", "wounds"), [(2, 3), (5, 9), (7, 9)])
def test_a_party_that_was_home_earlier_has_healed_since(gm, nyx, days, wounds):
    hurt = gm.character("Hild", hp=12)
    first, second = gm.do(leave_on_delve, [hurt]), gm.do(leave_on_delve, [nyx])
    gm.do(wound, hurt, 9)
    back(gm, second, 5)
    back(gm, first, days)
    assert gm[hurt].wounds == wounds


@pytest.mark.parametrize("recorded_below", [True, False])
def test_an_estate_is_offered_first_to_those_who_were_there(gm, osric, nyx, brand, recorded_below):
    gm.do(leave_on_delve, [osric])
    delve, first_offered = gm.do(leave_on_delve, [nyx, brand]), Script()
    first_offered.answer = lambda question: question.options[0].key
    if recorded_below:
        gm.do(record_death, nyx, Death(), dice=first_offered)
    else:
        gm.do(return_from_delve, DelveReport(ReturnFigures(1), deaths={nyx: ""}), delve, dice=first_offered)
    assert [gm[who].purse // GP for who in (osric, nyx, brand)] == [500, 0, 1000]


def test_two_parties_are_out_while_the_third_plays_in_town(gm, osric, nyx, brand):
    first, second = gm.do(leave_on_delve, [osric]), gm.do(leave_on_delve, [nyx])
    gm.refused("Osric is already below", leave_on_delve, [osric, brand], overrule=True)
    gm.refused("Several parties are out", return_from_delve, DelveReport(ReturnFigures(1)))
    gm.do(start_visit)
    gm.do(buy, brand, {"Rope": 1}, dice={"shortage": [2]})
    assert gm.turn == "Brand"
    back(gm, second, 2, 90 * GP)
    assert gm.told(2)[0] == "Nyx's party returns after 2 days, with 90 gp and 90 XP."
    assert ([delve.id for delve in parties(gm.campaign)], list(below(gm.campaign))) == ([first], [osric])
    assert [gm[who].purse // GP for who in (osric, nyx, brand)] == [500, 590, 499]
    gm.do(pass_turn)
    assert gm.turn == "Nyx"


@pytest.mark.parametrize(("days", "after"), [(5, 15), (3, 13), (2, 13)])
def test_a_delves_days_count_from_its_departure(gm, osric, days, after):
    gm.do(clock.advance, 10)
    delve = gm.do(leave_on_delve, [osric])
    gm.do(give_order, osric, "militia", MilitiaPlan(4, "spear", emergency=True))
    gm.do(clock.advance, 13)
    back(gm, delve, days)
    assert (today(gm.campaign), away(gm.campaign)) == (after, frozenset())
    gm.do(clock.advance, after + 6)
    assert osric in engagements(gm.campaign)
    gm.do(clock.advance, after + 7)
    assert osric not in engagements(gm.campaign)


def test_two_parties_that_overlap_do_not_add_their_days(gm, osric, nyx):
    first, second = gm.do(leave_on_delve, [osric]), gm.do(leave_on_delve, [nyx])
    back(gm, first, 3)
    back(gm, second, 4)
    assert today(gm.campaign) == 4


@pytest.mark.parametrize("day", [-50, 50])
def test_setting_the_date_takes_the_departure_with_it(gm, osric, day):
    delve = gm.do(leave_on_delve, [osric])
    gm.do(clock.set_date, day)
    back(gm, delve, 2)
    assert today(gm.campaign) == day + 2


@pytest.fixture
def homebound(gm, osric):
    gm.house_rule("delve.real_time", True)
    back(gm, gm.do(leave_on_delve, [osric]), 5, 100 * GP)
    return osric


def test_in_real_time_a_return_is_settled_at_once_and_leaves_them_away(gm, homebound):
    assert (today(gm.campaign), gm[homebound].purse, parties(gm.campaign)) == (0, 600 * GP, [])
    assert (whereabouts(gm.campaign, gm[homebound]), gm.turn) == ("away until 6 Thaw", "Nyx")
    assert roles(gm) == [("Osric", ""), ("Nyx", "Caller"), ("Brand", "Mapper")]
    gm.refused("Osric is away until 6 Thaw.", buy, homebound, {"Pole": 1})
    gm.do(give_order, homebound, "militia", MilitiaPlan(4, "spear", emergency=True))
    gm.do(clock.advance, 4)
    assert away(gm.campaign) == {homebound}
    gm.do(clock.advance, 11)
    assert whereabouts(gm.campaign, gm[homebound]) == "drilling 4 militia until 13 Thaw"
    assert "Osric is back in town." in gm.told(9)


def test_someone_who_is_away_joins_another_party_only_if_the_gm_says_so(gm, homebound):
    gm.refused("Osric is away until 6 Thaw.", leave_on_delve, [homebound])
    back(gm, gm.do(leave_on_delve, [homebound], overrule=True), 0)
    assert away(gm.campaign) == frozenset()


def test_setting_the_date_keeps_the_days_that_someone_is_still_away(gm, homebound):
    gm.do(clock.set_date, 10)
    assert whereabouts(gm.campaign, gm[homebound]) == "away until 16 Thaw"


def test_real_days_count_only_with_the_switch_and_from_the_clocks_last_move(gm):
    gm.do(clock.advance, 1)
    moved = date.fromordinal(gm.campaign.database.execute_sql("SELECT clock_moved FROM campaign").fetchone()[0])
    assert abs(moved - date.today()) <= timedelta(1)
    assert real_days_passed(gm.campaign, moved + timedelta(9)) == 0
    gm.house_rule("delve.real_time", True)
    assert [real_days_passed(gm.campaign, moved + timedelta(days)) for days in (9, 0, -3)] == [9, 0, 0]


def test_turning_the_switch_on_starts_the_count_for_a_clock_that_never_moved(gm):
    gm.house_rule("delve.real_time", True)
    assert real_days_passed(gm.campaign, date.today() + timedelta(9)) in (9, 10)  # Midnight may have passed.


def test_each_lane_of_the_timeline_has_its_own_party(gm, homebound, nyx, brand):
    gm.do(leave_on_delve, [nyx])
    gm.do(clock.advance, 2)
    gm.do(leave_on_delve, [brand])
    assert [[(bar.doing, bar.start, bar.end) for bar in lane.bars] for lane in lanes(gm.campaign, 0, 9)] == [
        [("away", 2, 5)],
        [("on a delve", 0, 3)],
        [("on a delve", 2, 3)],
    ]


def test_someone_held_takes_no_role_and_is_not_counted_as_caller(gm, trio, osric, nyx):
    gm.do(bring_charge, osric, Accusation("arson"))
    assert roles(gm) == [("Osric", ""), ("Nyx", "Caller"), ("Brand", "Mapper")]
    gm.do(sessions.end_session)
    assert [player.last_called for player in roster(gm.campaign).players.values()] == [None, 1, None]
    gm.start_session()
    assert (roles(gm), gm.told()) == (
        [("Brand", "Caller"), ("Nyx", "Mapper"), ("Osric", "")],
        ["Session 2 begins. Cy is Caller; the order is Brand, Nyx and Osric."],
    )


def test_a_session_of_prisoners_has_no_caller(gm):
    gm.do(bring_charge, gm.character(), Accusation("arson"))
    gm.start_session()
    assert gm.told() == ["Session 1 begins. Nobody is Caller; the order is Osric."]
    gm.do(sessions.end_session)
    assert roster(gm.campaign).players[1].last_called is None


def test_a_second_character_takes_their_players_turn(gm, trio, nyx):
    spare, stranger = gm.character("Spare", player="Bo", purse=9 * GP), gm.character("Stranger", player="Di")
    gm.refused("Stranger is not at the table", give_turn, stranger)
    gm.do(give_turn, spare)
    gm.refused("It is Spare's turn", buy, nyx, {"Rope": 1})
    gm.do(buy, spare, {"Rope": 1}, dice={"shortage": [2]})
    assert (gm.turn, gm[spare].purse, [place.character.id for place in places(gm.campaign)]) == ("Brand", 8 * GP, trio)
    gm.do(give_turn, spare)
    gm.do(sessions.leave_session, gm[spare].player_id)
    assert gm.turn == "Brand"


def test_a_second_character_can_shop_while_the_whole_table_is_below(gm, trio):
    spare = gm.character("Spare", player="Bo")
    gm.do(leave_on_delve, trio)
    gm.refused("can take a turn", start_visit)
    gm.refused("Osric is on a delve", give_turn, trio[0])
    gm.do(give_turn, spare)
    assert gm.turn == "Spare"
    gm.do(pass_turn)
    assert gm.turn is None


def test_the_pass_of_a_second_character_costs_nobody_in_town_their_turn(gm, osric):
    spare = gm.character("Spare", player="Ann")
    gm.do(leave_on_delve, [osric])
    gm.do(give_turn, spare)
    turns = []
    for _ in range(3):
        gm.do(pass_turn)
        turns.append(gm.turn)
    assert turns == ["Nyx", "Brand", None]


def test_the_caller_of_a_delve_that_leaves_them_away_has_called(gm, homebound):
    assert [order.doing for order in known_orders(gm.campaign, homebound)] == ["away on a delve"]
    gm.do(sessions.end_session)
    assert [player.last_called for player in roster(gm.campaign).players.values()] == [1, None, None]


def test_a_death_on_the_return_has_the_delves_last_day(gm, trio, osric, nyx):
    delve = gm.do(leave_on_delve, [osric, nyx])
    gm.do(clock.advance, 9)
    gm.do(return_from_delve, DelveReport(ReturnFigures(2), {osric: "A pit"}), delve, dice={"estate": ["fund"]})
    assert gm[osric].ended_day == 2
