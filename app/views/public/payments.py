"""What has gone in and out of a purse, for its player to check it by."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from msgspec import Struct, structs

from app.models.queries import prepared
from app.models.town import EntryRecord, LedgerRecord
from app.views.base import Campaign
from app.views.chronicle import Entry, entry
from app.views.levels import hidden_from, secret_levels
from app.views.public.bulletin import PriceLine
from app.views.public.digest import recent_sessions
from app.views.public.known import known_purse, shown_purse
from rules.money import money, signed_money
from rules.people import Person

MOST_PAYMENTS = 20
OTHER, BEFORE = "Other", "before these"


class _Payment(Struct, frozen=True):
    entry_id: int
    amount: int
    per_level: int
    balance: int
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
    """Since the last session that ended began, like ones together. They add up to the purse as it is shown."""
    sums, entries, purposes = Counter[str](), defaultdict(set), dict[tuple[str, int], str]()
    for paid in _as_shown(campaign, who, reader):
        # An entry that says nothing may only put right what an earlier one told, as for an estate.
        told = entry(campaign, paid.entry_id)
        purpose, matter = _purpose(paid, told), (paid.reason, told.audience)
        if purpose:
            entries[purpose].add(paid.entry_id)
            purposes[matter] = purpose
        sums[purpose or purposes.get(matter, OTHER)] += paid.amount
    latest = [purpose for purpose in sums if sums[purpose]][-MOST_PAYMENTS:]
    before = shown_purse(campaign, who, reader) - sum(sums[each] for each in latest)
    named = ((f"{each} ×{len(entries[each]):,}" if len(entries[each]) > 1 else each, sums[each]) for each in latest)
    lines = [PriceLine(purpose, "", signed_money(amount)) for purpose, amount in named]
    return [PriceLine(BEFORE, "", money(before)), *lines] if lines else []


def _as_shown(campaign: Campaign, who: Person, reader: int) -> Iterator[_Payment]:
    """At the level that the reader knows. One that took secret coins too stops, as the purse does, at nothing."""
    gains = secret_levels(campaign, who, reader)
    found = campaign.fetch(_Payment, _paid_since(who.id, recent_sessions(campaign).start, reader))
    amounts = [paid.amount - paid.per_level * sum(gain.since < paid.entry_id for gain in gains) for paid in found]
    known = known_purse(campaign, who, reader) - sum(amounts)
    for paid, amount in zip(found, amounts, strict=True):
        was = known if paid.balance < paid.amount else max(known, 0)
        known += amount
        yield structs.replace(paid, amount=(known if paid.balance < 0 else max(known, 0)) - was)


def _purpose(paid: _Payment, told: Entry) -> str:
    """The ledger's own reason may be one that the GM typed, and has since reworded away."""
    if told.topic == "payment":  # Even one that the others are not told of, for its sum hangs on the purse.
        return str(told.data["for"])
    if told.public_text == "":
        return ""
    words = (told.public_text or told.text).rstrip(".")
    names_the_order = told.topic == "order" and paid.reason.casefold() in words.casefold()
    return paid.reason if names_the_order or told.topic in ("delve", "haul") else words
