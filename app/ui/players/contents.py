"""The pages, and which of them play calls for."""

from collections.abc import Callable

from msgspec import Struct

from app.ui.players.flow import Sheet
from app.ui.players.marks import Box
from app.ui.players.pages import arena, town
from app.ui.preferences import recall
from app.views.base import Campaign
from app.views.public.bulletin import Bulletin, Disclosure, Part, Phase
from app.views.public.business import Business, Enlisting, Promoting, Shopping
from app.views.public.described import delves, history, people
from app.views.public.described import town as wares
from app.views.public.described.parts import Description
from app.views.public.news import HEADING_ONLY, NO_SESSIONS, bulletin, phase
from app.views.public.town_board import public_cards
from app.views.session import acting


class DrawnPage(Struct, frozen=True):
    """One that only the screen has, and that is more picture than list."""

    part: Part
    sheets: Callable[[Bulletin, Box], list[Sheet]]


class DescribedPage(Struct, frozen=True):
    part: Part
    describe: Callable[[Bulletin], Description]


PAGES: dict[str, DrawnPage | DescribedPage] = {
    "Town": DrawnPage(Part.TOWN, town.sheets),
    "Rosters": DescribedPage(Part.ROSTERS, people.rosters),
    "Prices": DescribedPage(Part.PRICES, wares.prices),
    "Downtime": DescribedPage(Part.DOWNTIME, people.downtime),
    "Arena": DrawnPage(Part.ARENA, arena.sheets),
    "Board": DescribedPage(Part.BOARD, wares.board),
    "Delve": DescribedPage(Part.DELVES, delves.delve),
    "Results": DescribedPage(Part.RESULTS, history.results),
}
# These come and go with play, and cannot be pinned.
ALL_PAGES = PAGES | {
    "Services": DescribedPage(Part.PRICES, wares.services),
    "Hiring": DescribedPage(HEADING_ONLY, wares.hiring),
    "Offer": DescribedPage(HEADING_ONLY, wares.offer),
    "Return": DescribedPage(Part.RETURN, delves.homecoming),
}
FOLLOWING_PLAY = {
    Phase.BETWEEN_SESSIONS: "Board",
    Phase.TOWN_VISIT: "Town",
    Phase.DELVE: "Delve",
    Phase.DOWNTIME: "Downtime",
    Phase.BOUT: "Arena",
}


def disclosure() -> Disclosure:
    return recall("players/disclosure", Disclosure, Disclosure())


def _following(campaign: Campaign, business: Business | None, news: str) -> str:
    now, visiting = phase(campaign), acting(campaign)  # A bout that is left half fought gives way to the town.
    match business:
        case Promoting():
            return "Offer"
        case Enlisting() if visiting or business.offers:
            return "Hiring"
        case Shopping(services) if visiting:
            return "Services" if services else "Prices"
    if news and now is not Phase.BOUT:
        return news
    return "Rosters" if now is Phase.BETWEEN_SESSIONS and not public_cards(campaign) else FOLLOWING_PLAY[now]


def page_for(campaign: Campaign, pinned: str, business: Business | None = None, news: str = "") -> tuple[str, Bulletin]:
    """The pinned page, or else the one that play calls for, and what goes on it. `news` is the page of what is new."""
    title = pinned if pinned in PAGES else _following(campaign, business, news)
    business = business if title in ("Hiring", "Offer") else None
    told = bulletin(campaign, disclosure(), ALL_PAGES[title].part | Part.HEADLINE, NO_SESSIONS, business)
    return page_for(campaign, "", None, news) if business and not (told.hiring or told.offer) else (title, told)
