"""Values that a row keeps as JSON."""

import msgspec

from app.actions.play import Play
from app.models.base import Record


def encoded(value: object) -> str:
    return msgspec.json.encode(value).decode()


def stored_once(play: Play, table: type[Record], value: object) -> int:
    """The id of the row that holds these terms, for all that start under them."""
    text = encoded(value)
    return play.campaign.id_where(table, text=text) or play.campaign.add(table, text=text)
