"""Racketeering."""

from typing import Annotated

from rules.dice import Dice, read_formula
from rules.downtime.activity import Activity, Doer, NoPlan, Outcome, Quote
from rules.downtime.common import Span
from rules.downtime.thieving import CHARGED
from rules.effects import (
    Charge,
    Gain,
)
from rules.fields import OURS, POSTS, Copper, Die, Name, Percent, about
from rules.money import money
from rules.odds import odds

UNNOTICED = "unnoticed"


class Racketeering(Activity[NoPlan], frozen=True):
    key = "racketeering"
    title = "Racketeering"
    Plan = NoPlan
    needs = "thieves"
    shows_level = True
    secret = True

    months: Annotated[Span, about("Months", "How long one round of rackets takes.", POSTS)]
    take: Annotated[Copper, about("Take", "Times the thief's level.", POSTS)]
    trouble_die: Annotated[Die, about("Trouble die", "Rolled from the second month in a row.", OURS)]
    trouble_per_month: Annotated[
        Percent, about("Trouble for each month", "Times the months in a row before this one.", OURS)
    ]
    charge: Annotated[Name, about("Charge", "What the thief is accused of.", OURS)]

    def doing(self, plan: NoPlan) -> str:
        return "running rackets"

    def days(self, plan: NoPlan, doer: Doer) -> int:
        return self.months * doer.common.month

    def takings(self, plan: NoPlan, doer: Doer) -> int:
        return self.take * doer.level

    def quote(self, plan: NoPlan, doer: Doer) -> Quote:
        risk = f"{self.trouble_per_month} in {read_formula(self.trouble_die).span[1]}"
        gain = f"Pays {money(self.takings(plan, doer))}. Each month in a row adds {risk} to the chance of a charge."
        return Quote(gain, dict(reversed(odds(lambda dice: self._verdict(doer, dice)).items())))

    def resolve(self, plan: NoPlan, doer: Doer, dice: Dice) -> Outcome:
        take, result = self.takings(plan, doer), self._verdict(doer, dice)
        text = f"{doer.name}'s rackets bring in {money(take)}" + (", and the law." if result == CHARGED else ".")
        return Outcome(result, text, (Gain(take), Charge(self.charge)) if result == CHARGED else (Gain(take),))

    def _verdict(self, doer: Doer, dice: Dice) -> str:
        risk = self.trouble_per_month * doer.in_a_row
        label, needs = f"Trouble for {doer.name}", f"charged on {risk} or less"
        return CHARGED if risk and dice.at_most(risk, self.trouble_die, "trouble", label, needs=needs) else UNNOTICED
