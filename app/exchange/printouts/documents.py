"""What can be printed."""

from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum
from itertools import accumulate, chain, islice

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

LINES_A_COLUMN = 48


class Document(StrEnum):
    ROSTER = "Roster"
    PRICES = "Price list"
    DOWNTIME = "Downtime sheet"
    CHRONICLE = "Chronicle"
    STATEMENT = "Statement"


PARTS = {Document.ROSTER: Part.ROSTERS | Part.GEAR, Document.DOWNTIME: Part.DOWNTIME, Document.PRICES: Part.PRICES}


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


class Piece(Struct, frozen=True):
    """A heading or a card, so that a long printout can be laid out a little at a time."""

    html: str
    starts_page: bool = False


def printout(campaign: Campaign, request: Request) -> Iterator[Piece]:
    """There is always a first piece. Except for a chronicle, all the reading is done for that one."""

    def read(parts: Part, sessions: range = NO_SESSIONS) -> Bulletin:
        if request.for_gm:
            return gm_bulletin(campaign, parts, sessions)
        return bulletin(campaign, request.disclosure, parts, sessions)

    def sessions_told(sessions: range) -> Iterator[Segment]:
        chapters = (each for at in sessions for each in read(HEADING_ONLY, range(at, at + 1)).chapters)
        for told in chain([list(islice(chapters, 1))], ([chapter] for chapter in chapters)):  # The first may be empty.
            yield from history.chronicle(told, headed=request.session is None).segments

    news = read(PARTS.get(request.document, HEADING_ONLY))
    segments: Iterable[Segment] = ()
    shelves: Sequence[Card] = ()
    match request.document:
        case Document.ROSTER:
            segments = people.rosters(
                structs.replace(news, retinues=tuple(_going(news.retinues, request.who)))
            ).segments
        case Document.DOWNTIME:
            segments = people.downtime(news).segments
        case Document.PRICES:
            shelves = town.prices(news).segments[0].cards
        case Document.STATEMENT if request.player:
            segments = described_statement(campaign, request.player.id).segments
        case Document.STATEMENT:
            segments = [Segment("", (), "There are no players yet.")]
        case Document.CHRONICLE:
            one = request.session
            segments = sessions_told(range(state(campaign).session + 1) if one is None else range(one, one + 1))
    warning, spreads = "Private" if request.player else "GM's copy" * request.for_gm, _in_columns(shelves)
    yield Piece(render("paper.html", news=news, title=request.title, warning=warning, columns=next(spreads, ())))
    yield from (Piece(render("paper.html", columns=columns), starts_page=True) for columns in spreads)
    for segment in segments:
        for index, card in enumerate(segment.cards or [None] * bool(segment.empty)):
            yield Piece(render("paper.html", heading=segment.heading * (index == 0), card=card, empty=segment.empty))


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
