"""Who is busy, held or jailed now."""

from msgspec import Struct

from app.views.base import Campaign, ruleset, view
from app.views.downtime.orders import Stage, heads, lesson_of, own_doing, pupils, queue_of, run_of
from app.views.downtime.standing import all_busy_spells, busy_spells, prisoners, standing
from app.views.people import person


class Engagement(Struct, frozen=True):
    doing: str  # "researching Frost Lance until 9 Thaw"
    held: bool = False  # charged or jailed, and so without a town turn
    secret: bool = False
    fragile: bool = False  # Breaking off would ruin more than the time and money spent.


def kept_by(campaign: Campaign, person_id: int, *, openly: bool = False) -> Engagement | None:
    """What keeps them from their own orders. `openly`: as if there were no secrets."""
    date_of, record = ruleset(campaign).calendar.format_short, standing(campaign, person_id)
    if record.held:
        until = record.jailed_until
        doing = f"held for {record.charge}" if record.charge or until is None else f"in jail until {date_of(until)}"
        return Engagement(doing, held=True)
    if spells := [spell for spell in busy_spells(campaign, person_id) if not (openly and spell.audience)]:
        secret = any(spell.audience for spell in spells)
        return Engagement(f"{spells[0].doing} until {date_of(spells[-1].until)}", secret=secret)
    if (lesson := lesson_of(campaign, person_id)) and not (openly and lesson.secret):
        teacher = person(campaign, lesson.person_id).name
        return Engagement(f"training under {teacher} until {date_of(lesson.due)}", secret=lesson.secret)
    return None


@view
def engagement_of(campaign: Campaign, person_id: int) -> Engagement | None:
    kept, head = kept_by(campaign, person_id), next(iter(queue_of(campaign, person_id)), None)
    if head is None or not head.under_way or (kept and kept.held):
        return kept
    date_of = ruleset(campaign).calendar.format_short
    if head.program_id:
        return Engagement(f"{own_doing(campaign, head.program_id)} until {date_of(head.due)}", secret=head.secret)
    run = run_of(campaign, head)
    if head.state is Stage.WAITING:
        when, fragile = ", and waiting for the result", True
    else:
        when = f" until {date_of(run.ends)}{' or later' if run.activity.open_ended else ''}"
        fragile = bool(run.activity.ruin)
    return Engagement(run.doing + when, secret=head.secret, fragile=fragile)


@view
def engagements(campaign: Campaign) -> dict[int, Engagement]:
    """By person id."""
    some = {*prisoners(campaign), *pupils(campaign), *(each.person_id for each in heads(campaign))}
    some.update(spell.person_id for spell in all_busy_spells(campaign))
    return {person_id: found for person_id in sorted(some) if (found := engagement_of(campaign, person_id))}
