"""Training followers."""

from typing import Annotated

from msgspec import Struct

from rules.dice import Choices, Dice, short
from rules.downtime.activity import Activity, Cost, Doer, Outcome, Quote
from rules.downtime.common import Span
from rules.effects import (
    Teach,
)
from rules.fields import OURS, POSTS, Copper, Die, Xp, about
from rules.people import Person, Rank
from rules.refusal import Objections, never, objection
from rules.words import counted, listed


class TrainingPlan(Struct, frozen=True):
    pupils: Annotated[tuple[int, ...], about("Pupils", "They are busy for as long as their teacher.")] = ()


class Training(Activity[TrainingPlan], frozen=True):
    key = "training"
    title = "Training followers"
    Plan = TrainingPlan
    needs = "fights"
    shows_level = True

    months: Annotated[Span, about("Months", "How long the lessons take.", POSTS)]
    per_pupil: Annotated[Copper, about("Cost for each pupil", "Paid by the teacher.", POSTS)]
    living: Annotated[Copper, about("Living expenses", "Times the teacher's level.", OURS)]
    die: Annotated[Die, about("Training die", "Rolled for each pupil.", POSTS)]
    xp: Annotated[Xp, about("XP for each pip", "Times the difference in level.", POSTS)]

    def first_plan(self, doer: Doer) -> TrainingPlan:
        own = (pupil for pupil in doer.others.values() if pupil.master_id == doer.person.id)
        return TrainingPlan(tuple(pupil.id for pupil in own if _gap(pupil, doer)))

    def choices(self, doer: Doer) -> Choices:
        others = [person for person in doer.others.values() if person.id != doer.person.id]
        others.sort(key=lambda who: (not _gap(who, doer), who.master_id != doer.person.id, who.rank is Rank.CHARACTER))
        return {"pupils": [(person.id, f"{person.name}, {person.calling}") for person in others]}

    def check(self, plan: TrainingPlan, doer: Doer) -> Objections:
        if not plan.pupils:
            yield never("Choose at least one pupil.", "pupils")
        if len({doer.person.id, *plan.pupils}) <= len(plan.pupils):
            yield never("Each pupil counts once, and nobody teaches themselves.", "pupils")
        if any(pupil not in doer.others for pupil in plan.pupils):
            yield never("One of the pupils is no longer with the party.", "pupils")
        for pupil in _pupils(plan, doer):
            if not _gap(pupil, doer):
                text = f"{pupil.name} is not of a lower level than {doer.name}, and would learn nothing."
                yield objection(f"no_gap:{pupil.id}", text)

    def doing(self, plan: TrainingPlan) -> str:
        return f"training {counted(len(plan.pupils), 'pupil')}"

    def days(self, plan: TrainingPlan, doer: Doer) -> int:
        return self.months * doer.common.month

    def cost(self, plan: TrainingPlan, doer: Doer) -> Cost:
        return Cost(self.per_pupil * len(plan.pupils) + self.living * doer.level)

    def quote(self, plan: TrainingPlan, doer: Doer) -> Quote:
        gains = (f"{p.name} gains {short(self.die)} × {_gap(p, doer) * self.xp:,} XP" for p in _pupils(plan, doer))
        return Quote(f"{listed(gains)}.")

    def resolve(self, plan: TrainingPlan, doer: Doer, dice: Dice) -> Outcome:
        gained = {
            pupil.id: _gap(pupil, doer) * self.xp * max(0, dice.roll(self.die, "training", f"{pupil.name}'s lessons"))
            for pupil in _pupils(plan, doer)
        }
        gains = listed(f"{doer.others[pupil].name} gains {xp:,} XP" for pupil, xp in gained.items())
        taught = tuple(Teach(pupil, xp) for pupil, xp in gained.items())
        return Outcome("trained", f"{doer.name}'s lessons end: {gains or 'no pupil is left'}.", taught)


def _pupils(plan: TrainingPlan, doer: Doer) -> list[Person]:
    return [doer.others[pupil] for pupil in plan.pupils if pupil in doer.others]


def _gap(pupil: Person, doer: Doer) -> int:
    return max(0, doer.level - (0 if pupil.rank is Rank.HENCHMAN else pupil.level))
