"""Keeping what the players know of an estate in step with its secrets."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from peewee import OP, Expression

from app.actions.play import Cause, Play
from app.models.estates import BequestRecord
from app.models.procedures import HoldingRecord
from app.models.town import EntryRecord, LotRecord
from app.views.chronicle import BALANCING, Entry
from app.views.debts import THE_FUND
from app.views.estates import coin_bequests, inheritance, private_coins
from app.views.holdings import holdings_of
from app.views.lots import lots_of_entries
from app.views.people import items_of
from app.views.public.known import known_purse, own_reader
from rules.audience import GM_ONLY, PUBLIC
from rules.money import money, signed_money

ITEMS, HOLDINGS = "items", "holdings"  # among the figures of an inheritance: those that passed in the open
LAPSED_BY = "lapsed by"  # among those of a debt's lapse: the inheritance


def tie_to_inheritance(play: Play, told: Entry) -> None:
    """What it brought, as far as the heir still has it, comes of this entry from now on, and can be hidden with it."""
    campaign, figures, entry = play.campaign, told.data, EntryRecord
    tied = {lot.item_id for lot in lots_of_entries(campaign, [told.id])}
    for item in items_of(campaign, told.person_id) if told.person_id else ():
        if (quantity := figures[ITEMS].get(str(item.id))) and not item.secret and item.id not in tied:
            campaign.add(LotRecord, entry_id=told.id, audience=told.audience, item_id=item.id, quantity=quantity)
    held = [each for each in holdings_of(campaign, told.person_id) if each.id in figures[HOLDINGS]]
    held = [each for each in held if not each.audience]
    for each in held:
        campaign.change(HoldingRecord, each.id, entry_id=told.id)
    of_it = entry.cause_id.in_([each.entry_id for each in held]) | (entry.figures == f'{{"{LAPSED_BY}":{told.id}}}')
    since = entry.id > told.id, Expression(entry.person_id, OP.IS, told.person_id), entry.audience == PUBLIC
    campaign.execute(entry.update(cause_id=told.id).where(of_it, *since))


def inheritance_as_cause(play: Play, dead_id: int, heir_id: int | None) -> Cause:
    told = inheritance(play.campaign, dead_id, heir_id)
    return Cause(told.id, told.audience) if told else Cause()


@contextmanager
def estates_following(play: Play, owner_ids: Iterable[int]) -> Iterator[None]:
    """If meanwhile some of a dead person's coins are hidden or revealed, so is that part of what their heir got."""
    before = {owner_id: _known_purses(play, owner_id) for owner_id in owner_ids}
    yield
    for dead_id, was in before.items():
        _pass_anew(play, dead_id, was)


def _known_purses(play: Play, person_id: int) -> tuple[int, int]:
    """As everyone knows it, and as their own player does."""
    who = play.person(person_id)
    return known_purse(play.campaign, who), known_purse(play.campaign, who, own_reader(play.campaign, person_id))


def _pass_anew(play: Play, dead_id: int, was: tuple[int, int]) -> None:
    """No coin moves. What is known to have passed changes, and never to less than nothing."""
    if not (rows := coin_bequests(play.campaign, dead_id)):
        return
    coins, name = rows[0], play.person(dead_id).name
    heir_id, passed = coins.receiver_id, sum(each.amount - each.hidden for each in rows)
    so_far = passed, passed + private_coins(play.campaign, dead_id, heir_id)
    readings = zip(_known_purses(play, dead_id), was, so_far, strict=True)
    public, own = (max(now - max(then, 0), -known) for now, then, known in readings)
    if not (public or own):
        return
    play.campaign.change(BequestRecord, coins.id, hidden=coins.hidden - own)
    if own != public:
        play.campaign.add(BequestRecord, dead_id=dead_id, receiver_id=heir_id, hidden=own - public)
    with (
        estates_following(play, [heir_id] if heir_id else []),  # They may have died too.
        play.caused_by(inheritance_as_cause(play, dead_id, heir_id)),
        passing_coins(play, dead_id, heir_id, f"{name}'s estate", 0, -own, own - public),
    ):
        if public:
            text = f"What the players know of {name}'s estate changes by {signed_money(public)}."
            play.log(text, about=heir_id, topic="routine", figures={BALANCING: True}, public_text="")


@contextmanager
def passing_coins(
    play: Play, from_id: int | None, to_id: int | None, reason: str, amount: int, hidden: int, private: int
) -> Iterator[None]:
    """Log it within. What secrets have added to the purse, or taken from it, has secret entries of its own.

    The GM alone knows of the `hidden` part. Each purse's own player knows of the `private` part.
    """

    def pay_in_secret(sign: int) -> None:
        for owner_id, way in ((from_id, -1), (to_id, 1)):
            own = play.cause_for(owner_id, secret=not play.in_secret)
            for change, cause in ((way * hidden, Cause(None, GM_ONLY)), (way * private, own)):
                if change * sign > 0:
                    with play.caused_by(cause):
                        play.pay(owner_id, change, reason)
                        deed = f"{play.purse(owner_id, THE_FUND)[0]} {'gets' if way > 0 else 'parts with'}"
                        off = f"{money(abs(change))} {'more' if change * way > 0 else 'less'}"
                        text = f"{reason}: {deed} {off} than everyone is told, for coins gained or spent in secret."
                        play.log(text, about=owner_id, topic="routine", figures={BALANCING: True})

    pay_in_secret(1)  # Gains come first, so that the ledger shows no purse below nothing.
    play.pay(from_id, hidden + private - amount, reason)
    play.pay(to_id, amount - hidden - private, reason)
    yield
    pay_in_secret(-1)
