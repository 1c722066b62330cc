"""A congregation, month by month. Recruiting takes no time, so it runs beside the queue of orders."""

from typing import Annotated

from msgspec import Struct

from rules.dice import Dice, Term, short
from rules.downtime.activity import Activity, Cost, Doer, Outcome, Quote
from rules.effects import (
    Recruit,
)
from rules.fields import OURS, POSTS, Copper, Count, EndlessDie, Name, about, between
from rules.money import money
from rules.people import Person
from rules.refusal import Objections, never
from rules.words import counted

MOST_ROLLS = 1000


class RecruitingPlan(Struct, frozen=True):
    faith: Annotated[Name, about("Faith", "The god or creed.")] = ""
    spending: Annotated[
        Copper, about("Recruiting each month", "Charity, missions, spells and shrines. Paid as each month starts.")
    ] = 0


class MonthEnd(Struct, frozen=True):
    """How a month ended."""

    congregants: int
    tended: int
    recruits: int
    drift: int


class Recruiting(Activity[RecruitingPlan], frozen=True):
    key = "congregation"
    title = "Congregation"
    Plan = RecruitingPlan
    repeats = False
    recurs = True

    price: Annotated[Copper, about("Cost of a recruiting roll", "Only full sums count.", POSTS)]
    recruits_die: Annotated[EndlessDie, about("Recruits die", "Rolled for each full sum.", POSTS)]
    charisma_per_recruit: Annotated[
        int, between(1, 18), about("Charisma for each recruit", "The score, divided by this, is added.", POSTS)
    ]
    drift_die: Annotated[EndlessDie, about("Drift die", "How many leave in a month of neglect.", POSTS)]
    ministry_required: Annotated[
        bool, about("Ministry required", "Any month without ministering drifts, recruiting or not.", OURS)
    ]
    least_bond: Annotated[Count, about("Starting bond", "Before any month is tended.", OURS)]
    bond_gain: Annotated[Count, about("Bond gained", "Over the number of months below.", OURS)]
    bond_months: Annotated[int, between(1, 100), about("Months for that gain", "Only tended months count.", OURS)]
    most_bond: Annotated[Count, about("Highest bond", "However long it is tended.", OURS)]
    energy: Annotated[Copper, about("Spiritual energy", "For each congregant and point of bond, each month.", POSTS)]

    def first_plan(self, doer: Doer) -> RecruitingPlan:
        return RecruitingPlan(doer.faith, self.price if doer.spending is None else doer.spending)

    def check(self, plan: RecruitingPlan, doer: Doer) -> Objections:
        if self.price and plan.spending // self.price > MOST_ROLLS:
            yield never(f"Recruiting can take at most {money(self.price * MOST_ROLLS)} a month.", "spending")

    def doing(self, plan: RecruitingPlan) -> str:
        return f"recruiting for {plan.faith}"

    def days(self, plan: RecruitingPlan, doer: Doer) -> int:
        return doer.common.month

    def cost(self, plan: RecruitingPlan, doer: Doer) -> Cost:
        return Cost(plan.spending, paid=doer.spent_today or 0)

    def is_secret(self, doer: Doer) -> bool:
        return doer.faith_is_secret

    def delay(self, doer: Doer) -> int:
        return doer.energy_days if doer.spent_today is None else 0

    def resolve(self, plan: RecruitingPlan, doer: Doer, dice: Dice) -> Outcome:
        spending = f"{money(plan.spending)} a month on recruiting"
        if doer.spent_today is None:
            text = f"{doer.name} will spend {spending}, from next month."
        else:
            deed = "leads the" if doer.faith else "founds a"
            text = f"{doer.name} {deed} congregation of {plan.faith}, spending {spending}."
        return Outcome("recruiting", text, (Recruit(plan.faith, plan.spending),))

    def quote(self, plan: RecruitingPlan, doer: Doer) -> Quote:
        rolls = self.rolls(plan.spending)
        each = f"{short(self.recruits_die)} + {self._charisma(doer.person).amount} congregants"
        gain = f"{counted(rolls, 'roll')} of {each} each month." if rolls else "No recruits."
        if self.ministry_required or not rolls:
            gain += f" In a month without ministering, {self.drift_die} drift away."
        wasted = plan.spending - rolls * self.price
        return Quote(gain, warning=f"{money(wasted)} of it recruits nobody: only full sums count." if wasted else "")

    def rolls(self, spent: int) -> int:
        return min(MOST_ROLLS, spent // self.price) if self.price else int(spent > 0)

    def bond(self, tended: int) -> int:
        return min(self.most_bond, self.least_bond + tended * self.bond_gain // self.bond_months)

    def energy_of(self, congregants: int, tended: int) -> int:
        return congregants * self.bond(tended) * self.energy

    def end_month(
        self, leader: Person, congregants: int, tended: int, spent: int, ministered: bool, dice: Dice
    ) -> MonthEnd:
        rolls = self.rolls(spent)
        label, charisma = f"{leader.name}'s recruits", self._charisma(leader)
        recruits = sum(max(0, dice.roll(self.recruits_die, "recruits", label, charisma)) for _ in range(rolls))
        congregants += recruits
        drift = 0
        if congregants and not ministered and (self.ministry_required or not rolls):
            drift = min(congregants, max(0, dice.roll(self.drift_die, "drift", f"Drift from {leader.name}'s flock")))
        return MonthEnd(congregants - drift, tended + bool(rolls or ministered), recruits, drift)

    def _charisma(self, leader: Person) -> Term:
        return Term(leader.charisma // self.charisma_per_recruit, f"for Charisma {leader.charisma}")
