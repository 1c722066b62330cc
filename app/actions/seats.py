"""Whose character sits where."""

from app.actions.play import Play
from app.actions.turns import change_session, restart_passes
from app.models.town import SeatRecord
from app.views.session import seats, session


def take_seat(play: Play, old_id: int, new_id: int) -> None:
    """Puts one character in another's place at the table, if they have one."""
    for seat in seats(play.campaign):
        if seat.character_id == old_id:
            play.campaign.change(SeatRecord, seat.id, character_id=new_id)
    if session(play.campaign).turn_id == old_id:
        change_session(play, turn_id=new_id)
    restart_passes(play, new_id)
