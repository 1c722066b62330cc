"""Fees at departure, and shares on return."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta

from rules.fields import BX, OURS, POSTS, Count, Percent, Rules, about, between
from rules.hiring import delve_fee
from rules.light import LightSource
from rules.money import GP
from rules.people import Person, Rank

MOST_DAYS = 3650
Days = Annotated[int, between(0, MOST_DAYS)]


class DelveRules(Rules, frozen=True):
    usual_days: Annotated[Days, about("Days for a delve", "What the return form offers.", OURS)]
    retainer_share: Annotated[Percent, about("A retainer's share (%)", "Of a character's XP and treasure.", POSTS)]
    xp_per_gp: Annotated[Count, about("XP for each gp", "What the return form offers for treasure.", BX)]
    real_time: Annotated[
        bool,
        about(
            "The town keeps its own time",
            "A return never moves the clock: those who went are away until the delve's last day. "
            "On opening the campaign, you are offered the real days that have passed.",
            OURS,
        ),
    ]
    turn_minutes: Annotated[int, between(1, 1440), about("Minutes in a turn", "For the Delve tab's clock.", BX)]
    lights: Annotated[
        tuple[LightSource, ...], Meta(min_length=1, max_length=20), about("Lights", "What the Delve tab can light.", BX)
    ]

    def xp_for(self, treasure: int) -> int:
        return treasure * self.xp_per_gp // GP


def paid_henchmen(master: Person, henchmen: Sequence[Person]) -> list[Person]:
    """The master pays each in turn while the purse allows. The rest stay in town."""
    paid, left = [], max(master.purse, 0)
    for henchman in henchmen:
        if (fee := delve_fee(henchman.fee, master)) <= left:
            paid.append(henchman)
            left -= fee
    return paid


def share_of(person: Person, rules: DelveRules) -> int:
    """In per cent of a character's."""
    return {Rank.CHARACTER: 100, Rank.RETAINER: rules.retainer_share, Rank.HENCHMAN: 0}[person.rank]


def split(amount: int, shares: Sequence[int]) -> list[int]:
    """Each part is rounded down."""
    whole = sum(shares)
    return [amount * share // whole if whole else 0 for share in shares]


def portions(amount: int, survivors: Sequence[Person], rules: DelveRules) -> list[int]:
    """Each survivor's part of some XP or treasure, rounded down."""
    return split(amount, [share_of(person, rules) for person in survivors])


def repairs_paid(price: int, purse: int) -> int:
    """A retainer pays what they can, and no debt is left."""
    return min(price, max(purse, 0))


def with_bonus(xp: int, person: Person) -> int:
    return xp * (100 + person.xp_bonus) // 100
