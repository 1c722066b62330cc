"""The one game clock."""

from msgspec import Struct, structs

from app.actions.downtime import runs
from app.actions.downtime.scheduler import next_event, settle_day, start_what_is_ready
from app.actions.downtime.scribe import Scribe, encoded
from app.actions.play import Play
from app.models.downtime import AdvanceRecord, CongregationRecord, OrderRecord, ReportRecord, StandingRecord
from app.models.town import ONLY_ROW
from app.views.base import Campaign, ruleset, today
from app.views.downtime.orders import Stage, heads, lessons, plan_of, queues, run_of
from app.views.downtime.report import latest_advance
from app.views.people import person
from rules.calendar import LAST_YEAR
from rules.downtime.activity import Outcome, pupils_of
from rules.refusal import BadInput, Objections, check, never
from rules.words import counted, listed

MOST_YEARS = 100
LONGEST_YEAR = 200_000


class Progress(Struct, frozen=True):
    arrived: bool
    needs_gm: bool


@check
def check_advance(campaign: Campaign, until: int) -> Objections:
    now, calendar = today(campaign), ruleset(campaign).calendar
    if until <= now:
        yield never("The clock only moves forward. To go back, undo or set the date.")
    start, end = calendar.date(now), calendar.date(min(until, now + (MOST_YEARS + 1) * LONGEST_YEAR))
    if (end.year - MOST_YEARS, end.month, end.day) > (start.year, start.month, start.day):
        yield never(f"The clock moves at most {MOST_YEARS} years at a time.")
    if end.year > LAST_YEAR:
        yield never(f"The calendar ends with year {LAST_YEAR:,}.")
    if waiting := [person(campaign, head.person_id).name for head in heads(campaign) if head.state is Stage.WAITING]:
        yield f"The clock is waiting for you to give the result for {listed(waiting)}."


def advance(play: Play, until: int, stride: int | None = None) -> Progress:
    """Runs to the day, or to the first thing that needs the GM, or for `stride` days on which anything happens."""
    play.require(check_advance(play.campaign, until))
    play.name_step(f"Advance to {play.rules.calendar.format_short(until)}")
    _open_report(play, until)
    return _run(Scribe(play, reporting=True), until, stride)


def carry_on(play: Play, stride: int | None = None, *, past_rulings: bool = False) -> Progress:
    """More of the latest advance, in the same report."""
    latest = latest_advance(play.campaign)
    if latest is None or latest.until <= play.today:
        raise BadInput("The latest advance is over.")
    if not past_rulings:
        play.require(check_advance(play.campaign, latest.until))
    play.name_step(f"Advance to {play.rules.calendar.format_short(latest.until)}")
    return _run(Scribe(play, reporting=True), latest.until, stride)


def pass_days(play: Play, days: int) -> None:
    """The days of a delve. They cannot stop, so whatever needs the GM is left waiting, with the orders behind it."""
    if days > 0:
        until = play.today + days
        _open_report(play, until)
        while not _run(Scribe(play, reporting=True), until, None).arrived:
            pass


def _open_report(play: Play, until: int) -> None:
    play.campaign.remove_where(ReportRecord)
    play.campaign.remove(AdvanceRecord, ONLY_ROW)
    play.campaign.add(AdvanceRecord, id=ONLY_ROW, began=play.today, until=until)


def _run(scribe: Scribe, until: int, stride: int | None) -> Progress:
    play, days = scribe.play, 0
    start_what_is_ready(scribe, before_moving_on=True)
    while play.today < until and not scribe.needs_gm and days != stride:
        play.set_today(next_event(play.campaign, until))
        settle_day(scribe)
        days += 1
    if play.today == until:
        play.log(f"Time passes to {play.rules.calendar.format(until)}.", topic="routine")
    return Progress(play.today == until, scribe.needs_gm)


def set_date(play: Play, day: int) -> None:
    """Triggers nothing: each order, month and jail term keeps the time that it has left."""
    calendar, shift = play.rules.calendar, day - play.today
    if abs(calendar.date(day).year) > LAST_YEAR:
        raise BadInput(f"Years run from −{LAST_YEAR:,} to {LAST_YEAR:,}.", "year")
    if not shift:
        return
    play.name_step("Set the date")
    for table, columns in (
        (OrderRecord, ("not_before", "began", "due")),
        (StandingRecord, ("held_since", "jailed_until", "last_ended")),
        (CongregationRecord, ("month_began", "month_ends")),
    ):
        play.campaign.execute(table.update({column: getattr(table, column) + shift for column in columns}))
    play.campaign.remove_where(ReportRecord)
    play.campaign.remove(AdvanceRecord, ONLY_ROW)
    play.set_today(day)
    moved = f"{counted(abs(shift), 'day')} {'on' if shift > 0 else 'back'}"
    play.log(f"The GM sets the date to {calendar.format(day)}, {moved}.", topic="routine")


def break_off(play: Play, person_id: int, why: str) -> None:
    """Ends what they are doing now, with no refund. Queued orders and later repeats stay."""
    scribe, campaign, name = Scribe(play), play.campaign, play.person(person_id).name
    because = f" ({why})" if why else ""
    for head in heads(campaign):
        if not head.under_way:
            continue
        plan = plan_of(campaign, head)
        rest = tuple(pupil for pupil in pupils_of(plan) if pupil != person_id)
        if head.person_id == person_id:
            run = run_of(campaign, head)
            text = f"{name} breaks off {run.doing}{because}. {run.activity.ruin}".rstrip()
            runs.finish(scribe, run, Outcome("broken off", text), whole=False)
        elif rest != pupils_of(plan):
            text = f"{name} leaves {play.person(head.person_id).name}'s lessons{because}"
            if rest:
                play.campaign.change(OrderRecord, head.id, begun_plan=encoded(structs.replace(plan, pupils=rest)))
                scribe.tell(person_id, f"{text}.", secret=head.secret)
            else:
                outcome = Outcome("broken off", f"{text}, and no pupil is left.")
                runs.finish(scribe, run_of(campaign, head), outcome, whole=False)


def drop_orders(play: Play, person_id: int) -> None:
    """For someone who leaves play. A congregation waits as it is, in case they come back."""
    campaign = play.campaign
    if person_id in queues(campaign) or person_id in lessons(campaign):
        break_off(play, person_id, "out of play")
    for order in [order for queue in queues(campaign).values() for order in queue]:
        plan = plan_of(campaign, order, as_given=True)
        rest = tuple(pupil for pupil in pupils_of(plan) if pupil != person_id)
        if order.person_id == person_id or (pupils_of(plan) and not rest and not order.under_way):
            play.campaign.remove(OrderRecord, order.id)
        elif rest != pupils_of(plan):
            play.campaign.change(OrderRecord, order.id, plan=encoded(structs.replace(plan, pupils=rest)))
