"""A chat's orders, as they would be given."""

from collections import Counter
from collections.abc import Collection, Hashable, Sequence

from msgspec import Struct

from app.actions.downtime.batch import WantedOrder, give_orders, rehearse
from app.exchange.orders.chat import ChatReader
from app.exchange.orders.chat_line import ChatLine
from app.exchange.plan import Change, Plan, PlanLine
from app.views.base import Campaign, ruleset, today
from app.views.downtime.offers import Estimate, Timing
from app.views.downtime.orders import activity_called, all_orders, doer_for, plan_of
from app.views.downtime.standing import congregations
from app.views.people import person
from rules.downtime.congregation import Recruiting, RecruitingPlan
from rules.money import money
from rules.order_lines.writing import details_of
from rules.words import counted


class ReadOrder(Struct, frozen=True):
    line: ChatLine
    key: Hashable  # It stays the same while other lines are mended.
    estimate: Estimate | None = None  # for an order that is to be given
    known: bool = False  # The same order has been given already.


def timing_in_words(timing: Timing) -> list[str]:
    repeats = "until stopped" if timing.until_stopped else f"{timing.times} times" * (timing.times > 1)
    wait = f"in {timing.wait} day{'s' * (timing.wait != 1)}" if timing.wait else ""
    return list(filter(None, (repeats, wait, {None: "", True: "secret", False: "openly"}[timing.secret])))


def order_in_words(campaign: Campaign, wanted: WantedOrder) -> str:
    """What follows the name in a line that gives this order."""
    activity = activity_called(campaign, wanted.key)
    details = details_of(activity, doer_for(campaign, wanted.person_id, wanted.key), wanted.plan)
    return ", ".join(filter(None, (activity.title, details, *timing_in_words(wanted.timing))))


def _likeness(wanted: WantedOrder, now: int) -> Hashable:
    timing = wanted.timing
    times, not_before = None if timing.until_stopped else timing.times, now + timing.wait if timing.wait else None
    return wanted.person_id, wanted.key, wanted.plan, times, not_before


def _given_already(campaign: Campaign) -> Counter[Hashable]:
    """Not those that began before today: the same again is then the next month's order."""
    fresh = (order for order in all_orders(campaign) if not order.under_way or order.began == today(campaign))
    queued = [(o.person_id, o.activity, plan_of(campaign, o, as_given=True), o.times, o.not_before) for o in fresh]
    led = [(c.id, Recruiting.key, RecruitingPlan(c.faith, c.spending), 1, None) for c in congregations(campaign)]
    return Counter([*queued, *led])


def review(campaign: Campaign, lines: Sequence[ChatLine], turned: Collection[Hashable] = ()) -> list[ReadOrder]:
    """An order that is there already is left out, so that pasting twice is safe. `turned` reverses that for a line."""
    there, seen, found = _given_already(campaign), Counter[str](), []
    for line in lines:
        seen[line.text] += 1
        same = _likeness(line.wanted, today(campaign)) if line.wanted else None
        known, there[same] = there[same] > 0, there[same] - 1
        found.append(ReadOrder(line, (line.text, seen[line.text]), known=known))
    given = {each.key: each.line.wanted for each in found if each.line.wanted and each.known == (each.key in turned)}
    estimates = dict(zip(given, rehearse(campaign, list(given.values())), strict=True)) if given else {}
    return [ReadOrder(each.line, each.key, estimates.get(each.key), each.known) for each in found]


def plan_orders(campaign: Campaign, text: str) -> Plan:
    """An order that the rules object to is a problem here. Only Paste orders can overrule them."""
    read = review(campaign, ChatReader(campaign).read(text))
    sound = [each.line.wanted for each in read if each.line.wanted and each.estimate and not each.estimate.refusal]
    return Plan("list of orders", [_plan_line(campaign, each) for each in read], lambda play: give_orders(play, sound))


def _plan_line(campaign: Campaign, read: ReadOrder) -> PlanLine:
    line, quoted = read.line, read.estimate
    if problem := line.problem or (quoted and quoted.refusal and quoted.refusal.reason):
        return PlanLine(
            Change.PROBLEM, line.text[:60], f"Line {line.number}, “{line.text[:60]}”: {problem}", line.number
        )
    if line.wanted is None:
        return PlanLine(Change.SKIP, line.text[:60], line.why_passed or "It is not an order.", line.number)
    name, words = person(campaign, line.wanted.person_id).name, order_in_words(campaign, line.wanted)
    if quoted is None:
        return PlanLine(Change.SAME, name, words, line.number)
    start = "" if quoted.start is None else f" from {ruleset(campaign).calendar.format_short(quoted.start)}"
    cost = f", for {money(quoted.cost.total)}" if quoted.cost.total else ""
    return PlanLine(Change.ADD, name, f"{words}: {counted(quoted.days, 'day')}{start}{cost}", line.number)
