"""Where a line of the briefing, or something found, takes the GM."""

from enum import Enum, auto

from msgspec import Struct

from rules.stops import Stop


class Landing(Enum):
    """Each with what a destination's id is of."""

    PERSON = auto()  # their row, on whichever tab or list has it
    SHEET = auto()  # a person's
    NEW_CHARACTER = auto()  # for a player
    LEVEL = auto()  # a person's, to gain
    ESTATE = auto()  # a person's
    COINS = auto()  # to give to a person, or with 0 to the fund
    NEW_ORDER = auto()  # for a person
    TIMELINE = auto()  # a person's
    HOLDING = auto()  # its form
    SAVINGS = auto()  # a holding's, to draw on
    SERVICES = auto()  # the one that the key names, for a person
    HOLDINGS = auto()  # a person's, or with 0 the party's
    PROCEDURES = auto()  # in House rules
    ITEM = auto()
    DAY = auto()  # on the calendar
    CARD = auto()
    ENTRY = auto()
    TABLE = auto()  # a random table, by its own id


class Destination(Struct, frozen=True):
    landing: Landing
    id: int = 0
    key: str = ""  # for what has a text for its id
    amount: int = 0  # of coins that are lacking


Goal = Destination | Stop
