"""What happened to each person during the latest advance, as its stretches of the chronicle tell it."""

from bisect import insort
from collections import Counter
from collections.abc import Iterable
from typing import Any

import msgspec
from msgspec import Struct
from peewee import fn

from app.models.downtime import AdvanceRecord, ReportRecord
from app.models.town import ONLY_ROW, AwardRecord, EntryRecord, LedgerRecord
from app.views.base import Campaign, view
from app.views.chronicle import HOUSEKEEPING_TOPICS
from app.views.holdings import GROWN
from app.views.people import person
from rules.audience import PUBLIC
from rules.money import signed_money

MOST_LINES = 40


class Advance(Struct, frozen=True):
    began: int
    until: int


class ReportLine(Struct, frozen=True):
    day: int
    text: str
    secret: bool


class Totals(Struct, frozen=True):
    person_id: int | None  # None for the party and the town
    name: str
    coin: int
    xp: int
    lines: int
    secret: bool  # Some of the coins or XP are.


class PersonReport(Struct, frozen=True):
    totals: Totals
    lines: list[ReportLine]  # the latest few


@view
def latest_advance(campaign: Campaign) -> Advance | None:
    return campaign.row(AdvanceRecord, Advance, ONLY_ROW)


def _reported(table: Any, entry_id: Any, *columns: Any) -> Any:
    within = entry_id.between(ReportRecord.first_entry, ReportRecord.last_entry)
    return ReportRecord.select(*columns).join(table, "CROSS JOIN").where(within)  # CROSS keeps SQLite to this order.


def _sums(campaign: Campaign, table: Any, amount: Any, secret: set[int | None]) -> dict[int | None, int]:
    """Adds to `secret` those who have a secret row."""
    columns = table.person_id, fn.sum(amount), fn.max(table.audience != PUBLIC)
    rows = campaign.execute(_reported(table, table.entry_id, *columns).group_by(table.person_id)).fetchall()
    secret.update(person_id for person_id, _, hidden in rows if hidden)
    return {person_id: total for person_id, total, _ in rows}


def format_payments(figures: Iterable[str], *, with_growth: bool = False) -> str:
    """`Routine: Upkeep ×4, −40 gp; Bank.` from the figures of entries of that topic. Growth would betray a balance."""
    times, coins, grown = Counter[str](), Counter[str](), Counter[str]()
    for text, number in Counter(figures).items():
        payment = msgspec.json.decode(text)
        times[payment["for"]] += number
        coins[payment["for"]] += number * payment["coins"]
        grown[payment["for"]] += number * sum(payment.get(GROWN, {}).values()) * with_growth
    parts = (
        name
        + f" ×{times[name]:,}" * (times[name] > 1)
        + f", {signed_money(coins[name])}" * bool(coins[name])
        + f", {signed_money(grown[name])} on its balance" * bool(grown[name])
        for name in times
    )
    return f"Routine: {'; '.join(parts)}."


@view
def reports(campaign: Campaign) -> list[PersonReport]:
    """The start of an order is news only if it cost something."""
    entry = EntryRecord
    told = _reported(
        entry, entry.id, entry.person_id, entry.day, entry.text, entry.audience, entry.topic, entry.figures
    ).where(entry.topic.not_in(HOUSEKEEPING_TOPICS), (entry.topic != "order") | entry.figures.contains('"cost":'))
    lines: dict[int | None, list[ReportLine]] = {}
    payments: dict[tuple[int | None, bool], list[tuple[int, str]]] = {}
    for person_id, day, text, audience, topic, figures in campaign.execute(told.order_by(entry.id)):
        own = lines.setdefault(person_id, [])
        if topic == "payment":
            payments.setdefault((person_id, audience != PUBLIC), []).append((day, figures))
        else:
            own.append(ReportLine(day, text, audience != PUBLIC))
    for (person_id, secret), paid in payments.items():
        summed = ReportLine(paid[-1][0], format_payments((figures for _, figures in paid), with_growth=True), secret)
        insort(lines[person_id], summed, key=lambda line: line.day)
    hidden: set[int | None] = set()
    coins = _sums(campaign, LedgerRecord, LedgerRecord.amount, hidden)
    xp = _sums(campaign, AwardRecord, AwardRecord.xp, hidden)
    for person_id in (person_id for person_id, amount in coins.items() if amount):
        lines.setdefault(person_id, [])  # They may have paid for another.
    found = []
    for person_id in sorted(lines, key=lambda person_id: person_id or 0):
        name, own = person(campaign, person_id).name if person_id else "The party and the town", lines[person_id]
        totals = Totals(person_id, name, coins.get(person_id, 0), xp.get(person_id, 0), len(own), person_id in hidden)
        found.append(PersonReport(totals, own[-MOST_LINES:]))
    return found
