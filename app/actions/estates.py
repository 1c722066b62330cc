"""Handing on the coins, items and holdings of someone who has left play."""

from app.actions.estate_secrets import in_plain_sight, passing_coins
from app.actions.holdings import hand_over, pay_in
from app.actions.items import change_ac_openly
from app.actions.play import FUND, Play
from app.models.estates import BequestRecord
from app.models.town import ItemRecord
from app.views.debts import lapsed_debts
from app.views.estates import estate_of, left_behind
from app.views.gear import ac_since, ac_with, gear_of
from app.views.holdings import Holding, holdings_of
from app.views.people import items_of, roster
from app.views.public.known import known_purse, open_coins, openly_owed, own_reader
from app.views.public.ledger import ESTATE
from rules.dice import Option
from rules.money import money
from rules.people import Person, Status
from rules.sheets import ItemSheet

NO_ONE, TO_FUND, PAY_DEBTS, LATER = "no one", "fund", "debts", "later"
WEARS, CARRIES = "wears", "carries"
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
    holdings, items, gear = holdings_of(campaign, dead.id), items_of(campaign, dead.id), gear_of(campaign, dead.id)
    coins, known = max(dead.purse, 0), max(known_purse(campaign, dead), 0)
    private = max(known_purse(campaign, dead, own_reader(campaign, dead.id)), 0) - known
    seen = known or any(not each.secret for each in items) or any(not each.audience for each in holdings)
    lapsed_before, hidden = lapsed_debts(campaign, heir_id), coins - known - private

    def note(**what: int) -> None:
        campaign.add(BequestRecord, dead_id=dead.id, receiver_id=heir_id, **what)

    note(amount=coins, hidden=hidden)
    if private:
        note(hidden=private)
    for held in holdings:
        note(holding_id=held.id)
        hand_over(play, held, heir_id)
    if heir_id:
        for item in items:
            note(item_id=item.id, amount=item.quantity)
        campaign.change_where(ItemRecord, {"owner_id": dead.id}, owner_id=heir_id)
    heir = play.person(heir_id).name if heir_id else "The party fund"
    text, reason = f"{heir} inherits from {dead.name}.", dead.name + ESTATE
    with in_plain_sight(play) as log, passing_coins(play, dead.id, heir_id, reason, coins, hidden, private):
        log(text, heir_id) if seen else play.log(text, about=heir_id, secret=True)
    if (bare := ac_since(campaign, dead.id, gear)) is not None:  # The temple may yet raise them.
        play.change(dead.id, ac=bare)
    if heir_id:
        offer_armour(play, play.person(heir_id), gear)
    for debt in lapsed_debts(campaign, heir_id):
        if debt not in lapsed_before:
            with play.caused_by(play.unless_in_secret(debt)):
                text = f"The debt to {debt.name} lapses: one purse would both pay it and be paid."
                play.log(text, about=heir_id, topic="trade")


def offer_armour(play: Play, heir: Person, got: list[ItemSheet]) -> None:
    """Not everyone may wear what they inherit."""
    if (ac := ac_with(play.campaign, heir.id, got)) is not None:
        options = [Option(WEARS, "Wears it", f"AC {heir.ac} → {ac}"), Option(CARRIES, "Only carries it")]
        if play.dice.choose("armour", f"What does {heir.name} do with the armour?", options) == WEARS:
            change_ac_openly(play, heir.id, ac, got)
