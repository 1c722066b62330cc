"""What can be printed."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from itertools import accumulate

from msgspec import Struct, structs

from app.exchange.printouts.gm_copy import gm_bulletin
from app.exchange.printouts.templates import render
from app.views.base import Campaign, state
from app.views.public.bulletin import Bulletin, Disclosure, Part, PriceGroup, Retinue
from app.views.public.news import HEADING_ONLY, NO_SESSIONS, bulletin

# A long printout comes in pieces, each starting a page, so that only one need be laid out at a time.
SESSIONS_A_PIECE = 12
LINES_A_COLUMN = 48


class Document(StrEnum):
    ROSTER = "Roster"
    PRICES = "Price list"
    DOWNTIME = "Downtime sheet"
    CHRONICLE = "Chronicle"


class Who(StrEnum):
    EVERYONE = "Everyone in play"
    AT_TABLE = "Those at the table"
    BELOW = "Those on the delve"


class Request(Struct, frozen=True):
    document: Document
    disclosure: Disclosure = Disclosure()
    for_gm: bool = False
    who: Who = Who.EVERYONE  # for the roster
    session: int | None = None  # for the chronicle; None is the whole campaign

    @property
    def title(self) -> str:
        if self.document is not Document.CHRONICLE or self.session is None:
            return self.document.value
        return f"Chronicle of session {self.session}"


def printout(campaign: Campaign, request: Request) -> Iterator[str]:
    """The pieces, as HTML. There is always at least one."""

    def read(parts: Part, sessions: range = NO_SESSIONS) -> Bulletin:
        if request.for_gm:
            return gm_bulletin(campaign, parts, sessions)
        return bulletin(campaign, request.disclosure, parts, sessions)

    def piece(template: str, news: Bulletin, **more: object) -> str:
        return render(template, news=news, title=request.title, for_gm=request.for_gm, **more)

    match request.document:
        case Document.ROSTER:
            news = read(Part.ROSTERS | Part.GEAR)
            yield piece("roster.html", news, retinues=list(_going(news.retinues, request.who)))
        case Document.DOWNTIME:
            yield piece("downtime.html", read(Part.DOWNTIME))
        case Document.PRICES:
            news = read(Part.PRICES)
            for index, columns in enumerate(_price_pages(news.shelves)):
                yield piece("prices.html", news, columns=columns, continued=index > 0)
        case Document.CHRONICLE:
            one = request.session
            sessions = range(state(campaign).session + 1) if one is None else range(one, one + 1)
            continued = False
            for at in range(0, len(sessions), SESSIONS_A_PIECE):
                news = read(HEADING_ONLY, sessions[at : at + SESSIONS_A_PIECE])
                if news.chapters or not continued:
                    yield piece("chronicle.html", news, continued=continued, headed=one is None)
                    continued = True


def _going(retinues: Sequence[Retinue], who: Who) -> Iterator[Retinue]:
    for retinue in retinues:
        if who is Who.BELOW:
            leader = retinue.leader if retinue.leader and retinue.leader.below else None
            followers = tuple(follower for follower in retinue.followers if follower.below)
            if leader or followers:
                yield structs.replace(retinue, leader=leader, followers=followers)
        elif who is Who.EVERYONE or retinue.at_table:
            yield retinue


def _lines(shelf: PriceGroup) -> int:
    return len(shelf.wares) + 2 + bool(shelf.reminder)


def _price_pages(shelves: Sequence[PriceGroup]) -> Iterator[tuple[list[PriceGroup], list[PriceGroup]]]:
    """Two columns a page, as even as whole shelves allow."""
    most = LINES_A_COLUMN - 3
    rest = [structs.replace(s, wares=s.wares[at : at + most]) for s in shelves for at in range(0, len(s.wares), most)]
    while rest:
        ends = list(accumulate(map(_lines, rest[: 2 * LINES_A_COLUMN])))
        for taken in range(len(ends), 0, -1):
            tallest, left = min((max(end, ends[taken - 1] - end), -cut) for cut, end in enumerate(ends[:taken], 1))
            if tallest <= LINES_A_COLUMN:
                break
        yield rest[:-left], rest[-left:taken]
        rest = rest[taken:]
