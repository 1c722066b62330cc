"""What breaking something off would lose."""

from app.views.base import Campaign, today
from app.views.downtime.orders import Run, Stage, lesson_of, queue_of, run_of
from app.views.downtime.projects import rest_of
from app.views.downtime.standing import busy_spells
from app.views.people import person
from rules.downtime.activity import pupils_of
from rules.downtime.bout import Bout
from rules.money import money
from rules.words import counted, listed


def loss_of(campaign: Campaign, run: Run) -> str:
    """A sentence about a run under way."""
    order, lost = run.order, []
    if days := min(today(campaign), order.due) - order.began:
        lost.append(f"{counted(days, 'day')} of it")
    cost = run.activity.cost(run.plan, run.doer)
    if paid := (cost.coin + cost.magic) * order.step:
        lost.append(
            f"the {money(paid)} paid" + " (the library stays)" * bool(run.activity.surcharge and run.doer.library)
        )
    if order.state is Stage.WAITING:
        lost.append(f"the bout for {money(run.ruling.stakes.purse)}" if isinstance(run.ruling, Bout) else "its result")
    if pupils := pupils_of(run.plan):
        lost.append(f"the lessons of {listed(person(campaign, pupil).name for pupil in pupils)}")
    return f"Breaking off loses {listed(lost)}. {run.activity.ruin}".strip() if lost else run.activity.ruin


def at_stake(campaign: Campaign, person_id: int) -> str:
    """For someone who is called away from whatever occupies them. Empty if nothing would be lost."""
    for order in queue_of(campaign, person_id)[:1]:
        if order.under_way:
            run = run_of(campaign, order)
            rest = rest_of(campaign, run)
            return f"It would be set aside, with {counted(rest.days, 'day')} to go." if rest else loss_of(campaign, run)
    if lesson := lesson_of(campaign, person_id):
        days = today(campaign) - lesson.began
        lost = f"{counted(days, 'day')} of lessons, their fee" if days else "the lessons' fee"
        return f"Breaking off loses {lost} and the XP that they would bring."
    if spells := busy_spells(campaign, person_id):
        return f"Breaking off cuts that short by {counted(spells[-1].until - today(campaign), 'day')}."
    return ""
