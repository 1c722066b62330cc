"""What keeps someone from their orders: a charge, jail, or being busy. And the rest of their standing."""

from typing import Any

from app.actions.play import Cause, Play
from app.actions.turns import end_turn
from app.models.downtime import BusyRecord, OrderRecord, StandingRecord
from app.views.downtime.agenda import awaiting_verdict
from app.views.downtime.orders import Stage, queue_of
from app.views.downtime.standing import Standing, busy_spells, standing
from rules.words import counted


def set_standing(play: Play, person_id: int, /, **values: Any) -> None:
    if play.campaign.row(StandingRecord, Standing, person_id):
        play.campaign.change(StandingRecord, person_id, **values)
    else:
        play.campaign.add(StandingRecord, id=person_id, **values)


def hold(play: Play, person_id: int, charge: str) -> None:
    """A charge is public, though the crime stays secret."""
    record = standing(play.campaign, person_id)
    charges = f"{record.charge} and {charge}"[:300] if record.charge else charge
    set_standing(play, person_id, charge=charges, held_since=record.held_since if record.held else play.today)
    end_turn(play, person_id)
    with play.caused_by(Cause()):
        play.log(f"{play.person(person_id).name} is charged with {charge}.", about=person_id, topic="law")
    if not record.charge:
        play.stops.append(awaiting_verdict(play.campaign, person_id))


def imprison(play: Play, person_id: int, days: int) -> None:
    """Unlogged. The days come after any that they are serving."""
    record = standing(play.campaign, person_id)
    until = (play.today if record.jailed_until is None else max(play.today, record.jailed_until)) + days
    set_standing(play, person_id, jailed_until=until, held_since=record.held_since if record.held else play.today)
    end_turn(play, person_id)


def occupy(play: Play, person_id: int, days: int, doing: str = "busy") -> None:
    """The days come after any for which they are busy already, and put back an order that is under way."""
    began = max([play.today, *(spell.until for spell in busy_spells(play.campaign, person_id))])
    text = f"{play.person(person_id).name} is {doing} for {counted(days, 'day')}."
    play.log(text, about=person_id, topic="downtime")
    play.record(BusyRecord, person_id=person_id, doing=doing, began=began, until=began + days)
    for order in queue_of(play.campaign, person_id)[:1]:
        if order.state is Stage.RUNNING:
            play.campaign.change(OrderRecord, order.id, due=order.due + days)
