"""A congregation's months."""

from typing import Annotated

from msgspec import Struct, structs

from app.actions.corrections import log_corrections
from app.actions.play import Cause, Play
from app.actions.secrecy import share
from app.actions.storing import stored_once
from app.models.downtime import CongregationMonthRecord, CongregationRecord, TermsRecord
from app.views.downtime.orders import terms
from app.views.downtime.standing import Congregation, congregation_of
from rules.downtime.congregation import Recruiting
from rules.effects import Recruit
from rules.fields import Copper, Name, about, between, validate
from rules.money import cannot_pay, money
from rules.refusal import BadInput
from rules.stops import Stop, StopReason
from rules.words import counted


class CongregationSheet(Struct, frozen=True):
    faith: Annotated[Name, about("Faith")]
    congregants: Annotated[int, between(0, 10_000_000), about("Congregants")]
    tended: Annotated[int, between(0, 1_000_000), about("Months tended", "The bond comes from this.")]
    energy: Annotated[Copper, about("Energy left this month")]


def log_recruiting(play: Play, person_id: int, text: str, audience: int) -> None:
    """A congregation's first order causes the later ones, and all of it has the latest one's secrecy."""
    led = congregation_of(play.campaign, person_id)
    if led and led.entry_id and bool(led.audience) != bool(audience):
        share(play, led.entry_id, audience)
    with play.caused_by(Cause(led.entry_id if led else None, audience)):
        play.log(text, about=person_id, topic="order")
    if led and not led.entry_id:
        play.campaign.change(CongregationRecord, person_id, entry_id=play.latest.entry_id, audience=audience)


def set_recruiting(play: Play, person_id: int, recruit: Recruit) -> None:
    """At once on a month's first day, and else from the next month."""
    congregation = congregation_of(play.campaign, person_id)
    if congregation:
        play.campaign.change(CongregationRecord, person_id, **structs.asdict(recruit))
    else:
        play.record(CongregationRecord, id=person_id, **structs.asdict(recruit), **_new_month(play))
    if not congregation or congregation.month_began == play.today:
        play.campaign.change(CongregationRecord, person_id, spent=recruit.spending, unpaid=False)
        play.pay(person_id, ((congregation and congregation.spent) or 0) - recruit.spending, "Recruiting")


def open_month(play: Play, congregation: Congregation) -> None:
    leader = play.person(congregation.id)
    short = cannot_pay(leader.name, leader.purse, congregation.spending)
    play.campaign.change(CongregationRecord, leader.id, spent=0 if short else congregation.spending, unpaid=bool(short))
    with play.caused_by(congregation):
        if short:
            told = f"{leader.name} does no recruiting this month."
            play.log(text := f"{told} {short}", about=leader.id, topic="downtime", public_text=told)
            if not congregation.unpaid:  # Only the first such month is worth stopping for.
                play.stops.append(Stop(StopReason.WARNING, leader.id, text))
        elif congregation.spending:
            play.pay(leader.id, -congregation.spending, "Recruiting")
            text = f"{leader.name} spends {money(congregation.spending)} on recruiting for {congregation.faith}."
            play.log(text, about=leader.id, topic="downtime")


def close_month(play: Play, person_id: int) -> None:
    leader, was = play.person(person_id), _led_by(play, person_id)
    rules = terms(play.campaign, was.terms_id).of(Recruiting)
    with play.caused_by(was):
        after = rules.end_month(leader, was.congregants, was.tended, was.spent or 0, was.ministered, play.dice)
        bond, energy = rules.bond(after.tended), rules.energy_of(after.congregants, after.tended)
        figures = {"congregants": after.congregants, "energy": energy}
        play.campaign.change(CongregationRecord, person_id, tended=after.tended, **figures, **_new_month(play))
        play.campaign.add(CongregationMonthRecord, person_id=person_id, day=play.today, bond=bond, **figures)
        changes = [f"gains {after.recruits:,}"] * bool(after.recruits) + [f"loses {after.drift:,}"] * bool(after.drift)
        now = f"{counted(after.congregants, 'congregant')}, bond {bond} and {money(energy)} of spiritual energy"
        if after.congregants or after.drift:
            text = f"{leader.name}'s congregation {' and '.join(changes) or 'holds'}. It has {now}."
            play.log(text, about=person_id, topic="downtime")
        elif was.spent:
            play.log(f"{leader.name}'s recruiting brings nobody.", about=person_id, topic="downtime")


def _new_month(play: Play) -> dict[str, int | None]:
    dates = {"month_began": play.today, "month_ends": play.today + play.rules.downtime.common.month}
    return {
        **dates,
        "terms_id": stored_once(play, TermsRecord, play.rules.downtime),
        "spent": None,
        "ministered": False,
    }


def sheet_of(congregation: Congregation) -> CongregationSheet:
    return CongregationSheet(congregation.faith, congregation.congregants, congregation.tended, congregation.energy)


def edit_congregation(play: Play, person_id: int, sheet: CongregationSheet) -> None:
    validate(sheet)
    before, name = sheet_of(_led_by(play, person_id)), play.person(person_id).name
    play.name_step(f"Edit {name}'s congregation")
    if sheet != before:
        play.campaign.change(CongregationRecord, person_id, **structs.asdict(sheet))
        log_corrections(play, f"{name}'s congregation", before, sheet, person_id)


def disband_congregation(play: Play, person_id: int) -> None:
    congregation, name = _led_by(play, person_id), play.person(person_id).name
    play.name_step(f"Disband {name}'s congregation")
    play.campaign.remove(CongregationRecord, person_id)
    play.campaign.remove_where(CongregationMonthRecord, person_id=person_id)
    with play.caused_by(play.unless_in_secret(congregation)):
        play.log(f"{name}'s congregation of {congregation.faith} disbands.", about=person_id)


def _led_by(play: Play, person_id: int) -> Congregation:
    if congregation := congregation_of(play.campaign, person_id):
        return congregation
    raise BadInput(f"{play.person(person_id).name} has no congregation.")
