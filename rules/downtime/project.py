"""A project on the GM's terms."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Annotated, Any

from msgspec import Struct, structs

from rules.dice import Dice
from rules.downtime.activity import WORKING_ON, Activity, Cost, Doer, Outcome, Quote
from rules.effects import (
    Give,
)
from rules.fields import OURS, Copper, Name, about, between
from rules.sheets import ItemSheet
from rules.words import capital


class ProjectKind(StrEnum):
    MAGIC_ITEM = "magic item"
    RITUAL = "ritual"
    CONSTRUCT = "construct"
    BUILDING = "building"
    OTHER = "other"


class ProjectPlan(Struct, frozen=True):
    name: Annotated[Name, about("Name")] = ""
    kind: Annotated[ProjectKind, about("Kind", "Spiritual energy pays toward magic and building.")] = (
        ProjectKind.MAGIC_ITEM
    )
    cost: Annotated[Copper, about("Cost")] = 0
    days: Annotated[int, between(1, 36_500), about("Days")] = 7
    by_others: Annotated[bool, about("Others carry it out", "It then takes none of its owner's time.")] = False
    paid: bool = False  # for what is left of one that was set aside


class Project(Activity[ProjectPlan], frozen=True):
    key = "project"
    title = "Project"
    Plan = ProjectPlan

    energy_pays_for_other: Annotated[
        bool, about("Energy pays for “other”", "Spiritual energy pays toward a project of any kind.", OURS)
    ]

    def implied(self, said: Mapping[str, Any]) -> dict[str, Any]:
        return {"kind": ProjectKind.BUILDING} if said.get("name", "").casefold().startswith("build") else {}

    def doing(self, plan: ProjectPlan) -> str:
        return f"having work done on {plan.name}" if plan.by_others else f"{WORKING_ON}{plan.name}"

    def occupies(self, plan: ProjectPlan) -> bool:
        return not plan.by_others

    def unasked(self) -> tuple[str, ...]:
        return ("paid",)

    def rest(self, plan: ProjectPlan, days: int) -> ProjectPlan:
        return structs.replace(plan, days=min(max(1, days), plan.days), paid=True)

    def days(self, plan: ProjectPlan, doer: Doer) -> int:
        return plan.days

    def cost(self, plan: ProjectPlan, doer: Doer) -> Cost:
        if plan.paid:
            return Cost()
        return (
            Cost(magic=plan.cost)
            if plan.kind is not ProjectKind.OTHER or self.energy_pays_for_other
            else Cost(plan.cost)
        )

    def quote(self, plan: ProjectPlan, doer: Doer) -> Quote:
        return Quote("There is no roll: it is done when the days are up.")

    def resolve(self, plan: ProjectPlan, doer: Doer, dice: Dice) -> Outcome:
        kind = "" if plan.kind is ProjectKind.OTHER else f" ({plan.kind})"
        made = (Give(ItemSheet(plan.name, 1, plan.cost)),) if plan.kind is ProjectKind.MAGIC_ITEM else ()
        text = f"{plan.name}{kind} is finished for {doer.name}." if plan.by_others else ""
        return Outcome("finished", capital(text) or f"{doer.name} finishes {plan.name}{kind}.", made)
