"""The shapes of a description. Every string is plain text, and a renderer leaves out what its medium has no use for."""

from collections.abc import Iterable, Iterator
from typing import Literal

from msgspec import Struct

from app.views.public.bulletin import Event, PublicMonth

Tone = Literal["", "strong", "muted", "good", "bad"]


class Row(Struct, frozen=True):
    text: str
    detail: str = ""  # quieter, beside the text
    cells: tuple[str, ...] = ()  # figures at the right, which line up within a card
    notes: tuple[str, ...] = ()  # lines under it
    small_print: tuple[str, ...] = ()  # more lines, too small for across the room
    date: str = ""
    warning: str = ""  # a few words to catch the eye
    tone: Tone = ""
    gauge: float | None = None  # from 0 to 1
    boxes: int | None = None  # to tick off with a pencil
    ticked: int = 0  # of the boxes


class Card(Struct, frozen=True):
    head: Row | None
    rows: tuple[Row, ...] = ()
    write_in: str = ""  # the label of a line to write on
    paper_only: bool = False
    month: PublicMonth | None = None


class Segment(Struct, frozen=True):
    heading: str
    cards: tuple[Card, ...]
    empty: str = ""  # what to say if there are no cards
    narrow: bool = False  # Its cards suit narrow columns.
    aside: bool = False  # It stands beside the rest, where there is room.
    folded: bool = False  # It opens when asked, where that can be done.
    verbatim: bool = False  # Its rows are to be copied as they stand.


class Description(Struct, frozen=True):
    title: str
    segments: tuple[Segment, ...]


def lines(*texts: str) -> tuple[str, ...]:
    return tuple(filter(None, texts))


def event_rows(events: Iterable[Event], *, with_sums: bool = False) -> Iterator[Row]:
    """A date stands beside the first event of its day."""
    date = ""
    for event in events:
        text = f"{event.kind}: {event.text}" if event.kind and event.topic != "death" else event.text
        sums = lines(event.sums * with_sums)
        yield Row(text, small_print=sums, date=event.date * (event.date != date), warning=event.warning)
        date = event.date


def list_of(
    heading: str, rows: Iterable[Row], *, empty: str = "", aside: bool = False, folded: bool = False
) -> Segment:
    """A segment that is one card with no head."""
    card = Card(None, tuple(rows))
    return Segment(heading, (card,) if card.rows else (), empty, aside=aside, folded=folded)
