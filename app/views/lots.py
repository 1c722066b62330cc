"""Which entries tell of which items."""

from collections.abc import Iterable

from msgspec import Struct

from app.models.town import LotRecord
from app.views.base import Campaign
from rules.audience import GM_ONLY, PUBLIC
from rules.market import Item


class Lot(Struct, frozen=True):
    id: int
    entry_id: int
    audience: int
    item_id: int
    quantity: int
    first: bool


def lots_of_item(campaign: Campaign, item_id: int) -> list[Lot]:
    return campaign.rows(LotRecord, Lot, item_id=item_id)


def lots_of_entries(campaign: Campaign, entry_ids: Iterable[int]) -> list[Lot]:
    return [lot for entry_id in entry_ids for lot in campaign.rows(LotRecord, Lot, entry_id=entry_id)]


def item_audience(campaign: Campaign, item: Item) -> int:
    """A secret item is known to a player if all of it came by that player's own secrets."""
    if not item.secret:
        return PUBLIC
    audiences = {lot.audience for lot in lots_of_item(campaign, item.id) if lot.quantity > 0}
    return (audiences.pop() or GM_ONLY) if len(audiences) == 1 else GM_ONLY
