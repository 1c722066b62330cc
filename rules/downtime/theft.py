"""Theft."""

from typing import Annotated

from msgspec import Meta, Struct

from rules.dice import Choices, Dice
from rules.downtime.activity import Activity, Doer, Loads, Outcome, Quote
from rules.downtime.common import Getaway, Span
from rules.downtime.thieving import CHARGED, get_away, passes_skill_check, quote_crime, roll_charge
from rules.fields import OURS, POSTS, Copper, Count, Line, Name, Rules, about, between
from rules.money import money
from rules.refusal import Objections, never
from rules.words import capital, counted

STOLEN = "stolen"


class StolenGoods(Rules, frozen=True):
    name: Annotated[Name, about("Goods", "How rare they are.", POSTS)]
    levels_per_load: Annotated[
        int, between(1, 100), about("Levels for each load", "The haul is the thief's level divided by this.", POSTS)
    ]
    fence_price: Annotated[Copper, about("A fence pays", "For one load.", OURS)]


class TheftPlan(Struct, frozen=True):
    goods: Annotated[Name, about("Goods")] = "common"
    particular: Annotated[
        Line, about("One particular kind", "Such as silk, which is harder. Leave empty to take what comes.")
    ] = ""


class Theft(Activity[TheftPlan], frozen=True):
    title = "Theft"
    Plan = TheftPlan
    needs = "thieves"
    secret = True

    weeks: Annotated[Span, about("Weeks", "How long a theft takes.", POSTS)]
    difficulty: Annotated[Count, about("Difficulty", "Of the sleight of hand check.", POSTS)]
    particular_difficulty: Annotated[Count, about("Difficulty for particular goods", "For one named kind.", POSTS)]
    goods: Annotated[
        tuple[StolenGoods, ...], Meta(min_length=1, max_length=20), about("Goods", "What there is to steal.", POSTS)
    ]
    getaway: Annotated[Getaway, about("Getaway", "After a failed check.", POSTS)]

    def first_plan(self, doer: Doer) -> TheftPlan:
        return TheftPlan(self.goods[0].name)

    def choices(self, doer: Doer) -> Choices:
        return {"goods": [(row.name, f"{capital(row.name)}, {money(row.fence_price)} a load") for row in self.goods]}

    def check(self, plan: TheftPlan, doer: Doer) -> Objections:
        if all(row.name != plan.goods for row in self.goods):
            yield never(f"The house rules have no {plan.goods} goods.", "goods")
        if not self._loads(plan, doer).number:
            yield f"A thief of level {doer.level} cannot carry off a whole load of {plan.goods} goods."

    def doing(self, plan: TheftPlan) -> str:
        return f"stealing {plan.particular or plan.goods + ' goods'}"

    def days(self, plan: TheftPlan, doer: Doer) -> int:
        return self.weeks * doer.common.week

    def quote(self, plan: TheftPlan, doer: Doer) -> Quote:
        loads = self._loads(plan, doer)
        gain = f"{counted(loads.number, 'load')}, worth {money(loads.number * loads.price)} to a fence."
        return quote_crime(doer, gain, self._difficulty(plan), lambda dice: self._verdict(plan, doer, dice))

    def resolve(self, plan: TheftPlan, doer: Doer, dice: Dice) -> Outcome:
        result = self._verdict(plan, doer, dice)
        what = plan.particular or f"{plan.goods} goods"
        if result == STOLEN:
            loads = self._loads(plan, doer)
            return Outcome(result, f"{doer.name} steals {counted(loads.number, 'load')} of {what}.", loads=loads)
        if result == CHARGED:
            charge = roll_charge(doer, self.getaway, dice)
            return Outcome(result, f"{doer.name} is caught stealing {what}.", charge=charge)
        return Outcome(result, f"{doer.name} fails to steal {what}, but gets away.")

    def _difficulty(self, plan: TheftPlan) -> int:
        return self.particular_difficulty if plan.particular else self.difficulty

    def _verdict(self, plan: TheftPlan, doer: Doer, dice: Dice) -> str:
        passed = passes_skill_check(doer, "sleight of hand", self._difficulty(plan), dice)
        return STOLEN if passed else get_away(doer, self.getaway, dice)

    def _loads(self, plan: TheftPlan, doer: Doer) -> Loads:
        goods = next(row for row in self.goods if row.name == plan.goods)
        name = f"Load of {plan.particular[:60]} ({goods.name})" if plan.particular else f"Load of {goods.name} goods"
        return Loads(name[:120], doer.level // goods.levels_per_load, goods.fence_price)
