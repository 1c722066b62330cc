"""Who is busy, held or jailed now."""

from msgspec import Struct

from app.views.base import Campaign, ruleset, view
from app.views.downtime.orders import Stage, heads, lessons, task_of
from app.views.downtime.standing import prisoners
from app.views.people import person


class Engagement(Struct, frozen=True):
    doing: str  # "researching Frost Lance until 9 Thaw"
    held: bool = False  # charged or jailed, and so without a town turn
    secret: bool = False
    warning: str = ""  # what breaking off would ruin


@view
def engagements(campaign: Campaign) -> dict[int, Engagement]:
    """By person id."""
    spell = ruleset(campaign).calendar.spell_short
    found = {}
    for pupil, lesson in lessons(campaign).items():
        teacher = person(campaign, lesson.person_id).name
        found[pupil] = Engagement(f"training under {teacher} until {spell(lesson.due)}", secret=lesson.secret)
    for head in heads(campaign):
        if head.under_way:
            task = task_of(campaign, head)
            if head.state is Stage.WAITING:
                when, warning = ", and waiting for the result", "It ends with no result."
            else:
                when = f" until {spell(task.ends)}{' or later' if task.activity.open_ended else ''}"
                warning = task.activity.ruin
            found[head.person_id] = Engagement(task.doing + when, secret=head.secret, warning=warning)
    for prisoner in prisoners(campaign).values():
        until = prisoner.jailed_until
        doing = f"held for {prisoner.charge}" if prisoner.charge or until is None else f"in jail until {spell(until)}"
        found[prisoner.id] = Engagement(doing, held=True)
    return found
