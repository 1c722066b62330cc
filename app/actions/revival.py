"""Coming back from the dead."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, nullcontext
from typing import NamedTuple

from msgspec import structs

from app.actions.causes import secrets_following
from app.actions.estate_secrets import in_plain_sight, passing_coins
from app.actions.estates import offer_armour
from app.actions.holdings import hand_over
from app.actions.items import add_item, change_ac_openly, take_item
from app.actions.people import bring_back
from app.actions.play import Play
from app.actions.seats import take_seat
from app.actions.standing import occupy
from app.models.town import ItemRecord
from app.views.chronicle import OF_AN_ESTATE
from app.views.debts import THE_FUND
from app.views.estates import Bequest, format_bequests, private_coins
from app.views.gear import ac_since, gear_of
from app.views.holdings import holding
from app.views.people import item, roster
from app.views.reversal import RaisingFee, reclaimable
from rules.audience import knows
from rules.dice import Option
from rules.money import money
from rules.people import Person, Rank, Status
from rules.refusal import BadInput

GOES_BACK, STAYS = "back", "stays"


class Coins(NamedTuple):
    """A sum as it is, as the dead's player knows it, and as everyone does."""

    true: int
    own: int
    public: int

    @property
    def parts(self) -> tuple[int, int, int]:
        """All of it, the hidden part and the private part."""
        return self.true, self.true - self.own, self.own - self.public


def revive(play: Play, person_id: int) -> None:
    """With 1 hp left, and in need of rest. If the estate was settled, the GM is offered its reversal."""
    play.name_step(f"{play.person(person_id).name} returns from the dead")
    revive_for_a_fee(play, person_id, RaisingFee())


def revive_for_a_fee(play: Play, person_id: int, fee: RaisingFee) -> None:
    """What goes back from whoever paid repays them first."""
    who = play.person(person_id)
    if who.status is not Status.DEAD:
        raise BadInput(f"{who.name} is not dead.")
    found = reclaimable(play.campaign, person_id, fee)
    coins = _coins_going_back(play, person_id, found)
    repaid = max(0, min(fee.amount, *coins.get(fee.payer_id, (0,))))  # Only coins that are there, and known to be.
    less = f", less {money(repaid)} for the raising" * bool(repaid)
    if repaid and not knows(play.audience_of(person_id), fee.audience):
        less += ", which their statement will not show"
    options = [
        Option(GOES_BACK, "Take it back", format_bequests(play.campaign, found) + less),
        Option(STAYS, "Leave it as it is"),
    ]
    asked = f"{who.name}'s estate was settled. Do they take back what is left of it?"
    reverse = found and play.dice.choose("reversal", asked, options) == GOES_BACK
    with _repaying(play, who, fee, repaid) if reverse and repaid else nullcontext():
        bring_back(play, person_id)
        play.change(person_id, wounds=max(0, (who.hp or 0) - 1))
        if reverse:
            _reverse(play, who, found, coins)
    if days := play.rules.abilities.recovery_days:
        occupy(play, person_id, days, "recovering")


def _coins_going_back(play: Play, dead_id: int, found: list[Bequest]) -> dict[int | None, Coins]:
    """By who has them."""
    going = {}
    for receiver_id in dict.fromkeys(each.receiver_id for each in found if each.is_coins):
        rows = [each for each in found if each.is_coins and each.receiver_id == receiver_id]
        own = sum(each.amount - min(each.hidden, each.amount) for each in rows)
        public = own - min(private_coins(play.campaign, dead_id, receiver_id), own)
        going[receiver_id] = Coins(sum(each.amount for each in rows), own, public)
    return going


@contextmanager
def _repaying(play: Play, who: Person, fee: RaisingFee, amount: int) -> Iterator[None]:
    """It comes of the raising's own entry, and is hidden or revealed with that.

    The estate goes back within, after the gain and before the loss, so that the ledger shows no purse below nothing.
    """
    reason, payer = f"The raising of {who.name}", play.purse(fee.payer_id, THE_FUND)[0]
    with play.caused_by(fee):
        play.pay(fee.payer_id, amount, reason)
        text = f"{who.name}'s estate repays {payer} for the raising."
        play.log(text, about=who.id, topic="routine", figures={OF_AN_ESTATE: True})
    repayment = play.latest
    yield
    with play.caused_by(repayment):
        play.pay(who.id, -amount, reason)


def _reverse(play: Play, who: Person, found: list[Bequest], coins: dict[int | None, Coins]) -> None:
    for bequest in found:
        if bequest.holding_id:
            hand_over(play, holding(play.campaign, bequest.holding_id), who.id)
        elif bequest.follower_id and not bequest.is_heir:
            morale_change = play.person(bequest.follower_id).morale_change - bequest.amount
            with secrets_following(play, bequest.follower_id):
                play.change(bequest.follower_id, master_id=who.id, morale_change=morale_change)
    with in_plain_sight(play) as log, ExitStack() as passing:
        for receiver_id, going in coins.items():
            reason = f"{who.name}'s estate, returned"
            passing.enter_context(passing_coins(play, receiver_id, who.id, reason, *going.parts))
        log(f"{who.name} takes back what is left of their estate.", who.id)
    gear = {heir: gear_of(play.campaign, heir) for each in found if each.item_id and (heir := each.receiver_id)}
    for bequest in found:
        if bequest.item_id:
            _return_item(play, who, bequest.item_id, bequest.amount)
        elif bequest.is_heir:
            _step_down(play, who, bequest.receiver_id or 0)
    for heir_id, before in gear.items():
        change_ac_openly(play, heir_id, ac_since(play.campaign, heir_id, before))
    if gear:
        offer_armour(play, play.person(who.id), gear_of(play.campaign, who.id))


def _return_item(play: Play, who: Person, item_id: int, quantity: int) -> None:
    if item(play.campaign, item_id).quantity == quantity:
        play.campaign.change(ItemRecord, item_id, owner_id=who.id)
    else:  # The heir has added to the stack.
        stack = take_item(play, item_id, quantity)
        add_item(play, who.id, structs.replace(stack.sheet, quantity=quantity))
        play.log(f"{who.name} takes back their {stack.name}.", about=who.id, topic="routine")


def _step_down(play: Play, who: Person, heir_id: int) -> None:
    """A retainer has no followers, so those that the heir has hired meanwhile come along."""
    for follower in roster(play.campaign).followers_of(heir_id):
        play.change(follower.id, master_id=who.id)
    take_seat(play, heir_id, who.id)
    play.change(heir_id, rank=Rank.RETAINER, player_id=None, master_id=who.id)
    play.log(f"{play.person(heir_id).name} is {who.name}'s retainer again.", about=heir_id)
