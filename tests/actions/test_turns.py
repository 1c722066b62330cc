import pytest

from app.actions import turns
from app.actions.downtime.law import Accusation, bring_charge, record_verdict, release
from app.actions.followers import dismiss
from app.actions.market import buy
from app.actions.party import retire
from app.actions.session import join_session, leave_session, move_seat, tallies
from app.views.session import session, sold_out
from rules.downtime.thieving import Verdict


def passing(gm, most=9):
    """Who passes, until the visit ends."""
    passed = []
    while gm.turn and len(passed) < most:
        passed.append(gm.turn)
        gm.do(turns.pass_turn)
    return " ".join(passed)


def test_the_visit_ends_when_all_pass_in_a_row(gm, brand):
    assert passing(gm, 2) == "Osric Nyx"
    gm.do(buy, brand, {"Oil": 1}, dice={"shortage": [2]})
    assert passing(gm) == "Osric Nyx Brand"
    gm.refused("No town visit is under way", buy, brand, {"Oil": 1})


def test_what_costs_no_action_does_not_break_a_run_of_passes(gm, osric):
    wat = gm.follower(osric)
    passing(gm, 2)
    gm.do(dismiss, wat)
    gm.do(buy, osric, {"Pole": 1})
    assert passing(gm) == "Brand"


@pytest.mark.parametrize(
    ("change", "rest"),
    [
        (lambda gm, osric: gm.do(join_session, gm.character("Late")), "Osric Nyx Brand Late"),
        (lambda gm, osric: gm.do(move_seat, gm[osric].player_id, 1), "Osric Brand Nyx"),
        (lambda gm, osric: gm.do(leave_session, gm[osric + 1].player_id), "Osric Brand"),
        (lambda gm, osric: gm.do(retire, osric + 1), "Osric Brand"),
        (lambda gm, osric: gm.do(buy, osric + 1, {"Oil": 1}, dice={"shortage": [2]}, overrule=True), "Osric Nyx Brand"),
    ],
    ids=["arrival", "reorder", "leaving", "retiring", "action out of turn"],
)
def test_after_a_change_at_the_table_everyone_gets_a_say(gm, osric, nyx, change, rest):
    gm.do(turns.give_turn, nyx)
    assert passing(gm, 2) == "Nyx Brand"
    change(gm, osric)
    assert passing(gm) == rest


def test_an_arrest_takes_the_turn_away_until_they_are_free(gm, osric):
    gm.do(bring_charge, osric, Accusation("brawling"))
    gm.do(record_verdict, osric, Verdict(jail_days=3))
    gm.refused("Osric is in jail until 4 Thaw", buy, osric, {"Pole": 1})
    assert passing(gm, 1) == "Nyx"
    gm.do(release, osric)
    assert passing(gm) == "Brand Osric Nyx"


def test_a_visit_does_not_wait_for_someone_held(gm, nyx):
    gm.do(bring_charge, nyx, Accusation("brawling"))
    assert passing(gm) == "Osric Brand"


def test_a_second_visit_starts_from_the_top_and_keeps_the_shortages(gm, osric):
    gm.do(buy, osric, {"Oil": 1}, dice={"shortage": [1]})
    gm.refused("after the last one has ended", turns.start_visit)
    before = tallies(gm.campaign)
    gm.do(turns.end_visit)
    gm.refused("No town visit", turns.pass_turn)
    gm.do(turns.start_visit)
    assert (gm.turn, session(gm.campaign).visits) == ("Osric", 2)
    assert (sold_out(gm.campaign), tallies(gm.campaign)) == (["Oil"], before)


def test_followers_and_the_absent_take_no_turn(gm, osric):
    hob = gm.follower(osric, "Hob", class_name="Fighter", purse=900)
    gm.refused("Followers take no turns", buy, hob, {"Oil": 1}, overrule=True)
    gm.refused("not at the table", turns.give_turn, gm.character("Absent"))
