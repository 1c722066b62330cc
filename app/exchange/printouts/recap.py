"""The last session and its downtime, in as few chat messages as will hold what matters."""

from collections.abc import Iterator, Sequence
from textwrap import wrap

from msgspec import Struct

from app.views.base import Campaign
from app.views.chronicle import DOWNTIME_TOPICS
from app.views.highlights import is_major, rank
from app.views.public.bulletin import Bulletin, Chapter, Disclosure, Event, Part, PublicCard
from app.views.public.digest import digest, recent_sessions
from app.views.public.news import bulletin
from app.views.public.town_board import public_cards
from rules.words import counted

NOTHING_TO_RECAP = "There is nothing to recap yet."
MESSAGE = 2000
LABEL = "({}/{})\n".format
ROOM = MESSAGE - len(LABEL(999, 999))
MOST_RESULTS = 24  # of a session
HEADINGS = HAPPENED, TRADE, DOWNTIME = "What happened", "Trade", "Services and downtime"


class RecapLine(Struct, frozen=True):
    session: int
    heading: str
    event: Event
    needed: bool


def recap(campaign: Campaign) -> str:
    return "\n\n".join(recap_messages(campaign))


def recap_file(campaign: Campaign) -> str:
    return f"{recap(campaign) or NOTHING_TO_RECAP}\n"


def recap_messages(campaign: Campaign) -> list[str]:
    """Empty if there is nothing to tell.

    What matters decides how many messages there are, and lesser things fill the room that is left in them.
    """
    sessions = recent_sessions(campaign)
    found = [line for number in sessions for line in _lines(digest(campaign, number))]
    cards = [card for card in public_cards(campaign, sessions) if card.done_session or card.session in sessions]
    if not (found or cards):
        return []
    news = bulletin(campaign, Disclosure(), Part.DOWNTIME)
    ending = _ending(news, cards)
    lesser = sorted(
        (at for at, line in enumerate(found) if not line.needed), key=lambda at: (rank(found[at].event), -at)
    )

    def written(taken: int) -> list[str]:
        return split([*_told(news, found, set(lesser[taken:])), *ending])

    messages, low, high = len(written(0)), 0, len(lesser)
    while low < high:
        middle = (low + high + 1) // 2
        low, high = (middle, high) if len(written(middle)) <= messages else (low, middle - 1)
    return written(low)


def _lines(chapter: Chapter) -> Iterator[RecapLine]:
    """The start of an order is left to its result, or to the list of open orders."""
    results = sum(event.topic == "result" for event in chapter.events)
    for event in chapter.events:
        results -= event.topic == "result"
        needed = event.topic == "payment" or (is_major(event) and (event.topic != "result" or results < MOST_RESULTS))
        heading = TRADE if event.topic == "trade" else DOWNTIME if event.topic in DOWNTIME_TOPICS else HAPPENED
        if event.topic != "order":
            yield RecapLine(chapter.session, heading, event, needed)


def _told(news: Bulletin, found: Sequence[RecapLine], left_out: set[int]) -> Iterator[list[str]]:
    for number in dict.fromkeys(line.session for line in found):
        so_far = " so far" * (news.in_session and number == news.session)
        title = f"{news.campaign}: {f'session {number}{so_far}' if number else 'before the first session'}"
        kept = [line for at, line in enumerate(found) if line.session == number and at not in left_out]
        under = ([name, *(_bullet(line.event) for line in kept if line.heading == name)] for name in HEADINGS)
        paragraphs = [lines for lines in under if lines[1:]] or [[]]
        paragraphs[0][:0] = title, ""
        if more := sum(found[at].session == number for at in left_out):
            paragraphs[-1].append(f"(And {counted(more, 'lesser matter')}.)")
        yield from paragraphs


def _bullet(event: Event) -> str:
    return f"• {event.kind}: {event.text}" if event.kind in ("Quote", "Clue") else f"• {event.text}"


def _ending(news: Bulletin, cards: Sequence[PublicCard]) -> list[list[str]]:
    assert news.downtime
    board = [f"• {card.kind if card.done_session is None else 'Done'}: {card.text}" for card in cards]
    orders = [
        f"• {doer.name}: {order.doing}, {order.when}"
        for doer in news.downtime.doers
        for place, order in enumerate(doer.orders)
        if not place or order.done is not None  # the next, and any that runs beside it
    ]
    return [*[["Town board", *board]] * bool(board), [f"It is now {news.date}.", *orders]]


def length(text: str) -> int:
    """As the strictest chats count it: an emoji is two."""
    return len(text.encode("utf-16-le")) // 2


def split(paragraphs: Sequence[Sequence[str]]) -> list[str]:
    """Between paragraphs where one will fit whole, and otherwise between lines. Several messages are numbered."""
    whole = "\n\n".join(map("\n".join, paragraphs))
    if length(whole) <= MESSAGE:
        return [whole]
    messages = [""]
    for paragraph in paragraphs:
        lines = [part for line in paragraph for part in (wrap(line, ROOM // 3) if length(line) > ROOM // 2 else [line])]
        # A heading stays with the line under it.
        first = next((at for at, line in enumerate(lines) if line.startswith("•")), 0) + 1
        text = "\n".join(lines)
        pieces = [text] if length(text) <= ROOM // 4 else ["\n".join(lines[:first]), *lines[first:]]
        for at, piece in enumerate(pieces):
            joined = messages[-1] + ("\n" if at else "\n\n") + piece if messages[-1] else piece
            if length(joined) <= ROOM:
                messages[-1] = joined
            else:
                messages.append(piece)
    return [LABEL(number, len(messages)) + message for number, message in enumerate(messages, 1)]
