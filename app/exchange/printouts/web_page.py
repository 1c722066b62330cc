"""The campaign as one web page for the players. It has no script, and loads nothing."""

from app.exchange.printouts.templates import render
from app.views.base import Campaign, state
from app.views.public.bulletin import Disclosure, Part
from app.views.public.described import delves, history, people, town
from app.views.public.digest import digest
from app.views.public.news import bulletin

PARTS = ~(Part.TOWN | Part.ARENA | Part.RESULTS)


def web_page(campaign: Campaign) -> str:
    """It leaves the table, so it discloses nothing, whatever the player screen is set to show."""
    news = bulletin(campaign, Disclosure(), PARTS)
    chapters = (digest(campaign, number) for number in range(state(campaign).session, -1, -1))
    pages = [
        *[town.board(news)] * bool(news.board),
        *[delves.delve(news)] * bool(news.parties or news.homecoming),
        people.rosters(news),
        people.downtime(news),
        town.prices(news),
        history.calendar(news),
        history.graveyard(news),
        history.chronicle(chapter for chapter in chapters if chapter.events),
    ]
    return render("web.html", news=news, pages=pages).lstrip()
