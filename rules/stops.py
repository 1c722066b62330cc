"""Why the clock stops."""

from enum import IntEnum, auto

from msgspec import Struct


class StopReason(IntEnum):
    """In the order in which the GM is asked."""

    RULING = auto()
    VERDICT = auto()
    REFUSED = auto()
    FAILED = auto()  # One of the GM's procedures is paused. The clock goes on without it.
    DANGER = auto()
    WARNING = auto()  # It is told once, and nothing waits on it.


class Stop(Struct, frozen=True):
    reason: StopReason
    person_id: int | None
    text: str
    order_id: int = 0
    holding_id: int = 0  # of one that is paused for want of an answer
