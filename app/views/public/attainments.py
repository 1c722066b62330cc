"""Someone's spells and militia, less those that came of what is hidden from the reader."""

from app.models.town import EntryRecord
from app.views.base import Campaign, view
from app.views.chronicle import Entry
from app.views.downtime.standing import DRILLED, LEARNED, KnownSpell, MilitiaCompany, militia, spells
from rules.audience import PUBLIC, knows


@view
def _unknown(campaign: Campaign, figure: str, reader: int) -> set[int]:
    """The rows that some entry brought, and none that the reader knows of."""
    bringing = campaign.fetch(Entry, EntryRecord.select().where(EntryRecord.figures.contains(f'"{figure}":')))
    brought = [(each.data[figure], knows(reader, each.audience)) for each in bringing if figure in each.data]
    return {row_id for row_id, _ in brought} - {row_id for row_id, known in brought if known}


def is_known_spell(campaign: Campaign, spell: KnownSpell, reader: int = PUBLIC) -> bool:
    return spell.id not in _unknown(campaign, LEARNED, reader)


def known_spells(campaign: Campaign, person_id: int, reader: int) -> list[KnownSpell]:
    return [spell for spell in spells(campaign, person_id) if is_known_spell(campaign, spell, reader)]


def known_militia(campaign: Campaign, person_id: int, reader: int) -> list[MilitiaCompany]:
    """Those that they drilled, the oldest first."""
    theirs = (company for company in reversed(militia(campaign)) if company.trainer_id == person_id)
    return [company for company in theirs if company.id not in _unknown(campaign, DRILLED, reader)]
