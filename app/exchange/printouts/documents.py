"""What can be printed."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from itertools import accumulate, groupby

from msgspec import Struct, structs

from app.exchange.printouts.gm_copy import gm_bulletin
from app.exchange.printouts.statement import described_statement
from app.exchange.printouts.templates import render
from app.views.base import Campaign, state
from app.views.people import Player
from app.views.public.bulletin import Bulletin, Disclosure, Part, Retinue
from app.views.public.described import history, people, town
from app.views.public.described.parts import Card, Segment
from app.views.public.news import HEADING_ONLY, NO_SESSIONS, bulletin

# A long printout comes in pieces, each starting a page, so that only one need be laid out at a time.
SESSIONS_A_PIECE = 12
LINES_A_PIECE = 160
LINES_A_COLUMN = 48


class Document(StrEnum):
    ROSTER = "Roster"
    PRICES = "Price list"
    DOWNTIME = "Downtime sheet"
    CHRONICLE = "Chronicle"
    STATEMENT = "Statement"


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
    player: Player | None = None  # for a statement

    @property
    def title(self) -> str:
        if self.player:
            return f"Statement for {self.player.name}"
        if self.document is not Document.CHRONICLE or self.session is None:
            return self.document.value
        return f"Chronicle of session {self.session}"


def printout(campaign: Campaign, request: Request) -> Iterator[str]:
    """The pieces, as HTML. There is always at least one."""

    def read(parts: Part, sessions: range = NO_SESSIONS) -> Bulletin:
        if request.for_gm:
            return gm_bulletin(campaign, parts, sessions)
        return bulletin(campaign, request.disclosure, parts, sessions)

    def piece(news: Bulletin, segments: Sequence[Segment], **more: object) -> str:
        warning = "Private" if request.player else "GM's copy" * request.for_gm
        return render("paper.html", news=news, title=request.title, warning=warning, segments=segments, **more)

    def in_pieces(news: Bulletin, segments: Sequence[Segment]) -> Iterator[str]:
        """Only the first segment can be long."""
        first, *others = segments
        *earlier, last = _runs_of(first.cards)
        for index, cards in enumerate(earlier):
            yield piece(news, [structs.replace(first, cards=cards)], continued=index > 0)
        yield piece(news, [structs.replace(first, cards=last), *others], continued=bool(earlier))

    match request.document:
        case Document.ROSTER:
            news = read(Part.ROSTERS | Part.GEAR)
            going = structs.replace(news, retinues=tuple(_going(news.retinues, request.who)))
            yield from in_pieces(news, people.rosters(going).segments)
        case Document.DOWNTIME:
            news = read(Part.DOWNTIME)
            yield from in_pieces(news, people.downtime(news).segments)
        case Document.PRICES:
            news = read(Part.PRICES)
            for index, columns in enumerate(_in_columns(town.prices(news).segments[0].cards)):
                yield piece(news, (), columns=columns, continued=index > 0)
        case Document.STATEMENT if request.player:
            yield piece(read(HEADING_ONLY), described_statement(campaign, request.player.id).segments)
        case Document.STATEMENT:
            yield piece(read(HEADING_ONLY), [Segment("", (), "There are no players yet.")])
        case Document.CHRONICLE:
            one = request.session
            sessions = range(state(campaign).session + 1) if one is None else range(one, one + 1)
            continued = False
            for at in range(0, len(sessions), SESSIONS_A_PIECE):
                news = read(HEADING_ONLY, sessions[at : at + SESSIONS_A_PIECE])
                if news.chapters or not continued:
                    told = history.chronicle(news.chapters, headed=one is None)
                    yield piece(news, told.segments, continued=continued)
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


def _lines(card: Card) -> int:
    return len(card.rows) + 2 + bool(card.head and card.head.notes)


def _runs_of(cards: Sequence[Card]) -> list[tuple[Card, ...]]:
    """Qt lays out the rest of a piece again at each page break, so one long piece would take the square of the time."""
    starts = zip(accumulate(map(_lines, cards), initial=0), cards, strict=False)
    runs = groupby(starts, lambda each: each[0] // LINES_A_PIECE)
    return [tuple(card for _, card in run) for _, run in runs] or [()]


def _in_columns(cards: Sequence[Card]) -> Iterator[tuple[list[Card], list[Card]]]:
    """Two columns a page, as even as whole cards allow."""
    most = LINES_A_COLUMN - 3
    rest = [structs.replace(c, rows=c.rows[at : at + most]) for c in cards for at in range(0, len(c.rows), most)]
    while rest:
        ends = list(accumulate(map(_lines, rest[: 2 * LINES_A_COLUMN])))
        for taken in range(len(ends), 0, -1):
            tallest, left = min((max(end, ends[taken - 1] - end), -cut) for cut, end in enumerate(ends[:taken], 1))
            if tallest <= LINES_A_COLUMN:
                break
        yield rest[:-left], rest[-left:taken]
        rest = rest[taken:]
