"""A project on the GM's terms."""

from enum import StrEnum
from typing import Annotated

from msgspec import Struct

from rules.dice import Dice
from rules.downtime.activity import Activity, Cost, Job, Loads, Outcome, Quote
from rules.fields import OURS, Copper, Name, about, between


class Work(StrEnum):
    MAGIC_ITEM = "magic item"
    RITUAL = "ritual"
    CONSTRUCT = "construct"
    BUILDING = "building"
    OTHER = "other"


class Undertaking(Struct, frozen=True):
    name: Annotated[Name, about("Name")] = ""
    kind: Annotated[Work, about("Kind", "Spiritual energy pays toward magic and building.")] = Work.MAGIC_ITEM
    cost: Annotated[Copper, about("Cost")] = 0
    days: Annotated[int, between(1, 36_500), about("Days")] = 7


class Project(Activity[Undertaking], frozen=True):
    title = "Project"
    Plan = Undertaking

    energy_pays_for_other: Annotated[
        bool, about("Energy pays for “other”", "Spiritual energy pays toward a project of any kind.", OURS)
    ]

    def doing(self, plan: Undertaking) -> str:
        return f"working on {plan.name}"

    def days(self, plan: Undertaking, job: Job) -> int:
        return plan.days

    def cost(self, plan: Undertaking, job: Job) -> Cost:
        return Cost(magic=plan.cost) if plan.kind is not Work.OTHER or self.energy_pays_for_other else Cost(plan.cost)

    def quote(self, plan: Undertaking, job: Job) -> Quote:
        return Quote("There is no roll: it is done when the days are up.")

    def resolve(self, plan: Undertaking, job: Job, dice: Dice) -> Outcome:
        kind = "" if plan.kind is Work.OTHER else f" ({plan.kind})"
        made = Loads(plan.name, 1, plan.cost) if plan.kind is Work.MAGIC_ITEM else None
        return Outcome("finished", f"{job.name} finishes {plan.name}{kind}.", item=made)
