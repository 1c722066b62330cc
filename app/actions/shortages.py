"""Goods that the town has run out of."""

from app.actions.play import Play
from app.models.town import ShortageRecord
from app.views.session import session


def sell_out(play: Play, category_id: str) -> None:
    """Unlogged. It lasts for this session, or else the next."""
    play.campaign.remove_where(ShortageRecord, category=category_id)
    play.campaign.add(ShortageRecord, category=category_id, coming=session(play.campaign).ended)
