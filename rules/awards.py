"""XP or coins given to several people at once, or paid by them."""

from collections.abc import Sequence
from enum import StrEnum
from itertools import cycle, islice
from typing import Annotated

from msgspec import Struct

from rules.delve import DelveRules, portions
from rules.fields import Copper, Line, Xp, about
from rules.people import Person, Rank
from rules.refusal import Objections, check, never


class Sharing(StrEnum):
    EACH = "each"
    SPLIT = "split by shares"


class Grant(Struct, frozen=True, kw_only=True):
    amount: Annotated[Copper, about("How much")] = 0
    sharing: Annotated[Sharing, about("That is", "A retainer's share is less than a character's.")] = Sharing.EACH
    reason: Annotated[Line, about("For what")] = ""
    secret: Annotated[bool, about("Secret from the players")] = False


class XpGrant(Grant, frozen=True, kw_only=True):
    amount: Annotated[Xp, about("XP", "No bonus is added in town.")] = 0


@check
def check_grant(grant: Grant, people: Sequence[Person]) -> Objections:
    if not people:
        yield never("Tick someone.")
    elif grant.sharing is Sharing.SPLIT and all(who.rank is Rank.HENCHMAN for who in people):
        yield never("Henchmen have no share.")


def parts(grant: Grant, people: Sequence[Person], rules: DelveRules) -> list[int]:
    """What each receives. A split rounds down."""
    return [grant.amount] * len(people) if grant.sharing is Sharing.EACH else portions(grant.amount, people, rules)


def dues(grant: Grant, people: Sequence[Person], rules: DelveRules) -> list[int]:
    """What each pays. A split must be paid in full, so the odd coppers fall on the first characters."""
    owed = parts(grant, people, rules)
    odd = grant.amount - sum(owed) if grant.sharing is Sharing.SPLIT else 0
    sharing = [
        index for rank in (Rank.CHARACTER, Rank.RETAINER) for index, who in enumerate(people) if who.rank is rank
    ]
    for index in islice(cycle(sharing), odd):
        owed[index] += 1
    return owed
