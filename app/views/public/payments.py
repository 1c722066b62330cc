"""What has gone in and out of a purse, for its player to check it by."""

from collections import Counter, defaultdict

from app.models.queries import prepared
from app.models.town import EntryRecord
from app.views.base import Campaign
from app.views.chronicle import Entry, entry
from app.views.public.bulletin import PriceLine
from app.views.public.digest import recent_sessions
from app.views.public.known import has_unknown_gains, shown_purse
from app.views.public.ledger import KnownPayment, at_known_level, stopping_at_nothing
from rules.audience import knows
from rules.money import money, signed_money
from rules.people import Person

MOST_PAYMENTS = 20
OTHER, BEFORE = "Other", "before these"


@prepared
def _first_entry(session: int) -> object:
    told = EntryRecord
    return told.select(told.id).where(told.session >= session).order_by(told.session, told.id).limit(1)


def known_payments(campaign: Campaign, who: Person, reader: int) -> list[PriceLine]:
    """Since the last session that ended began, like ones together. They add up to the purse as it is shown."""
    sums, entries, purposes = Counter[str](), defaultdict(set), dict[tuple[str, int], str]()
    for paid in _recent(campaign, who, reader):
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


def _recent(campaign: Campaign, who: Person, reader: int) -> list[KnownPayment]:
    if (since := campaign.scalar(_first_entry(recent_sessions(campaign).start))) is None:
        return []
    if has_unknown_gains(campaign, who, reader):
        found = stopping_at_nothing(campaign, who, reader)
    else:
        found = at_known_level(campaign, who, reader, since)
    return [paid for paid in found if paid.entry_id >= since and knows(reader, paid.audience)]


def _purpose(paid: KnownPayment, told: Entry) -> str:
    """The ledger's own reason may be one that the GM typed, and has since reworded away."""
    if told.topic == "payment":  # Even one that the others are not told of, for its sum hangs on the purse.
        return str(told.data["for"])
    if told.public_text == "":
        return ""
    words = (told.public_text or told.text).rstrip(".")
    names_the_order = told.topic == "order" and paid.reason.casefold() in words.casefold()
    return paid.reason if names_the_order or told.topic in ("delve", "haul") else words
