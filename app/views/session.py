"""The session, the role order and whose turn it is."""

from collections.abc import Sequence

from msgspec import Struct

from app.models.town import SeatRecord, SessionRecord, ShortageRecord
from app.views.base import Campaign, ruleset, state, view
from app.views.delvers import below
from app.views.downtime.engagements import Engagement, engagements
from app.views.people import Player, person, roster
from rules.people import Person, Rank, Status
from rules.refusal import Objections, check, never
from rules.roles import Attendee, Role, next_to_act, role_order, roles_at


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
    engagement: Engagement | None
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
    return sorted(shortage.category for shortage in campaign.rows(ShortageRecord, Shortage))


@view
def places(campaign: Campaign) -> list[Place]:
    return _places(campaign, [(seat.player_id, seat.character_id) for seat in seats(campaign)])


def planned_places(campaign: Campaign, character_ids: Sequence[int]) -> list[Place]:
    """The order in which these characters would start a session."""
    party = roster(campaign)
    came = {pc.player_id: pc for pc in party.characters if pc.id in character_ids and pc.player_id}
    attendees = [Attendee(player, pc.charisma, party.players[player].last_called) for player, pc in came.items()]
    order = role_order(attendees, ruleset(campaign).role_order)
    return _places(campaign, [(attendee.player_id, came[attendee.player_id].id) for attendee in order])


def _places(campaign: Campaign, order: Sequence[tuple[int, int]]) -> list[Place]:
    party, busy, rules = roster(campaign), engagements(campaign), ruleset(campaign).role_order
    return [
        Place(
            party.players[player_id],
            party.people.get(character_id) or person(campaign, character_id),
            roles_at(position, len(order), rules),
            busy.get(character_id),
            character_id in party.people and not (character_id in busy and busy[character_id].held),
        )
        for position, (player_id, character_id) in enumerate(order)
    ]


def acting(campaign: Campaign) -> Place | None:
    turn = session(campaign).turn_id
    return next((place for place in places(campaign) if place.character.id == turn), None) if turn else None


def place_after(campaign: Campaign, character_id: int | None) -> Place | None:
    order = {place.character.id: place for place in places(campaign)}
    held = [seated for seated, place in order.items() if not place.can_act]
    return order.get(next_to_act(list(order), character_id, held) or 0)


def yet_to_call(campaign: Campaign) -> list[Player]:
    party = roster(campaign)
    playing = dict.fromkeys(party.players[pc.player_id] for pc in party.characters if pc.player_id)
    return [player for player in playing if player.last_called is None]


@check
def check_attendance(campaign: Campaign, character_ids: Sequence[int]) -> Objections:
    party = roster(campaign)
    if not character_ids:
        yield never("Tick who came." if party.characters else "Add a character on the Party tab first.")
    came = [pc for pc in party.characters if pc.id in character_ids]
    if len(came) != len(character_ids):
        yield never("Only a character in play can come to a session.")
    if len({pc.player_id for pc in came}) != len(came):
        yield never("A player plays one character in a session.")


@check
def check_in_town(campaign: Campaign, who: Person) -> Objections:
    if who.id not in roster(campaign).people:
        yield never(f"{who.name} is no longer in play.")
    if who.id in below(campaign):
        yield f"{who.name} is on a delve."
    if (engagement := engagements(campaign).get(who.id)) and engagement.held:
        yield f"{who.name} is {engagement.doing}."


@check
def check_turn(campaign: Campaign, actor: Person) -> Objections:
    """Whether this character may take a town action now."""
    if actor.rank is not Rank.CHARACTER:
        yield never("Followers take no turns.")
    yield check_in_town(campaign, actor)
    if session(campaign).ended:
        yield "No session is under way."
    elif (place := acting(campaign)) is None:
        yield None if actor.id in below(campaign) else "No town visit is under way."
    elif place.character.id != actor.id:
        yield f"It is {place.character.name}'s turn."


def whereabouts(campaign: Campaign, who: Person) -> str:
    """For the GM: what sets someone apart from a person free in town."""
    if who.status is not Status.ACTIVE:
        return who.status
    engagement = engagements(campaign).get(who.id)
    facts = (
        "on a delve" if who.id in below(campaign) else "",
        engagement.doing if engagement else "",
        "locked out of hiring" if who.locked_out else "",
    )
    return "; ".join(fact for fact in facts if fact)
