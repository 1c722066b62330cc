"""Ending a run of an order, whole or broken off."""

from msgspec import structs

from app.actions.play import Play
from app.actions.standing import set_standing
from app.actions.storing import encoded
from app.models.downtime import BusyRecord, OrderRecord, PastRunRecord, StandingRecord
from app.models.projects import ShelvedRecord
from app.views.downtime.orders import Run, Stage, all_orders, lesson_of, plan_of, queue_of, run_of
from app.views.downtime.projects import rest_of
from rules.downtime.activity import pupils_of
from rules.words import counted

BROKEN_OFF, SET_ASIDE = "broken off", "set aside"
ARRESTED = "arrested"


def end_run(play: Play, run: Run, result: str, text: str, *, in_a_row: bool = False) -> None:
    """Log the text first. Unless it counts `in_a_row`, it is a break in any run of months."""
    order, ended = run.order, min(play.today, run.order.due)
    if order.times == 1:
        play.campaign.remove(OrderRecord, order.id)
    else:
        times = order.times and order.times - 1
        play.campaign.change(OrderRecord, order.id, state=Stage.QUEUED, times=times, ruling="", reason="")
    past = {"activity": order.activity, "began": order.began, "ended": ended, "result": result, "text": text}
    play.record(PastRunRecord, person_id=order.person_id, doing=run.doing, beside=order.beside, **past)
    for pupil in pupils_of(run.plan):
        play.record(PastRunRecord, person_id=pupil, doing=f"training under {run.doer.name}", **past)
        set_standing(play, pupil, lesson_id=None)
    if not order.beside:
        streak = order.in_a_row + 1 if in_a_row else 0
        set_standing(play, order.person_id, last_activity=order.activity, last_ended=ended, in_a_row=streak)


def fail_run(play: Play, run: Run, text: str, result: str = BROKEN_OFF) -> None:
    with play.caused_by(run.order):
        play.log(text, about=run.order.person_id, topic="result", figures={"result": result})
        end_run(play, run, result, text)


def break_off_run(play: Play, run: Run, why: str = "", *, for_good: bool = False) -> None:
    """A project is set aside, with its days kept, unless this is for good."""
    name, why = run.doer.name, why and f" ({why})"
    if not for_good and (rest := rest_of(play.campaign, run)):
        fail_run(play, run, f"{name} sets aside {rest.name}{why}, with {counted(rest.days, 'day')} to go.", SET_ASIDE)
        cause = {"entry_id": run.order.entry_id, "audience": run.order.audience}  # The entry above may be hidden.
        play.campaign.add(ShelvedRecord, person_id=run.order.person_id, plan=encoded(rest), **cause)
    else:
        fail_run(play, run, f"{name} breaks off {run.doing}{why}. {run.activity.ruin}".rstrip())


def break_off(play: Play, person_id: int, why: str = "") -> None:
    """Ends what occupies them now, with no refund. Queued orders and later repeats stay."""
    campaign = play.campaign
    if why != ARRESTED:  # Busy days run on in a cell.
        campaign.remove_where(BusyRecord, person_id=person_id)
    for order in queue_of(campaign, person_id)[:1]:
        if order.under_way:
            break_off_run(play, run_of(campaign, order), why)
    if lesson := lesson_of(campaign, person_id):
        run = run_of(campaign, lesson)
        text = f"{play.person(person_id).name} leaves {run.doer.name}'s lessons{why and f' ({why})'}"
        if rest := tuple(pupil for pupil in pupils_of(run.plan) if pupil != person_id):
            campaign.change(OrderRecord, lesson.id, begun_plan=encoded(structs.replace(run.plan, pupils=rest)))
            campaign.change(StandingRecord, person_id, lesson_id=None)
            with play.caused_by(lesson):
                play.log(f"{text}.", about=person_id, topic="downtime")
        else:
            fail_run(play, run, f"{text}, and no pupil is left.")


def drop_orders(play: Play, person_id: int) -> None:
    """For someone who leaves play. A congregation waits as it is, in case they come back."""
    campaign = play.campaign
    break_off(play, person_id, "out of play")
    for order in all_orders(campaign):
        plan = plan_of(campaign, order, as_given=True)
        rest = tuple(pupil for pupil in pupils_of(plan) if pupil != person_id)
        if order.person_id == person_id and order.under_way:
            break_off_run(play, run_of(campaign, order), "out of play")
        if order.person_id == person_id or (pupils_of(plan) and not rest and not order.under_way):
            campaign.remove(OrderRecord, order.id)
        elif rest != pupils_of(plan):
            campaign.change(OrderRecord, order.id, plan=encoded(structs.replace(plan, pupils=rest)))
