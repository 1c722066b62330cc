"""Learning a known spell."""

from typing import Annotated

from msgspec import Struct

from rules.dice import Dice
from rules.downtime.activity import Activity, Cost, Job, Outcome, Quote, Spell
from rules.downtime.common import Span
from rules.fields import POSTS, Copper, Name, about, between
from rules.refusal import Objections

LEARNED = "learned"
SpellLevel = Annotated[int, between(1, 20), about("Spell level")]


class Study(Struct, frozen=True):
    spell: Annotated[Name, about("Spell")] = ""
    level: SpellLevel = 1
    in_purview: Annotated[bool, about("Within their purview", "A spell that this caster could have.")] = True


def check_spell(spell: str, level: int, job: Job) -> Objections:
    if level > job.common.top_spell_level:
        yield f"Spells go up to level {job.common.top_spell_level}."
    if spell.casefold() in job.spells:
        yield f"{job.name} knows {spell} already."


class Learning(Activity[Study], frozen=True):
    title = "Learning a spell"
    Plan = Study
    needs = "casts"
    repeats = False

    weeks: Annotated[Span, about("Weeks", "For each spell level.", POSTS)]
    price: Annotated[Copper, about("Cost", "For each spell level.", POSTS)]

    def check(self, plan: Study, job: Job) -> Objections:
        yield from check_spell(plan.spell, plan.level, job)
        if not plan.in_purview:
            yield f"{plan.spell} is not within {job.name}'s purview."

    def doing(self, plan: Study) -> str:
        return f"learning {plan.spell}"

    def days(self, plan: Study, job: Job) -> int:
        return self.weeks * plan.level * job.common.week

    def cost(self, plan: Study, job: Job) -> Cost:
        return Cost(magic=self.price * plan.level)

    def quote(self, plan: Study, job: Job) -> Quote:
        return Quote(f"The spell joins {job.name}'s list. There is no roll.")

    def resolve(self, plan: Study, job: Job, dice: Dice) -> Outcome:
        text = f"{job.name} learns {plan.spell}, a spell of level {plan.level}."
        return Outcome(LEARNED, text, spell=Spell(plan.spell, plan.level))
