import pytest

from app.actions.chronicle import Note, add_note
from app.actions.market import buy
from app.actions.people import give_coins
from app.actions.play import FUND
from app.views.chronicle import FUND_ONLY, entries, ledger

NOTES = ["Élan 100% sure", "élan_1 [sic]?", "The elan bell"]


@pytest.mark.parametrize(
    ("search", "found"),
    [
        ("ÉLAN", [1, 0]),
        ("bell THE", [2]),
        ("%", [0]),
        ("_", [1]),
        ("é*", []),
        ("[sic]?", [1]),
        ("'", []),
        ("", [2, 1, 0]),
    ],
)
def test_search_wants_every_word_in_any_case_and_has_no_wildcards(gm, search, found):
    for text in NOTES:
        gm.do(add_note, Note(text))
    assert [entry.text for entry in entries(gm.campaign, search=search)] == [NOTES[index] for index in found]


def test_entries_are_filtered_and_paged(gm):
    osric = gm.character(purse=900)
    gm.start_session()
    gm.do(buy, osric, {"Oil": 1}, dice={"shortage": [4]})
    gm.do(add_note, Note("A clue"))

    def ids(**wanted):
        return [entry.id for entry in entries(gm.campaign, **wanted)]

    assert (ids(session=0), ids(session=1), ids(about=osric), ids(notes_only=True)) == ([1], [4, 3, 2], [3, 1], [4])
    assert (ids(search="supply"), ids(limit=2, offset=1)) == ([3], [3, 2])


def test_the_ledger_runs_a_balance_for_each_purse(gm):
    osric = gm.character(purse=900)
    gm.do(give_coins, osric, FUND, 250)

    def lines(*owner, **page):
        return [(line.owner, line.amount, line.balance) for line in ledger(gm.campaign, *owner, **page)]

    assert lines(osric) == lines(offset=1, limit=5) == [("Osric", -250, 650), ("Osric", 900, 900)]
    assert lines(FUND_ONLY) == lines(limit=1) == [(None, 250, 250)]
