"""What has gone in and out of a purse, for its player to check it by."""

from collections import Counter, defaultdict

from msgspec import Struct

from app.models.queries import prepared
from app.models.town import EntryRecord, LedgerRecord
from app.views.base import Campaign
from app.views.chronicle import Entry, entry
from app.views.levels import hidden_from, secret_levels
from app.views.public.bulletin import PriceLine
from app.views.public.digest import recent_sessions
from rules.money import signed_money
from rules.people import Person

MOST_PAYMENTS = 12
OTHER = "Other"


class _Payment(Struct, frozen=True):
    entry_id: int
    amount: int
    per_level: int
    reason: str


@prepared
def _paid_since(person_id: int, session: int, reader: int) -> object:
    row, told = LedgerRecord, EntryRecord
    first = told.select(told.id).where(told.session >= session).order_by(told.session, told.id).limit(1)
    return (
        row.select()
        .where(row.person_id == person_id, row.entry_id >= first, ~hidden_from(row, reader))
        .order_by(row.id)
    )


def known_payments(campaign: Campaign, who: Person, reader: int) -> list[PriceLine]:
    """Since the last session that ended began, like ones together."""
    gains, sums, entries = secret_levels(campaign, who, reader), Counter[str](), defaultdict(set)
    for paid in campaign.fetch(_Payment, _paid_since(who.id, recent_sessions(campaign).start, reader)):
        purpose = _purpose(paid, entry(campaign, paid.entry_id))
        sums[purpose] += paid.amount - paid.per_level * sum(gain.since < paid.entry_id for gain in gains)
        entries[purpose].add(paid.entry_id)
    latest = [purpose for purpose in sums if purpose != OTHER][-MOST_PAYMENTS:]
    lines = [(f"{each} ×{len(entries[each]):,}" if len(entries[each]) > 1 else each, sums[each]) for each in latest]
    lines.append((OTHER, sums.total() - sum(amount for _, amount in lines)))
    return [PriceLine(purpose, "", signed_money(amount)) for purpose, amount in lines if amount]


def _purpose(paid: _Payment, told: Entry) -> str:
    """The ledger's own reason may be one that the GM typed, and has since reworded away."""
    if told.public_text == "":
        return OTHER
    if told.topic == "delve":
        return paid.reason
    return str(told.data["for"]) if told.topic == "payment" else (told.public_text or told.text).rstrip(".")
