"""What one of the GM's procedures is told before it runs."""

from collections import Counter
from functools import lru_cache

import msgspec
from msgspec import Struct

from app.models.procedures import ProgramRecord, UsedRowsRecord
from app.views.base import Campaign, ruleset, state, view
from app.views.delvers import away
from app.views.holdings import holdings_of, marks_of
from app.views.lots import as_seen
from app.views.people import items_of, person, roster
from rules.procedures.definitions import Definition
from rules.procedures.mentions import mentions
from rules.procedures.program import Program
from rules.procedures.situation import AskedItem, Names, Situation, Subject, subject_of
from rules.procedures.vocabulary import key


class _UsedRows(Struct, frozen=True):
    table_id: str
    used: str


@view
def program_of(campaign: Campaign, word: str, definition_id: str) -> Program:
    rules = ruleset(campaign)
    return rules.program(next(each for each in getattr(rules.procedures, word) if each.id == definition_id))


def program(campaign: Campaign, definition: Definition) -> Program:
    return program_of(campaign, definition.word, definition.id)


@view
def stored_text(campaign: Campaign, program_id: int) -> str:
    return str(campaign.scalar(ProgramRecord.select(ProgramRecord.text).where(ProgramRecord.id == program_id)))


@lru_cache(maxsize=256)
def read_program(text: str) -> Program:
    return msgspec.json.decode(text, type=Program)


@view
def used_rows(campaign: Campaign) -> dict[str, tuple[int, ...]]:
    rows = campaign.rows(UsedRowsRecord, _UsedRows)
    return {row.table_id: msgspec.json.decode(row.used, type=tuple[int, ...]) for row in rows}


def askable_items(campaign: Campaign, subject_id: int | None) -> tuple[AskedItem, ...]:
    """Their own, and then the stash."""
    owners = dict.fromkeys([subject_id, None])
    held = (item for owner_id in owners for item in items_of(campaign, owner_id))
    return tuple(AskedItem(item.id, as_seen(campaign, item).title, item.price // item.pack) for item in held)


def subject(campaign: Campaign, person_id: int, *, followers: bool = True) -> Subject:
    who = person(campaign, person_id)
    return subject_of(
        who,
        ruleset(campaign).class_named(who.class_name),
        today=state(campaign).today,
        followers=len(roster(campaign).followers_of(person_id)) if followers else 0,
        in_town=person_id not in away(campaign),
    )


def situation(
    campaign: Campaign,
    steps: Program,
    subject_id: int | None,
    payer_id: int | None,
    names: Names | None = None,
    balance: int | None = None,
) -> Situation:
    """With no subject it is the party's or the town's, and with no payer the purse is the party fund."""
    words = mentions(steps)
    holdings: Counter[str] = Counter()
    debts: Counter[str] = Counter()
    if "balance" in words:
        for held in holdings_of(campaign, subject_id):
            holdings[held.definition_id] += 0 if held.is_debt else held.balance
        for debt in holdings_of(campaign, payer_id):
            debts[key(debt.name)] += debt.balance * debt.is_debt

    def marks(owner_id: int | None, wanted: bool) -> dict[str, int]:
        return {name: mark.amount for name, mark in marks_of(campaign, owner_id).items()} if wanted else {}

    who = None if subject_id is None else subject(campaign, subject_id, followers="followers" in words)
    if who and steps.classes and (known_as := dict(steps.classes).get(person(campaign, subject_id or 0).class_id)):
        who = msgspec.structs.replace(who, class_name=known_as)
    return Situation(
        subject=who,
        purse=state(campaign).fund if payer_id is None else person(campaign, payer_id).purse,
        names=names or {},
        marks=marks(subject_id, subject_id is not None and "mark" in words),
        town_marks=marks(None, "town" in words),
        holdings=holdings,
        debts=debts,
        balance=balance,
        used_rows=used_rows(campaign) if steps.tables else {},
    )
