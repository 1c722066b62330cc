"""A campaign that was played elsewhere first starts with no news."""

from app.actions.wounds import wound
from app.exchange.printouts.documents import Document, Request, printout
from app.exchange.printouts.recap import recap
from app.views.briefing.last_session import last_session
from app.views.public.bulletin import Disclosure
from app.views.public.headlines import headline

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
    assert "■■□□□ □□<" in "".join(printout(gm.campaign, Request(Document.ROSTER, Disclosure())))
