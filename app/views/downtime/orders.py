"""The queues of orders, and what an activity is told about whoever does it."""

from enum import StrEnum
from functools import lru_cache
from typing import Any

import msgspec
from msgspec import Struct

from app.models.downtime import OrderRecord, StandingRecord, TermsRecord
from app.models.procedures import ProgramRecord
from app.models.queries import prepared
from app.models.town import PersonRecord
from app.stored_rules import read_terms
from app.views.base import Campaign, ruleset, today, view
from app.views.downtime.standing import congregation_of, spells, standing
from app.views.gear import might
from app.views.people import labelled, person, roster
from rules.audience import PUBLIC
from rules.downtime.activity import Activity, Doer, doing_of, pupils_of
from rules.downtime.catalogue import DowntimeRules, built_in
from rules.gear import Might
from rules.people import Person, Status
from rules.procedures.definitions import ActivityDefinition
from rules.refusal import BadInput
from rules.words import capital


class Stage(StrEnum):
    QUEUED = "queued"
    PAUSED = "paused"  # refused when it came to start
    RUNNING = "running"
    OWING = "owing"  # between one step's result and the next one's cost, until the clock moves at the latest
    WAITING = "waiting"  # for the GM to give the result
    FAILED = "failed"  # Its steps could not be run, and it waits for the GM to mend them.


class Order(Struct, frozen=True):
    id: int
    person_id: int
    position: int
    activity: str
    plan: str
    times: int | None
    not_before: int | None
    entry_id: int | None
    audience: int
    beside: bool
    overruled: str
    state: Stage
    reason: str
    begun_plan: str
    terms_id: int | None
    program_id: int | None
    began: int
    due: int
    step: int
    level: int
    in_a_row: int
    ruling: str

    @property
    def secret(self) -> bool:
        return self.audience != PUBLIC

    @property
    def under_way(self) -> bool:
        return self.state not in (Stage.QUEUED, Stage.PAUSED)


class Run(Struct, frozen=True):
    """An order read out: under the terms it started with, or today's if it has not started."""

    order: Order
    activity: Activity[Any]
    plan: Any
    doer: Doer

    @property
    def doing(self) -> str:
        return self.activity.doing(self.plan)

    @property
    def reason(self) -> str:
        """For the ledger."""
        return self.activity.title if self.activity.program else capital(self.doing)

    @property
    def ruling(self) -> Any:
        return msgspec.json.decode(self.order.ruling, type=self.activity.Ruling or Any)

    @property
    def ends(self) -> int:
        """The earliest end of the run under way."""
        begun = 0 if self.order.state is Stage.OWING else self.activity.days(self.plan, self.doer)
        return self.order.due + self.activity.least_days(self.plan, self.doer) - begun


class _Terms(Struct):
    text: str


class _KeptDefinition(Struct):
    definition: ActivityDefinition


_decode_terms = lru_cache(maxsize=16)(read_terms)


@view
def terms(campaign: Campaign, terms_id: int | None) -> DowntimeRules:
    stored = None if terms_id is None else campaign.row(TermsRecord, _Terms, terms_id)
    return _decode_terms(stored.text) if stored else ruleset(campaign).downtime


@view
def catalogue(campaign: Campaign) -> dict[str, Activity[Any]]:
    """Every activity that can be ordered, by key."""
    rules = ruleset(campaign)
    found = built_in(rules.downtime)
    for definition in rules.procedures.offered(ActivityDefinition):
        from rules.downtime.own import OwnTerms, own_activity

        own = own_activity(OwnTerms(definition, rules.program(definition)))
        found[own.key] = own
    return found


def activity_called(campaign: Campaign, key: str) -> Activity[Any]:
    if found := catalogue(campaign).get(key):
        return found
    raise BadInput("That activity is no longer in the house rules.")


@view
def all_orders(campaign: Campaign) -> list[Order]:
    return sorted(campaign.rows(OrderRecord, Order), key=lambda order: (order.person_id, order.beside, order.position))


@view
def orders_of(campaign: Campaign, person_id: int) -> list[Order]:
    """Their queue, then any that run beside it."""
    return sorted(campaign.rows(OrderRecord, Order, person_id=person_id), key=lambda o: (o.beside, o.position))


def queue_of(campaign: Campaign, person_id: int) -> list[Order]:
    return [order for order in orders_of(campaign, person_id) if not order.beside]


@view
def heads(campaign: Campaign) -> list[Order]:
    """The first of each queue, and all that run beside one."""
    firsts: dict[tuple[int, int], Order] = {}
    for each in all_orders(campaign):
        firsts.setdefault((each.person_id, each.beside and each.id), each)
    return list(firsts.values())


@view
def order(campaign: Campaign, order_id: int) -> Order:
    if found := campaign.row(OrderRecord, Order, order_id):
        return found
    raise BadInput("That order is no longer there.")


@view
def _kept_activity(campaign: Campaign, program_id: int) -> Activity[Any]:
    from app.views.situations import stored_text
    from rules.downtime.own import OwnTerms, own_activity

    return own_activity(msgspec.json.decode(stored_text(campaign, program_id), type=OwnTerms))


@view
def own_doing(campaign: Campaign, program_id: int) -> str:
    """Without reading its steps, which a launch cannot wait for."""
    [kept] = campaign.rows(ProgramRecord, _Terms, id=program_id)
    return doing_of(msgspec.json.decode(kept.text, type=_KeptDefinition).definition.name)


def activity_of(campaign: Campaign, order: Order) -> Activity[Any]:
    """A queued order follows today's rules, as long as they have its activity."""
    if order.program_id and (order.under_way or order.activity not in catalogue(campaign)):
        return _kept_activity(campaign, order.program_id)
    if order.under_way:
        kept: Activity[Any] = getattr(terms(campaign, order.terms_id), order.activity)
        return kept
    return activity_called(campaign, order.activity)


def plan_of(campaign: Campaign, order: Order, *, as_given: bool = False) -> Any:
    text = order.begun_plan if order.under_way and not as_given else order.plan
    return activity_of(campaign, order).read_plan(text)


def run_of(campaign: Campaign, order: Order) -> Run:
    activity, plan = activity_of(campaign, order), plan_of(campaign, order)
    doer = doer_with(campaign, order.person_id, activity, plan)
    if order.under_way:
        common = terms(campaign, order.terms_id).common
        doer = msgspec.structs.replace(doer, common=common, level=order.level, step=order.step, in_a_row=order.in_a_row)
    return Run(order, activity, plan, doer)


@view
def doer_for(campaign: Campaign, person_id: int, key: str) -> Doer:
    """For an activity that would start today, and has no plan yet."""
    return doer_with(campaign, person_id, activity_called(campaign, key), None)


def doer_with(campaign: Campaign, person_id: int, activity: Activity[Any], plan: Any) -> Doer:
    """Only what the plan names is fetched or, with none, what it can name."""
    rules, now, asked = ruleset(campaign), today(campaign), activity.Plan.__struct_fields__
    who, record, led = person(campaign, person_id), standing(campaign, person_id), congregation_of(campaign, person_id)
    if plan is None:
        others = roster(campaign).people if "pupils" in asked else {}
    else:
        named = [row for pupil in pupils_of(plan) for row in campaign.rows(PersonRecord, Person, id=pupil)]
        others = {pupil.id: pupil for pupil in labelled(campaign, named) if pupil.status is Status.ACTIVE}
    doer = Doer(
        who,
        rules.class_named(who.class_name),
        rules.downtime.common,
        who.level,
        has_arena=rules.town.has_arena,
        others=others,
        library=record.library,
        faith=led.faith if led else "",
        spending=led.spending if led else None,
        spent_today=0 if not led else (led.spent or 0) if led.month_began == now else None,
        faith_is_secret=bool(led and led.audience),
        energy=led.energy if led else 0,
        energy_days=led.month_ends - now if led else 0,
        spells=frozenset(spell.name.casefold() for spell in (spells(campaign, person_id) if "spell" in asked else ())),
        skill_die=record.skill_die,
        skill_modifier=record.skill_modifier,
        might=might(campaign, person_id) if activity.needs == "fights" else Might(),
        in_a_row=record.in_a_row if (record.last_activity, record.last_ended) == (activity.key, now) else 0,
    )
    if steps := activity.program:
        from app.views.situations import askable_items, situation

        items = askable_items(campaign, person_id) if asked else ()
        return msgspec.structs.replace(doer, situation=situation(campaign, steps, person_id, person_id), items=items)
    return doer


def lesson_of(campaign: Campaign, person_id: int) -> Order | None:
    """The order under way that keeps a pupil busy."""
    lesson_id = standing(campaign, person_id).lesson_id
    return None if lesson_id is None else order(campaign, lesson_id)


@view
def lessons_booked(campaign: Campaign) -> dict[int, list[Order]]:
    """By pupil, the orders that name them, under way or not."""
    found: dict[int, list[Order]] = {}
    for each in all_orders(campaign):
        for pupil in pupils_of(plan_of(campaign, each)):
            found.setdefault(pupil, []).append(each)
    return found


_pupils = prepared(lambda: StandingRecord.select(StandingRecord.id).where(StandingRecord.lesson_id > 0))


@view
def pupils(campaign: Campaign) -> list[int]:
    return [pupil for (pupil,) in campaign.execute(_pupils())]
