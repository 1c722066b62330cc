"""What of an estate could go back to someone who returns from the dead."""

from msgspec import structs

from app.views.base import Campaign, state, view
from app.views.estates import Bequest, bequests, coin_bequests
from app.views.holdings import holdings_of
from app.views.people import items_of, person, roster
from app.views.public.known import known_purse
from rules.people import Rank


def _paid_in(campaign: Campaign, dead_id: int, receiver_id: int | None) -> int:
    """To the holdings and debts that they inherited."""
    return sum(
        each.amount for each in bequests(campaign, dead_id) if each.holding_id and each.receiver_id == receiver_id
    )


def _within_reach(campaign: Campaign, dead_id: int, receiver_id: int | None) -> int:
    """Their purse, less its own secret coins, which would be seen to pass."""
    receiver = person(campaign, receiver_id) if receiver_id else None
    inherited = sum(each.hidden for each in coin_bequests(campaign, dead_id) if each.receiver_id == receiver_id)
    return min(receiver.purse if receiver else state(campaign).fund, known_purse(campaign, receiver) + inherited)


@view
def reclaimable(campaign: Campaign, dead_id: int, payer_id: int | None = None, fee: int = 0) -> list[Bequest]:
    """The bequests, as far as they are still with whoever got them, and have not gone on the dead's debts.

    A `fee` for the raising comes first out of what its payer inherited.
    """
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
            there = purses.get(receiver, _within_reach(campaign, dead_id, receiver))
            spent = min(fee, bequest.amount) if receiver == payer_id else 0
            purses[receiver], fee = there - bequest.amount + spent, fee - spent
            there = min(there, bequest.amount - spent - _paid_in(campaign, dead_id, receiver))
        else:
            there = sum(item.quantity for item in items_of(campaign, receiver or 0) if item.id == bequest.item_id)
        if there > 0 and bequest.amount:
            found.append(structs.replace(bequest, amount=min(there, bequest.amount)))
    empty_purse = [each for each in coin_bequests(campaign, dead_id)[:1] if not each.amount]
    return found and empty_purse + found
