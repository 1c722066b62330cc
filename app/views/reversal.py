"""What of an estate could go back to someone who returns from the dead."""

from msgspec import Struct, structs

from app.views.base import Campaign, state, view
from app.views.estates import Bequest, bequests, coin_bequests
from app.views.holdings import holdings_of
from app.views.people import items_of, person, roster
from app.views.public.known import known_purse
from rules.audience import PUBLIC
from rules.people import Rank


class RaisingFee(Struct, frozen=True):
    """What someone has just paid for it, and the entry that tells of that."""

    payer_id: int | None = None
    amount: int = 0
    entry_id: int | None = None
    audience: int = PUBLIC


def _paid_in(campaign: Campaign, dead_id: int, receiver_id: int | None) -> int:
    """To the holdings and debts that they inherited."""
    return sum(
        each.amount for each in bequests(campaign, dead_id) if each.holding_id and each.receiver_id == receiver_id
    )


def _within_reach(campaign: Campaign, dead_id: int, receiver_id: int | None, fee: RaisingFee) -> int:
    """Their purse before the fee, less its own secret coins, which would be seen to pass."""
    receiver = person(campaign, receiver_id) if receiver_id else None
    inherited = sum(each.hidden for each in coin_bequests(campaign, dead_id) if each.receiver_id == receiver_id)
    paid = fee.amount * (receiver_id == fee.payer_id)
    known = known_purse(campaign, receiver) + inherited + paid * (fee.audience == PUBLIC)
    return min((receiver.purse if receiver else state(campaign).fund) + paid, known)


@view
def reclaimable(campaign: Campaign, dead_id: int, fee: RaisingFee) -> list[Bequest]:
    """The bequests, as far as they are still with whoever got them, and have not gone on the dead's debts."""
    found, living = [], roster(campaign).people
    purses: dict[int | None, int] = {}
    for bequest in bequests(campaign, dead_id):
        receiver = bequest.receiver_id
        if bequest.follower_id:
            who = living.get(bequest.follower_id)
            if who and (who.rank is Rank.CHARACTER if bequest.is_heir else who.master_id == receiver):
                found.append(bequest)
            continue
        if bequest.holding_id:
            found += [bequest] * any(held.id == bequest.holding_id for held in holdings_of(campaign, receiver))
            continue
        if bequest.is_coins:
            there = purses.get(receiver, _within_reach(campaign, dead_id, receiver, fee))
            purses[receiver] = there - bequest.amount
            there = min(there, bequest.amount - _paid_in(campaign, dead_id, receiver))
        else:
            there = sum(item.quantity for item in items_of(campaign, receiver or 0) if item.id == bequest.item_id)
        if there > 0 and bequest.amount:
            found.append(structs.replace(bequest, amount=min(there, bequest.amount)))
    empty_purse = [each for each in coin_bequests(campaign, dead_id)[:1] if not each.amount]
    return found and empty_purse + found
