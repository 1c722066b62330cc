"""What someone's gear would do for them."""

from collections.abc import Sequence

from app.views.base import Campaign, ruleset, view
from app.views.people import items_of, person
from rules.gear import Might, better_ac, might_of
from rules.sheets import ItemSheet


def ac_with(campaign: Campaign, owner_id: int, got: Sequence[ItemSheet]) -> int | None:
    """Their AC once they have these things, if that is better than the one recorded."""
    carried = (item.sheet for item in items_of(campaign, owner_id))
    return better_ac(person(campaign, owner_id), carried, got, ruleset(campaign).abilities)


@view
def might(campaign: Campaign, person_id: int) -> Might:
    carried = (item.sheet for item in items_of(campaign, person_id))
    return might_of(person(campaign, person_id), carried, ruleset(campaign).abilities)
