"""The one game clock."""

from msgspec import Struct

from app.actions.downtime.notes import redate_repeating_notes
from app.actions.downtime.reporting import close_report, open_report, reporting
from app.actions.downtime.scheduler import settle_day, start_what_is_ready
from app.actions.play import Play
from app.actions.recurring import wind_event_clocks
from app.actions.wounds import heal_in_town
from app.models.base import MovingDay
from app.models.delves import DelveRecord
from app.models.schema import GAME_TABLES
from app.views.base import Campaign, ruleset, today
from app.views.delvers import on_the_way_home, parties
from app.views.downtime.dated import dated_today
from app.views.downtime.due import next_due
from app.views.downtime.orders import Stage, heads
from app.views.downtime.report import latest_advance
from app.views.people import person
from rules.calendar_rows import LAST_YEAR
from rules.refusal import BadInput, Objections, check, never
from rules.stops import Stop, StopReason
from rules.words import counted, listed

MOST_YEARS = 100
WRITES_A_STRIDE = 100  # about 20 ms
LONGEST_YEAR = 200_000


class Progress(Struct, frozen=True):
    arrived: bool
    stops: tuple[Stop, ...]  # why it went no further; none if it arrived, or came to the end of its stride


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
    """Runs to the day, or to the first thing that needs the GM, or for at most `stride` eventful days."""
    play.require(check_advance(play.campaign, until))
    play.name_step(f"Advance to {play.rules.calendar.format_from(until, play.today)}")
    open_report(play, until)
    return _run(play, until, stride)


def carry_on(play: Play, stride: int | None = None, *, past_rulings: bool = False) -> Progress:
    """More of the latest advance, in the same report."""
    latest = latest_advance(play.campaign)
    if latest is None or latest.until <= play.today:
        raise BadInput("The latest advance is over.")
    if not past_rulings:
        play.require(check_advance(play.campaign, latest.until))
    play.name_step(f"Advance to {play.rules.calendar.format_from(latest.until, play.today)}")
    return _run(play, latest.until, stride)


def pass_days(play: Play, days: int) -> None:
    """The days of a delve. They cannot stop, so whatever needs the GM is left waiting, with the orders behind it."""
    if days > 0:
        until = play.today + days
        open_report(play, until)
        while not _run(play, until, None).arrived:
            pass


def _run(play: Play, until: int, stride: int | None) -> Progress:
    earlier, days = len(play.stops), 0
    wind_event_clocks(play)
    with reporting(play):
        start_what_is_ready(play, before_moving_on=True)
        while play.today < until and len(play.stops) == earlier and not _strode(play, days, stride):
            day = next_due(play.campaign, until)
            heal_in_town(play, day - play.today)
            play.set_today(day)
            settle_day(play)
            play.stops += [Stop(StopReason.WARNING, None, d.text) for d in dated_today(play.campaign) if d.stops]
            days += 1
    if play.today == until:
        play.log(f"Time passes to {play.rules.calendar.format(until)}.", topic="routine")
    return Progress(play.today == until, tuple(play.stops[earlier:]))


def _strode(play: Play, days: int, stride: int | None) -> bool:
    """By the work done and not by the time taken, since an action that stops for a question must run the same again."""
    return stride is not None and days > 0 and (days == stride or len(play.campaign.writes) > WRITES_A_STRIDE)


def set_date(play: Play, day: int) -> None:
    """Triggers nothing: each order, month, jail term and delve keeps the time that it has left."""
    calendar, shift = play.rules.calendar, day - play.today
    if abs(calendar.date(day).year) > LAST_YEAR:
        raise BadInput(f"Years run from −{LAST_YEAR:,} to {LAST_YEAR:,}.", "year")
    if not shift:
        return
    play.name_step("Set the date")
    for table in GAME_TABLES:
        if moving := [field for field in table._meta.sorted_fields if isinstance(field, MovingDay)]:
            play.campaign.execute(table.update({field: field + shift for field in moving}))
    for delve in {*parties(play.campaign), *on_the_way_home(play.campaign)}:
        last_day = None if delve.returned_day is None else delve.returned_day + shift
        play.campaign.change(DelveRecord, delve.id, left_day=delve.left_day + shift, returned_day=last_day)
    if calendar.date(day).year < calendar.date(min(0, play.today)).year:
        redate_repeating_notes(play, calendar, day)
    close_report(play)
    play.set_today(day)
    moved = f"{counted(abs(shift), 'day')} {'on' if shift > 0 else 'back'}"
    play.log(f"The GM sets the date to {calendar.format(day)}, {moved}.", topic="routine")
