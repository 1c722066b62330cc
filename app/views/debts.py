"""Debts between members of the party. Any other creditor is outside the campaign, and has no purse."""

from msgspec import Struct

from app.models.queries import prepared
from app.models.town import PersonRecord
from app.views.base import Campaign, view
from app.views.holdings import Holding, all_holdings
from app.views.people import roster
from rules.people import Rank, Status, short_names

THE_FUND = "the party fund"
NAMES_OF_THE_FUND = (THE_FUND, "party fund", "the party", "party")


class Creditor(Struct, frozen=True):
    id: int | None  # None for the party fund
    name: str


@prepared
def _all_but_henchmen() -> object:
    who = PersonRecord
    return who.select(who.id, who.name, who.status == Status.ACTIVE).where(who.rank != Rank.HENCHMAN)


@view
def _lenders(campaign: Campaign) -> dict[str, list[Creditor]]:
    """By whole names: of those in play, or failing that of those who have gone."""
    in_play: dict[str, list[Creditor]] = {}
    gone: dict[str, list[Creditor]] = {}
    for person_id, name, active in campaign.execute(_all_but_henchmen()).fetchall():
        (in_play if active else gone).setdefault(name.casefold(), []).append(Creditor(person_id, name))
    return gone | in_play


def creditor_called(campaign: Campaign, name: str) -> Creditor | None:
    """None also for a name that several have."""
    if name.casefold() in NAMES_OF_THE_FUND:
        return Creditor(None, THE_FUND)
    found = _lenders(campaign).get(name.casefold(), [])
    return found[0] if len(found) == 1 else None


def creditor_of(campaign: Campaign, held: Holding) -> Creditor | None:
    return creditor_called(campaign, held.name) if held.is_debt else None


def whole_name(campaign: Campaign, typed: str) -> str:
    """`Sister Maud` for `Maud`, if only one character is called so."""
    meant = [who.name for who in roster(campaign).characters if typed.casefold() in short_names(who.name.casefold())]
    return meant[0] if len(meant) == 1 and typed.casefold() not in _lenders(campaign) else typed


@view
def owed_to(campaign: Campaign, person_id: int) -> list[Holding]:
    return [held for held in all_holdings(campaign) if (to := creditor_of(campaign, held)) and to.id == person_id]
