"""What a party has found, and what it has alight."""

from msgspec import Struct

from app.models.delves import DelveRecord, DelverRecord, FindRecord, LightRecord
from app.models.queries import prepared
from app.models.town import ItemRecord
from app.views.base import Campaign, view
from app.views.delvers import members, went
from rules.haul import Disposal, Find
from rules.light import LightSource, is_fuel
from rules.market import Item
from rules.people import Status


class RecordedFind(Find, frozen=True, kw_only=True):
    left_day: int
    fate: Disposal | None
    taker_id: int | None


class Light(Struct, frozen=True):
    id: int
    delve_id: int
    person_id: int
    name: str
    turns_left: int
    burning: bool


@view
def haul(campaign: Campaign, delve_id: int) -> list[Find]:
    return campaign.rows(FindRecord, Find, delve_id=delve_id)


def all_finds(campaign: Campaign) -> list[RecordedFind]:
    """Of every delve, settled or not."""
    joined = FindRecord.select(FindRecord, DelveRecord.left_day).join(
        DelveRecord, on=DelveRecord.id == FindRecord.delve_id
    )
    return campaign.fetch(RecordedFind, joined.order_by(FindRecord.delve_id, FindRecord.id))


@view
def lights(campaign: Campaign, delve_id: int) -> list[Light]:
    return campaign.rows(LightRecord, Light, delve_id=delve_id)


@prepared
def _in_packs(delve_id: int) -> object:
    party = DelverRecord.select(DelverRecord.person_id).where(DelverRecord.delve_id == delve_id)
    return ItemRecord.select().where(ItemRecord.owner_id.in_(party)).order_by(ItemRecord.id)


@view
def _carried(campaign: Campaign, delve_id: int) -> list[Item]:
    """By those who are still with the party, in their order, and then by its dead."""
    dead = [who for who in went(campaign, delve_id) if who.status is Status.DEAD]
    places: dict[int | None, int] = {who.id: at for at, who in enumerate([*members(campaign, delve_id), *dead])}
    items = (item for item in campaign.fetch(Item, _in_packs(delve_id)) if item.owner_id in places)
    return sorted(items, key=lambda item: places[item.owner_id])


@view
def fuel_for(campaign: Campaign, delve_id: int, source: LightSource) -> list[Item]:
    return [item for item in _carried(campaign, delve_id) if is_fuel(item, source)]
