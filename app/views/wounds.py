"""Who has wounds to heal."""

from msgspec import Struct

from app.models.queries import prepared
from app.models.town import PersonRecord
from app.views.base import Campaign, view
from rules.people import Status


class Patient(Struct, frozen=True):
    id: int
    wounds: int


_WOUNDED = prepared(
    lambda: PersonRecord.select(PersonRecord.id, PersonRecord.wounds).where(
        PersonRecord.status == Status.ACTIVE, PersonRecord.wounds > 0
    )
)


@view
def wounded(campaign: Campaign) -> list[Patient]:
    """Asked at every stop of the clock, where the whole roster would be slow."""
    return campaign.fetch(Patient, _WOUNDED())
