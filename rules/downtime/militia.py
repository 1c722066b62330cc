"""Drilling militia."""

from typing import Annotated

from msgspec import Meta, Struct

from rules.dice import Choices, Dice
from rules.downtime.activity import Activity, Cost, Doer, Outcome, Quote
from rules.downtime.common import Span
from rules.effects import (
    RaiseMilitia,
)
from rules.fields import OURS, POSTS, Copper, Count, Name, Quantity, about
from rules.refusal import Objections, objection
from rules.words import counted


class MilitiaPlan(Struct, frozen=True):
    recruits: Annotated[Quantity, about("Recruits", "Untrained level-0 humans.")]
    weapon: Annotated[Name, about("Weapon")]
    emergency: Annotated[bool, about("Emergency", "Quicker, for fewer recruits.")] = False


class Militia(Activity[MilitiaPlan], frozen=True):
    key = "militia"
    title = "Drilling militia"
    Plan = MilitiaPlan
    needs = "fights"
    shows_level = True

    months: Annotated[Span, about("Months", "How long a drill takes.", POSTS)]
    per_level: Annotated[Count, about("Recruits for each level", "Of the fighter who drills them.", POSTS)]
    emergency_weeks: Annotated[Span, about("Weeks in an emergency", "How long a hurried drill takes.", POSTS)]
    emergency_per_level: Annotated[
        Count, about("Recruits for each level in an emergency", "Of the fighter who drills them.", POSTS)
    ]
    per_recruit: Annotated[Copper, about("Cost for each recruit", "Paid by the fighter.", OURS)]
    hp: Annotated[Count, about("Hit points gained", "By each recruit.", POSTS)]
    weapons: Annotated[
        tuple[Name, ...], Meta(min_length=1, max_length=50), about("Simple weapons", "A company learns one.", POSTS)
    ]

    def first_plan(self, doer: Doer) -> MilitiaPlan:
        return MilitiaPlan(max(1, self._most(doer)), self.weapons[0])

    def usual_figures(self, plan: MilitiaPlan, doer: Doer) -> dict[str, int]:
        return {"recruits": max(1, self._most(doer, plan.emergency))}

    def _most(self, doer: Doer, emergency: bool = False) -> int:
        return doer.level * (self.emergency_per_level if emergency else self.per_level)

    def choices(self, doer: Doer) -> Choices:
        return {"weapon": [(weapon, weapon) for weapon in self.weapons]}

    def check(self, plan: MilitiaPlan, doer: Doer) -> Objections:
        if plan.recruits > (most := self._most(doer, plan.emergency)):
            limit = f"at most {counted(most, 'recruit')} in {self.days(plan, doer)} days"
            yield objection("too_many", f"{doer.name} can drill {limit}.")

    def doing(self, plan: MilitiaPlan) -> str:
        return f"drilling {plan.recruits:,} militia"

    def days(self, plan: MilitiaPlan, doer: Doer) -> int:
        return self.emergency_weeks * doer.common.week if plan.emergency else self.months * doer.common.month

    def cost(self, plan: MilitiaPlan, doer: Doer) -> Cost:
        return Cost(self.per_recruit * plan.recruits)

    def quote(self, plan: MilitiaPlan, doer: Doer) -> Quote:
        return Quote(f"A company of {counted(plan.recruits, 'warrior')}: {plan.weapon}, {self._training()}.")

    def resolve(self, plan: MilitiaPlan, doer: Doer, dice: Dice) -> Outcome:
        text = f"{doer.name} has drilled a company of {counted(plan.recruits, 'warrior')} with the {plan.weapon}."
        return Outcome("drilled", text, (RaiseMilitia(plan.recruits, plan.weapon, self._training()),))

    def _training(self) -> str:
        return f"+{self.hp} hp, light armour"
