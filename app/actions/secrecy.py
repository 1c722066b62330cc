"""Hiding and revealing what has already happened."""

from collections import Counter

from msgspec import structs

from app.actions.causes import set_audience
from app.actions.estate_secrets import estates_following
from app.actions.experience import announce_levels
from app.actions.items import shelve
from app.actions.play import Cause, Play
from app.models.town import ItemRecord, LotRecord
from app.views import chronicle
from app.views.base import format_day
from app.views.estates import paid_before_dying
from app.views.levels import audience_of_level, earners, showing_levels
from app.views.lots import Lot, lots_of_entries, lots_of_item
from app.views.people import player
from app.views.public.digest import LET_OUT, recent_sessions
from rules.audience import GM_ONLY, PUBLIC
from rules.market import Item
from rules.refusal import BadInput

PERSONAL = ("level", "trade")  # topics


def set_secret(play: Play, entry_id: int, secret: bool) -> None:
    """Hiding any part of an order hides the order. Revealing a part reveals only that, and what came of it."""
    play.name_step("Hide an entry" if secret else "Reveal an entry")
    entry = _own_matter(play, entry_id)
    root = _first_cause(play, entry)
    if not secret:
        share(play, entry.id, PUBLIC)
        _tell_late(play, entry)
    elif root.topic != "order":
        share(play, entry.id, GM_ONLY)
    else:
        audience = root.audience or play.audience_of(root.person_id)
        share(play, root.id, audience)
        share(play, entry.id, audience, own=entry.own_audience)


def _own_matter(play: Play, entry_id: int) -> chronicle.Entry:
    entry = chronicle.entry(play.campaign, entry_id)
    if entry.has_fixed_audience:
        raise BadInput("An estate passes in plain sight, less its secrets. Hide or reveal what was in it instead.")
    return entry


def _first_cause(play: Play, entry: chronicle.Entry) -> chronicle.Entry:
    while entry.cause_id is not None:
        entry = chronicle.entry(play.campaign, entry.cause_id)
    return entry


def confide(play: Play, entry_id: int, player_id: int) -> None:
    """It goes in their statement, less others' levels and items. An order of their own is told whole."""
    play.name_step(f"Tell only {player(play.campaign, player_id).name}")
    entry = _own_matter(play, entry_id)
    root = _first_cause(play, entry)
    is_their_order = (
        root.topic == "order" and root.audience == GM_ONLY and play.audience_of(root.person_id) == player_id
    )
    if is_their_order:
        share(play, root.id, player_id)
    share(play, entry.id, player_id, own=entry.own_audience or not is_their_order)
    for later_id in chronicle.consequences(play.campaign, entry_id)[1:]:
        later = chronicle.entry(play.campaign, later_id)
        if later.topic in PERSONAL and later.person_id and play.audience_of(later.person_id) != player_id:
            set_audience(play, later_id, GM_ONLY, own=False)
    _tell_late(play, entry)


def _tell_late(play: Play, was: chronicle.Entry) -> None:
    """A recap or a statement goes back only a session, so it needs pointing to an older secret."""
    if was.secret and was.session not in recent_sessions(play.campaign):
        text = f"The GM lets out a secret of {format_day(play.campaign, was.day)}."
        play.log(text, topic="correction", figures={LET_OUT: was.id}, secret=True)


def share(play: Play, entry_id: int, audience: int, *, own: bool = True) -> None:
    """Gives an audience to an entry and all that came of it: other entries, coins, levels, orders and items."""
    before = chronicle.entry(play.campaign, entry_id).audience
    with estates_following(play, paid_before_dying(play.campaign, entry_id)):
        entries = set_audience(play, entry_id, audience, own=own)
    with play.caused_by(Cause(entry_id, audience)):
        for person_id in earners(play.campaign, set(entries)) if audience != GM_ONLY else ():
            announce_levels(play, person_id)
    for run in showing_levels(play.campaign, set(entries)) if audience != PUBLIC else ():
        if (narrower := audience_of_level(play.campaign, run.person_id or 0, run.audience)) != run.audience:
            share(play, run.id, narrower)
            if (root := _first_cause(play, run)).topic == "order" and root.audience not in (narrower, GM_ONLY):
                share(play, root.id, narrower)
    if (before == PUBLIC) == (audience == PUBLIC):
        return
    brought = [lot for lot in lots_of_entries(play.campaign, entries) if lot.quantity > 0]
    totals: Counter[int] = Counter()
    for lot in brought:
        totals[lot.item_id] += lot.quantity
    for item_id, quantity in totals.items():
        story = lots_of_item(play.campaign, item_id)
        if audience != PUBLIC and story[0].first and not any(lot.quantity > 0 and not lot.audience for lot in story):
            for lot in story:  # None of it came in the open, so neither was it sold, given or used there.
                if chronicle.entry(play.campaign, lot.entry_id).audience == PUBLIC:
                    share(play, lot.entry_id, audience)
        _mark(play, item_id, quantity, audience != PUBLIC, brought)


def _mark(play: Play, item_id: int, quantity: int, secret: bool, brought: list[Lot]) -> None:
    """So many of a stack, as far as they are still there."""
    item = play.campaign.row(ItemRecord, Item, item_id)
    if item is None or item.secret == secret:
        return
    if quantity >= item.quantity:
        play.campaign.change(ItemRecord, item_id, secret=secret)
        return
    play.campaign.change(ItemRecord, item_id, quantity=item.quantity - quantity)
    moved, first = shelve(
        play, item.owner_id, structs.replace(item.sheet, quantity=quantity, secret=secret), item.delve_id
    )
    for lot in brought:
        if lot.item_id == item_id:
            play.campaign.change(LotRecord, lot.id, item_id=moved, first=first)
