"""Pinning, changing and taking down the town board's cards."""

from typing import Annotated

from msgspec import Meta, Struct

from app.actions.play import Play
from app.models.town_board import CardRecord
from app.views.base import state
from app.views.downtime.offers import MOST_DAYS_AHEAD
from app.views.town_board import BoardCard, CardKind, card
from rules.audience import GM_ONLY, PUBLIC
from rules.fields import Prose, about, between, validate


class CardSheet(Struct, frozen=True):
    text: Annotated[Prose, Meta(min_length=1), about("Card")] = ""
    kind: Annotated[CardKind, about("Kind")] = CardKind.RUMOUR
    note: Annotated[Prose, about("Your note", "Is it true? The players never see this.")] = ""
    days: Annotated[
        int | None, between(-MOST_DAYS_AHEAD, MOST_DAYS_AHEAD), about("Due in (days)", "Leave empty for no date.")
    ] = None
    stops: Annotated[bool, about("Stop the clock on that day")] = False
    secret: Annotated[bool, about("GM only", "Untick it to show the card to the players.")] = True


def card_sheet(pinned: BoardCard, today: int) -> CardSheet:
    days = None if pinned.day is None else pinned.day - today
    return CardSheet(pinned.text, pinned.kind, pinned.note, days, pinned.stops, pinned.secret)


def pin_card(play: Play, sheet: CardSheet) -> int:
    """Cards live on the board, and not in the chronicle."""
    play.name_step(f"Pin a {sheet.kind.lower()}")
    audience = GM_ONLY if sheet.secret or play.in_secret else PUBLIC
    return play.campaign.add(CardRecord, audience=audience, session=_session(play), **_values(play, sheet))


def pin_rumour(play: Play, text: str, note: str = "") -> int:
    """A procedure's card. It comes of the latest entry, and is hidden and revealed with it."""
    return play.record(CardRecord, kind=CardKind.RUMOUR, text=text, note=note, session=_session(play))


def edit_card(play: Play, card_id: int, sheet: CardSheet) -> None:
    play.name_step(f"Edit a {sheet.kind.lower()}")
    play.campaign.change(CardRecord, card(play.campaign, card_id).id, **_values(play, sheet))
    set_card_secret(play, card_id, sheet.secret)


def set_card_secret(play: Play, card_id: int, secret: bool) -> None:
    """The GM's choice stands, whatever becomes of the entry that the card came from."""
    pinned = card(play.campaign, card_id)
    play.name_step(f"{'Hide' if secret else 'Reveal'} a {pinned.kind.lower()}")
    if secret and not pinned.secret:
        play.campaign.change(CardRecord, card_id, entry_id=None, audience=GM_ONLY)
    elif pinned.secret and not secret:
        play.campaign.change(CardRecord, card_id, entry_id=None, audience=PUBLIC, session=_session(play))


def set_card_done(play: Play, card_id: int, done: bool) -> None:
    pinned = card(play.campaign, card_id)
    play.name_step(f"Mark a {pinned.kind.lower()} done" if done else f"Reopen a {pinned.kind.lower()}")
    if done != pinned.done:
        play.campaign.change(CardRecord, card_id, done_session=_session(play) if done else None)


def remove_card(play: Play, card_id: int) -> None:
    play.name_step(f"Remove a {card(play.campaign, card_id).kind.lower()}")
    play.campaign.remove(CardRecord, card_id)


def _session(play: Play) -> int:
    return state(play.campaign).session


def _values(play: Play, sheet: CardSheet) -> dict[str, object]:
    validate(sheet)
    day = None if sheet.days is None else play.today + sheet.days
    return {"kind": sheet.kind, "text": sheet.text, "note": sheet.note, "day": day, "stops": sheet.stops}
