"""What the players may know about downtime."""

from itertools import takewhile

from msgspec import Struct

from app.views.base import Campaign, view
from app.views.downtime.agenda import PlannedOrder, agenda
from app.views.downtime.orders import Stage, heads, lesson_of, run_of
from app.views.downtime.standing import busy_spells, prisoners
from app.views.people import person, roster
from rules.downtime.bout import Bout, Round


class PublicOrder(Struct, frozen=True):
    activity: str  # its key in the ruleset, or "jail"
    doing: str  # "researching Frost Lance"
    start: int | None  # None if it is not known
    end: int | None  # of the run under way, or of the first run
    under_way: bool
    or_later: bool = False  # the dates are the earliest possible
    times: int | None = 1  # None for "until stopped"


class PublicGladiator(Struct, frozen=True):
    name: str
    hp: int
    hp_left: int
    gear: str = ""  # an opponent's


class PublicBout(Struct, frozen=True):
    sides: tuple[PublicGladiator, ...]  # the fighter, then the opponents
    purse: int
    to_the_death: bool
    round: int
    rounds: tuple[Round, ...]
    ending: str  # "won", "lost" or "drawn"; empty while it goes on


@view
def public_orders(campaign: Campaign) -> dict[int, tuple[PublicOrder, ...]]:
    """By person id. A secret order, and everything behind it, looks the same as having no orders."""
    return {person_id: known for person_id in roster(campaign).people if (known := _known(campaign, person_id))}


def _is_known(planned: PlannedOrder) -> bool:
    """A pause may be caused by someone else's secret."""
    return not planned.run.order.secret and planned.run.order.state is not Stage.PAUSED


def _known(campaign: Campaign, person_id: int) -> tuple[PublicOrder, ...]:
    known = []
    if record := prisoners(campaign).get(person_id):
        doing = f"held for {record.charge}" if record.charge else "in jail"
        known.append(PublicOrder("jail", doing, record.held_since, record.jailed_until, True))
    lesson, spells, ahead = (
        lesson_of(campaign, person_id),
        busy_spells(campaign, person_id),
        agenda(campaign, person_id),
    )
    known += [PublicOrder("busy", s.doing, s.began, s.until, True) for s in spells if not s.audience]
    if lesson and not lesson.secret:
        doing = f"training under {person(campaign, lesson.person_id).name}"
        known.append(PublicOrder(lesson.activity, doing, lesson.began, lesson.due, True))
    waiting = () if (lesson and lesson.secret) or any(spell.audience for spell in spells) else ahead.orders
    for planned in (*takewhile(_is_known, waiting), *filter(_is_known, ahead.beside)):
        run, order = planned.run, planned.run.order
        or_later = planned.unsure or run.activity.open_ended
        dates = planned.start, planned.first_end
        known.append(PublicOrder(order.activity, run.doing, *dates, order.under_way, or_later, order.times))
    return tuple(known)


@view
def public_bout(campaign: Campaign) -> PublicBout | None:
    """The bout that is waiting or being fought; one that has begun comes first."""
    rulings = [
        run_of(campaign, head).ruling for head in heads(campaign) if head.state is Stage.WAITING and not head.secret
    ]
    bout = max((ruling for ruling in rulings if isinstance(ruling, Bout)), key=lambda b: b.round > 0, default=None)
    if bout is None:
        return None
    sides = tuple(
        PublicGladiator(side.name, side.hp, side.hp_left, side.gear * (at > 0)) for at, side in enumerate(bout.sides)
    )
    return PublicBout(sides, bout.stakes.purse, bout.stakes.to_the_death, bout.round, bout.rounds, bout.ending or "")
