"""Who is busy, held or jailed now."""

from msgspec import Struct

from app.views.base import Campaign, ruleset, view
from app.views.downtime.orders import Stage, heads, lessons, run_of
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
    date_of = ruleset(campaign).calendar.format_short
    found = {}
    for pupil, lesson in lessons(campaign).items():
        teacher = person(campaign, lesson.person_id).name
        found[pupil] = Engagement(f"training under {teacher} until {date_of(lesson.due)}", secret=lesson.secret)
    for head in heads(campaign):
        if head.under_way:
            run = run_of(campaign, head)
            if head.state is Stage.WAITING:
                when, warning = ", and waiting for the result", "It ends with no result."
            else:
                when = f" until {date_of(run.ends)}{' or later' if run.activity.open_ended else ''}"
                warning = run.activity.ruin
            found[head.person_id] = Engagement(run.doing + when, secret=head.secret, warning=warning)
    for prisoner in prisoners(campaign).values():
        until = prisoner.jailed_until
        doing = f"held for {prisoner.charge}" if prisoner.charge or until is None else f"in jail until {date_of(until)}"
        found[prisoner.id] = Engagement(doing, held=True)
    return found
