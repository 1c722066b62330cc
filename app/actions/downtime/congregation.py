"""A congregation's months."""

from typing import Annotated

from msgspec import Struct, structs

from app.actions.corrections import log_corrections
from app.actions.downtime.scribe import Scribe
from app.actions.play import Play
from app.models.downtime import CongregationRecord, TallyRecord
from app.views.downtime.orders import terms
from app.views.downtime.standing import Parish, parish
from rules.downtime.congregation import Mission
from rules.fields import Copper, Name, about, between, validate
from rules.money import cannot_pay, money
from rules.refusal import BadInput
from rules.words import counted


class ParishSheet(Struct, frozen=True):
    faith: Annotated[Name, about("Faith")]
    congregants: Annotated[int, between(0, 10_000_000), about("Congregants")]
    tended: Annotated[int, between(0, 1_000_000), about("Months tended", "The bond comes from this.")]
    energy: Annotated[Copper, about("Energy left this month")]


def set_mission(scribe: Scribe, person_id: int, mission: Mission) -> None:
    """Founds a congregation or changes its recruiting: at once on a month's first day, else from the next month."""
    play, name = scribe.play, scribe.play.person(person_id).name
    flock = parish(play.campaign, person_id)
    if flock:
        CongregationRecord.change(person_id, **structs.asdict(mission))
    else:
        CongregationRecord.add(id=person_id, **structs.asdict(mission), **_new_month(scribe))
    if flock and flock.month_began != play.today:
        when = play.rules.calendar.spell_short(flock.month_ends)
        scribe.tell(person_id, f"{name} will spend {money(mission.spending)} a month on recruiting from {when}.")
        return
    CongregationRecord.change(person_id, spent=mission.spending, unpaid=False)
    deed = f"leads the congregation of {mission.faith}" if flock else f"founds a congregation of {mission.faith}"
    text = f"{name} {deed}, spending {money(mission.spending)} a month on recruiting."
    scribe.tell(person_id, text, coin=((flock and flock.spent) or 0) - mission.spending, reason="Recruiting")


def open_month(scribe: Scribe, flock: Parish) -> None:
    leader = scribe.play.person(flock.id)
    scribe.payers.add(flock.id)
    if short := cannot_pay(leader.name, leader.purse, flock.spending):
        CongregationRecord.change(flock.id, spent=0, unpaid=True)
        # Only the first such month is worth stopping for.
        tell = scribe.tell if flock.unpaid else scribe.stop_for
        tell(flock.id, f"{leader.name} does no recruiting this month. {short}", secret=True)
        return
    CongregationRecord.change(flock.id, spent=flock.spending, unpaid=False)
    if flock.spending:
        text = f"{leader.name} spends {money(flock.spending)} on recruiting for {flock.faith}."
        scribe.tell(flock.id, text, coin=-flock.spending, reason="Recruiting")


def close_month(scribe: Scribe, flock: Parish) -> None:
    play, leader = scribe.play, scribe.play.person(flock.id)
    rules = terms(play.campaign, flock.terms_id).congregation
    after = rules.end_month(leader, flock.congregants, flock.tended, flock.spent or 0, flock.ministered, play.dice)
    bond, energy = rules.bond(after.tended), rules.energy_of(after.congregants, after.tended)
    figures = {"congregants": after.congregants, "energy": energy}
    CongregationRecord.change(flock.id, tended=after.tended, **figures, **_new_month(scribe))
    TallyRecord.add(person_id=flock.id, day=play.today, bond=bond, **figures)
    if after.congregants or after.drift:
        changes = [f"gains {after.recruits:,}"] * bool(after.recruits) + [f"loses {after.drift:,}"] * bool(after.drift)
        now = f"{counted(after.congregants, 'congregant')}, bond {bond} and {money(energy)} of spiritual energy"
        scribe.tell(flock.id, f"{leader.name}'s congregation {' and '.join(changes) or 'holds'}. It has {now}.")
    elif flock.spent:
        scribe.tell(flock.id, f"{leader.name}'s recruiting brings nobody.")


def _new_month(scribe: Scribe) -> dict[str, int | None]:
    now, month = scribe.play.today, scribe.play.rules.downtime.common.month
    dates = {"month_began": now, "month_ends": now + month}
    return {**dates, "terms_id": scribe.terms_id, "spent": None, "ministered": False}


def sheet_of(flock: Parish) -> ParishSheet:
    return ParishSheet(flock.faith, flock.congregants, flock.tended, flock.energy)


def edit_congregation(play: Play, person_id: int, sheet: ParishSheet) -> None:
    validate(sheet)
    before, name = sheet_of(_led_by(play, person_id)), play.person(person_id).name
    play.name_step(f"Edit {name}'s congregation")
    if sheet != before:
        CongregationRecord.change(person_id, **structs.asdict(sheet))
        log_corrections(play, f"{name}'s congregation", before, sheet, person_id)


def disband_congregation(play: Play, person_id: int) -> None:
    flock, name = _led_by(play, person_id), play.person(person_id).name
    play.name_step(f"Disband {name}'s congregation")
    CongregationRecord.remove(person_id)
    TallyRecord.delete().where(TallyRecord.person_id == person_id).execute()
    play.log(f"{name}'s congregation of {flock.faith} disbands.", about=person_id)


def _led_by(play: Play, person_id: int) -> Parish:
    if flock := parish(play.campaign, person_id):
        return flock
    raise BadInput(f"{play.person(person_id).name} has no congregation.")
