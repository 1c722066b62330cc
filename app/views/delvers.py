"""Who is below."""

from msgspec import Struct

from app.models.town import DelveRecord, DelverRecord
from app.views.base import Campaign, view


class Delve(Struct, frozen=True):
    id: int
    left_day: int
    returned_day: int | None


class Delver(Struct, frozen=True):
    person_id: int


@view
def delve_under_way(campaign: Campaign) -> Delve | None:
    return next(iter(campaign.rows(DelveRecord, Delve, returned_day=None)), None)


@view
def below(campaign: Campaign) -> frozenset[int]:
    return frozenset(delver.person_id for delver in campaign.rows(DelverRecord, Delver))
