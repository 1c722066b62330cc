"""Everything that reaches the players. The twin tests compare all of it, so every new output belongs here."""

from app.exchange.printouts.documents import Document, Request, printout
from app.exchange.printouts.recap import recap
from app.exchange.printouts.statement import statement_text
from app.exchange.printouts.web_page import web_page
from app.views.base import ruleset, state
from app.views.people import player, roster
from app.views.public.bulletin import Disclosure, Part
from app.views.public.business import Enlisting, Promoting
from app.views.public.described import delves, history, people, town
from app.views.public.news import bulletin
from app.views.public.town_board import public_cards

DISCLOSURES = {"by default": Disclosure(), "with everything on": Disclosure(purses=True, morale=True, alignment=True)}
DESCRIPTIONS = (
    *(people.rosters, people.downtime, town.prices, town.services, town.board, delves.delve, delves.homecoming),
    *(history.results, history.calendar, history.graveyard),
)


def _business(campaign):
    everyone = tuple(f"1 {kind.name}" for kind in ruleset(campaign).hiring.hirelings)
    for master in roster(campaign).characters:
        yield Enlisting(master.id, (), everyone)
        yield from (Promoting(master.id, who.id) for who in roster(campaign).followers_of(master.id))


def private_outputs(campaign, player_id) -> dict[str, object]:
    """What one player is sent. It has their own secrets, so only other people's may be varied."""
    paper = printout(campaign, Request(Document.STATEMENT, player=player(campaign, player_id)))
    return {"statement": statement_text(campaign, player_id), "statement on paper": list(paper)}


def players_outputs(campaign) -> dict[str, object]:
    sessions = range(state(campaign).session + 1)
    found = {
        "recap": recap(campaign),
        "board": public_cards(campaign, sessions),
        "page": web_page(campaign),
    }
    for how, disclosure in DISCLOSURES.items():
        found[f"bulletin {how}"] = news = bulletin(campaign, disclosure, ~Part(0), sessions)
        found |= {f"{describe.__name__} {how}": describe(news) for describe in DESCRIPTIONS}
        found[f"business {how}"] = [bulletin(campaign, disclosure, business=each) for each in _business(campaign)]
        for document in Document:
            found[f"{document} on paper {how}"] = list(printout(campaign, Request(document, disclosure)))
    return found
