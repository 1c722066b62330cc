"""Charges, verdicts and jail."""

from typing import Annotated

from msgspec import Struct

from app.actions.breaks import ARRESTED, break_off
from app.actions.downtime.reporting import reporting
from app.actions.downtime.scheduler import free_from_jail, start_what_is_ready
from app.actions.holdings import owe
from app.actions.play import Play
from app.actions.standing import hold, imprison, set_standing
from app.actions.turns import restart_passes
from app.models.downtime import CrimeRecord
from app.views.base import Campaign
from app.views.debts import Creditor
from app.views.downtime.engagements import engagements
from app.views.downtime.losses import at_stake
from app.views.downtime.standing import standing
from app.views.people import person
from rules.downtime.thieving import Verdict, check_sentence
from rules.fields import Name, about, validate
from rules.money import cannot_pay, money
from rules.refusal import BadInput, Objections, check, never

COURT = Creditor("the court")


class Accusation(Struct, frozen=True):
    charge: Annotated[Name, about("Charge", "They are held until you record a verdict.")] = ""


@check
def check_verdict(campaign: Campaign, person_id: int, verdict: Verdict) -> Objections:
    accused = person(campaign, person_id)
    if not standing(campaign, person_id).charge:
        yield never(f"{accused.name} is not charged with anything.")
    yield check_sentence(verdict)
    if not verdict.on_credit:
        yield cannot_pay(accused.name, accused.purse, verdict.fine)


def record_verdict(play: Play, person_id: int, verdict: Verdict) -> None:
    validate(verdict)
    play.require(check_verdict(play.campaign, person_id, verdict))
    name, charge = play.living(person_id).name, standing(play.campaign, person_id).charge
    play.name_step(f"Verdict on {name}")
    play.campaign.add(
        CrimeRecord, person_id=person_id, day=play.today, charge=charge, verdict=str(verdict), note=verdict.note
    )
    if verdict.jail_days:
        imprison(play, person_id, verdict.jail_days)
    set_standing(play, person_id, charge="")
    restart_passes(play, person_id)
    with reporting(play):
        owed = max(0, verdict.fine - max(0, play.person(person_id).purse)) * verdict.on_credit
        play.pay(person_id, owed - verdict.fine, f"Fine for {charge}")
        told = f"Tried for {charge}, {name} is {verdict}."
        asides = f" They owe {COURT.name} {money(owed)}." * bool(owed)  # That would tell the players their purse.
        asides += f" Your note: {verdict.note}" * bool(verdict.note)
        play.log(told + asides, about=person_id, topic="law", public_text=told if asides else None)
        if owed:
            owe(play, person_id, COURT, owed)
        start_what_is_ready(play)


@check
def check_charge(campaign: Campaign, person_id: int) -> Objections:
    name, busy = person(campaign, person_id).name, engagements(campaign).get(person_id)
    if busy and busy.held:
        yield never(f"{name} is already {busy.doing}.")
    if busy and busy.fragile:
        yield f"{name} is {busy.doing}. {at_stake(campaign, person_id)}"


def bring_charge(play: Play, person_id: int, accusation: Accusation) -> None:
    """For a crime that was played at the table."""
    validate(accusation)
    play.require(check_charge(play.campaign, person_id))
    play.name_step(f"Charge {play.living(person_id).name}")
    break_off(play, person_id, ARRESTED)
    hold(play, person_id, accusation.charge)


def release(play: Play, person_id: int) -> None:
    record, name = standing(play.campaign, person_id), play.living(person_id).name
    if record.jailed_until is None:
        raise BadInput(f"{name} is not in jail.")
    play.name_step(f"Release {name}")
    free_from_jail(play, person_id)
    start_what_is_ready(play)
