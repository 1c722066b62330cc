"""Players, characters, followers and what they carry."""

from msgspec import Struct, structs

from app.models.kept_rows import KeptRows
from app.models.town import ItemRecord, PersonRecord, PlayerRecord
from app.views.base import Campaign, ruleset, view
from app.views.chronicle import holds
from rules.audience import GM_ONLY, PUBLIC
from rules.market import Item
from rules.people import Person, Rank, Status
from rules.refusal import BadInput


class Player(Struct, frozen=True):
    id: int
    name: str
    last_called: int | None


class Roster(Struct, frozen=True):
    """Everyone still in play."""

    players: dict[int, Player]
    people: dict[int, Person]
    characters: tuple[Person, ...]  # in party-list order
    followers: dict[int | None, list[Person]]  # by master's id; None for the masterless

    def followers_of(self, master_id: int | None) -> list[Person]:
        return self.followers.get(master_id, [])

    def master_of(self, follower: Person) -> Person | None:
        return self.people.get(follower.master_id or 0)

    def player_name(self, character: Person) -> str:
        return self.players[character.player_id].name if character.player_id else ""

    def in_order(self) -> list[Person]:
        """Each character with their followers, then the masterless."""
        led = [person for master in self.characters for person in (master, *self.followers_of(master.id))]
        return led + self.followers_of(None)


@view
def _labels(campaign: Campaign) -> tuple[dict[str, str], dict[str, str]]:
    rules = ruleset(campaign)
    return {row.id: row.name for row in rules.classes}, {row.id: row.name for row in rules.hiring.hirelings}


def labelled(campaign: Campaign, stored: list[Person]) -> list[Person]:
    """With the names of their classes and kinds. One that has left the house rules goes by its id."""
    classes, kinds = _labels(campaign)
    return [
        structs.replace(
            who, class_name=classes.get(who.class_id, who.class_id), kind=kinds.get(who.kind_id, who.kind_id)
        )
        for who in stored
    ]


@view
def players(campaign: Campaign) -> dict[int, Player]:
    return {each.id: each for each in campaign.rows(PlayerRecord, Player)}


@view
def player(campaign: Campaign, player_id: int) -> Player:
    if found := campaign.row(PlayerRecord, Player, player_id):
        return found
    raise BadInput("That player is no longer in the campaign.")


def format_audience(campaign: Campaign, audience: int) -> str:
    """Empty for everyone."""
    if told := players(campaign).get(audience):
        return f"Private to {told.name}"
    return "" if audience == PUBLIC else "GM only"


_in_play = KeptRows(PersonRecord, Person, status=Status.ACTIVE)


@view
def roster(campaign: Campaign) -> Roster:
    people = {who.id: who for who in labelled(campaign, _in_play(campaign))}
    characters = sorted((p for p in people.values() if p.rank is Rank.CHARACTER), key=lambda p: p.player_id or 0)
    followers: dict[int | None, list[Person]] = {}
    for rank in (Rank.RETAINER, Rank.HENCHMAN):
        for follower in people.values():
            if follower.rank is rank:
                followers.setdefault(follower.master_id if follower.master_id in people else None, []).append(follower)
    return Roster(players(campaign), people, tuple(characters), followers)


def active_players(campaign: Campaign) -> list[Player]:
    """Those with a character in play."""
    playing = {character.player_id for character in roster(campaign).characters}
    return [each for each in players(campaign).values() if each.id in playing]


@view
def person(campaign: Campaign, person_id: int) -> Person:
    """Anyone at all, in play or not."""
    if found := _in_play.any_row(campaign, person_id):
        return labelled(campaign, [found])[0]
    raise BadInput("That person is no longer in the campaign.")


def player_of(campaign: Campaign, person_id: int | None) -> int:
    """Who shares this person's secrets: their player, or their master's, or else the GM alone."""
    who = person(campaign, person_id) if person_id else None
    return GM_ONLY if who is None else who.player_id or player_of(campaign, who.master_id)


@view
def gone(campaign: Campaign, statuses: tuple[Status, ...], name: str, limit: int) -> list[Person]:
    """Those who are out of play, the latest first."""
    where = PersonRecord.status.in_(statuses), holds(PersonRecord.name, name)
    query = PersonRecord.select().where(*where).order_by(PersonRecord.ended_day.desc()).limit(limit)
    return labelled(campaign, campaign.fetch(Person, query))


@view
def items_of(campaign: Campaign, owner_id: int | None) -> list[Item]:
    return campaign.rows(ItemRecord, Item, owner_id=owner_id)


@view
def item(campaign: Campaign, item_id: int) -> Item:
    if found := campaign.row(ItemRecord, Item, item_id):
        return found
    raise BadInput("That item is no longer there.")
