"""Where someone who is short can find the coins."""

from app.views.base import Campaign
from app.views.destinations import Destination, Landing
from app.views.holdings import BANK, bank_definition, holdings_of


def way_to_coins(campaign: Campaign, person_id: int, least: int, wanted: int) -> Destination:
    """Their own savings if those have the `least`, or else another purse. 0 is the party."""
    bank, held = bank_definition(campaign), holdings_of(campaign, person_id or None)
    savings = (each for each in held if each.definition_id == (bank.id if bank else BANK))
    if own := next((each for each in savings if each.balance >= least), None):
        return Destination(Landing.SAVINGS, own.id, amount=min(own.balance, wanted))
    return Destination(Landing.COINS, person_id, amount=wanted)
