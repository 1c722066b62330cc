"""Skill checks, getaways and verdicts."""

from collections.abc import Callable
from fractions import Fraction
from typing import Annotated

from msgspec import Struct

from rules.dice import Dice, Term, read_formula, short
from rules.downtime.activity import Doer, Quote
from rules.downtime.common import Getaway
from rules.fields import Copper, Line, about, between, row_for
from rules.money import money
from rules.odds import odds, too_big_for_a_field
from rules.refusal import Objections, check, never
from rules.words import counted, listed, signed

ESCAPED, CHARGED = "escaped", "charged"
MEANINGS = {
    "killed": "the target is killed",
    "survives": "the target survives",
    ESCAPED: "the thief fails, but gets away",
    CHARGED: "the thief is caught and charged",
}


def skill_die(doer: Doer) -> str:
    return doer.skill_die or row_for(doer.common.skill_dice, doer.level).die


def passes_skill_check(doer: Doer, skill: str, difficulty: int, dice: Dice) -> bool:
    modifier = Term(doer.skill_modifier, "modifier")
    label = f"{doer.name}'s {skill}"
    return dice.at_least(difficulty, skill_die(doer), "skill", label, modifier, needs=f"needs {difficulty}")


def get_away(doer: Doer, getaway: Getaway, dice: Dice) -> str:
    label, needs = f"{doer.name}'s escape", f"needs under {doer.level}"
    return ESCAPED if dice.at_most(doer.level - 1, getaway.escape_die, "escape", label, needs=needs) else CHARGED


def roll_charge(doer: Doer, getaway: Getaway, dice: Dice) -> str:
    return row_for(getaway.charges, dice.roll(getaway.charge_die, "charge", f"Charge against {doer.name}")).charge


def quote_crime(doer: Doer, gain: str, difficulty: int, verdict: Callable[[Dice], str]) -> Quote:
    formula = read_formula(skill_die(doer))
    die = short(skill_die(doer)) + (signed(doer.skill_modifier) if doer.skill_modifier else "")
    hopeless = formula.span[1] + doer.skill_modifier < difficulty
    warning = f"This cannot succeed: {die} never reaches {difficulty}." if hopeless and not formula.penetrating else ""
    countless = formula.penetrating or too_big_for_a_field(formula)  # Older campaigns may hold a die of any size.
    chances = {} if countless else dict(sorted(odds(verdict).items(), key=_best_first))
    return Quote(f"{gain} The check is {die} against {difficulty}.", chances, warning, meanings=MEANINGS)


def _best_first(chance: tuple[str, Fraction]) -> tuple[bool, bool, str]:
    return chance[0] == CHARGED, chance[0] == ESCAPED, chance[0]


class Verdict(Struct, frozen=True):
    acquitted: Annotated[bool, about("Acquitted", "They walk free, with no fine and no jail.")] = False
    fine: Annotated[Copper, about("Fine", "Paid from their purse now.")] = 0
    jail_days: Annotated[int, between(0, 36_500), about("Days in jail", "Their orders wait until they are out.")] = 0
    note: Annotated[Line, about("Note", "Goes on their record. The players never see it.")] = ""
    on_credit: Annotated[bool, about("What they cannot pay, they owe", "It becomes a debt to the court.")] = False

    def __str__(self) -> str:
        fine = [f"fined {money(self.fine)}"] if self.fine else []
        jail = [f"jailed for {counted(self.jail_days, 'day')}"] if self.jail_days else []
        return "acquitted" if self.acquitted else listed(["found guilty", *fine, *jail])


@check
def check_sentence(verdict: Verdict) -> Objections:
    if verdict.acquitted and (verdict.fine or verdict.jail_days):
        yield never("Someone acquitted has no fine and no jail.", "acquitted")
