"""Assassination, rolled or played out."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta, Struct

from rules.dice import Choices, Dice, Term, short
from rules.downtime.activity import Activity, Doer, Outcome, Quote
from rules.downtime.common import Getaway, Span
from rules.downtime.thieving import MEANINGS, get_away, passes_skill_check, quote_crime, roll_charge
from rules.effects import (
    Charge,
    Experience,
    Gain,
)
from rules.fields import BX, OURS, POSTS, Copper, Count, Die, Line, Modifier, Name, Rules, Xp, about, between, row_for
from rules.money import money
from rules.words import capital, signed


class Fate(StrEnum):
    KILLED = "killed"
    SURVIVES = "survives"
    ESCAPED = "escaped"
    CHARGED = "charged"


class Guards(Rules, frozen=True):
    name: Annotated[Name, about("Guards", "How good they are.", POSTS)]
    difficulty: Annotated[Count, about("Difficulty", "Added to the stealth check's.", POSTS)]


class AssassinationPlan(Struct, frozen=True):
    target: Annotated[Line, about("Target", "Who is to die.")] = ""
    hit_dice: Annotated[int, between(0, 100), about("Hit Dice", "0 for a level-0 target.")] = 1
    guards: Annotated[Count, about("Guards")] = 0
    wards: Annotated[Count, about("Magical wards", "Added to the difficulty.")] = 0
    constitution: Annotated[
        Modifier, about("Constitution bonus", "The target's. Only a fifth-edition save uses it.")
    ] = 0
    bounty: Annotated[Copper | None, about("Bounty", "Leave empty to roll it.")] = None
    played_out: Annotated[bool, about("Play it out", "Time stops, and you type the result.")] = False


class AssassinationResult(Struct, frozen=True):
    result: Annotated[Fate, about("Result")]
    bounty: Annotated[Copper, about("Bounty, for a kill")]
    charge: Annotated[Name, about("Charge, if caught")]


class Assassination(Activity[AssassinationPlan], frozen=True):
    key = "assassination"
    title = "Assassination"
    Plan = AssassinationPlan
    Ruling = AssassinationResult
    needs = "thieves"
    shows_level = True
    secret = True

    weeks: Annotated[Span, about("Weeks", "How long an assassination takes.", POSTS)]
    bounty_die: Annotated[Die, about("Bounty die", "Rolled unless the GM sets the bounty.", POSTS)]
    bounty_per_pip: Annotated[Copper, about("Bounty for each pip", "Times the target's Hit Dice.", POSTS)]
    xp: Annotated[Xp, about("XP for each Hit Die", "For a kill.", OURS)]
    difficulty: Annotated[Count, about("Difficulty", "Of the stealth check, before Hit Dice and guards.", POSTS)]
    hit_dice_per_point: Annotated[
        int, between(1, 100), about("Hit Dice for +1", "Each full group of this many adds 1 to the difficulty.", POSTS)
    ]
    guards: Annotated[
        tuple[Guards, ...], Meta(min_length=1, max_length=10), about("Guards", "Who may protect a target.", POSTS)
    ]
    save_die: Annotated[Die, about("Save die", "The target's save against poison.", BX)]
    fifth_edition: Annotated[
        bool, about("Fifth-edition save", "The target adds their Constitution bonus and must reach a set total.", POSTS)
    ]
    fifth_edition_save: Annotated[Count, about("Fifth-edition total", "Before the thief's level is added.", POSTS)]
    getaway: Annotated[Getaway, about("Getaway", "After a failed check.", POSTS)]

    def choices(self, doer: Doer) -> Choices:
        guards = [(row.difficulty, f"{capital(row.name)} ({signed(row.difficulty)})") for row in self.guards]
        return {"guards": guards, "result": [(fate, capital(MEANINGS[fate])) for fate in Fate]}

    def unasked(self) -> tuple[str, ...]:
        return () if self.fifth_edition else ("constitution",)

    def first_plan(self, doer: Doer) -> AssassinationPlan:
        return AssassinationPlan(guards=self.guards[0].difficulty)

    def doing(self, plan: AssassinationPlan) -> str:
        return f"stalking {_target(plan)}"

    def days(self, plan: AssassinationPlan, doer: Doer) -> int:
        return self.weeks * doer.common.week

    def quote(self, plan: AssassinationPlan, doer: Doer) -> Quote:
        rolled = f"{short(self.bounty_die)} × {money(self.bounty_per_pip * _worth(plan))}"
        gain = f"A kill pays {rolled if plan.bounty is None else money(plan.bounty)} and {self.xp * _worth(plan):,} XP."
        if plan.played_out:
            return Quote(gain)
        return quote_crime(doer, gain, self._difficulty(plan), lambda dice: self._verdict(plan, doer, dice))

    def resolve(self, plan: AssassinationPlan, doer: Doer, dice: Dice) -> Outcome:
        bounty = plan.bounty
        if bounty is None:
            pips = max(0, dice.roll(self.bounty_die, "bounty", f"Secret bounty on {_target(plan)}"))
            bounty = pips * self.bounty_per_pip * _worth(plan)
        if plan.played_out:
            text = f"{doer.name} is ready to strike at {_target(plan)}, for a bounty of {money(bounty)}."
            return Outcome(
                "to play out", text, waits=AssassinationResult(Fate.KILLED, bounty, self.getaway.charges[-1].charge)
            )
        fate = self._verdict(plan, doer, dice)
        charge = roll_charge(doer, self.getaway, dice) if fate is Fate.CHARGED else ""
        return self.conclude(plan, doer, AssassinationResult(fate, bounty, charge))

    def conclude(self, plan: AssassinationPlan, doer: Doer, ruling: AssassinationResult) -> Outcome:
        fate, target = ruling.result, _target(plan)
        if fate is Fate.KILLED:
            xp = self.xp * _worth(plan)
            text = f"{doer.name} kills {target}, for {money(ruling.bounty)} and {xp:,} XP."
            return Outcome(fate, text, (Gain(ruling.bounty), Experience(xp)))
        if fate is Fate.SURVIVES:
            return Outcome(fate, f"{doer.name} poisons {target}, who survives. There is no pay, and no arrest.")
        if fate is Fate.ESCAPED:
            return Outcome(fate, f"{doer.name} fails to reach {target}, but gets away.")
        return Outcome(fate, f"{doer.name} is caught stalking {target}.", (Charge(ruling.charge),))

    def _difficulty(self, plan: AssassinationPlan) -> int:
        return self.difficulty + plan.hit_dice // self.hit_dice_per_point + plan.guards + plan.wards

    def _verdict(self, plan: AssassinationPlan, doer: Doer, dice: Dice) -> Fate:
        if not passes_skill_check(doer, "stealth", self._difficulty(plan), dice):
            return Fate(get_away(doer, self.getaway, dice))
        if self.fifth_edition:
            term, needed = Term(plan.constitution, "Constitution"), self.fifth_edition_save + doer.level
        else:
            term, needed = Term(-doer.level, "thief's level"), row_for(doer.common.fighters, plan.hit_dice).poison_save
        label = "The target's save against poison"
        saved = dice.at_least(needed, self.save_die, "save", label, term, needs=f"saves on {needed}")
        return Fate.SURVIVES if saved else Fate.KILLED


def _target(plan: AssassinationPlan) -> str:
    return plan.target or f"a target of {plan.hit_dice} HD"


def _worth(plan: AssassinationPlan) -> int:
    """A level-0 target pays as one Hit Die."""
    return max(1, plan.hit_dice)
