"""Keeping what the players know of an estate in step with its secrets."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

from app.actions.play import Cause, Play
from app.models.estates import BequestRecord
from app.views.chronicle import OF_AN_ESTATE
from app.views.debts import THE_FUND
from app.views.estates import coin_bequests, private_coins
from app.views.public.known import known_purse, own_reader
from app.views.public.ledger import ESTATE
from rules.audience import GM_ONLY
from rules.money import money, signed_money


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
        play.caused_by(Cause()),
        passing_coins(play, dead_id, heir_id, name + ESTATE, 0, -own, own - public),
    ):
        if public:
            text = f"What the players know of {name}'s estate changes by {signed_money(public)}."
            play.log(text, about=heir_id, topic="routine", figures={OF_AN_ESTATE: True}, public_text="")


@contextmanager
def in_plain_sight(play: Play) -> Iterator[Callable[[str, int | None], int]]:
    """An estate passes openly, as a death is told. Gives what logs it, unworded if the GM is acting in secret."""
    public_text = "" if play.in_secret else None
    with play.caused_by(Cause()):
        yield lambda text, about: play.log(text, about=about, figures={OF_AN_ESTATE: True}, public_text=public_text)


@contextmanager
def passing_coins(
    play: Play, from_id: int | None, to_id: int | None, reason: str, amount: int, hidden: int, private: int
) -> Iterator[None]:
    """Log it within, in the open. What secrets have added to the purse, or taken, has secret entries of its own.

    The GM alone knows of the `hidden` part. Each purse's own player knows of the `private` part.
    """

    def pay_in_secret(sign: int) -> None:
        for owner_id, way in ((from_id, -1), (to_id, 1)):
            own = play.cause_for(owner_id, secret=True)
            for change, cause in ((way * hidden, Cause(None, GM_ONLY)), (way * private, own)):
                if change * sign > 0:
                    with play.caused_by(cause):
                        play.pay(owner_id, change, reason)
                        deed = f"{play.purse(owner_id, THE_FUND)[0]} {'gets' if way > 0 else 'parts with'}"
                        off = f"{money(abs(change))} {'more' if change * way > 0 else 'less'}"
                        text = f"{reason}: {deed} {off} than everyone is told, for coins gained or spent in secret."
                        play.log(text, about=owner_id, topic="routine", figures={OF_AN_ESTATE: True})

    pay_in_secret(1)  # Gains come first, so that the ledger shows no purse below nothing.
    play.pay(from_id, hidden + private - amount, reason)
    play.pay(to_id, amount - hidden - private, reason)
    yield
    pay_in_secret(-1)
