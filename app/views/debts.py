"""Debts between members of the party. Any other creditor is outside the campaign, and has no purse."""

from msgspec import Struct, json

from app.models.town import PersonRecord
from app.views.base import Campaign, view
from app.views.estates import bequests
from app.views.holdings import Holding, all_holdings
from app.views.people import person, roster
from rules.people import Rank, Status, short_names

THE_FUND = "the party fund"
NAMES_OF_THE_FUND = (THE_FUND, "party fund", "the party", "party")
LENDER = "lender"  # among a debt's kept names: the creditor's id, or 0 for the party fund


class Creditor(Struct, frozen=True):
    name: str
    lender: int | None = None

    @property
    def names(self) -> dict[str, int]:
        return {} if self.lender is None else {LENDER: self.lender}


def lender(campaign: Campaign, owner_id: int | None) -> Creditor:
    return Creditor(person(campaign, owner_id).name, owner_id) if owner_id else Creditor(THE_FUND, 0)


@view
def _by_name(campaign: Campaign) -> dict[str, list[int]]:
    """Whole names in play come first, then those of the gone, then any word of a character's name."""
    who, short, gone, in_play = PersonRecord, dict[str, list[int]](), dict[str, list[int]](), dict[str, list[int]]()
    query = who.select(who.id, who.name, who.status == Status.ACTIVE).where(who.rank != Rank.HENCHMAN)
    for person_id, name, active in campaign.execute(query).fetchall():
        (in_play if active else gone).setdefault(name.casefold(), []).append(person_id)
    for character in roster(campaign).characters:
        for word in short_names(character.name.casefold()):
            short.setdefault(word, []).append(character.id)
    return short | gone | in_play | {name: [0] for name in NAMES_OF_THE_FUND}


def creditor_called(campaign: Campaign, typed: str) -> Creditor:
    """One of the party, if just one answers to that name."""
    found = _by_name(campaign).get(typed.casefold(), [])
    return lender(campaign, found[0]) if len(found) == 1 else Creditor(typed)


def creditor_of(held: Holding) -> Creditor:
    return Creditor(held.name, json.decode(held.names).get(LENDER) if held.is_debt else None)


def payee_of(campaign: Campaign, held: Holding) -> Creditor:
    """The creditor, or whoever has had their estate."""
    payee, seen = creditor_of(held), set()
    while payee.lender and payee.lender not in seen:
        seen.add(payee.lender)
        if heirs := [each.receiver_id for each in bequests(campaign, payee.lender) if not each.follower_id]:
            payee = lender(campaign, heirs[-1])
    return payee


@view
def debts_by_payee(campaign: Campaign) -> dict[int | None, list[Holding]]:
    """Less what an estate has left someone owing to themselves."""
    found: dict[int | None, list[Holding]] = {}
    for held in (held for held in all_holdings(campaign) if held.is_debt):
        if (payee := payee_of(campaign, held).lender) != held.owner_id:
            found.setdefault(payee, []).append(held)
    return found
