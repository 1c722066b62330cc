"""Which entries tell of which items."""

from collections.abc import Iterable

from msgspec import Struct, structs

from app.models.town import LotRecord
from app.views.base import Campaign
from app.views.chronicle import entry
from rules.audience import GM_ONLY, PUBLIC, knows
from rules.market import Item

SILVERED = "silvered"  # a figure of the entry that tells of it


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


def silvering_of(campaign: Campaign, item: Item) -> Lot | None:
    """If it has silver that was put on in play."""
    told = reversed(lots_of_item(campaign, item.id)) if item.silvered else ()
    return next((lot for lot in told if entry(campaign, lot.entry_id).data.get(SILVERED)), None)


def as_seen(campaign: Campaign, item: Item, reader: int = PUBLIC) -> Item:
    """Less silver that was put on in secret."""
    silvering = silvering_of(campaign, item)
    return structs.replace(item, silvered=False) if silvering and not knows(reader, silvering.audience) else item


def has_secret_silver(campaign: Campaign, item: Item) -> bool:
    """On a weapon that everyone knows of."""
    return not item.secret and as_seen(campaign, item) != item


def item_audience(campaign: Campaign, item: Item) -> int:
    """A secret item is known to a player if all of it came by that player's own secrets."""
    if not item.secret:
        return PUBLIC
    audiences = {lot.audience for lot in lots_of_item(campaign, item.id) if lot.quantity > 0}
    return (audiences.pop() or GM_ONLY) if len(audiences) == 1 else GM_ONLY
