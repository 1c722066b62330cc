"""Starting and ending a session, and who sits where."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Struct, structs

from app.actions.corrections import log_corrections
from app.actions.play import Play
from app.actions.recurring import run_events_when
from app.actions.seats import count_caller, take_seat
from app.actions.shortages import sell_out
from app.actions.turns import change_session, close_visit, end_turn, open_visit, restart_passes
from app.models.town import ONLY_ROW, CampaignRecord, SeatRecord, SessionRecord, ShortageRecord
from app.views.base import Campaign
from app.views.people import roster
from app.views.session import Seat, acting, caller, check_attendance, places, planned_places, seats, session, sold_out
from rules.fields import Count, about, validate
from rules.procedures.definitions import Occasion
from rules.refusal import BadInput
from rules.words import listed


def start_session(play: Play, character_ids: Sequence[int]) -> None:
    campaign, last = play.campaign, session(play.campaign)
    if not last.ended:
        raise BadInput(f"Session {last.number} is still under way.")
    play.require(check_attendance(campaign, character_ids))
    number = last.number + 1
    play.name_step(f"Start session {number}")
    play.campaign.add(SessionRecord, number=number, day=play.today)
    play.campaign.change(CampaignRecord, ONLY_ROW, session=number)
    play.campaign.remove_where(ShortageRecord, coming=False)
    play.campaign.change_where(ShortageRecord, {}, coming=False)
    forgiven = play.rules.promotion.barred_for_a_session
    for who in roster(campaign).people.values():
        if who.locked_out or (who.barred and forgiven):
            play.change(who.id, locked_out=False, barred=who.barred and not forgiven)
    for position, place in enumerate(planned_places(campaign, character_ids)):
        play.campaign.add(SeatRecord, player_id=place.player.id, character_id=place.character.id, position=position)
    open_visit(play)
    play.log(f"Session {number} begins. {_order(play)}")
    run_events_when(play, Occasion.SESSION_STARTS)


def _order(play: Play) -> str:
    order = places(play.campaign)
    calls = place.player.name if (place := caller(order)) else "Nobody"
    names = listed(place.character.name for place in order)
    return f"{calls} is {play.rules.role_order.roles[0].name}; the order is {names}."


def _under_way(play: Play) -> int:
    if session(play.campaign).ended:
        raise BadInput("No session is under way.")
    return session(play.campaign).number


def end_session(play: Play) -> None:
    number = _under_way(play)
    play.name_step(f"End session {number}")
    count_caller(play)
    close_visit(play)
    change_session(play, ended=True)
    play.campaign.remove_where(SeatRecord)
    play.log(f"Session {number} ends.", topic="routine")


def _seat_of(play: Play, player_id: int | None) -> Seat | None:
    return next((seat for seat in seats(play.campaign) if seat.player_id == player_id), None)


def _seated(play: Play, player_id: int) -> Seat:
    if seat := _seat_of(play, player_id):
        return seat
    raise BadInput("That player is not at the table.")


def _arrange(play: Play, order: Sequence[Seat]) -> None:
    for position, seat in enumerate(order):
        play.campaign.change(SeatRecord, seat.id, position=position)


def join_session(play: Play, character_id: int) -> None:
    """A late arrival joins at the end; a player already there changes character."""
    _under_way(play)
    play.require(check_attendance(play.campaign, [character_id]))
    character = play.person(character_id)
    player = roster(play.campaign).player_name(character)
    play.name_step(f"{character.name} joins")
    if character_id in [seat.character_id for seat in seats(play.campaign)]:
        raise BadInput(f"{character.name} is at the table already.")
    if seat := _seat_of(play, character.player_id):
        take_seat(play, seat.character_id, character_id)
        play.log(f"{player} now plays {character.name}.")
    else:
        play.campaign.add(
            SeatRecord, player_id=character.player_id, character_id=character_id, position=len(seats(play.campaign))
        )
        restart_passes(play, character_id)
        play.log(f"{player} arrives, with {character.name}.")


def leave_session(play: Play, player_id: int) -> None:
    seat, player = _seated(play, player_id), roster(play.campaign).players[player_id]
    play.name_step(f"{player.name} leaves")
    on_turn = acting(play.campaign)
    end_turn(play, on_turn.character.id if on_turn and on_turn.player.id == player_id else seat.character_id)
    if (on_turn := acting(play.campaign)) and on_turn.player.id == player_id:
        close_visit(play)
    play.campaign.remove(SeatRecord, seat.id)
    _arrange(play, seats(play.campaign))
    play.log(f"{player.name} leaves the table.", topic="routine")


def move_seat(play: Play, player_id: int, by: int) -> None:
    seat, order = _seated(play, player_id), list(seats(play.campaign))
    position = order.index(seat) + by
    if not 0 <= position < len(order):
        raise BadInput("That is the end of the order.")
    play.name_step("Change the role order")
    order.remove(seat)
    order.insert(position, seat)
    _arrange(play, order)
    restart_passes(play, seat.character_id)
    play.log(f"The GM changes the order. {_order(play)}", topic="routine")


class Tallies(Struct, frozen=True):
    attempts: Annotated[Count, about("Hiring attempts so far")]
    silverings: Annotated[Count, about("Silverings so far")]
    silver_left: Annotated[bool, about("The town still has silver")]


def tallies(campaign: Campaign) -> Tallies:
    now = session(campaign)
    return Tallies(now.attempts, now.silverings, now.silver_left)


def correct_tallies(play: Play, corrected: Tallies) -> None:
    validate(corrected)
    play.name_step("Correct the session's tallies")
    if corrected != (before := tallies(play.campaign)):
        change_session(play, **structs.asdict(corrected))
        log_corrections(play, "the session's tallies", before, corrected)


def set_sold_out(play: Play, category: str, gone: bool) -> None:
    if (category_id := play.rules.market.category_id(category)) is None:
        raise BadInput(f"{category} is never short.")
    if gone == (category in sold_out(play.campaign)):
        return
    play.name_step(f"Sell out {category}" if gone else f"Restock {category}")
    if gone:
        sell_out(play, category_id)
    else:
        play.campaign.remove_where(ShortageRecord, category=category_id)
    play.log(f"The GM marks {category} as {'sold out' if gone else 'back in stock'}.", topic="routine")
