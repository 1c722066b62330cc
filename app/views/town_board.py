"""The town board as the GM sees it: rumours, jobs and threads."""

from enum import StrEnum

from msgspec import Struct

from app.models.town_board import CardRecord
from app.views.base import Campaign, view
from rules.audience import PUBLIC
from rules.refusal import BadInput


class CardKind(StrEnum):
    RUMOUR = "Rumour"
    JOB = "Job"
    THREAD = "Thread"


class BoardCard(Struct, frozen=True):
    id: int
    kind: CardKind
    text: str
    note: str  # the GM's alone
    day: int | None
    stops: bool
    session: int
    done_session: int | None
    entry_id: int | None
    audience: int

    @property
    def done(self) -> bool:
        return self.done_session is not None

    @property
    def secret(self) -> bool:
        return self.audience != PUBLIC


@view
def card(campaign: Campaign, card_id: int) -> BoardCard:
    if found := campaign.row(CardRecord, BoardCard, card_id):
        return found
    raise BadInput("That card is no longer on the board.")


@view
def open_cards(campaign: Campaign) -> list[BoardCard]:
    """The newest first."""
    return campaign.rows(CardRecord, BoardCard, done_session=None)[::-1]


@view
def done_in(campaign: Campaign, session: int) -> list[BoardCard]:
    return campaign.rows(CardRecord, BoardCard, done_session=session)[::-1]


@view
def all_cards(campaign: Campaign) -> list[BoardCard]:
    """The open ones, then the rest, each with the newest first."""
    return sorted(campaign.rows(CardRecord, BoardCard), key=lambda each: (each.done, -each.id))
