"""The chronicle and the ledger. Both grow for years, so they are read a page at a time."""

from typing import Any

from msgspec import Struct
from peewee import JOIN, SQL, Expression

from app.models.town import EntryRecord, LedgerRecord, PersonRecord
from app.views.base import Campaign, view

EVERYONE, FUND_ONLY = -1, 0
MOST_SEARCH_WORDS = 10


class Entry(Struct, frozen=True):
    id: int
    session: int
    day: int
    kind: str
    person_id: int | None
    text: str
    sums: str
    secret: bool
    betrays: str
    topic: str


class LedgerLine(Struct, frozen=True):
    id: int
    session: int
    day: int
    owner: str | None  # None for the party fund
    amount: int
    balance: int
    reason: str
    secret: bool


@view
def entries(
    campaign: Campaign,
    *,
    session: int | None = None,
    about: int | None = None,
    search: str = "",
    notes_only: bool = False,
    limit: int | None = None,
    offset: int = 0,
) -> list[Entry]:
    """The newest first."""
    query = EntryRecord.select(SQL("*")).order_by(EntryRecord.id.desc()).limit(limit).offset(offset or None)
    if session is not None:
        query = query.where(EntryRecord.session == session)
    if about is not None:
        query = query.where(EntryRecord.person_id == about)
    if notes_only:
        query = query.where(EntryRecord.kind > "")
    for word in search.split()[:MOST_SEARCH_WORDS]:
        query = query.where(_holds(EntryRecord.text, word) | _holds(EntryRecord.sums, word))
    return campaign.fetch(Entry, query)


def _holds(column: Any, word: str) -> Any:
    if word.isascii():
        return column.contains(word)
    # LIKE ignores case in ASCII only, so spell out both cases of each letter.
    letters = (f"[{c.lower()[0]}{c.upper()[0]}{c}]" if c.isalpha() or c in "*?[" else c for c in word)
    return Expression(column, "GLOB", f"*{''.join(letters)}*")


@view
def entry(campaign: Campaign, entry_id: int) -> Entry | None:
    return campaign.row(EntryRecord, Entry, entry_id)


@view
def ledger(campaign: Campaign, owner: int = EVERYONE, *, limit: int | None = None, offset: int = 0) -> list[LedgerLine]:
    """The newest first. `owner` is a person's id, EVERYONE or FUND_ONLY."""
    line, logged = LedgerRecord, EntryRecord
    query = (
        line.select(line.id, line.amount, line.balance, line.reason, logged.session, logged.day, logged.secret)
        .select_extend(PersonRecord.name.alias("owner"))
        .join(logged, JOIN.LEFT_OUTER, on=line.entry_id == logged.id)
        .join_from(line, PersonRecord, JOIN.LEFT_OUTER, on=line.person_id == PersonRecord.id)
        .order_by(line.id.desc())
        .limit(limit)
        .offset(offset or None)
    )
    if owner != EVERYONE:
        query = query.where(line.person_id.is_null() if owner == FUND_ONLY else line.person_id == owner)
    return campaign.fetch(LedgerLine, query)
