"""Ministering to a congregation."""

from typing import Annotated

from rules.dice import Dice
from rules.downtime.activity import Activity, Doer, NoPlan, Outcome, Quote
from rules.downtime.common import Span
from rules.effects import (
    Minister,
)
from rules.fields import OURS, about
from rules.refusal import Objections, never


class Ministering(Activity[NoPlan], frozen=True):
    key = "ministering"
    title = "Ministering"
    Plan = NoPlan

    weeks: Annotated[Span, about("Weeks", "It counts for the month in which it ends.", OURS)]

    def who_may(self, doer: Doer) -> Objections:
        if not doer.faith:
            yield never(f"{doer.name} has no congregation. Found one under Congregation.")

    def is_secret(self, doer: Doer) -> bool:
        return doer.faith_is_secret

    def doing(self, plan: NoPlan) -> str:
        return "ministering"

    def days(self, plan: NoPlan, doer: Doer) -> int:
        return self.weeks * doer.common.week

    def quote(self, plan: NoPlan, doer: Doer) -> Quote:
        return Quote("Nobody drifts away in the month in which it ends, and that month counts toward the bond.")

    def resolve(self, plan: NoPlan, doer: Doer, dice: Dice) -> Outcome:
        return Outcome("ministered", f"{doer.name} has ministered to the faithful of {doer.faith}.", (Minister(),))
