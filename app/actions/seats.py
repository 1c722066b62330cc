"""Whose character sits where."""

from app.actions.play import Play
from app.actions.turns import change_session, restart_passes
from app.models.town import PlayerRecord, SeatRecord
from app.views.people import players
from app.views.session import caller, places, seats, session


def take_seat(play: Play, old_id: int, new_id: int) -> None:
    """Puts one character in another's place at the table, if they have one."""
    for seat in seats(play.campaign):
        if seat.character_id == old_id:
            play.campaign.change(SeatRecord, seat.id, character_id=new_id)
    if session(play.campaign).turn_id == old_id:
        change_session(play, turn_id=new_id)
    restart_passes(play, new_id)


def count_caller(play: Play) -> None:
    """Once in a session."""
    number, place = session(play.campaign).number, caller(places(play.campaign))
    if place and all(each.last_called != number for each in players(play.campaign).values()):
        play.campaign.change(PlayerRecord, place.player.id, last_called=number)
