"""Handing on the coins, items and holdings of someone who has left play."""

from collections.abc import Iterator
from contextlib import contextmanager

from app.actions.holdings import hand_over, pay_in
from app.actions.play import FUND, Cause, Play
from app.models.estates import BequestRecord
from app.models.town import ItemRecord
from app.views.debts import THE_FUND, lapsed_debts
from app.views.estates import bequests, estate_of, left_behind, paid_before_dying
from app.views.holdings import Holding, holdings_of
from app.views.people import items_of, roster
from app.views.public.known import known_purse, open_coins, openly_owed, own_reader
from rules.audience import GM_ONLY
from rules.dice import Option
from rules.money import money, signed_money
from rules.people import Person, Status

NO_ONE, TO_FUND, PAY_DEBTS, LATER = "no one", "fund", "debts", "later"
TEMPLE = Option(LATER, "Wait for the temple", "All stays as it is, until settled from the graveyard")


def bequeath(play: Play, dead: Person, nearest_id: int | None, companions: set[int]) -> str:
    """The key of the GM's answer."""
    if not (estate := estate_of(play.campaign, dead)):
        return NO_ONE
    payments = _payable(play, dead)
    options = _options(play, dead, nearest_id, companions)
    if payments:
        paid = money(sum(amount for _, amount in payments))
        options.append(Option(PAY_DEBTS, "Pay the debts first", f"{paid} is paid, and you are asked about the rest"))
    chosen = play.dice.choose("estate", f"Who gets {dead.name}'s {estate}?", options)
    if chosen == PAY_DEBTS:
        for held, amount in payments:
            pay_in(play, held.id, amount)
        return bequeath(play, play.person(dead.id), nearest_id, companions)
    if chosen not in (NO_ONE, LATER):
        _hand_on(play, dead, FUND if chosen == TO_FUND else int(chosen))
    return chosen


def _options(play: Play, dead: Person, nearest_id: int | None, companions: set[int]) -> list[Option]:
    living = sorted(roster(play.campaign).characters, key=lambda who: (who.id != nearest_id, who.id not in companions))
    options = [
        Option(str(who.id), who.name, "Was not there" * bool(companions and who.id not in companions)) for who in living
    ]
    holdings = holdings_of(play.campaign, dead.id)
    if dead.purse > 0 or holdings:
        options.append(Option(TO_FUND, "The party fund", "The coins and holdings" if holdings else "The coins only"))
    options.append(Option(NO_ONE, "Nobody", "It waits for the temple, or to be handed on from the graveyard"))
    if dead.status is Status.DEAD and left_behind(play.campaign, dead):
        options.append(TEMPLE)
    return options


def _payable(play: Play, dead: Person) -> list[tuple[Holding, int]]:
    """The oldest debts first, as far as the coins go. No sum hangs on a secret, since the players are told them."""
    left, found = open_coins(play.campaign, dead), []
    for held in holdings_of(play.campaign, dead.id):
        if part := min(left, openly_owed(play.campaign, held)):
            found.append((held, part))
            left -= part
    return found


def _hand_on(play: Play, dead: Person, heir_id: int | None) -> None:
    campaign = play.campaign
    holdings, items = holdings_of(campaign, dead.id), items_of(campaign, dead.id)
    coins, known = max(dead.purse, 0), max(known_purse(campaign, dead), 0)
    private = max(known_purse(campaign, dead, own_reader(campaign, dead.id)), 0) - known
    seen = known or any(not each.secret for each in items) or any(not each.audience for each in holdings)
    lapsed_before, hidden = lapsed_debts(campaign, heir_id), coins - known - private

    def note(**what: int) -> None:
        campaign.add(BequestRecord, dead_id=dead.id, receiver_id=heir_id, **what)

    if coins:
        note(amount=coins, hidden=hidden)
    if coins and private:
        note(hidden=private)
    for held in holdings:
        note(holding_id=held.id)
        hand_over(play, held, heir_id)
    if heir_id:
        for item in items:
            note(item_id=item.id, amount=item.quantity)
        campaign.change_where(ItemRecord, {"owner_id": dead.id}, owner_id=heir_id)
    heir = play.person(heir_id).name if heir_id else "The party fund"
    with passing_coins(play, dead.id, heir_id, f"{dead.name}'s estate", coins, hidden, private):
        play.log(f"{heir} inherits from {dead.name}.", about=heir_id, secret=not seen)
    for debt in lapsed_debts(campaign, heir_id):
        if debt not in lapsed_before:
            with play.caused_by(play.unless_in_secret(debt)):
                text = f"The debt to {debt.name} lapses: one purse would both pay it and be paid."
                play.log(text, about=heir_id, topic="trade")


@contextmanager
def estates_following(play: Play, entry_id: int) -> Iterator[None]:
    """If meanwhile some of a dead person's coins are hidden or revealed, so is that part of what their heir got."""
    campaign = play.campaign
    before = {who: _known_parts(play, who) for who in paid_before_dying(campaign, entry_id)}
    yield
    for dead_id, was in before.items():
        public, private = (now - then for now, then in zip(_known_parts(play, dead_id), was, strict=True))
        _pass_anew(play, dead_id, public, private)


def _known_parts(play: Play, person_id: int) -> tuple[int, int]:
    """Of their purse: what everyone knows of, and what only their own player does."""
    who = play.person(person_id)
    public = known_purse(play.campaign, who)
    return public, known_purse(play.campaign, who, own_reader(play.campaign, person_id)) - public


def _pass_anew(play: Play, dead_id: int, public: int, private: int) -> None:
    """No coin moves. So much more of the estate is now known to everyone, and to its player."""
    coins = next((each for each in bequests(play.campaign, dead_id) if each.is_coins and each.amount), None)
    if coins is None or not (public or private):
        return
    heir_id, name = coins.receiver_id, play.person(dead_id).name
    play.campaign.change(BequestRecord, coins.id, hidden=coins.hidden - public - private)
    if private:
        play.campaign.add(BequestRecord, dead_id=dead_id, receiver_id=heir_id, hidden=private)
    with (
        play.caused_by(Cause()),
        passing_coins(play, dead_id, heir_id, f"{name}'s estate", 0, -public - private, private),
    ):
        text = f"What the players know of {name}'s estate changes by {signed_money(public)}."
        play.log(text, about=heir_id, topic="routine", public_text="")
    if heir_id:  # They may have died too.
        _pass_anew(play, heir_id, public, private)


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
                        play.log(text, about=owner_id, topic="routine")

    pay_in_secret(1)  # Gains come first, so that the ledger shows no purse below nothing.
    play.pay(from_id, hidden + private - amount, reason)
    play.pay(to_id, amount - hidden - private, reason)
    yield
    pay_in_secret(-1)
