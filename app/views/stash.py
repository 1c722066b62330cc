"""The party's stash, and who would share in a sale from it."""

from collections.abc import Collection

from msgspec import Struct

from app.models.delves import ShareRecord
from app.views.base import Campaign, ruleset, view
from app.views.people import item, items_of, roster
from rules.delve import share_of, split
from rules.market import Item
from rules.people import Person, Status
from rules.refusal import BadInput

STASH = None  # stands for the stash wherever an item's owner is named by id


class Share(Struct, frozen=True):
    person_id: int
    audience: int
    status: Status
    weight: int
    coins: int
    taken: int
    xp: int
    level: int | None


class Proceeds(Struct, frozen=True):
    parts: list[tuple[Person, int]]
    to_fund: int


def stash(campaign: Campaign) -> list[Item]:
    return items_of(campaign, STASH)


@view
def shares(campaign: Campaign, delve_id: int) -> list[Share]:
    return campaign.rows(ShareRecord, Share, delve_id=delve_id)


def finders(campaign: Campaign, item_id: int) -> dict[int, int]:
    """Those still in play, each with their share on the day."""
    delve_id, in_play = item(campaign, item_id).delve_id, roster(campaign).people
    went = shares(campaign, delve_id) if delve_id else []
    return {share.person_id: share.weight for share in went if share.weight and share.person_id in in_play}


def proceeds(campaign: Campaign, item_id: int, price: int, among: Collection[int] | None = None) -> Proceeds:
    """`among` names others than the finders. One who was no finder has the share of their present rank."""
    weights, party = finders(campaign, item_id), roster(campaign)
    named = weights if among is None else among
    sharers = [who for who in party.in_order() if who.id in named]
    if len(sharers) != len(set(named)):
        raise BadInput("Only someone in play can have a share.")
    parts = split(price, [weights.get(who.id) or share_of(who, ruleset(campaign).delve) for who in sharers])
    return Proceeds(list(zip(sharers, parts, strict=True)), price - sum(parts))
