"""What the players are shown. No field holds a secret, nor an id, whose gaps would count the secrets."""

from enum import Enum, Flag, auto
from fractions import Fraction

from msgspec import Struct

from app.views.downtime.public import PublicBout
from app.views.town_board import CardKind
from rules.haul import Disposal, FindKind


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
    BOARD = auto()
    DELVES = auto()  # and the latest return, if nobody is below
    RETURN = auto()
    RESULTS = auto()
    CALENDAR = auto()
    GRAVEYARD = auto()
    HEADLINE = auto()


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

    @property
    def warning(self) -> str:
        """For the GM's copy to fill in."""
        return ""


class PublicResult(Struct, frozen=True):
    told: Event
    sequel: tuple[Event, ...]  # what came of it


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
    wounds: int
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

    @property
    def particulars(self) -> tuple[str, ...]:
        """For a copy that has one reader to fill in."""
        return ()


class Retinue(Struct, frozen=True):
    player: str
    roles: tuple[str, ...]
    leader: Member | None  # None for the masterless
    at_table: bool
    led: int  # how many follow them, though a printout may list fewer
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


class PublicFind(Struct, frozen=True):
    title: str
    kind: FindKind
    amount: str  # "1,500 gp", "60 XP", or nothing
    fate: Disposal | None = None
    taker: str = ""


class PublicLight(Struct, frozen=True):
    name: str
    bearer: str
    turns_left: int
    burning: bool


class PublicDeath(Struct, frozen=True):
    name: str
    calling: str  # with no level, which may have been a secret
    how: str


class PublicParty(Struct, frozen=True):
    name: str
    left: str
    turn: int
    minutes_below: int
    members: tuple[Member, ...]  # each master before their followers
    deaths: tuple[PublicDeath, ...]
    lights: tuple[PublicLight, ...]
    haul: tuple[PublicFind, ...]
    treasure: int


class PublicShare(Struct, frozen=True):
    name: str
    coins: int  # below zero for one who took more than their share
    taken: int
    xp: int
    level: int | None  # if they reached a new one


class PublicReturn(Struct, frozen=True):
    deaths: tuple[PublicDeath, ...]
    quitters: tuple[str, ...]  # who deserted, or left afterwards
    haul: tuple[PublicFind, ...]
    treasure: int
    xp: int
    shares: tuple[PublicShare, ...]


class PublicCard(Struct, frozen=True):
    kind: CardKind
    text: str
    date: str  # empty if it has none
    session: int  # in which it went up
    done_session: int | None


class PublicDay(Struct, frozen=True):
    number: int
    today: bool
    noted: bool


class PublicMonth(Struct, frozen=True):
    title: str
    weekdays: tuple[str, ...]
    weeks: tuple[tuple[PublicDay | None, ...], ...]
    dates: tuple[Event, ...]  # festivals, dated notes and dated cards


class PublicOdds(Struct, frozen=True):
    """One way to roll."""

    die: str
    terms: str  # " + 1 Charisma"
    price: int
    chances: tuple[tuple[str, Fraction], ...]


class PublicHiring(Struct, frozen=True):
    master: str
    followers: int
    slots: int
    dice: tuple[PublicOdds, ...]
    rolled: tuple[str, ...]
    candidates: tuple[PriceLine, ...]


class PublicOffer(Struct, frozen=True):
    master: str
    henchman: str
    kind: str
    odds: PublicOdds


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
    stash: tuple[str, ...] = ()
    shelves: tuple[PriceGroup, ...] = ()
    downtime: Downtime | None = None
    bout: PublicBout | None = None
    chapters: tuple[Chapter, ...] = ()
    headline: str = ""
    turn: str = ""  # the character whose it is
    board: tuple[PublicCard, ...] = ()
    lately: tuple[Event, ...] = ()  # what mattered most in the latest session, the newest first
    coming: tuple[Event, ...] = ()
    parties: tuple[PublicParty, ...] = ()
    homecoming: PublicReturn | None = None  # the latest
    results: tuple[PublicResult, ...] = ()  # the newest first
    months: tuple[PublicMonth, ...] = ()
    graveyard: tuple[tuple[str, PublicDeath], ...] = ()  # each with its date
    hiring: PublicHiring | None = None
    offer: PublicOffer | None = None

    @property
    def dateline(self) -> str:
        return f"Session {self.session} · {self.date}" if self.in_session else self.date
