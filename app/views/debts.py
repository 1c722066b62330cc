"""Debts between members of the party. Any other creditor is outside the campaign, and has no purse."""

from collections import Counter

from msgspec import Struct

from app.models.town import PersonRecord
from app.views.base import Campaign, view
from app.views.chronicle import holds
from app.views.estates import last_receiver
from app.views.holdings import LENDER, Holding, all_holdings, holdings_of
from app.views.people import person
from rules.money import money
from rules.people import Rank, Status, short_names
from rules.words import listed

THE_FUND = "the party fund"
NAMES_OF_THE_FUND = (THE_FUND, "party fund", "the party", "party")


class Creditor(Struct, frozen=True):
    name: str
    lender: int | None = None

    @property
    def names(self) -> dict[str, int]:
        return {} if self.lender is None else {LENDER: self.lender}


def lender(campaign: Campaign, owner_id: int | None) -> Creditor:
    return Creditor(person(campaign, owner_id).name, owner_id) if owner_id else Creditor(THE_FUND, 0)


def _answering_to(campaign: Campaign, typed: str) -> list[int]:
    """Whole names in play come first, then those of the gone, then any word of a character's name.

    It reads only likely rows, since an advance may ask once for each purse that runs short.
    """
    who, wanted = PersonRecord, typed.casefold()
    query = who.select(who.id, who.name, who.status == Status.ACTIVE, who.rank == Rank.CHARACTER)
    in_play, gone, short = list[int](), list[int](), list[int]()
    for person_id, name, active, character in campaign.execute(
        query.where(who.rank != Rank.HENCHMAN, holds(who.name, typed))
    ).fetchall():
        if name.casefold() == wanted:
            (in_play if active else gone).append(person_id)
        elif active and character and wanted in short_names(name.casefold()):
            short.append(person_id)
    return in_play or gone or short


def creditor_called(campaign: Campaign, typed: str) -> Creditor:
    """One of the party, if just one answers to that name."""
    found = [0] if typed.casefold() in NAMES_OF_THE_FUND else _answering_to(campaign, typed)
    return lender(campaign, found[0]) if len(found) == 1 else Creditor(typed)


def creditor_of(held: Holding) -> Creditor:
    return Creditor(held.name, held.lender_id)


def line_of_heirs(campaign: Campaign, held: Holding) -> dict[int, int | None]:
    """Who had the creditor's estate, who had theirs, and so on, each by the id of the one before."""
    line: dict[int, int | None] = {}
    dead_id = held.lender_id
    while dead_id and dead_id not in line and (bequest := last_receiver(campaign, dead_id)):
        line[dead_id] = bequest.receiver_id
        dead_id = bequest.receiver_id
    return line


def payee_of(campaign: Campaign, held: Holding) -> Creditor:
    """The creditor, or whoever has had their estate."""
    heirs = list(line_of_heirs(campaign, held).values())
    return lender(campaign, heirs[-1]) if heirs else creditor_of(held)


def _owed_to_oneself(held: Holding, payee: Creditor) -> bool:
    """An estate can bring that about. The debt is kept, since the dead may yet take their estate back."""
    return payee.lender == (held.owner_id or 0)


@view
def holdings_in_force(campaign: Campaign, owner_id: int | None) -> list[Holding]:
    return [held for held in holdings_of(campaign, owner_id) if not _owed_to_oneself(held, payee_of(campaign, held))]


def lapsed_debts(campaign: Campaign, owner_id: int | None) -> list[Holding]:
    return [held for held in holdings_of(campaign, owner_id) if _owed_to_oneself(held, payee_of(campaign, held))]


@view
def debts_by_payee(campaign: Campaign) -> dict[int | None, list[Holding]]:
    found: dict[int | None, list[Holding]] = {}
    for held in all_holdings(campaign):
        if held.is_debt and not _owed_to_oneself(held, payee := payee_of(campaign, held)):
            found.setdefault(payee.lender, []).append(held)
    return found


def owed_to(campaign: Campaign, creditor_id: int | None) -> str:
    """`150 gp by Nyx and 20 gp by Osric`. None stands for the party fund."""
    sums = Counter[int | None]()
    for held in debts_by_payee(campaign).get(creditor_id or 0, ()):
        sums[held.owner_id] -= held.balance
    return listed(f"{money(owed)} by {lender(campaign, who).name}" for who, owed in sums.items())
