"""The session, the role order and whose turn it is."""

from collections.abc import Sequence

from msgspec import Struct

from app.models.town import SeatRecord, SessionRecord, ShortageRecord
from app.views.base import Campaign, ruleset, state, view
from app.views.delvers import below, homebound
from app.views.downtime.engagements import engagements, kept_by
from app.views.downtime.standing import prisoners
from app.views.people import Player, person, roster
from rules.people import Person, Status
from rules.refusal import Refusal
from rules.roles import Attendee, Role, next_to_act, role_order, roles_at
from rules.turns import Hindrance, check_at_large, check_comers, check_town_action, takes_roles, takes_turns


class Session(Struct, frozen=True):
    """The defaults stand for the time before the first session."""

    id: int = 0
    number: int = 0
    day: int = 0
    ended: bool = True
    attempts: int = 0
    silverings: int = 0
    silver_left: bool = True
    visits: int = 0
    turn_id: int | None = None
    passes: int = 0


class Seat(Struct, frozen=True):
    id: int
    player_id: int
    character_id: int
    position: int


class Place(Struct, frozen=True):
    """One line of the role order."""

    player: Player
    character: Person
    roles: tuple[Role, ...]
    can_act: bool


class Shortage(Struct, frozen=True):
    category: str


@view
def session(campaign: Campaign) -> Session:
    """The latest, under way or not."""
    return next(iter(campaign.rows(SessionRecord, Session, number=state(campaign).session)), Session())


@view
def sessions(campaign: Campaign) -> list[Session]:
    return [each for each in campaign.rows(SessionRecord, Session) if each.number]


@view
def seats(campaign: Campaign) -> list[Seat]:
    return sorted(campaign.rows(SeatRecord, Seat), key=lambda seat: seat.position)


@view
def sold_out(campaign: Campaign) -> list[str]:
    """The categories' names."""
    short = {shortage.category for shortage in campaign.rows(ShortageRecord, Shortage)}
    return sorted(category.name for category in ruleset(campaign).market.categories if category.id in short)


def hindrance(campaign: Campaign, person_id: int) -> Hindrance:
    held = kept_by(campaign, person_id) if person_id in prisoners(campaign) else None
    kept = held.doing if held else away_until(campaign, person_id)
    return Hindrance(person_id in below(campaign), kept)


def away_until(campaign: Campaign, person_id: int) -> str:
    day = homebound(campaign).get(person_id)
    return "" if day is None else f"away until {ruleset(campaign).calendar.format_short(day)}"


@view
def places(campaign: Campaign) -> list[Place]:
    return _places(campaign, [(seat.player_id, seat.character_id) for seat in seats(campaign)])


def planned_places(campaign: Campaign, character_ids: Sequence[int]) -> list[Place]:
    """The order in which these characters would start a session."""
    party = roster(campaign)
    came = {pc.player_id: pc for pc in party.characters if pc.id in character_ids and pc.player_id}
    attendees = [Attendee(player, pc.charisma, party.players[player].last_called) for player, pc in came.items()]
    free = [each for each in attendees if takes_roles(hindrance(campaign, came[each.player_id].id))]
    order = role_order(free, ruleset(campaign).role_order) + [each for each in attendees if each not in free]
    return _places(campaign, [(attendee.player_id, came[attendee.player_id].id) for attendee in order])


def _places(campaign: Campaign, order: Sequence[tuple[int, int]]) -> list[Place]:
    party, rules = roster(campaign), ruleset(campaign).role_order
    holders = [character_id for _, character_id in order if takes_roles(hindrance(campaign, character_id))]
    return [
        Place(
            party.players[player_id],
            character := party.people.get(character_id) or person(campaign, character_id),
            roles_at(holders.index(character_id), len(holders), rules) if character_id in holders else (),
            takes_turns(character, hindrance(campaign, character_id)),
        )
        for player_id, character_id in order
    ]


@view
def second_places(campaign: Campaign) -> list[Place]:
    """The other characters of those at the table. Each can be given their player's turn."""
    return [
        Place(place.player, pc, (), takes_turns(pc, hindrance(campaign, pc.id)))
        for place in places(campaign)
        for pc in roster(campaign).characters
        if pc.player_id == place.player.id and pc.id != place.character.id
    ]


def caller(order: Sequence[Place]) -> Place | None:
    return next((place for place in order if place.roles), None)


def place_of(campaign: Campaign, character_id: int | None) -> Place | None:
    for among in (places, second_places) if character_id else ():
        for place in among(campaign):
            if place.character.id == character_id:
                return place
    return None


def acting(campaign: Campaign) -> Place | None:
    return place_of(campaign, session(campaign).turn_id)


def place_after(campaign: Campaign, character_id: int | None) -> Place | None:
    order = {place.player.id: place for place in places(campaign)}
    held = [player_id for player_id, place in order.items() if not place.can_act]
    player_id = person(campaign, character_id).player_id if character_id else None
    return order.get(next_to_act(list(order), player_id, held) or 0)


def yet_to_call(campaign: Campaign) -> list[Player]:
    party = roster(campaign)
    playing = dict.fromkeys(party.players[pc.player_id] for pc in party.characters if pc.player_id)
    return [player for player in playing if player.last_called is None]


def check_attendance(campaign: Campaign, character_ids: Sequence[int]) -> Refusal | None:
    return check_comers(roster(campaign).characters, character_ids)


def check_in_town(campaign: Campaign, who: Person) -> Refusal | None:
    return check_at_large(who, hindrance(campaign, who.id))


def check_turn(campaign: Campaign, actor: Person) -> Refusal | None:
    """Whether this character may take a town action now."""
    on_turn = place.character if (place := acting(campaign)) else None
    return check_town_action(actor, hindrance(campaign, actor.id), not session(campaign).ended, on_turn)


def whereabouts(campaign: Campaign, who: Person) -> str:
    """For the GM: what sets someone apart from a person free in town."""
    if who.status is not Status.ACTIVE:
        return who.status
    engagement = engagements(campaign).get(who.id)
    facts = (
        "on a delve" if who.id in below(campaign) else away_until(campaign, who.id),
        engagement.doing if engagement else "",
        "locked out of hiring" if who.locked_out else "",
    )
    return "; ".join(fact for fact in facts if fact)
