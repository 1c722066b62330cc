import pytest
from msgspec import structs

from app.actions import session as actions
from app.actions.party import edit_character
from app.actions.session import Tallies, leave_session
from app.actions.turns import change_session
from app.models.town import SessionRecord
from app.views.session import Session, places, second_places, sold_out, yet_to_call
from app.views.sheets import character_sheet


def order(gm):
    return [place.character.name for place in places(gm.campaign)]


def callers(gm, sessions):
    found = []
    for _ in range(sessions):
        found.append(places(gm.campaign)[0].player.name)
        gm.do(actions.end_session)
        gm.start_session()
    return " ".join(found)


def test_everyone_calls_once_and_then_charisma_decides(gm, trio):
    assert callers(gm, 5) == "Ann Bo Cy Ann Ann"


def test_with_the_switch_the_caller_keeps_rotating(gm, trio):
    gm.house_rule("role_order.keep_rotating", True)
    assert callers(gm, 7) == "Ann Bo Cy Ann Bo Cy Ann"


def test_the_history_counts_the_player_who_ends_the_session_as_caller(gm, osric, nyx, brand):
    gm.do(actions.move_seat, gm[brand].player_id, -2)
    assert order(gm) == ["Brand", "Osric", "Nyx"]
    gm.refused("end of the order", actions.move_seat, gm[brand].player_id, -1)
    gm.do(actions.end_session)
    gm.start_session(gm.character("Dazzle", player="Cy", charisma=18), nyx)
    assert (order(gm), [each.name for each in yet_to_call(gm.campaign)]) == (["Nyx", "Dazzle"], ["Ann", "Bo"])


def test_a_late_arrival_joins_at_the_end_and_takes_a_spare_role(gm, trio):
    dazzle = gm.character("Dazzle", player="Di", charisma=18)
    gm.do(actions.join_session, dazzle)
    assert order(gm) == ["Osric", "Nyx", "Brand", "Dazzle"]
    assert [role.name for role in places(gm.campaign)[3].roles] == ["Timekeeper"]
    gm.refused("at the table already", actions.join_session, dazzle)


def test_a_player_who_changes_character_keeps_seat_and_turn(gm, trio):
    gm.do(actions.join_session, gm.character("Spare", player="Ann"))
    assert (order(gm), gm.turn) == (["Spare", "Nyx", "Brand"], "Spare")


def test_one_who_leaves_early_hands_on_the_turn_and_the_last_ends_the_visit(gm, trio):
    turns = []
    for character in trio:
        gm.do(actions.leave_session, gm[character].player_id)
        turns.append((gm.turn, order(gm)))
    assert turns == [("Nyx", ["Nyx", "Brand"]), ("Brand", ["Brand"]), (None, [])]
    gm.refused("not at the table", actions.leave_session, gm[trio[0]].player_id)


@pytest.mark.parametrize("forgiving", [False, True])
def test_a_new_session_resets_the_town(gm, osric, forgiving):
    if forgiving:
        gm.house_rule("promotion.barred_for_a_session", True)
    wat = gm.follower(osric, barred=True)
    gm.do(edit_character, osric, structs.replace(character_sheet(gm.campaign, gm[osric]), locked_out=True))
    gm.do(actions.correct_tallies, Tallies(3, 2, False))
    gm.do(actions.set_sold_out, "Oil", True)
    gm.do(actions.end_session)
    gm.start_session()
    assert (actions.tallies(gm.campaign), sold_out(gm.campaign)) == (Tallies(0, 0, True), [])
    assert (gm[osric].locked_out, gm[wat].barred) == (False, not forgiving)


def test_the_gm_can_restock(gm, trio):
    gm.do(actions.set_sold_out, "Oil", True)
    gm.do(actions.set_sold_out, "Oil", False)
    assert (sold_out(gm.campaign), gm.told()) == ([], ["The GM marks Oil as back in stock."])
    gm.refused("never short", actions.set_sold_out, "General gear", True)


def test_an_impossible_session_is_refused(gm, osric):
    gm.refused("Session 1 is still under way", actions.start_session, [osric])
    gm.do(actions.end_session)
    gm.refused("No session is under way", actions.end_session)
    gm.refused("Tick who came", actions.start_session, [], overrule=True)
    gm.refused("one character", actions.start_session, [osric, gm.character("Spare", player="Ann")], overrule=True)
    gm.refused("Only a character", actions.start_session, [gm.follower(osric)], overrule=True)


def test_a_players_other_characters_have_second_places(gm, trio):
    gm.character("Aldith", player="Ann")
    assert [(place.player.name, place.character.name) for place in second_places(gm.campaign)] == [("Ann", "Aldith")]


def test_a_player_who_leaves_out_of_turn_leaves_the_turn_where_it_is(gm, nyx):
    gm.do(leave_session, gm[nyx].player_id)
    assert gm.turn == "Osric"


def test_what_is_counted_before_the_first_session_starts_none(gm):
    for passes in (1, 2):
        gm.do(change_session, passes=passes)
    assert [(each.number, each.ended, each.passes) for each in gm.campaign.rows(SessionRecord, Session)] == [
        (0, True, 2)
    ]
