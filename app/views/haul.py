"""What a party has found, and what it has alight."""

from msgspec import Struct

from app.models.delves import DelveRecord, FindRecord, LightRecord
from app.views.base import Campaign, view
from app.views.delvers import members
from app.views.people import items_of
from rules.haul import Disposal, Find
from rules.light import LightSource, is_fuel
from rules.market import Item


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


@view
def fuel_for(campaign: Campaign, delve_id: int, source: LightSource) -> list[Item]:
    """In the packs of those who are still with the party."""
    return [item for who in members(campaign, delve_id) for item in items_of(campaign, who.id) if is_fuel(item, source)]
