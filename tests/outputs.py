"""Everything that reaches the players. The twin tests compare all of it, so every new output belongs here."""

from app.exchange.printouts.documents import Document, Request, printout
from app.exchange.printouts.recap import recap
from app.views.base import state
from app.views.public.bulletin import Disclosure, Part
from app.views.public.delves import public_parties, public_returns, public_stash
from app.views.public.news import bulletin
from app.views.public.town_board import public_cards

DISCLOSURES = {"by default": Disclosure(), "with everything on": Disclosure(purses=True, morale=True, alignment=True)}


def players_outputs(campaign) -> dict[str, object]:
    sessions = range(state(campaign).session + 1)
    found = {
        "recap": recap(campaign),
        "board": public_cards(campaign, sessions),
        "returns": public_returns(campaign, sessions),
        "stash": public_stash(campaign),
    }
    for how, disclosure in DISCLOSURES.items():
        found[f"bulletin {how}"] = bulletin(campaign, disclosure, ~Part(0), sessions)
        found[f"parties {how}"] = public_parties(campaign, disclosure)
        for document in Document:
            found[f"{document} on paper {how}"] = list(printout(campaign, Request(document, disclosure)))
    return found
