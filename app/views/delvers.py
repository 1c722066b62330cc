"""Who is out of town."""

from msgspec import Struct

from app.models.delves import DelveRecord, DelverRecord, ShareRecord
from app.views.base import Campaign, view
from app.views.chronicle import entry
from app.views.people import person, roster
from rules.people import Person, Rank
from rules.refusal import BadInput


class Delve(Struct, frozen=True):
    id: int
    left_day: int
    returned_day: int | None
    turns: int
    entry_id: int | None
    xp: int


class Delver(Struct, frozen=True):
    delve_id: int
    person_id: int


@view
def parties(campaign: Campaign) -> list[Delve]:
    """Those that are below, the first to leave first."""
    return campaign.rows(DelveRecord, Delve, returned_day=None)


def party_below(campaign: Campaign, delve_id: int | None) -> Delve:
    """With no id, the only one."""
    found = [delve for delve in parties(campaign) if delve_id in (None, delve.id)]
    if len(found) != 1:
        raise BadInput("Several parties are out. Say which." if found else "The party is not on a delve.")
    return found[0]


@view
def _delves_by_person(campaign: Campaign) -> dict[int, Delve]:
    delvers = campaign.rows(DelverRecord, Delver)
    delves = {each: campaign.rows(DelveRecord, Delve, id=each)[0] for each in {row.delve_id for row in delvers}}
    return {row.person_id: delves[row.delve_id] for row in delvers}


@view
def below(campaign: Campaign) -> dict[int, Delve]:
    """By person, with those who have died or deserted there."""
    return {who: delve for who, delve in _delves_by_person(campaign).items() if delve.returned_day is None}


@view
def homebound(campaign: Campaign) -> dict[int, int]:
    """Those whose delve is settled before its last day, and that day."""
    return {who: day for who, delve in _delves_by_person(campaign).items() if (day := delve.returned_day) is not None}


def delve_of(campaign: Campaign, person_id: int) -> Delve | None:
    """The one that they are on, or on the way home from."""
    return _delves_by_person(campaign).get(person_id)


def delve_is_known(campaign: Campaign, delve: Delve) -> bool:
    return delve.entry_id is None or not entry(campaign, delve.entry_id).secret


def on_the_way_home(campaign: Campaign) -> set[Delve]:
    return {delve for delve in _delves_by_person(campaign).values() if delve.returned_day is not None}


@view
def away(campaign: Campaign) -> frozenset[int]:
    """Everyone who is not in town."""
    return frozenset(_delves_by_person(campaign))


@view
def went(campaign: Campaign, delve_id: int) -> list[Person]:
    """All of a party below, in play or not, each master before their followers."""
    party, ids = roster(campaign), [who for who, delve in below(campaign).items() if delve.id == delve_id]
    people = {who: party.people.get(who) or person(campaign, who) for who in ids}

    def place(who: Person) -> tuple[int, int, int, int]:
        leader = who if who.rank is Rank.CHARACTER else people.get(who.master_id or 0)
        band = (0, leader.player_id or 0, leader.id) if leader else (1, 0, 0)
        return *band, list(Rank).index(who.rank)

    return sorted(people.values(), key=place)


def members(campaign: Campaign, delve_id: int) -> list[Person]:
    """Those who are still with it."""
    return [who for who in went(campaign, delve_id) if who.id in roster(campaign).people]


def last_home(campaign: Campaign) -> set[int]:
    """The characters and retainers of the party that was settled last, and any whom it lost."""
    settled = DelveRecord.select(DelveRecord.id).where(DelveRecord.returned_day.is_null(False))
    latest = settled.order_by(DelveRecord.entry_id.desc()).limit(1)
    return {row.person_id for row in campaign.rows(ShareRecord, Delver, delve_id=campaign.scalar(latest))}


def party_name(campaign: Campaign, delve_id: int) -> str:
    """After the first who is still with it, and after a follower only when no character is."""
    leaders = members(campaign, delve_id) or went(campaign, delve_id)
    leader = min(leaders, key=lambda who: who.rank is not Rank.CHARACTER, default=None)
    return f"{leader.name}'s party" if leader else "The party"


def delvers(campaign: Campaign) -> list[Person]:
    """Those in play who are below, with any party."""
    return [who for who in roster(campaign).in_order() if who.id in below(campaign)]
