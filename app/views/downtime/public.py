"""What the players may know about downtime."""

from collections.abc import Iterator
from itertools import takewhile

from msgspec import Struct, structs

from app.views.base import Campaign, view
from app.views.delvers import delve_is_known, delve_of
from app.views.downtime.agenda import PlannedOrder, agenda
from app.views.downtime.orders import Order, Stage, heads, lesson_of, lessons_booked, run_of
from app.views.downtime.standing import busy_spells, prisoners
from app.views.people import person, player_of, roster
from rules.audience import PUBLIC, knows
from rules.downtime.bout import Bout, Round


class PublicOrder(Struct, frozen=True):
    doing: str  # "researching Frost Lance"
    start: int | None  # None if it is not known
    end: int | None  # of the run under way, or of the first run
    under_way: bool
    or_later: bool = False  # the dates are the earliest possible
    times: int | None = 1  # None for "until stopped"
    held_up: bool = False
    private: bool = False  # The other players do not know of it.


class PublicGladiator(Struct, frozen=True):
    name: str
    hp: int
    hp_left: int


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
    return {person_id: known for person_id in roster(campaign).people if (known := known_orders(campaign, person_id))}


def known_orders(campaign: Campaign, person_id: int, reader: int = PUBLIC) -> tuple[PublicOrder, ...]:
    """A `reader` is the person's own player."""
    known = []
    if record := prisoners(campaign).get(person_id):
        doing = f"held for {record.charge}" if record.charge else "in jail"
        known.append(PublicOrder(doing, record.held_since, record.jailed_until, True))
    if (delve := delve_of(campaign, person_id)) and delve_is_known(campaign, delve):
        known.append(PublicOrder("away on a delve", delve.left_day, delve.returned_day, True))
    lesson, spells = lesson_of(campaign, person_id), busy_spells(campaign, person_id)
    known += [PublicOrder(s.doing, s.began, s.until, True) for s in spells if knows(reader, s.audience)]
    if lesson and knows(reader, lesson.audience):
        known.append(PublicOrder(_training_under(campaign, lesson), lesson.began, lesson.due, True))
    own = map(as_told, _known_plans(campaign, person_id, reader))
    return *known, *own, *_lessons_to_come(campaign, person_id, reader)


def _known_plans(campaign: Campaign, person_id: int, reader: int) -> list[PlannedOrder]:
    def is_known(planned: PlannedOrder) -> bool:
        """A pause may be caused by someone else's secret, so only their own player hears of it, and never why."""
        order = planned.run.order
        return order.audience == PUBLIC and order.state is not Stage.PAUSED

    if reader != PUBLIC:  # They gave these orders, and would miss one that waits behind a secret.
        return list(agenda(campaign, person_id, None, reader).all)
    ahead, lesson = agenda(campaign, person_id), lesson_of(campaign, person_id)
    keeping = [spell.audience for spell in busy_spells(campaign, person_id)] + ([lesson.audience] if lesson else [])
    open_to_view = all(audience == PUBLIC for audience in keeping)
    waiting = (planned for planned in ahead.orders if open_to_view or planned.run.order.under_way)
    return [*takewhile(is_known, waiting), *filter(is_known, ahead.beside)]


def _lessons_to_come(campaign: Campaign, pupil_id: int, reader: int) -> Iterator[PublicOrder]:
    """As far as the reader knows the teacher's orders."""
    for lesson in lessons_booked(campaign).get(pupil_id, ()):
        own = reader if player_of(campaign, lesson.person_id) == reader else PUBLIC
        for planned in () if lesson.under_way else _known_plans(campaign, lesson.person_id, own):
            if planned.run.order.id == lesson.id:
                yield structs.replace(as_told(planned), doing=_training_under(campaign, lesson))


def _training_under(campaign: Campaign, lesson: Order) -> str:
    return f"training under {person(campaign, lesson.person_id).name}"


def as_told(planned: PlannedOrder) -> PublicOrder:
    run, order = planned.run, planned.run.order
    or_later, paused = planned.unsure or run.activity.open_ended, order.state is Stage.PAUSED and planned.unsure
    when = planned.start, planned.first_end
    return PublicOrder(run.doing, *when, order.under_way, or_later, order.times, paused, order.secret)


@view
def public_bout(campaign: Campaign) -> PublicBout | None:
    """The bout that is waiting or being fought; one that has begun comes first."""
    rulings = [
        run_of(campaign, head).ruling for head in heads(campaign) if head.state is Stage.WAITING and not head.secret
    ]
    bout = max((ruling for ruling in rulings if isinstance(ruling, Bout)), key=lambda b: b.round > 0, default=None)
    if bout is None:
        return None
    sides = tuple(PublicGladiator(side.name, side.hp, side.hp_left) for side in bout.sides)
    return PublicBout(sides, bout.stakes.purse, bout.stakes.to_the_death, bout.round, bout.rounds, bout.ending or "")
