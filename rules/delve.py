"""Fees at departure, and shares on return."""

from collections.abc import Sequence
from typing import Annotated

from rules.fields import BX, OURS, POSTS, Count, Percent, Rules, about, between
from rules.hiring import delve_fee
from rules.money import GP
from rules.people import Person, Rank

Days = Annotated[int, between(0, 3650)]


class DelveRules(Rules, frozen=True):
    usual_days: Annotated[Days, about("Days for a delve", "What the return form offers.", OURS)]
    retainer_share: Annotated[Percent, about("A retainer's share (%)", "Of a character's XP and treasure.", POSTS)]
    xp_per_gp: Annotated[Count, about("XP for each gp", "What the return form offers for treasure.", BX)]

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


def portions(amount: int, survivors: Sequence[Person], rules: DelveRules) -> list[int]:
    """Each survivor's part of some XP or treasure, rounded down."""
    shares = {Rank.CHARACTER: 100, Rank.RETAINER: rules.retainer_share, Rank.HENCHMAN: 0}
    whole = sum(shares[person.rank] for person in survivors)
    return [amount * shares[person.rank] // whole if whole else 0 for person in survivors]


def repairs_paid(price: int, purse: int) -> int:
    """A retainer pays what they can, and no debt is left."""
    return min(price, max(purse, 0))


def with_bonus(xp: int, person: Person) -> int:
    return xp * (100 + person.xp_bonus) // 100
