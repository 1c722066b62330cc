"""The one type that reaches the players. No field holds a secret, nor an id, whose gaps would count the secrets."""

from enum import Enum, Flag, auto

from msgspec import Struct

from app.views.downtime.public import PublicBout


class Disclosure(Struct, frozen=True):
    """What the GM has turned on. The dice behind morale and alignment show together with them."""

    purses: bool = False
    morale: bool = False
    alignment: bool = False


class Part(Flag):
    """What a reader wants filled in. The rest of a bulletin stays empty, and costs nothing."""

    TOWN = auto()
    ROSTERS = auto()
    GEAR = auto()
    PRICES = auto()
    DOWNTIME = auto()
    ARENA = auto()


class Phase(Enum):
    BETWEEN_SESSIONS = auto()
    TOWN_VISIT = auto()
    DELVE = auto()
    DOWNTIME = auto()
    BOUT = auto()


class Event(Struct, frozen=True):
    date: str
    kind: str
    topic: str
    text: str
    sums: str


class Chapter(Struct, frozen=True):
    """A session and the downtime after it. Session 0 is what came before the first."""

    session: int
    events: tuple[Event, ...]


class Turn(Struct, frozen=True):
    """One line of the role order."""

    place: int
    player: str
    character: str
    roles: tuple[str, ...]
    acting: bool
    hindrance: str  # why they take no turn
    locked_out: bool
    purse: int | None


class TownVisit(Struct, frozen=True):
    order: tuple[Turn, ...]
    next_up: str
    sold_out: tuple[str, ...]
    attempts: int
    hiring_penalty: int
    silver_left: bool
    last_roll: Event | None
    latest: tuple[Event, ...]  # the newest first


class Member(Struct, frozen=True):
    """A character or follower. A figure that is not disclosed is None or empty."""

    name: str
    calling: str
    retainer: bool
    hp: int | None
    ac: int | None
    weapon: str
    abilities: tuple[tuple[str, int], ...]
    alignment: str
    morale: int | None
    purse: int | None
    fee: int | None
    below: bool
    doing: str
    gear: tuple[str, ...]


class Retinue(Struct, frozen=True):
    player: str
    roles: tuple[str, ...]
    leader: Member | None  # None for the masterless
    at_table: bool
    slots: int
    followers: tuple[Member, ...]


class PriceLine(Struct, frozen=True):
    name: str
    detail: str
    price: str


class PriceGroup(Struct, frozen=True):
    category: str
    wares: tuple[PriceLine, ...]
    reminder: str = ""
    sold_out: bool = False


class OrderLine(Struct, frozen=True):
    doing: str
    when: str
    done: float | None  # how much of the run under way has passed, from 0 to 1


class PublicDoer(Struct, frozen=True):
    name: str
    calling: str
    retainer: bool
    orders: tuple[OrderLine, ...]
    may: tuple[str, ...]  # the activities open to their class


class Downtime(Struct, frozen=True):
    doers: tuple[PublicDoer, ...]
    lately: tuple[Event, ...]  # the newest first
    coming: tuple[Event, ...]


class Bulletin(Struct, frozen=True):
    campaign: str
    town_name: str
    date: str
    session: int
    in_session: bool
    phase: Phase
    fund: int | None = None
    town: TownVisit | None = None
    retinues: tuple[Retinue, ...] = ()
    shelves: tuple[PriceGroup, ...] = ()
    downtime: Downtime | None = None
    bout: PublicBout | None = None
    chapters: tuple[Chapter, ...] = ()
