"""What someone's gear would do for them."""

from collections.abc import Sequence

from app.views.base import Campaign, ruleset, view
from app.views.people import items_of, person
from rules.gear import Might, better_ac, might_of, worse_ac
from rules.market import Item
from rules.sheets import ItemSheet


def ac_with(campaign: Campaign, owner_id: int, got: Sequence[ItemSheet]) -> int | None:
    """Their AC once they have these things, if that is better than the one recorded."""
    carried = (item.sheet for item in items_of(campaign, owner_id))
    return better_ac(person(campaign, owner_id), carried, got, ruleset(campaign).abilities)


def ac_without(campaign: Campaign, item: Item, quantity: int) -> int | None:
    """Its owner's AC once so many of the stack are gone, if that is worse than the one recorded."""
    if item.owner_id is None or quantity < item.quantity:
        return None
    kept = [each.sheet for each in items_of(campaign, item.owner_id) if each.id != item.id]
    return worse_ac(person(campaign, item.owner_id), kept, item.sheet, ruleset(campaign).abilities)


@view
def might(campaign: Campaign, person_id: int) -> Might:
    carried = (item.sheet for item in items_of(campaign, person_id))
    return might_of(person(campaign, person_id), carried, ruleset(campaign).abilities)
