"""A week in the arena, which ends in a bout."""

import re
from typing import Annotated

from rules.dice import Dice, Term, short
from rules.downtime.activity import Activity, Doer, NoPlan, Outcome, Quote
from rules.downtime.bout import MOST_HP, Bout, Combat, Ending, Gladiator, Stakes
from rules.downtime.common import Span
from rules.effects import (
    Experience,
    Gain,
    Perish,
    Wager,
)
from rules.fields import BX, OURS, POSTS, Copper, Count, Die, Modifier, Xp, about, between, row_for
from rules.money import MOST_COPPER, money
from rules.odds import odds
from rules.refusal import Objections, objection
from rules.words import listed


class Arena(Activity[NoPlan], frozen=True):
    key = "arena"
    title = "Arena"
    Plan = NoPlan
    Ruling = Bout
    needs = "fights"
    shows_level = True

    weeks: Annotated[Span, about("Weeks", "How long it takes to get a bout.", POSTS)]
    purse_die: Annotated[Die, about("Purse die", "Rolled for each bout.", POSTS)]
    purse_per_pip: Annotated[Copper, about("Purse for each pip", "Times the fighter's level.", POSTS)]
    opponent_die: Annotated[Die, about("Opponent die", "Added to the fighter's level.", POSTS)]
    opponent_modifier: Annotated[Modifier, about("Opponent modifier", "Added to that roll.", POSTS)]
    least_opponent: Annotated[Count, about("Lowest opponent level", "Whatever the roll.", OURS)]
    xp: Annotated[Xp, about("XP for a win", "Times the total levels of the opponents.", POSTS)]
    bet_pays: Annotated[Count, about("A bet pays (%)", "Of the stake. 100 is even money.", OURS)]
    hit_die: Annotated[int, between(1, 100), about("Opponent's hit die", "Its number of sides.", BX)]
    last_hit_die: Annotated[int, between(1, 100), about("Last hit die", "The last level that rolls one.", BX)]
    later_hp: Annotated[Count, about("Later hp", "For each level after that.", BX)]
    damage: Annotated[Die, about("Usual damage", "For opponents, and a fighter whose weapon names no die.", OURS)]
    usual_ac: Annotated[Modifier, about("Usual AC", "For a fighter whose AC is only on paper.", OURS)]
    combat: Annotated[Combat, about("Blows", "How a bout is fought in the app.", BX)]

    def suits_town(self, has_arena: bool) -> bool:
        return has_arena

    def who_may(self, doer: Doer) -> Objections:
        yield from Activity.who_may(self, doer)
        if not doer.has_arena:
            yield objection("no_arena", "The town has no arena.")

    def doing(self, plan: NoPlan) -> str:
        return "fighting in the arena"

    def days(self, plan: NoPlan, doer: Doer) -> int:
        return self.weeks * doer.common.week

    def quote(self, plan: NoPlan, doer: Doer) -> Quote:
        purse = f"{short(self.purse_die)} × {money(self.purse_per_pip * doer.level)}"
        gain = f"A win pays {purse}, and {self.xp:,} XP for each opposing level. Any bet is placed at the bout."
        return Quote(gain, odds(lambda dice: f"level {self._opponent_level(doer, dice)} opponent"))

    def resolve(self, plan: NoPlan, doer: Doer, dice: Dice) -> Outcome:
        purse = (
            max(0, dice.roll(self.purse_die, "purse", f"Arena purse for {doer.name}")) * self.purse_per_pip * doer.level
        )
        level = self._opponent_level(doer, dice)
        bout = Bout(
            Stakes(min(purse, MOST_COPPER)), (self._fighter(doer, dice), self.opponent("Challenger", level, doer, dice))
        )
        text = f"{doer.name} is matched with an opponent of level {level}, for a purse of {money(purse)}."
        return Outcome("matched", text, waits=bout)

    def opponent(self, name: str, level: int, doer: Doer, dice: Dice) -> Gladiator:
        ac = self.usual_ac if doer.person.ac is None else doer.person.ac
        thac0 = row_for(doer.common.fighters, level).thac0
        return Gladiator(name, level, self._hp("opponent_hp", name, level, dice), ac, thac0, self.damage)

    def conclude(self, plan: NoPlan, doer: Doer, ruling: Bout) -> Outcome:
        stakes = ruling.stakes
        rivals = listed(f"{rival.name} (level {rival.level})" for rival in ruling.opponents)
        if ruling.ending is Ending.WON:
            xp = self.xp * sum(rival.level for rival in ruling.opponents)
            text = f"{doer.name} beats {rivals} in the arena, for {money(stakes.purse)} and {xp:,} XP."
            return Outcome(
                Ending.WON, text, (Gain(stakes.purse), Experience(xp), Wager(stakes.bet * self.bet_pays // 100))
            )
        death = (Perish(f"Killed {self.doing(plan)}"),) * stakes.to_the_death
        if ruling.ending is Ending.LOST:
            text = f"{doer.name} loses to {rivals} in the arena."
            return Outcome(Ending.LOST, text, (Wager(-stakes.bet), *death))
        return Outcome(Ending.DRAWN, f"{doer.name} and {rivals} fall together in the arena.", death)

    def _opponent_level(self, doer: Doer, dice: Dice) -> int:
        terms = Term(doer.level, "level"), Term(self.opponent_modifier, "for the match")
        return min(
            200,
            max(
                self.least_opponent,
                dice.roll(self.opponent_die, "opponent", f"Level of {doer.name}'s opponent", *terms),
            ),
        )

    def _fighter(self, doer: Doer, dice: Dice) -> Gladiator:
        person = doer.person
        hp = min(MOST_HP, person.hp) if person.hp else self._hp("hit_die", doer.name, doer.level, dice)
        die = re.search(r"\b[1-9]?d[1-9]\d?(?:[-+]\d\d?)?\b", person.weapon)
        ac = self.usual_ac if person.ac is None else person.ac
        thac0 = row_for(doer.common.fighters, doer.level).thac0
        return Gladiator(doer.name, doer.level, hp, ac, thac0, die[0] if die else self.damage)

    def _hp(self, roll: str, name: str, level: int, dice: Dice) -> int:
        rolled = dice.roll(f"{max(1, min(level, self.last_hit_die))}d{self.hit_die}", roll, f"{name}'s hp")
        return min(MOST_HP, rolled + max(0, level - self.last_hit_die) * self.later_hp)
