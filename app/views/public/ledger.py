"""The payments in and out of a purse, as its own player knows them."""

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


def stopping_at_nothing(campaign: Campaign, who: Person, reader: int) -> list[KnownPayment]:
    """The whole ledger. A payment that took secret coins too only empties the purse, so later gains show in full."""

    def of_an_estate(paid: KnownPayment) -> bool:
        return entry(campaign, paid.entry_id).has_fixed_audience

    payments = at_known_level(campaign, who, reader)
    amounts, inherited = [paid.amount for paid in payments], dict[str, int]()
    for at, paid in enumerate(payments):  # An inheritance is as if it had been known so from the start.
        if paid.reason.endswith(ESTATE) and of_an_estate(paid):
            first = inherited.setdefault(paid.reason, at)
            amounts[at] = 0
            amounts[first] += paid.amount
    known, found = 0, []
    for paid, amount in zip(payments, amounts, strict=True):
        shown = amount
        if paid.reason == who.name + ESTATE and not paid.balance and of_an_estate(paid):  # All was handed on.
            shown = -known
        elif amount < 0 and known + amount < 0 <= paid.balance and not of_an_estate(paid):
            shown = -max(known, 0)
        known += shown
        found.append(structs.replace(paid, amount=paid.amount + shown - amount))
    return found
