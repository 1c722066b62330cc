"""Coins in a purse that a reader does not know of."""

from peewee import OP, Expression, fn

from app.models.queries import prepared
from app.models.town import IS_SECRET, LedgerRecord
from app.views.base import Campaign, view
from app.views.people import player_of
from rules.money import money
from rules.people import Person
from rules.refusal import Refusal, objection


@prepared
def _hidden_coins(owner_id: int | None, reader: int) -> object:
    row = LedgerRecord
    return row.select(fn.total(row.amount)).where(
        Expression(row.person_id, OP.IS, owner_id), IS_SECRET, row.audience != reader
    )


@view
def hidden_coins(campaign: Campaign, owner_id: int | None, reader: int) -> int:
    """Gains less losses. None stands for the party fund."""
    return int(campaign.scalar(_hidden_coins(owner_id, reader)))


def spends_untold_coins(campaign: Campaign, payer: Person, price: int) -> Refusal | None:
    """The objection to a price that the purse can pay, but not as its own player knows it."""
    if not 0 < price <= payer.purse:
        return None
    known = max(0, payer.purse - hidden_coins(campaign, payer.id, player_of(campaign, payer.id)))
    betrayed = f"{payer.name}'s player knows of only {money(known)}, and paying would give the rest away."
    return objection("untold_coins", betrayed) if known < price else None
