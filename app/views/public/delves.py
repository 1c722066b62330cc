"""Delves as the players know them: no secret line, true name, note or charge, nor anything worked out from one."""

from collections.abc import Sequence

from msgspec import Struct, convert

from app.models.delves import DelveRecord, FindRecord
from app.models.queries import prepared
from app.models.town import EntryRecord
from app.views.base import Campaign, format_day, ruleset, view
from app.views.chronicle import Entry
from app.views.delvers import Delve, members, party_name, went
from app.views.haul import haul, lights
from app.views.levels import secret_levels
from app.views.people import gone, person, roster
from app.views.public.bulletin import (
    Disclosure,
    Member,
    PublicDeath,
    PublicFind,
    PublicLight,
    PublicParty,
    PublicReturn,
    PublicShare,
)
from app.views.public.known import as_known, known_parties, shown_purse
from app.views.public.rosters import known_gear, member
from app.views.stash import STASH, Share, shares
from rules.asides import read_asides
from rules.audience import PUBLIC
from rules.haul import Disposal, Find, treasure_in
from rules.people import UNTOLD_FATE, Person, Rank, Status
from rules.settlement import Division, Portion

FATE_TOLD = "fate"  # marks the entry of someone who was imported dead, which is no news
FINDS = "finds"  # among an entry's figures: the lines of a haul whose fate it tells
SECRET_PART = "secret_part"  # and what the secret lines add to the division
MOST_GRAVES = 2000


class _Outcome(Struct, frozen=True):
    id: int
    fate: Disposal | None
    taker_id: int | None


def _known(campaign: Campaign, delve_id: int) -> list[Find]:
    return [find for find in haul(campaign, delve_id) if not find.secret]


@prepared
def _entry_of_death(person_id: int) -> object:
    entry = EntryRecord
    tells_it = (entry.topic == "death") | (entry.figures == f'{{"{FATE_TOLD}":true}}')
    told = entry.select().where(entry.person_id == person_id, tells_it)
    return told.order_by(entry.id.desc()).limit(1)


def known_fate(campaign: Campaign, who: Person) -> str:
    """How they died, if the players' chronicle still says so."""
    for told in campaign.fetch(Entry, _entry_of_death(who.id)):
        words, fate = told.text if told.public_text is None else told.public_text, read_asides(who.fate)[0]
        if not told.secret and told.topic != "death":
            return who.fate
        if not told.secret and (fate.rstrip(".") in words or fate == UNTOLD_FATE):
            return fate
    return ""


def _deaths(campaign: Campaign, dead: Sequence[Person]) -> tuple[PublicDeath, ...]:
    def fate(who: Person) -> str:
        return known_fate(campaign, who) if who.status is Status.DEAD else "Has since been raised"

    return tuple(PublicDeath(who.name, who.class_name or who.kind, fate(who)) for who in dead)


def public_graveyard(campaign: Campaign) -> tuple[tuple[str, PublicDeath], ...]:
    dead = gone(campaign, (Status.DEAD,), "", MOST_GRAVES)
    return tuple(zip((format_day(campaign, who.ended_day or 0) for who in dead), _deaths(campaign, dead), strict=True))


@view
def public_parties(campaign: Campaign, disclosure: Disclosure) -> tuple[PublicParty, ...]:
    def describe(who: Person) -> Member:
        master = None if who.rank is Rank.CHARACTER else roster(campaign).master_of(who)
        known = as_known(campaign, who), master and as_known(campaign, master)
        return member(campaign, *known, disclosure, lambda: shown_purse(campaign, who), "", ())

    return tuple(
        PublicParty(
            party_name(campaign, delve.id),
            format_day(campaign, delve.left_day),
            delve.turns + 1,
            delve.turns * ruleset(campaign).delve.turn_minutes,
            tuple(map(describe, members(campaign, delve.id))),
            _deaths(campaign, [who for who in went(campaign, delve.id) if who.status is Status.DEAD]),
            tuple(
                PublicLight(light.name, person(campaign, light.person_id).name, light.turns_left, light.burning)
                for light in lights(campaign, delve.id)
            ),
            tuple(PublicFind(find.title, find.kind, find.amount) for find in _known(campaign, delve.id)),
            treasure_in(_known(campaign, delve.id)),
        )
        for delve in known_parties(campaign)
    )


def public_stash(campaign: Campaign) -> tuple[str, ...]:
    return tuple(known_gear(campaign, STASH))


@view
def latest_return(campaign: Campaign) -> PublicReturn | None:
    delve, entry = DelveRecord, EntryRecord
    settled = delve.select().join(entry, on=entry.id == delve.entry_id).where(delve.returned_day.is_null(False))
    found = campaign.fetch(Delve, settled.where(entry.audience == PUBLIC).order_by(delve.entry_id.desc()).limit(1))
    return _public_return(campaign, found[0]) if found else None


@prepared
def _consequences(entry_id: int | None) -> object:
    return EntryRecord.select().where(EntryRecord.cause_id == entry_id, EntryRecord.figures != "")


def _public_return(campaign: Campaign, delve: Delve) -> PublicReturn:
    told = [(person(campaign, each.person_id), each) for each in shares(campaign, delve.id) if each.audience == PUBLIC]
    outcomes = {row.id: row for row in campaign.rows(FindRecord, _Outcome, delve_id=delve.id)}
    after = campaign.fetch(Entry, _consequences(delve.entry_id))
    revealed = next((each for each in after if not each.secret and SECRET_PART in each.data), None)
    later = campaign.fetch(Entry, _consequences(revealed.id)) if revealed else []
    more = convert(revealed.data[SECRET_PART], Division, strict=False) if revealed else Division(0, 0, {}, 0)
    untold = {find_id for each in (*after, *later) if each.secret for find_id in each.data.get(FINDS, ())}
    finds = [find for find in haul(campaign, delve.id) if (revealed or not find.secret) and find.id not in untold]
    risen = {each.person_id: each.data["level"] for each in later if each.topic == "level"}

    def share(who: Person, had: Share) -> PublicShare:
        level, extra = risen.get(who.id, had.level), more.portions.get(who.id, Portion())
        known = None if any(gain.level == level for gain in secret_levels(campaign, who)) else level
        return PublicShare(who.name, had.coins + extra.coins, had.taken + extra.taken, had.xp + extra.xp, known)

    def describe(find: Find) -> PublicFind:
        taker_id = outcomes[find.id].taker_id
        taker = person(campaign, taker_id).name if taker_id else ""
        return PublicFind(find.title, find.kind, find.amount, outcomes[find.id].fate, taker)

    return PublicReturn(
        _deaths(campaign, [who for who, each in told if each.status is Status.DEAD]),
        tuple(who.name for who, each in told if each.status is Status.LEFT),
        tuple(map(describe, finds)),
        treasure_in(finds),
        delve.xp + more.xp,
        tuple(share(who, each) for who, each in told if each.weight),
    )
