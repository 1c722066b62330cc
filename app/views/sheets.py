"""A person as the sheet that the GM edits."""

from typing import TypeVar

from app.views.base import Campaign
from app.views.people import player
from rules.people import Person
from rules.sheets import CharacterSheet, FollowerSheet, Sheet

S = TypeVar("S", bound=Sheet)


def _sheet(sheet_type: type[S], who: Person, **own: object) -> S:
    return sheet_type(**{name: getattr(who, name, None) for name in sheet_type.__struct_fields__} | own)  # type: ignore[arg-type]


def character_sheet(campaign: Campaign, character: Person) -> CharacterSheet:
    name = player(campaign, character.player_id).name if character.player_id else ""
    charisma = None if character.charisma_unknown else character.charisma
    return _sheet(CharacterSheet, character, player=name, charisma=charisma)


def follower_sheet(follower: Person) -> FollowerSheet:
    return _sheet(FollowerSheet, follower, level=max(follower.level, 1))
