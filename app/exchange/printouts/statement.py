"""A player's private statement, as text."""

from app.exchange.printouts.templates import render
from app.views.base import Campaign
from app.views.people import players
from app.views.public.bulletin import Disclosure
from app.views.public.described.parts import Description
from app.views.public.described.statement import statement
from app.views.public.news import bulletin
from app.views.public.statement import player_statement
from rules.refusal import BadInput
from rules.words import listed


def described_statement(campaign: Campaign, player_id: int) -> Description:
    return statement(player_statement(campaign, player_id))


def statement_text(campaign: Campaign, player_id: int) -> str:
    page, news = described_statement(campaign, player_id), bulletin(campaign, Disclosure())
    return render("plain.txt", page=page, news=news).replace("\u00a0", " ")


def player_called(campaign: Campaign, name: str) -> int:
    """Never by a part of the name, since a wrong guess would hand over someone else's secrets."""
    everyone = players(campaign).values()
    found = [each for each in everyone if each.name.casefold() == name.strip().casefold()]
    found = [each for each in found if each.name == name] or found
    if len(found) != 1:
        names = f"The players are {listed(each.name for each in everyone)}." if everyone else "There are none yet."
        raise BadInput(f"No one player is called “{name}”. {names}")
    return found[0].id
