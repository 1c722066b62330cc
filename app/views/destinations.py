"""Where a line of the briefing, or something found, takes the GM."""

from enum import Enum, auto

from msgspec import Struct

from rules.stops import Stop


class Spot(Enum):
    """Each with what a destination's id is of."""

    PERSON = auto()  # their row, on whichever tab or list has it
    SHEET = auto()  # a person's
    LEVEL = auto()  # a person's, to gain
    ESTATE = auto()  # a person's
    COINS = auto()  # to give to a person
    NEW_ORDER = auto()  # for a person
    TIMELINE = auto()  # a person's
    ITEM = auto()
    DAY = auto()  # on the calendar
    CARD = auto()
    ENTRY = auto()
    TABLE = auto()  # a random table, by its own id


class Destination(Struct, frozen=True):
    spot: Spot
    id: int = 0
    key: str = ""  # for what has a text for its id


Goal = Destination | Stop
