"""A congregation's months."""

from typing import Annotated

from msgspec import Struct, structs

from app.actions.corrections import log_corrections
from app.actions.downtime.scribe import Scribe
from app.actions.play import Play
from app.models.downtime import CongregationRecord, TallyRecord
from app.views.downtime.orders import terms
from app.views.downtime.standing import Congregation, congregation_of
from rules.downtime.congregation import RecruitingPlan
from rules.fields import Copper, Name, about, between, validate
from rules.money import cannot_pay, money
from rules.refusal import BadInput
from rules.words import counted


class CongregationSheet(Struct, frozen=True):
    faith: Annotated[Name, about("Faith")]
    congregants: Annotated[int, between(0, 10_000_000), about("Congregants")]
    tended: Annotated[int, between(0, 1_000_000), about("Months tended", "The bond comes from this.")]
    energy: Annotated[Copper, about("Energy left this month")]


def set_mission(scribe: Scribe, person_id: int, plan: RecruitingPlan) -> None:
    """Founds a congregation or changes its recruiting: at once on a month's first day, else from the next month."""
    play, name = scribe.play, scribe.play.person(person_id).name
    congregation = congregation_of(play.campaign, person_id)
    if congregation:
        play.campaign.change(CongregationRecord, person_id, **structs.asdict(plan))
    else:
        play.campaign.add(CongregationRecord, id=person_id, **structs.asdict(plan), **_new_month(scribe))
    if congregation and congregation.month_began != play.today:
        when = play.rules.calendar.format_short(congregation.month_ends)
        scribe.tell(person_id, f"{name} will spend {money(plan.spending)} a month on recruiting from {when}.")
        return
    play.campaign.change(CongregationRecord, person_id, spent=plan.spending, unpaid=False)
    deed = f"leads the congregation of {plan.faith}" if congregation else f"founds a congregation of {plan.faith}"
    text = f"{name} {deed}, spending {money(plan.spending)} a month on recruiting."
    scribe.tell(person_id, text, coin=((congregation and congregation.spent) or 0) - plan.spending, reason="Recruiting")


def open_month(scribe: Scribe, congregation: Congregation) -> None:
    leader = scribe.play.person(congregation.id)
    scribe.payers.add(congregation.id)
    if short := cannot_pay(leader.name, leader.purse, congregation.spending):
        scribe.campaign.change(CongregationRecord, congregation.id, spent=0, unpaid=True)
        # Only the first such month is worth stopping for.
        tell = scribe.tell if congregation.unpaid else scribe.stop_for
        tell(congregation.id, f"{leader.name} does no recruiting this month. {short}", secret=True)
        return
    scribe.campaign.change(CongregationRecord, congregation.id, spent=congregation.spending, unpaid=False)
    if congregation.spending:
        text = f"{leader.name} spends {money(congregation.spending)} on recruiting for {congregation.faith}."
        scribe.tell(congregation.id, text, coin=-congregation.spending, reason="Recruiting")


def close_month(scribe: Scribe, congregation: Congregation) -> None:
    play, leader = scribe.play, scribe.play.person(congregation.id)
    rules = terms(play.campaign, congregation.terms_id).congregation
    after = rules.end_month(
        leader,
        congregation.congregants,
        congregation.tended,
        congregation.spent or 0,
        congregation.ministered,
        play.dice,
    )
    bond, energy = rules.bond(after.tended), rules.energy_of(after.congregants, after.tended)
    figures = {"congregants": after.congregants, "energy": energy}
    scribe.campaign.change(CongregationRecord, congregation.id, tended=after.tended, **figures, **_new_month(scribe))
    play.campaign.add(TallyRecord, person_id=congregation.id, day=play.today, bond=bond, **figures)
    if after.congregants or after.drift:
        changes = [f"gains {after.recruits:,}"] * bool(after.recruits) + [f"loses {after.drift:,}"] * bool(after.drift)
        now = f"{counted(after.congregants, 'congregant')}, bond {bond} and {money(energy)} of spiritual energy"
        scribe.tell(congregation.id, f"{leader.name}'s congregation {' and '.join(changes) or 'holds'}. It has {now}.")
    elif congregation.spent:
        scribe.tell(congregation.id, f"{leader.name}'s recruiting brings nobody.")


def _new_month(scribe: Scribe) -> dict[str, int | None]:
    now, month = scribe.play.today, scribe.play.rules.downtime.common.month
    dates = {"month_began": now, "month_ends": now + month}
    return {**dates, "terms_id": scribe.terms_id, "spent": None, "ministered": False}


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
    play.campaign.remove_where(TallyRecord, person_id=person_id)
    play.log(f"{name}'s congregation of {congregation.faith} disbands.", about=person_id)


def _led_by(play: Play, person_id: int) -> Congregation:
    if congregation := congregation_of(play.campaign, person_id):
        return congregation
    raise BadInput(f"{play.person(person_id).name} has no congregation.")
