"""The queues of orders, and what an activity is told about whoever does it."""

from enum import StrEnum
from functools import lru_cache
from typing import Any

import msgspec
from msgspec import Struct

from app.models.downtime import OrderRecord, TermsRecord
from app.stored_rules import read_terms
from app.views.base import Campaign, ruleset, today, view
from app.views.downtime.standing import congregation_of, spells, standing
from app.views.people import person, roster
from rules.downtime.activity import Activity, Doer, pupils_of
from rules.downtime.catalogue import DowntimeRules
from rules.refusal import BadInput


class Stage(StrEnum):
    QUEUED = "queued"
    PAUSED = "paused"  # refused when it came to start
    RUNNING = "running"
    OWING = "owing"  # between one step's result and the next one's cost, on the same day
    WAITING = "waiting"  # for the GM to give the result


class Order(Struct, frozen=True):
    id: int
    person_id: int
    position: int
    activity: str
    plan: str
    times: int | None
    not_before: int | None
    secret: bool
    overruled: str
    state: Stage
    reason: str
    begun_plan: str
    terms_id: int | None
    began: int
    due: int
    step: int
    level: int
    in_a_row: int
    ruling: str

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
    def ruling(self) -> Any:
        return msgspec.json.decode(self.order.ruling, type=self.activity.Ruling or Any)

    @property
    def ends(self) -> int:
        """The earliest end of the run under way."""
        return (
            self.order.due + self.activity.least_days(self.plan, self.doer) - self.activity.days(self.plan, self.doer)
        )


class _Terms(Struct):
    text: str


_decode_terms = lru_cache(maxsize=16)(read_terms)


@view
def terms(campaign: Campaign, terms_id: int | None) -> DowntimeRules:
    stored = None if terms_id is None else campaign.row(TermsRecord, _Terms, terms_id)
    return _decode_terms(stored.text) if stored else ruleset(campaign).downtime


@view
def queues(campaign: Campaign) -> dict[int, list[Order]]:
    """By person id, for those who have any orders."""
    found: dict[int, list[Order]] = {}
    for row in sorted(campaign.rows(OrderRecord, Order), key=lambda order: (order.person_id, order.position)):
        found.setdefault(row.person_id, []).append(row)
    return found


def heads(campaign: Campaign) -> list[Order]:
    return [queue[0] for queue in queues(campaign).values()]


@view
def order(campaign: Campaign, order_id: int) -> Order:
    if found := campaign.row(OrderRecord, Order, order_id):
        return found
    raise BadInput("That order is no longer there.")


def plan_of(campaign: Campaign, order: Order, *, as_given: bool = False) -> Any:
    plan_type = ruleset(campaign).downtime.activity(order.activity).Plan
    return msgspec.json.decode(order.begun_plan if order.under_way and not as_given else order.plan, type=plan_type)


def run_of(campaign: Campaign, order: Order) -> Run:
    rules = terms(campaign, order.terms_id if order.under_way else None)
    doer = doer_for(campaign, order.person_id, order.activity)
    if order.under_way:
        doer = msgspec.structs.replace(
            doer, common=rules.common, level=order.level, step=order.step, in_a_row=order.in_a_row
        )
    return Run(order, rules.activity(order.activity), plan_of(campaign, order), doer)


@view
def doer_for(campaign: Campaign, person_id: int, key: str) -> Doer:
    """For an activity that would start today. Only what the activity's plan can name is fetched."""
    rules, now = ruleset(campaign), today(campaign)
    who, record, congregation = (
        person(campaign, person_id),
        standing(campaign, person_id),
        congregation_of(campaign, person_id),
    )
    asked = rules.downtime.activity(key).Plan.__struct_fields__
    return Doer(
        who,
        rules.class_named(who.class_name),
        rules.downtime.common,
        who.level,
        has_arena=rules.town.has_arena,
        company=roster(campaign).people if "pupils" in asked else {},
        library=record.library,
        faith=congregation.faith if congregation else "",
        spending=congregation.spending if congregation else None,
        energy=congregation.energy if congregation else 0,
        energy_days=congregation.month_ends - now if congregation else 0,
        spells=frozenset(spell.name.casefold() for spell in (spells(campaign, person_id) if "spell" in asked else ())),
        skill_die=record.skill_die,
        skill_modifier=record.skill_modifier,
        in_a_row=record.in_a_row if (record.last_activity, record.last_ended) == (key, now) else 0,
    )


@view
def lessons(campaign: Campaign) -> dict[int, Order]:
    """For each pupil, the order under way that keeps them busy."""
    under_way = (head for head in heads(campaign) if head.under_way)
    return {pupil: head for head in under_way for pupil in pupils_of(plan_of(campaign, head))}
