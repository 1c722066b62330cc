"""The payments in and out of a purse, as its own player knows them."""

from collections.abc import Callable
from itertools import groupby

from msgspec import Struct, structs

from app.models.queries import prepared
from app.models.town import LedgerRecord
from app.views.base import Campaign
from app.views.chronicle import entry
from app.views.levels import secret_levels
from rules.audience import knows
from rules.people import Person

ESTATE = "'s estate"  # ends the reason of an inheritance, and of each later change to what is known of it


class KnownPayment(Struct, frozen=True):
    entry_id: int
    audience: int
    amount: int
    per_level: int
    balance: int
    reason: str


@prepared
def _paid_since(person_id: int, entry_id: int) -> object:
    row = LedgerRecord
    return row.select().where(row.person_id == person_id, row.entry_id >= entry_id).order_by(row.id)


def at_known_level(campaign: Campaign, who: Person, reader: int, since: int = 0) -> list[KnownPayment]:
    """From that entry on. One that is hidden from the reader is there as nothing."""
    gains = secret_levels(campaign, who, reader)

    def amount(paid: KnownPayment) -> int:
        unknown_levels = sum(gain.since < paid.entry_id for gain in gains)
        return (paid.amount - paid.per_level * unknown_levels) * knows(reader, paid.audience)

    return [
        structs.replace(paid, amount=amount(paid)) for paid in campaign.fetch(KnownPayment, _paid_since(who.id, since))
    ]


def _as_from_the_start(payments: list[KnownPayment], of_an_estate: Callable[[KnownPayment], bool]) -> list[int]:
    """Each one's amount, with later changes to what is known of an inheritance put on the inheritance itself."""

    def estate(paid: KnownPayment) -> str:
        return paid.reason if paid.reason.endswith(ESTATE) and of_an_estate(paid) else ""

    amounts, inherited, balance = list[int](), dict[str, int](), 0
    for reason, together in groupby(payments, estate):
        run, first = list(together), len(amounts)
        amounts += [0 if reason else paid.amount for paid in run]
        if reason:
            if run[-1].balance != balance:  # A change moves no coin. The raised may die and leave an estate again.
                inherited[reason] = first
            amounts[inherited.setdefault(reason, first)] += sum(paid.amount for paid in run)
        balance = run[-1].balance
    return amounts


def stopping_at_nothing(campaign: Campaign, who: Person, reader: int) -> list[KnownPayment]:
    """The whole ledger. A payment that took secret coins too only empties the purse, so later gains show in full."""

    def of_an_estate(paid: KnownPayment) -> bool:
        return entry(campaign, paid.entry_id).has_fixed_audience

    payments = at_known_level(campaign, who, reader)
    known, found = 0, []
    for paid, amount in zip(payments, _as_from_the_start(payments, of_an_estate), strict=True):
        shown = amount
        if paid.reason == who.name + ESTATE and not paid.balance and of_an_estate(paid):  # All was handed on.
            shown = -known
        elif amount < 0 and known + amount < 0 <= paid.balance and not of_an_estate(paid):
            shown = -max(known, 0)
        known += shown
        found.append(structs.replace(paid, amount=paid.amount + shown - amount))
    return found
