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
    return _sheet(CharacterSheet, character, player=player(campaign, character.player_id or 0).name)


def follower_sheet(follower: Person) -> FollowerSheet:
    return _sheet(FollowerSheet, follower, level=max(follower.level, 1))
