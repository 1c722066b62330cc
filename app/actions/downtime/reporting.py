"""Which entries the report on the latest advance tells of."""

from collections.abc import Iterator
from contextlib import contextmanager

from peewee import fn

from app.actions.play import Play
from app.models.downtime import AdvanceRecord, ReportRecord
from app.models.queries import prepared
from app.models.town import ONLY_ROW, EntryRecord
from app.views.downtime.report import latest_advance

_last_entry = prepared(lambda: EntryRecord.select(fn.coalesce(fn.max(EntryRecord.id), 0)))


def close_report(play: Play) -> None:
    play.campaign.remove_where(ReportRecord)
    play.campaign.remove(AdvanceRecord, ONLY_ROW)


def open_report(play: Play, until: int) -> None:
    close_report(play)
    play.campaign.add(AdvanceRecord, id=ONLY_ROW, began=play.today, until=until)


@contextmanager
def reporting(play: Play) -> Iterator[None]:
    """What happens meanwhile is part of the latest advance, if there has been one."""
    before = play.campaign.scalar(_last_entry())
    play.advancing = latest_advance(play.campaign) is not None
    yield
    if play.advancing and (last := play.campaign.scalar(_last_entry())) > before:
        play.campaign.add(ReportRecord, first_entry=before + 1, last_entry=last)
    play.advancing = False
