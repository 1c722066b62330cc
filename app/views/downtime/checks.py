"""What stands in the way of an order."""

from typing import Any

from app.views.base import Campaign
from app.views.delvers import away
from app.views.downtime.engagements import engagement_of, kept_by
from app.views.downtime.orders import Order, Run, Stage, run_of
from app.views.levels import level_betrayed
from app.views.untold_coins import spends_untold_coins
from rules.downtime.activity import Activity, Doer, pupils_of
from rules.people import Rank
from rules.refusal import Objections, Refusal, check, never, objection


@check
def check_plan(
    campaign: Campaign, activity: Activity[Any], plan: Any, doer: Doer, starting: bool, secret: bool
) -> Objections:
    """Purses and other people's time are looked at only when the order is starting."""
    if doer.person.rank is Rank.HENCHMAN:
        yield never(f"{doer.name} is a henchman. Only characters and retainers take orders.")
    yield from activity.who_may(doer)
    yield from activity.check(plan, doer)
    if activity.shows_level and not secret and (betrayed := level_betrayed(campaign, doer.person)):
        yield objection("secret_level", betrayed)
    if starting:
        for pupil in pupils_of(plan):
            if pupil in away(campaign):
                yield f"{doer.others[pupil].name} is on a delve."
            elif busy := engagement_of(campaign, pupil):
                yield f"{doer.others[pupil].name} is {busy.doing}."
        cost = activity.cost(plan, doer)
        yield cost.too_dear(doer)
        yield spends_untold_coins(campaign, doer.person, cost.from_purse(doer.energy))


@check
def check_repeating(activity: Activity[Any], plan: Any, doer: Doer) -> Objections:
    if not activity.repeats:
        yield never(f"{activity.title} is done once.", "times")
    elif not activity.days(plan, doer):
        yield never(f"{activity.title} takes no time, so it cannot repeat.", "times")


def refusal_to_start(campaign: Campaign, run: Run) -> Refusal | None:
    """Unless the GM has overruled all of it already."""
    order = run.order
    refusal = check_plan(campaign, run.activity, run.plan, run.doer, True, order.secret)
    if order.times != 1:  # Its days are a formula, and may have come to none.
        refusal = check_repeating(run.activity, run.plan, run.doer) or refusal
    return refusal if refusal and (refusal.final or not set(refusal.codes) <= set(order.overruled.split())) else None


def why_stuck(campaign: Campaign, run: Run) -> str:
    """As things now stand, since a purse may have changed while the order was paused."""
    if run.order.state is not Stage.PAUSED:
        return run.order.reason
    refusal = refusal_to_start(campaign, run)
    when = "when the clock moves" if is_free_for(campaign, run.order) else "once they are free"
    return refusal.reason if refusal else f"It will start {when}."


def is_free_for(campaign: Campaign, order: Order) -> bool:
    return order.beside or not (order.person_id in away(campaign) or kept_by(campaign, order.person_id))


def is_still_refused(campaign: Campaign, order: Order) -> bool:
    """Any other order that is paused starts as the clock moves."""
    return order.state is Stage.PAUSED and refusal_to_start(campaign, run_of(campaign, order)) is not None
