"""Which entries matter most. The briefing, Just now and the recap all choose by this."""

from collections.abc import Sequence
from typing import Protocol, TypeVar

from app.views.chronicle import HOUSEKEEPING_TOPICS

# The weightiest first. A note ranks with the law, and a deed with no topic above the progress of orders.
TOPICS = ("death", "haul", "level", "result", "law", "", "delve", "order", "downtime", "trade", "payment")
TOPICS_IN_ORDER = (*TOPICS, *HOUSEKEEPING_TOPICS)


class Topical(Protocol):
    @property
    def topic(self) -> str: ...

    @property
    def kind(self) -> str: ...


class Weighed(Topical, Protocol):
    @property
    def is_remark(self) -> bool: ...


T = TypeVar("T", bound=Weighed)


def rank(entry: Topical) -> int:
    """0 for what matters most."""
    topic = "death" if entry.kind == "Death" else "law" if entry.kind else entry.topic
    return TOPICS_IN_ORDER.index(topic if topic in TOPICS_IN_ORDER else "")


def is_major(entry: Topical) -> bool:
    return rank(entry) < TOPICS.index("")


def highlights(entries: Sequence[T], most: int) -> list[T]:
    """Of entries in the order in which they happened, those that matter most, still in that order.

    No topic takes more than two places while anything of note is left out, so six levels leave room for the haul.
    Among equals, the later wins. A procedure's remark makes no sense without its result, so it only fills room.
    """
    taken: dict[int, int] = {}
    places = []
    for index in reversed(range(len(entries))):
        own = rank(entries[index])
        minor = not is_major(entries[index]) or entries[index].is_remark
        taken[own] = taken.get(own, 0) + (not minor)
        places.append((minor, not minor and taken[own] > 2, own, -index))
    return [entries[index] for index in sorted(-place[-1] for place in sorted(places)[:most])]
