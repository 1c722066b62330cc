"""A campaign that was played elsewhere first starts with no news."""

from app.actions.wounds import wound
from app.exchange.printouts.documents import Document, Request, printout
from app.exchange.printouts.recap import recap
from app.views.base import ruleset
from app.views.briefing.last_session import last_session
from app.views.public.bulletin import Disclosure
from app.views.public.headlines import headline
from tests.workbooks import xlsx

SHEET = """Name,Player,Class,Master,Status
Brannoc,Ann,Fighter,,
Wat,,archer,Brannoc,
Ulf,Hal,Fighter,,Slain by ghouls

Session 12
"""


def test_an_import_is_no_news(gm, bring):
    bring(SHEET)
    assert "Ulf is out of play: Slain by ghouls." in gm.told(9)
    assert (headline(gm.campaign), last_session(gm.campaign), recap(gm.campaign)) == ("", [], "")


def test_a_printed_roster_has_the_wounds_ticked_off(gm):
    gm.do(wound, gm.character(hp=7), 2)
    assert "■■□□□ □□<" in list(printout(gm.campaign, Request(Document.ROSTER, Disclosure())))[1].html


PARTY = [["Name", "Player", "Class"], ["Brannoc", "Ann", "Fighter"]]


def test_a_sheet_of_rumours_comes_in_with_the_party_once(gm, bring):
    rumours = [["d2", "Rumour", "True?"], [1, "The well is dry", "F"], [2, "Lights on the barrow", "T"]]
    book = xlsx(Roster=PARTY, Rumours=rumours, Jobs=[["#", "To do"], [1, "Buy dice"], [2, "Draw a map"]])
    bring(book, "book.xlsx")
    [table] = ruleset(gm.campaign).procedures.table
    assert (gm[1].name, table.name, table.dice) == ("Brannoc", "Rumours", "d2")
    assert [(row.text, row.note) for row in table.rows] == [
        ("The well is dry", "F"),
        ("Lights on the barrow", "T"),
    ]
    assert bring(book, "book.xlsx").startswith("Party sheet: 3 the same already.")


def test_an_unclear_table_does_not_hold_up_the_party(gm, bring):
    told = bring(xlsx(Roster=PARTY, Rumours=[["d6", "Rumour"], ["1-4", "Rats"], ["3-6", "Bats"]]), "book.xlsx")
    assert (gm[1].name, ruleset(gm.campaign).procedures.table) == ("Brannoc", ())
    assert "Passed over: the random tables of “Rumours”." in told
