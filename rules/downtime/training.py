"""Training followers."""

from typing import Annotated

from msgspec import Struct

from rules.dice import Choices, Dice, short
from rules.downtime.activity import Activity, Cost, Job, Outcome, Quote
from rules.downtime.common import Span
from rules.fields import OURS, POSTS, Copper, Die, Xp, about
from rules.people import Person, Rank
from rules.refusal import Objections, never
from rules.words import counted, listed


class Lessons(Struct, frozen=True):
    pupils: Annotated[tuple[int, ...], about("Pupils", "They are busy for as long as their teacher.")] = ()


class Training(Activity[Lessons], frozen=True):
    title = "Training followers"
    Plan = Lessons
    needs = "fights"

    months: Annotated[Span, about("Months", "How long the lessons take.", POSTS)]
    per_pupil: Annotated[Copper, about("Cost for each pupil", "Paid by the teacher.", POSTS)]
    living: Annotated[Copper, about("Living expenses", "Times the teacher's level.", OURS)]
    die: Annotated[Die, about("Training die", "Rolled for each pupil.", POSTS)]
    xp: Annotated[Xp, about("XP for each pip", "Times the difference in level.", POSTS)]

    def first_plan(self, job: Job) -> Lessons:
        own = (pupil for pupil in job.company.values() if pupil.master_id == job.person.id)
        return Lessons(tuple(pupil.id for pupil in own if _gap(pupil, job)))

    def choices(self, job: Job) -> Choices:
        others = [person for person in job.company.values() if person.id != job.person.id]
        others.sort(key=lambda person: (person.master_id != job.person.id, person.rank is Rank.CHARACTER))
        return {"pupils": [(person.id, f"{person.name}, {person.calling}") for person in others]}

    def check(self, plan: Lessons, job: Job) -> Objections:
        if not plan.pupils:
            yield never("Choose at least one pupil.", "pupils")
        if len({job.person.id, *plan.pupils}) <= len(plan.pupils):
            yield never("Each pupil counts once, and nobody teaches themselves.", "pupils")
        if any(pupil not in job.company for pupil in plan.pupils):
            yield never("One of the pupils is no longer with the party.", "pupils")
        for pupil in _pupils(plan, job):
            if not _gap(pupil, job):
                yield f"{pupil.name} is not of a lower level than {job.name}, and would learn nothing."

    def doing(self, plan: Lessons) -> str:
        return f"training {counted(len(plan.pupils), 'pupil')}"

    def days(self, plan: Lessons, job: Job) -> int:
        return self.months * job.common.month

    def cost(self, plan: Lessons, job: Job) -> Cost:
        return Cost(self.per_pupil * len(plan.pupils) + self.living * job.level)

    def quote(self, plan: Lessons, job: Job) -> Quote:
        gains = (f"{p.name} gains {short(self.die)} × {_gap(p, job) * self.xp:,} XP" for p in _pupils(plan, job))
        return Quote(f"{listed(gains)}.")

    def resolve(self, plan: Lessons, job: Job, dice: Dice) -> Outcome:
        gained = {
            pupil.id: _gap(pupil, job) * self.xp * max(0, dice.roll(self.die, "training", f"{pupil.name}'s lessons"))
            for pupil in _pupils(plan, job)
        }
        gains = listed(f"{job.company[pupil].name} gains {xp:,} XP" for pupil, xp in gained.items())
        return Outcome("trained", f"{job.name}'s lessons end: {gains or 'no pupil is left'}.", pupil_xp=gained)


def _pupils(plan: Lessons, job: Job) -> list[Person]:
    return [job.company[pupil] for pupil in plan.pupils if pupil in job.company]


def _gap(pupil: Person, job: Job) -> int:
    return max(0, job.level - (0 if pupil.rank is Rank.HENCHMAN else pupil.level))
