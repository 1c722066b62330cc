"""What someone's gear would do for them."""

from collections.abc import Sequence

from app.views.base import Campaign, ruleset
from app.views.people import items_of, person
from rules.gear import better_ac
from rules.sheets import ItemSheet


def ac_with(campaign: Campaign, owner_id: int, got: Sequence[ItemSheet]) -> int | None:
    """Their AC once they have these things, if that is better than the one recorded."""
    carried = (item.sheet for item in items_of(campaign, owner_id))
    return better_ac(person(campaign, owner_id), carried, got, ruleset(campaign).abilities)
