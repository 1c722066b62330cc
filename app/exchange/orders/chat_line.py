"""What a line of a chat comes to."""

from msgspec import Struct

from app.actions.downtime.batch import WantedOrder


class ChatLine(Struct, frozen=True):
    """One order, one problem, or with neither a line that is passed over."""

    number: int = 0
    text: str = ""
    wanted: WantedOrder | None = None
    problem: str = ""
    why_passed: str = ""
