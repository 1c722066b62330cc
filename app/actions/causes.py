"""Secrecy belongs to the cause: an entry's audience is also that of everything that came of it."""

from collections.abc import Iterator
from contextlib import contextmanager

from peewee import chunked

from app.actions.play import Play
from app.models.procedures import HoldingRecord
from app.models.schema import CAUSED_TABLES
from app.models.town import EntryRecord
from app.views.chronicle import consequences
from app.views.lots import lots_of_entries, lots_of_item
from app.views.people import roster
from rules.audience import GM_ONLY, PUBLIC

IDS_AT_ONCE = 500


def set_audience(play: Play, entry_id: int, audience: int, *, own: bool = True) -> list[int]:
    """The entry and those that follow it, all changed. With `own`, it no longer follows its own cause."""
    campaign, found = play.campaign, consequences(play.campaign, entry_id)
    campaign.change(EntryRecord, entry_id, own_audience=own)
    for ids in chunked(found, IDS_AT_ONCE):
        campaign.execute(EntryRecord.update(audience=audience).where(EntryRecord.id.in_(ids)))
        for table in CAUSED_TABLES:
            campaign.execute(table.update(audience=audience).where(table.entry_id.in_(ids)))
    return found


def hide_story(play: Play, item_id: int) -> None:
    """Hides each entry that tells of an item, also from before it changed hands."""
    waiting, seen = [item_id], {item_id}
    while waiting:
        for lot in lots_of_item(play.campaign, waiting.pop()):
            if lot.audience == PUBLIC:
                set_audience(play, lot.entry_id, GM_ONLY)
            if lot.quantity > 0:
                came_from = {
                    each.item_id for each in lots_of_entries(play.campaign, [lot.entry_id]) if each.quantity < 0
                }
                waiting += came_from - seen
                seen |= came_from


@contextmanager
def secrets_following(play: Play, person_id: int) -> Iterator[None]:
    """If meanwhile they pass to another player, so do their secret orders and holdings, and their followers'.

    While they have no player, their secrets wait with the last one.
    """
    was = play.audience_of(person_id)
    yield
    if (now := play.audience_of(person_id)) not in (was, GM_ONLY):
        entry, people = EntryRecord, [person_id, *(who.id for who in roster(play.campaign).followers_of(person_id))]
        orders = entry.person_id.in_(people) & (entry.topic == "order") & entry.cause_id.is_null()
        holdings = entry.id.in_(HoldingRecord.select(HoldingRecord.entry_id).where(HoldingRecord.owner_id.in_(people)))
        private = entry.audience.not_in((PUBLIC, GM_ONLY)) if was == GM_ONLY else entry.audience == was
        theirs = entry.select(entry.id).where(orders | holdings, private)
        for (entry_id,) in play.campaign.execute(theirs).fetchall():
            set_audience(play, entry_id, now)
