"""Learning a known spell."""

from typing import Annotated

from msgspec import Struct

from rules.dice import Dice
from rules.downtime.activity import Activity, Cost, Doer, Outcome, Quote
from rules.downtime.common import Span
from rules.effects import (
    LearnSpell,
)
from rules.fields import POSTS, Copper, Name, about, between
from rules.refusal import Objections, objection

LEARNED = "learned"
SpellLevel = Annotated[int, between(1, 20), about("Spell level")]


class LearningPlan(Struct, frozen=True):
    spell: Annotated[Name, about("Spell")] = ""
    level: SpellLevel = 1
    in_purview: Annotated[bool, about("Within their purview", "A spell that this caster could have.")] = True


def check_spell(spell: str, level: int, doer: Doer) -> Objections:
    if level > doer.common.top_spell_level:
        yield objection("top_level", f"Spells go up to level {doer.common.top_spell_level}.")
    if spell.casefold() in doer.spells:
        yield objection("known", f"{doer.name} knows {spell} already.")


class Learning(Activity[LearningPlan], frozen=True):
    key = "learning"
    title = "Learning a spell"
    Plan = LearningPlan
    needs = "casts"
    repeats = False

    weeks: Annotated[Span, about("Weeks", "For each spell level.", POSTS)]
    price: Annotated[Copper, about("Cost", "For each spell level.", POSTS)]

    def check(self, plan: LearningPlan, doer: Doer) -> Objections:
        yield from check_spell(plan.spell, plan.level, doer)
        if not plan.in_purview:
            yield objection("purview", f"{plan.spell} is not within {doer.name}'s purview.")

    def doing(self, plan: LearningPlan) -> str:
        return f"learning {plan.spell}"

    def days(self, plan: LearningPlan, doer: Doer) -> int:
        return self.weeks * plan.level * doer.common.week

    def cost(self, plan: LearningPlan, doer: Doer) -> Cost:
        return Cost(magic=self.price * plan.level)

    def quote(self, plan: LearningPlan, doer: Doer) -> Quote:
        return Quote(f"The spell joins {doer.name}'s list. There is no roll.")

    def resolve(self, plan: LearningPlan, doer: Doer, dice: Dice) -> Outcome:
        text = f"{doer.name} learns {plan.spell}, a spell of level {plan.level}."
        return Outcome(LEARNED, text, (LearnSpell(plan.spell, plan.level),))
