"""The pages, and which of them play calls for."""

from collections.abc import Callable

from msgspec import Struct

from app.ui.players.flow import Sheet
from app.ui.players.marks import Box
from app.ui.players.pages import arena, downtime, prices, rosters, town
from app.ui.preferences import recall
from app.views.base import Campaign
from app.views.public.bulletin import Bulletin, Disclosure, Part, Phase
from app.views.public.news import bulletin, phase


class ScreenPage(Struct, frozen=True):
    part: Part
    sheets: Callable[[Bulletin, Box], list[Sheet]]


PAGES = {
    "Town": ScreenPage(Part.TOWN, town.sheets),
    "Rosters": ScreenPage(Part.ROSTERS, rosters.sheets),
    "Prices": ScreenPage(Part.PRICES, prices.sheets),
    "Downtime": ScreenPage(Part.DOWNTIME, downtime.sheets),
    "Arena": ScreenPage(Part.ARENA, arena.sheets),
}
FOLLOWING_PLAY = {
    Phase.BETWEEN_SESSIONS: "Rosters",
    Phase.TOWN_VISIT: "Town",
    Phase.DELVE: "Rosters",
    Phase.DOWNTIME: "Downtime",
    Phase.BOUT: "Arena",
}


def disclosure() -> Disclosure:
    return recall("players/disclosure", Disclosure, Disclosure())


def page_for(campaign: Campaign, pinned: str) -> tuple[str, Bulletin]:
    """The pinned page, or else the one for this phase of play, and what goes on it."""
    title = pinned if pinned in PAGES else FOLLOWING_PLAY[phase(campaign)]
    return title, bulletin(campaign, disclosure(), PAGES[title].part)
