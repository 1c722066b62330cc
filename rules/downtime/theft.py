"""Theft."""

from typing import Annotated

from msgspec import Meta, Struct

from rules.dice import Choices, Dice
from rules.downtime.activity import Activity, Doer, Outcome, Quote
from rules.downtime.common import Getaway, Span
from rules.downtime.thieving import CHARGED, get_away, passes_skill_check, quote_crime, roll_charge
from rules.effects import (
    Charge,
    Give,
)
from rules.fields import OURS, POSTS, Copper, Count, Identified, Line, Name, about, between
from rules.market import Item
from rules.money import money
from rules.refusal import Objections, never, objection
from rules.sheets import ItemSheet
from rules.words import capital, counted

STOLEN = "stolen"
LOAD = "Load of "


class StolenGoods(Identified, frozen=True):
    name: Annotated[Name, about("Goods", "How rare they are.", POSTS)]
    levels_per_load: Annotated[
        int, between(1, 100), about("Levels for each load", "The haul is the thief's level divided by this.", POSTS)
    ]
    fence_price: Annotated[Copper, about("A fence pays", "For one load.", OURS)]


def is_load(item: Item) -> bool:
    return item.loot and item.name.startswith(LOAD)


class TheftPlan(Struct, frozen=True):
    goods: Annotated[Name, about("Goods")] = "common"
    particular: Annotated[
        Line, about("One particular kind", "Such as silk, which is harder. Leave empty to take what comes.")
    ] = ""


class Theft(Activity[TheftPlan], frozen=True):
    key = "theft"
    title = "Theft"
    Plan = TheftPlan
    needs = "thieves"
    shows_level = True
    secret = True

    weeks: Annotated[Span, about("Weeks", "How long a theft takes.", POSTS)]
    difficulty: Annotated[Count, about("Difficulty", "Of the sleight of hand check.", POSTS)]
    particular_difficulty: Annotated[Count, about("Difficulty for particular goods", "For one named kind.", POSTS)]
    goods: Annotated[
        tuple[StolenGoods, ...], Meta(min_length=1, max_length=20), about("Goods", "What there is to steal.", POSTS)
    ]
    getaway: Annotated[Getaway, about("Getaway", "After a failed check.", POSTS)]

    def first_plan(self, doer: Doer) -> TheftPlan:
        return TheftPlan(self.goods[0].id)

    def choices(self, doer: Doer) -> Choices:
        return {"goods": [(row.id, f"{capital(row.name)}, {money(row.fence_price)} a load") for row in self.goods]}

    def check(self, plan: TheftPlan, doer: Doer) -> Objections:
        if all(row.id != plan.goods for row in self.goods):
            yield never(f"The house rules have no {plan.goods} goods.", "goods")
        if not self._loads(plan, doer).quantity:
            goods = self._goods(plan)
            yield objection("no_load", f"A thief of level {doer.level} cannot carry off a whole load of {goods}.")

    def doing(self, plan: TheftPlan) -> str:
        return f"stealing {plan.particular or self._goods(plan)}"

    def days(self, plan: TheftPlan, doer: Doer) -> int:
        return self.weeks * doer.common.week

    def quote(self, plan: TheftPlan, doer: Doer) -> Quote:
        loads = self._loads(plan, doer)
        gain = f"{counted(loads.quantity, 'load')}, worth {money(loads.quantity * loads.price)} to a fence."
        return quote_crime(doer, gain, self._difficulty(plan), lambda dice: self._verdict(plan, doer, dice))

    def resolve(self, plan: TheftPlan, doer: Doer, dice: Dice) -> Outcome:
        result = self._verdict(plan, doer, dice)
        what = plan.particular or self._goods(plan)
        if result == STOLEN:
            loads = self._loads(plan, doer)
            text = f"{doer.name} steals {counted(loads.quantity, 'load')} of {what}."
            return Outcome(result, text, (Give(loads),) if loads.quantity else ())
        if result == CHARGED:
            charge = roll_charge(doer, self.getaway, dice)
            return Outcome(result, f"{doer.name} is caught stealing {what}.", (Charge(charge),))
        return Outcome(result, f"{doer.name} fails to steal {what}, but gets away.")

    def _difficulty(self, plan: TheftPlan) -> int:
        return self.particular_difficulty if plan.particular else self.difficulty

    def _verdict(self, plan: TheftPlan, doer: Doer, dice: Dice) -> str:
        passed = passes_skill_check(doer, "sleight of hand", self._difficulty(plan), dice)
        return STOLEN if passed else get_away(doer, self.getaway, dice)

    def _goods(self, plan: TheftPlan) -> str:
        return f"{next((row.name for row in self.goods if row.id == plan.goods), plan.goods)} goods"

    def _loads(self, plan: TheftPlan, doer: Doer) -> ItemSheet:
        goods = next(row for row in self.goods if row.id == plan.goods)
        name = LOAD + (f"{plan.particular[:60]} ({goods.name})" if plan.particular else f"{goods.name} goods")
        return ItemSheet(name[:120], doer.level // goods.levels_per_load, goods.fence_price, loot=True)
