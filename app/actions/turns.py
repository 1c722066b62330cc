"""Town visits and turns."""

from typing import Any

from app.actions.play import Play
from app.models.town import SessionRecord
from app.views.session import acting, check_in_town, place_after, place_of, places, seats, session
from rules.refusal import BadInput


def change_session(play: Play, **values: Any) -> None:
    """An action overruled before the first session still needs somewhere to count attempts and silver."""
    session_id = session(play.campaign).id or play.campaign.add(SessionRecord, number=0, day=play.today, ended=True)
    play.campaign.change(SessionRecord, session_id, **values)


def open_visit(play: Play) -> bool:
    """Whether anyone can take a turn."""
    first = place_after(play.campaign, None)
    if first:
        change_session(play, visits=session(play.campaign).visits + 1, turn_id=first.character.id, passes=0)
    return first is not None


def close_visit(play: Play) -> None:
    change_session(play, turn_id=None, passes=0)


def start_visit(play: Play) -> None:
    play.name_step("Start a town visit")
    if session(play.campaign).ended or acting(play.campaign):
        raise BadInput("A town visit starts in a session, after the last one has ended.")
    if not open_visit(play):
        raise BadInput("Nobody at the table has a character who can take a turn.")
    play.log(f"The party visits {play.rules.town.name} again.", topic="routine")


def _acting_id(play: Play) -> int:
    if place := acting(play.campaign):
        return place.character.id
    raise BadInput("No town visit is under way.")


def end_visit(play: Play) -> None:
    play.name_step("End the town visit")
    _acting_id(play)
    close_visit(play)
    play.log("The town visit ends.", topic="routine")


def end_turn(play: Play, actor_id: int, passes: int = 0) -> None:
    """An action taken out of turn leaves the turn where it was."""
    if session(play.campaign).turn_id == actor_id:
        following = place_after(play.campaign, actor_id)
        change_session(play, turn_id=following.character.id if following else None, passes=passes)
    else:
        restart_passes(play, actor_id)


def restart_passes(play: Play, character_id: int) -> None:
    """After a change to someone at the table. The count is bare, and would end the visit before all had a say."""
    if session(play.campaign).passes and character_id in [seat.character_id for seat in seats(play.campaign)]:
        change_session(play, passes=0)


def pass_turn(play: Play) -> None:
    actor = play.person(_acting_id(play))
    play.name_step(f"{actor.name} passes")
    # A second character passes for their player, who may be none of those that the round is waiting for.
    awaited = [place.player.id for place in places(play.campaign) if place.can_act]
    passes = session(play.campaign).passes + (actor.player_id in awaited)
    if passes >= len(awaited):
        close_visit(play)
        play.log(f"{actor.name} passes. Everyone has passed, so the town visit ends.", topic="routine")
    else:
        end_turn(play, actor.id, passes)
        play.log(f"{actor.name} passes.", topic="routine")


def give_turn(play: Play, character_id: int) -> None:
    """To any character of a player at the table. Between visits, it starts one."""
    character = play.living(character_id)
    play.name_step(f"Give the turn to {character.name}")
    if place_of(play.campaign, character_id) is None:
        raise BadInput(f"{character.name} is not at the table.")
    play.require(check_in_town(play.campaign, character))
    if not acting(play.campaign):
        change_session(play, visits=session(play.campaign).visits + 1)
    change_session(play, turn_id=character_id, passes=0)
    play.log(f"The GM gives the turn to {character.name}.", topic="routine")
