"""Someone's spells and militia, less those that came of what is hidden from the reader."""

from collections import Counter

from msgspec import Struct

from app.models.downtime import MilitiaRecord
from app.views.base import Campaign, view
from app.views.chronicle import entries_with
from app.views.downtime.standing import DRILLED, LEARNED, KnownSpell, spells
from rules.audience import PUBLIC, knows


class _Company(Struct, frozen=True):
    id: int
    number: int
    weapon: str


@view
def _unknown(campaign: Campaign, figure: str, reader: int) -> set[int]:
    """The rows that some entry brought, and none that the reader knows of."""
    brought = [(each.data[figure], knows(reader, each.audience)) for each in entries_with(campaign, figure)]
    return {row_id for row_id, _ in brought} - {row_id for row_id, known in brought if known}


def is_known_spell(campaign: Campaign, spell: KnownSpell, reader: int = PUBLIC) -> bool:
    return spell.id not in _unknown(campaign, LEARNED, reader)


def known_spells(campaign: Campaign, person_id: int, reader: int) -> list[KnownSpell]:
    return [spell for spell in spells(campaign, person_id) if is_known_spell(campaign, spell, reader)]


def known_militia(campaign: Campaign, person_id: int, reader: int) -> Counter[str]:
    """The warriors that they have drilled, by weapon."""
    warriors = Counter[str]()
    for company in campaign.rows(MilitiaRecord, _Company, trainer_id=person_id):
        if company.id not in _unknown(campaign, DRILLED, reader):
            warriors[company.weapon] += company.number
    return warriors
