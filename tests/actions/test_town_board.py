import pytest

from app.actions.downtime.clock import advance
from app.actions.downtime.notes import add_dated_note
from app.actions.secrecy import set_secret
from app.actions.town_board import (
    CardSheet,
    card_sheet,
    edit_card,
    pin_card,
    pin_rumour,
    remove_card,
    set_card_done,
    set_card_secret,
)
from app.views.base import today
from app.views.downtime.dated import next_notes
from app.views.downtime.due import DueKind, falling_due, next_result
from app.views.downtime.notes import notes_between
from app.views.public.town_board import PublicCard, public_cards
from app.views.town_board import CardKind, all_cards, card
from rules.refusal import BadInput


def shown(gm, *sessions):
    return [each.text for each in public_cards(gm.campaign, *sessions)]


def carouse(play):
    entry_id = play.log("Osric carouses.")
    return entry_id, pin_rumour(play, "The stair floods.")


def test_a_card_is_the_gms_until_it_is_revealed_and_its_note_always(gm):
    job = gm.do(pin_card, CardSheet("Find the miller's son", CardKind.JOB, note="He ran away."))
    assert shown(gm) == []
    gm.do(set_card_secret, job, False)
    assert public_cards(gm.campaign) == (PublicCard(CardKind.JOB, "Find the miller's son", "", 0, None),)


def test_a_done_card_is_shown_only_with_its_session(gm, trio):
    job = gm.do(pin_card, CardSheet("Rats", secret=False))
    gm.do(set_card_done, job, True)
    assert (shown(gm), shown(gm, range(1, 2)), shown(gm, range(1))) == ([], ["Rats"], [])
    gm.do(set_card_done, job, False)
    assert shown(gm) == ["Rats"]
    gm.do(remove_card, job)
    assert all_cards(gm.campaign) == []


def test_a_rumour_hides_with_its_cause_until_the_gm_chooses(gm):
    entry_id, rumour = gm.do(carouse)
    gm.do(edit_card, rumour, CardSheet("The stair floods.", note="False", secret=False))
    gm.do(set_secret, entry_id, True)
    assert shown(gm) == []
    gm.do(set_secret, entry_id, False)
    assert shown(gm) == ["The stair floods."]
    gm.do(set_card_secret, rumour, True)
    gm.do(set_secret, entry_id, False)
    assert shown(gm) == []


def test_an_empty_card_is_refused(gm):
    with pytest.raises(BadInput, match="Card is needed"):
        gm.do(pin_card, CardSheet(" "))


def test_only_what_is_asked_to_stops_the_clock(gm):
    gm.do(add_dated_note, 2, "Market day", repeats="weekly")
    gm.do(add_dated_note, 4, "The tax collector", repeats="weekly", stops=True)
    ransom = gm.do(pin_card, CardSheet("The ransom", days=6, stops=True))
    due = [(each.day, each.kind) for each in falling_due(gm.campaign)]
    assert (due, next_result(gm.campaign)) == ([(2, DueKind.NOTE), (4, DueKind.NOTE), (6, DueKind.CARD)], 4)
    stops = [([stop.text for stop in gm.do(advance, 13).stops], today(gm.campaign)) for _ in range(4)]
    assert stops == [(["The tax collector"], 4), (["The ransom"], 6), (["The tax collector"], 11), ([], 13)]
    assert card_sheet(card(gm.campaign, ransom), 13).days == -7


@pytest.mark.parametrize("repeats", ["weekly", "monthly", "yearly"])
def test_a_note_next_falls_where_the_calendar_shows_it(gm, repeats):
    gm.do(add_dated_note, 29, "Feast", repeats=repeats)
    for first in (0, 29, 30, 200, 400):
        shown_on = min(notes_between(gm.campaign, first, first + 400))
        assert [note.day for note in next_notes(gm.campaign, first)] == [shown_on]
