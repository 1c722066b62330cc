"""Researching a new spell, a week at a time."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import count, islice, takewhile
from typing import Annotated

from msgspec import Struct

from rules.dice import Dice
from rules.downtime.activity import Activity, Cost, Doer, Outcome, Prospect, Quote
from rules.downtime.learning import LEARNED, SpellLevel, check_spell
from rules.effects import (
    LearnSpell,
)
from rules.fields import OURS, POSTS, Copper, Count, Die, Name, Percent, about, between
from rules.money import money
from rules.odds import chance_that
from rules.refusal import Objections, objection
from rules.words import counted, percent

WEEKS_FORESEEN = 200
ROLLS_CHARTED = 12


class ResearchPlan(Struct, frozen=True):
    spell: Annotated[Name, about("Spell")] = ""
    level: SpellLevel = 1
    boosts: Annotated[int, between(0, 100), about("Boosts", "Each costs a week's price again, every week.")] = 0
    approved: Annotated[bool, about("I approve the spell, its theme and the laboratory")] = False


class Research(Activity[ResearchPlan], frozen=True):
    key = "research"
    title = "Researching a spell"
    Plan = ResearchPlan
    needs = "casts"
    repeats = False
    open_ended = True
    surcharge = ", and more if their library falls short"
    ruin = "All progress on the research is lost."

    weekly: Annotated[Copper, about("Cost of a week", "For each spell level. A boost costs the same again.", POSTS)]
    library: Annotated[Copper, about("Library needed", "For each spell level.", POSTS)]
    library_share: Annotated[
        Count, about("Extra without a library (%)", "Of the week's cost. The library keeps it.", POSTS)
    ]
    silent_weeks: Annotated[
        int, between(0, 8), about("Weeks without a roll", "For each spell level, at the start.", POSTS)
    ]
    die: Annotated[Die, about("Research die", "Succeeds at or under the chance.", POSTS)]
    chance: Annotated[Percent, about("Chance", "Each week, with no boosts.", POSTS)]
    per_boost: Annotated[Percent, about("Chance for each boost", "Added to the chance.", POSTS)]
    best_chance: Annotated[Percent, about("Best chance", "However many boosts there are.", POSTS)]
    warn_under: Annotated[
        Percent, about("Warn under (%)", "Warn if success before the purse runs out is less likely than this.", OURS)
    ]

    def check(self, plan: ResearchPlan, doer: Doer) -> Objections:
        yield from check_spell(plan.spell, plan.level, doer)
        if not plan.approved:
            yield objection("approval", "The spell, its theme and the laboratory need your approval first.")

    def doing(self, plan: ResearchPlan) -> str:
        return f"researching {plan.spell}"

    def days(self, plan: ResearchPlan, doer: Doer) -> int:
        return doer.common.week

    def least_days(self, plan: ResearchPlan, doer: Doer) -> int:
        return doer.common.week * max(1, self._first_roll(plan) - doer.step + 1)

    def cost(self, plan: ResearchPlan, doer: Doer) -> Cost:
        return self._week(plan, doer.library)

    def quote(self, plan: ResearchPlan, doer: Doer) -> Quote:
        each = chance_that(lambda dice: self._succeeds(plan, doer, dice))
        paid = list(takewhile(lambda week: week.affordable, islice(self._prospects(plan, doer, each), WEEKS_FORESEEN)))
        chance = paid[-1].chance if paid else Fraction(0)
        gain = f"{percent(each)} each week from week {self._first_roll(plan)}."
        if doer.library < (needed := self.library * plan.level):
            gain += f" The library is worth {money(doer.library)} of the {money(needed)} needed, so weeks cost more."
        lasts = f"The purse will not last: it pays for {counted(len(paid), 'week')}"
        odds = percent(chance)
        article = "an" if odds.startswith(("8", "11", "18")) else "a"
        warning = f"{lasts}, with {article} {odds} chance by then." if chance else f"{lasts}, and no roll."
        return Quote(
            gain,
            {LEARNED: chance, "out of money": 1 - chance} if len(paid) < WEEKS_FORESEEN else {},
            warning if chance * 100 < self.warn_under and len(paid) < WEEKS_FORESEEN else "",
            tuple(islice(self._prospects(plan, doer, each), self._first_roll(plan) + ROLLS_CHARTED - 1)),
        )

    def danger(self, plan: ResearchPlan, doer: Doer) -> str:
        cost = self.cost(plan, doer)
        if not cost.too_dear(doer):
            return ""
        lacking = money(cost.from_purse(doer.energy) - doer.person.purse)
        needs = f"{doer.name} needs at least {lacking} more"  # Upkeep may fall due first.
        return f"{needs} before the next week on {plan.spell}, or the research will be lost."

    def resolve(self, plan: ResearchPlan, doer: Doer, dice: Dice) -> Outcome:
        if doer.step < self._first_roll(plan):
            return Outcome("under way", "", goes_on=True)
        if self._succeeds(plan, doer, dice):
            text = f"{doer.name} discovers {plan.spell} after {counted(doer.step, 'week')} of research."
            return Outcome(LEARNED, text, (LearnSpell(plan.spell, plan.level, researched=True),))
        return Outcome("under way", f"{doer.name} has no success with {plan.spell} in week {doer.step}.", goes_on=True)

    def _first_roll(self, plan: ResearchPlan) -> int:
        return self.silent_weeks * plan.level + 1

    def _week(self, plan: ResearchPlan, library: int) -> Cost:
        price = self.weekly * plan.level * (1 + plan.boosts)
        lacking = library < self.library * plan.level
        return Cost(magic=price, library=price * self.library_share // 100 if lacking else 0)

    def _succeeds(self, plan: ResearchPlan, doer: Doer, dice: Dice) -> bool:
        chance = min(self.best_chance, self.chance + self.per_boost * plan.boosts)
        return dice.at_most(chance, self.die, "research", f"{doer.name}'s research", needs=f"needs {chance} or less")

    def _prospects(self, plan: ResearchPlan, doer: Doer, each: Fraction) -> Iterator[Prospect]:
        """Counts on the energy in hand until it lapses, and on no income."""
        library, energy, spent, failing = doer.library, doer.energy, 0, Fraction(1)
        for week in count(1):
            cost = self._week(plan, library)
            spent += cost.from_purse(energy)
            energy = energy - cost.from_energy(energy) if week * doer.common.week < doer.energy_days else 0
            library += cost.library
            if week >= self._first_roll(plan):
                failing *= 1 - each
            yield Prospect(week, spent, 1 - failing, spent <= max(0, doer.person.purse))
