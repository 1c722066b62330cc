"""Players and their characters."""

from contextlib import nullcontext
from typing import Annotated, Any

from msgspec import Struct

from app.actions.causes import secrets_following
from app.actions.corrections import log_corrections
from app.actions.people import add_person, class_of, columns_of, correct, take_out_of_play
from app.actions.play import Play
from app.models.town import ONLY_ROW, CampaignRecord, PlayerRecord
from app.views import people
from app.views.base import state
from app.views.chronicle import Topic
from app.views.people import Player
from app.views.session import seats, session
from app.views.sheets import character_sheet
from rules.fields import Name, about, validate
from rules.people import USUAL_SCORE, Person, Rank, Status
from rules.refusal import BadInput
from rules.sheets import CharacterSheet


class PlayerSheet(Struct, frozen=True):
    name: Annotated[Name, about("Player")]
    was_caller: Annotated[bool, about("Has been Caller")]

    @classmethod
    def of(cls, player: Player) -> "PlayerSheet":
        return cls(player.name, player.last_called is not None)


class CampaignSheet(Struct, frozen=True):
    name: Annotated[Name, about("Campaign")]


def _columns(play: Play, sheet: CharacterSheet) -> dict[str, Any]:
    validate(sheet)
    columns = columns_of(play, sheet, class_of(play, sheet.class_name), sheet.level)
    player_id, player = None, columns.pop("player").strip()
    if player:
        player_id = play.campaign.id_where(PlayerRecord, name=player) or play.campaign.add(PlayerRecord, name=player)
    charisma = {"charisma": sheet.charisma or USUAL_SCORE, "charisma_unknown": sheet.charisma is None}
    return columns | charisma | {"player_id": player_id}


def _character(play: Play, character_id: int) -> Person:
    character = play.person(character_id)
    if character.rank is not Rank.CHARACTER:
        raise BadInput(f"{character.name} is a follower, not a character.")
    return character


def add_character(play: Play, sheet: CharacterSheet, *, topic: Topic = "") -> int:
    play.name_step(f"Add {sheet.name}")
    character_id = add_person(play, rank=Rank.CHARACTER, **_columns(play, sheet))
    play.pay(character_id, sheet.purse, "Starting purse")
    played = f", played by {sheet.player}" if sheet.player else ""
    play.log(f"{sheet.name} ({sheet.class_name} {sheet.level}) joins{played}.", about=character_id, topic=topic)
    return character_id


def edit_character(play: Play, character_id: int, sheet: CharacterSheet) -> None:
    character, columns = _character(play, character_id), _columns(play, sheet)
    handed_over = columns["player_id"] != character.player_id
    at_table = [session(play.campaign).turn_id, *(seat.character_id for seat in seats(play.campaign))]
    if handed_over and character_id in at_table:
        raise BadInput("This player is at the table. Rename the player, or hand over between sessions.", "player")
    with secrets_following(play, character_id) if handed_over else nullcontext():
        correct(play, character, columns, character_sheet(play.campaign, character), sheet)


def retire(play: Play, character_id: int) -> None:
    character = play.living(_character(play, character_id).id)
    play.name_step(f"Retire {character.name}")
    take_out_of_play(play, character_id, Status.RETIRED, "Retired")
    play.log(f"{character.name} retires from adventuring.", about=character_id)


def edit_player(play: Play, player_id: int, sheet: PlayerSheet) -> None:
    validate(sheet)
    player = people.player(play.campaign, player_id)
    if play.campaign.id_where(PlayerRecord, name=sheet.name) not in (None, player_id):
        raise BadInput(f"There is already a player called {sheet.name}.", "name")
    if sheet != PlayerSheet.of(player):
        play.name_step(f"Edit {player.name}")
        last_called = (player.last_called or 0) if sheet.was_caller else None
        play.campaign.change(PlayerRecord, player_id, name=sheet.name, last_called=last_called)
        log_corrections(play, player.name, PlayerSheet.of(player), sheet)


def rename_campaign(play: Play, sheet: CampaignSheet) -> None:
    validate(sheet)
    if sheet != (before := CampaignSheet(state(play.campaign).name)):
        play.name_step("Rename the campaign")
        play.campaign.change(CampaignRecord, ONLY_ROW, name=sheet.name)
        log_corrections(play, "the name", before, sheet)
