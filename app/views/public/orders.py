"""Who is doing what in their downtime."""

from collections.abc import Callable, Iterable

from app.views.base import Campaign, format_day, ruleset, today
from app.views.downtime.agenda import doers
from app.views.downtime.notes import DatedNote, notes_between
from app.views.downtime.orders import catalogue
from app.views.downtime.public import PublicOrder, public_orders
from app.views.downtime.standing import congregation_of
from app.views.public.bulletin import Disclosure, Downtime, Event, OrderLine, PublicDoer
from app.views.public.events import downtime_events
from app.views.public.known import as_known
from rules.downtime.ministering import Ministering
from rules.people import Person, Rank
from rules.words import capital, counted, marked_secret

DAYS_AHEAD = 28
MOST_EVENTS = 12


def order_line(campaign: Campaign, order: PublicOrder) -> OrderLine:
    date_of, now = ruleset(campaign).calendar.format_short, today(campaign)
    start, end, done = order.start, order.end, None
    later = " or later" if order.or_later else ""
    if order.held_up:
        when = "held up: ask the GM"
    elif start is None:
        when = "afterwards"
    elif end is None:
        when = f"since {date_of(start)}"
    elif order.under_way:
        when = f"until {date_of(end)}{later}" + (
            f" · {counted(end - now, 'day')} to go" if end > now and not later else ""
        )
        done = min(1.0, max(0.0, (now - start) / (end - start))) if end > start else 1.0
    else:
        when = f"{date_of(start)} to {date_of(end)}{later}"
    if order.times != 1 and end is not None and not order.held_up:
        when = f"this time {when}" if order.under_way else f"first: {when}"
    repeats = ", again and again" if order.times is None else f", {order.times:,} times" if order.times > 1 else ""
    return OrderLine(marked_secret(capital(order.doing) + repeats, order.private), when, done)


def public_doer(campaign: Campaign, who: Person, orders: Iterable[OrderLine]) -> PublicDoer:
    rules = ruleset(campaign)
    calling = rules.class_named(who.class_name)
    led = congregation_of(campaign, who.id)
    may = (
        activity.title
        for activity in catalogue(campaign).values()
        if activity.suits(calling) and activity.suits_town(rules.town.has_arena)
        if not isinstance(activity, Ministering) or (led and not led.audience)
    )
    return PublicDoer(who.name, who.calling, who.rank is Rank.RETAINER, tuple(orders), tuple(may))


def coming(campaign: Campaign, tell: Callable[[DatedNote], str]) -> tuple[Event, ...]:
    """Each dated note once, on the next day that it falls. `tell` gives no text for one that is to be left out."""
    now, first = today(campaign), dict[int, Event]()
    for day, notes in notes_between(campaign, now, now + DAYS_AHEAD).items():
        for note in notes:
            if note.id not in first and (text := tell(note)):
                first[note.id] = Event(format_day(campaign, day), "", "", text, "")
    return tuple(first.values())


def public_coming(campaign: Campaign) -> tuple[Event, ...]:
    return coming(campaign, lambda note: "" if note.secret else note.text)


def public_downtime(campaign: Campaign, disclosure: Disclosure) -> Downtime:
    orders = public_orders(campaign)
    return Downtime(
        tuple(
            public_doer(
                campaign, as_known(campaign, who), (order_line(campaign, order) for order in orders.get(who.id, ()))
            )
            for who in doers(campaign)
        ),
        downtime_events(campaign, disclosure, MOST_EVENTS),
        public_coming(campaign),
    )
