"""Delves as the players know them: no secret line, true name, note or charge, nor anything worked out from one."""

from collections.abc import Sequence

from msgspec import Struct

from app.models.delves import DelveRecord, FindRecord
from app.models.queries import prepared
from app.models.town import EntryRecord
from app.views.base import Campaign, format_day, ruleset, view
from app.views.delvers import Delve, members, parties, party_name, went
from app.views.haul import haul, lights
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
from app.views.public.known import as_known, shown_purse
from app.views.public.rosters import known_gear, member
from app.views.stash import STASH, shares
from rules.audience import PUBLIC
from rules.haul import Disposal, Find, treasure_in
from rules.people import Person, Rank, Status

FATE_TOLD = "fate"  # marks the entry of someone who was imported dead, which is no news
MOST_GRAVES = 2000


class _Outcome(Struct, frozen=True):
    id: int
    fate: Disposal | None
    taker_id: int | None


def _known(campaign: Campaign, delve_id: int) -> list[Find]:
    return [find for find in haul(campaign, delve_id) if not find.secret]


@prepared
def _audience_of_death(person_id: int) -> object:
    entry = EntryRecord
    tells_it = (entry.topic == "death") | (entry.figures == f'{{"{FATE_TOLD}":true}}')
    told = entry.select(entry.audience).where(entry.person_id == person_id, tells_it)
    return told.order_by(entry.id.desc()).limit(1)


def fate_is_known(campaign: Campaign, who: Person) -> bool:
    return bool(campaign.scalar(_audience_of_death(who.id)) == PUBLIC)


def _deaths(campaign: Campaign, dead: Sequence[Person]) -> tuple[PublicDeath, ...]:
    def fate(who: Person) -> str:
        return who.fate * fate_is_known(campaign, who) if who.status is Status.DEAD else "Has since been raised"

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
        for delve in parties(campaign)
    )


def public_stash(campaign: Campaign) -> tuple[str, ...]:
    return tuple(known_gear(campaign, STASH))


@view
def latest_return(campaign: Campaign) -> PublicReturn | None:
    delve, entry = DelveRecord, EntryRecord
    settled = delve.select().join(entry, on=entry.id == delve.entry_id)
    found = campaign.fetch(Delve, settled.where(entry.audience == PUBLIC).order_by(delve.entry_id.desc()).limit(1))
    return _public_return(campaign, found[0]) if found else None


def _public_return(campaign: Campaign, delve: Delve) -> PublicReturn:
    told = [(person(campaign, each.person_id), each) for each in shares(campaign, delve.id) if each.audience == PUBLIC]
    outcomes = {row.id: row for row in campaign.rows(FindRecord, _Outcome, delve_id=delve.id)}
    finds = _known(campaign, delve.id)

    def describe(find: Find) -> PublicFind:
        taker_id = outcomes[find.id].taker_id
        taker = person(campaign, taker_id).name if taker_id else ""
        return PublicFind(find.title, find.kind, find.amount, outcomes[find.id].fate, taker)

    return PublicReturn(
        _deaths(campaign, [who for who, each in told if each.status is Status.DEAD]),
        tuple(who.name for who, each in told if each.status is Status.LEFT),
        tuple(map(describe, finds)),
        treasure_in(finds),
        delve.xp,
        tuple(PublicShare(who.name, each.coins, each.taken, each.xp, each.level) for who, each in told if each.weight),
    )
