"""One search over the whole campaign, secrets and all. Every word must be there, in any case and any order."""

from collections.abc import Iterator
from functools import reduce
from itertools import islice
from operator import or_
from typing import Any

from msgspec import Struct
from peewee import SQL, fn

from app.models.downtime import NoteRecord
from app.models.town import EntryRecord, ItemRecord, PersonRecord
from app.models.town_board import CardRecord
from app.views.base import Campaign, format_day, ruleset, view
from app.views.chronicle import MOST_SEARCH_WORDS, Entry, holds
from app.views.destinations import Destination, Landing
from app.views.downtime.notes import DatedNote
from app.views.holdings import Holding, all_holdings, described_holding
from app.views.people import format_audience, labelled, person
from app.views.town_board import BoardCard
from rules.market import Item
from rules.money import money
from rules.people import Person, Status
from rules.words import dotted, marked_secret

MOST_OF_A_KIND = 6
ENTRIES_AT_ONCE = 6000
OWN_PAGE = "Your own procedures, packs and tables"
LEAD_IN = 30  # letters before the match, in an excerpt


class SearchHit(Struct, frozen=True):
    group: str
    text: str
    detail: str
    goal: Destination


def words_of(text: str) -> list[str]:
    return text.split()[:MOST_SEARCH_WORDS]


def has_all(text: str, words: list[str]) -> bool:
    lower = text.lower()
    return all(word.lower() in lower for word in words)


def excerpt(text: str, words: list[str]) -> str:
    """On one line, from a little before the first word that was sought."""
    flat = " ".join(text.split())
    at = next((at for word in words if (at := flat.lower().find(word.lower())) >= 0), 0)
    return (f"…{flat[at - LEAD_IN :].partition(' ')[2] or flat[at:]}" if at > 2 * LEAD_IN else flat)[:200]


def _titled(title: str, words: list[str], *notes: str) -> str:
    """With the note that has what the title lacks."""
    lacking = [word for word in words if not has_all(title, [word])]
    fitting = (note for some in (lacking, lacking[:1]) for note in notes if some and has_all(note, some))
    note = next(fitting, "")
    return f"{excerpt(title, words)}: {excerpt(note, lacking)}" if note else excerpt(title, words)


def _each_in_any(words: list[str], *columns: Any) -> list[Any]:
    return [reduce(or_, (holds(column, word) for column in columns)) for word in words]


def _matching(table: Any, words: list[str], *columns: Any) -> Any:
    return table.select(SQL("*")).where(*_each_in_any(words, *columns)).limit(MOST_OF_A_KIND)


def search(campaign: Campaign, text: str) -> list[SearchHit]:
    """All but the chronicle, which is long enough to be read a stretch at a time."""
    words = words_of(text)
    sources = (_people, _items, _holdings, _notes, _cards, _definitions) if words else ()
    return [hit for source in sources for hit in source(campaign, words)]


def _people(campaign: Campaign, words: list[str]) -> Iterator[SearchHit]:
    table = PersonRecord
    order = table.status != Status.ACTIVE, ~holds(table.name, words[0]), table.id.desc()
    query = _matching(table, words, table.name, table.notes, table.fate).order_by(*order)
    for who in labelled(campaign, campaign.fetch(Person, query)):
        detail = who.calling if who.status is Status.ACTIVE else f"{who.calling}, {who.status}"
        landing = Landing.PERSON if has_all(f"{who.name} {who.fate}", words) else Landing.SHEET
        yield SearchHit("People", _titled(who.name, words, who.notes, who.fate), detail, Destination(landing, who.id))


def _items(campaign: Campaign, words: list[str]) -> Iterator[SearchHit]:
    """Some of the words may be their owner's name, as for holdings."""
    table, in_play = ItemRecord, PersonRecord.select(PersonRecord.id).where(PersonRecord.status == Status.ACTIVE)
    at_hand = table.owner_id.is_null() | table.owner_id.in_(in_play)
    own = _each_in_any(words, table.name, table.true_name, table.notes)
    owners = (PersonRecord.select(PersonRecord.id).where(holds(PersonRecord.name, word)) for word in words)
    tests = [test | table.owner_id.in_(named) for test, named in zip(own, owners, strict=True)] if words[1:] else []
    query = table.select().where(reduce(or_, own), *tests).order_by(~at_hand, table.id.desc()).limit(MOST_OF_A_KIND)
    for item in campaign.fetch(Item, query):
        owner = person(campaign, item.owner_id).name if item.owner_id else "The stash"
        text = _titled(item.title, words, item.true_name, item.notes)
        yield SearchHit("Items", marked_secret(text, item.secret), owner, Destination(Landing.ITEM, item.id))


@view
def _holding_titles(campaign: Campaign) -> list[tuple[Holding, str, str]]:
    """Each with its owner's name."""
    return [
        (
            held,
            described_holding(campaign, held),
            person(campaign, held.owner_id).name if held.owner_id else "The party",
        )
        for held in all_holdings(campaign)
    ]


def _holdings(campaign: Campaign, words: list[str]) -> Iterator[SearchHit]:
    found = (
        (held, title, owner)
        for held, title, owner in _holding_titles(campaign)
        if has_all(f"{title} {owner}", words) and any(has_all(title, [word]) for word in words)
    )
    for held, title, owner in islice(found, MOST_OF_A_KIND):
        text = dotted(marked_secret(title, bool(held.audience)), money(held.balance) * bool(held.balance))
        yield SearchHit("Holdings and debts", text, owner, Destination(Landing.HOLDINGS, held.owner_id or 0))


def _notes(campaign: Campaign, words: list[str]) -> Iterator[SearchHit]:
    query = _matching(NoteRecord, words, NoteRecord.text).order_by(NoteRecord.day.desc())
    for note in campaign.fetch(DatedNote, query):
        date = format_day(campaign, note.day)
        yield SearchHit("Dated notes", excerpt(note.text, words), date, Destination(Landing.DAY, note.day))


def _cards(campaign: Campaign, words: list[str]) -> Iterator[SearchHit]:
    order = CardRecord.done_session.is_null(False), CardRecord.id.desc()
    query = _matching(CardRecord, words, CardRecord.text, CardRecord.note).order_by(*order)
    for card in campaign.fetch(BoardCard, query):
        detail = f"{card.kind}, done" if card.done else card.kind
        yield SearchHit("Town board", _titled(card.text, words, card.note), detail, Destination(Landing.CARD, card.id))


@view
def _table_texts(campaign: Campaign) -> list[str]:
    """Each table's words together, so that most tables are ruled out at one look."""
    tables = ruleset(campaign).procedures.table
    return ["\n".join((each.name, each.about, *(f"{r.text}\n{r.note}" for r in each.rows))).lower() for each in tables]


def _definitions(campaign: Campaign, words: list[str]) -> Iterator[SearchHit]:
    own, lower = ruleset(campaign).procedures, [word.lower() for word in words]
    texts = zip(own.table, _table_texts(campaign), strict=True)
    tables = [table for table, text in texts if all(word in text for word in lower)]
    for table in sorted(tables, key=lambda table: not has_all(table.name, words))[:MOST_OF_A_KIND]:
        text = _titled(table.name, words, table.about, *(part for row in table.rows for part in (row.text, row.note)))
        yield SearchHit("Tables", text, table.dice, Destination(Landing.TABLE, key=table.id))
    others = [each for each in (*own.service, *own.activity, *own.event, *own.holding) if has_all(each.name, words)]
    if has_all(OWN_PAGE, words):
        yield SearchHit("House rules", OWN_PAGE, "", Destination(Landing.PROCEDURES))
    for each in others[:MOST_OF_A_KIND]:
        yield SearchHit("House rules", each.name, f"Your own {each.word}", Destination(Landing.PROCEDURES))


def newest_entry(campaign: Campaign) -> int:
    return int(campaign.scalar(EntryRecord.select(fn.max(EntryRecord.id))) or 0)


def search_chronicle(campaign: Campaign, text: str, newest: int) -> list[SearchHit]:
    """Among the `ENTRIES_AT_ONCE` ids that end with this one, the newest first."""
    words, stretch = words_of(text), EntryRecord.id.between(newest - ENTRIES_AT_ONCE + 1, newest)
    query = _matching(EntryRecord, words, EntryRecord.text).where(stretch).order_by(EntryRecord.id.desc())
    return [
        SearchHit(
            "Chronicle",
            excerpt(entry.text, words),
            format_audience(campaign, entry.audience)
            or ", ".join(filter(None, (entry.kind, f"Session {entry.session}" * bool(entry.session)))),
            Destination(Landing.ENTRY, entry.id),
        )
        for entry in campaign.fetch(Entry, query)
    ]
