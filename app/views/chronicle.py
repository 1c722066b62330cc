"""The chronicle and the ledger. Both grow for years, so they are read a page at a time."""

from typing import Any, Literal

import msgspec
from msgspec import Struct
from peewee import JOIN, SQL, Expression, fn

from app.models.queries import prepared
from app.models.town import EntryRecord, LedgerRecord, PersonRecord
from app.views.base import Campaign, view
from rules.audience import PUBLIC
from rules.refusal import BadInput

EVERYONE, FUND_ONLY = -1, 0
MOST_SEARCH_WORDS = 10

# What sort of thing an entry tells of. An empty one is any other deed, or a note.
Topic = Literal[
    "",
    "routine",  # the mechanics of play: turns, dates, torches
    "correction",  # the GM's edits and overrulings
    "trade",
    "payment",  # one that recurs
    "order",  # An order is given. It causes all else that the order brings.
    "downtime",  # an order's progress
    "result",  # of an order, a service or an event
    "law",
    "level",
    "death",
    "delve",  # A party leaves.
    "haul",  # A party returns, or what it brought in secret.
]
DOWNTIME_TOPICS = ("order", "downtime", "result", "law", "payment")
HOUSEKEEPING_TOPICS = ("routine", "correction")
OF_AN_ESTATE = "estate"  # among an entry's figures: who knows of it follows from what is in the estate


class Entry(Struct, frozen=True):
    id: int
    session: int
    day: int
    kind: str
    person_id: int | None
    text: str
    public_text: str | None
    figures: str
    sums: str
    betrays: str
    topic: Topic
    cause_id: int | None
    audience: int
    own_audience: bool

    @property
    def secret(self) -> bool:
        return self.audience != PUBLIC

    @property
    def has_fixed_audience(self) -> bool:
        return OF_AN_ESTATE in self.data

    @property
    def can_be_told(self) -> bool:
        return self.secret and not self.has_fixed_audience

    @property
    def is_note(self) -> bool:
        return bool(self.kind) and self.topic != "death"

    @property
    def is_remark(self) -> bool:
        """What a procedure says along the way, as against its summing up."""
        return self.topic == "result" and not self.figures

    @property
    def data(self) -> dict[str, Any]:
        """Its figures, by name."""
        return msgspec.json.decode(self.figures or "{}", type=dict[str, Any])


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
        query = query.where(holds(EntryRecord.text, word) | holds(EntryRecord.sums, word))
    return campaign.fetch(Entry, query)


def holds(column: Any, word: str) -> Any:
    if word.isascii():
        return column.contains(word)
    # LIKE ignores case in ASCII only, so spell out both cases of each letter.
    letters = (f"[{c.lower()[0]}{c.upper()[0]}{c}]" if c.isalpha() or c in "*?[" else c for c in word)
    exactly = Expression(column, "GLOB", f"*{''.join(letters)}*")
    # LIKE is four times as quick, so it goes first with what it can read of the word.
    plain = max("".join(c if c.isascii() else " " for c in word).split(), key=len, default="")
    return column.contains(plain) & exactly if plain else exactly


@view
def entry(campaign: Campaign, entry_id: int) -> Entry:
    if found := campaign.row(EntryRecord, Entry, entry_id):
        return found
    raise BadInput("That entry is no longer in the chronicle.")


@view
def entries_with(campaign: Campaign, figure: str) -> list[Entry]:
    """Oldest first."""
    query = EntryRecord.select().where(EntryRecord.figures.contains(f'"{figure}":')).order_by(EntryRecord.id)
    return [each for each in campaign.fetch(Entry, query) if figure in each.data]


def entries_after(campaign: Campaign, entry_id: int) -> int:
    return int(campaign.scalar(EntryRecord.select(fn.count(SQL("*"))).where(EntryRecord.id > entry_id)))


@prepared
def _following(entry_id: int) -> object:
    return EntryRecord.select(EntryRecord.id).where(EntryRecord.cause_id == entry_id, ~EntryRecord.own_audience)


def consequences(campaign: Campaign, entry_id: int) -> list[int]:
    """An entry, then all that take their audience from it."""
    found = [entry_id]
    for cause_id in found:
        found.extend(row[0] for row in campaign.execute(_following(cause_id)))
    return found


@view
def ledger(campaign: Campaign, owner: int = EVERYONE, *, limit: int | None = None, offset: int = 0) -> list[LedgerLine]:
    """The newest first. `owner` is a person's id, EVERYONE or FUND_ONLY."""
    line, logged = LedgerRecord, EntryRecord
    query = (
        line.select(line.id, line.amount, line.balance, line.reason, logged.session, logged.day)
        .select_extend(PersonRecord.name.alias("owner"), (line.audience != PUBLIC).alias("secret"))
        .join(logged, JOIN.LEFT_OUTER, on=line.entry_id == logged.id)
        .join_from(line, PersonRecord, JOIN.LEFT_OUTER, on=line.person_id == PersonRecord.id)
        .order_by(line.id.desc())
        .limit(limit)
        .offset(offset or None)
    )
    if owner != EVERYONE:
        query = query.where(line.person_id.is_null() if owner == FUND_ONLY else line.person_id == owner)
    return campaign.fetch(LedgerLine, query)
