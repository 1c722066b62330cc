"""A week in the arena, which ends in a bout."""

from collections.abc import Collection
from itertools import count
from typing import Annotated

from msgspec import Meta, structs

from rules.dice import Dice, Term, read_formula, short
from rules.downtime.activity import Activity, Doer, NoPlan, Outcome, Quote
from rules.downtime.bout import MOST_HP, Bout, Combat, Ending, Gladiator, Stakes
from rules.downtime.common import Span
from rules.effects import (
    Experience,
    Gain,
    Perish,
    Wager,
)
from rules.fields import (
    BX,
    OURS,
    POSTS,
    Copper,
    Count,
    Die,
    EndlessDie,
    Modifier,
    Name,
    Rules,
    Xp,
    about,
    between,
    row_for,
)
from rules.gear import plus_of, with_plus
from rules.money import MOST_COPPER, money
from rules.odds import odds
from rules.refusal import Objections, objection
from rules.words import listed, signed


class Kit(Rules, frozen=True):
    level: Annotated[Count, about("From level", "An opponent has one of the kits of the highest level reached.", OURS)]
    gear: Annotated[Name, about("Gear", "What the crowd sees.", OURS)]
    ac: Annotated[Modifier, about("AC", "With that armour.", BX)]
    damage: Annotated[EndlessDie, about("Damage", "With that weapon.", BX)]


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
    damage: Annotated[EndlessDie, about("Usual damage", "For anyone whose weapon names no die.", OURS)]
    usual_ac: Annotated[Modifier, about("Usual AC", "For a fighter whose AC is only on paper.", OURS)]
    names: Annotated[tuple[Name, ...], Meta(max_length=500), about("Opponents' names", "One is drawn for each.", OURS)]
    kits: Annotated[
        tuple[Kit, ...],
        Meta(max_length=100),
        about("Opponents' gear", "With no row for their level, they have the fighter's AC and the usual damage.", OURS),
    ]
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
        fighter, rival = self._fighter(doer, dice), self.opponent(level, doer, [doer.name], dice)
        bout = Bout(Stakes(min(purse, MOST_COPPER)), (fighter, rival))
        text = f"{doer.name} is matched with {rival.name}, of level {level}, for a purse of {money(purse)}."
        return Outcome("matched", text, waits=bout)

    def opponent(self, level: int, doer: Doer, taken: Collection[str], dice: Dice) -> Gladiator:
        numbered = next(name for n in count(1) if (name := f"Challenger {n}".removesuffix(" 1")) not in taken)
        name = dice.pick("name", [name for name in self.names if name not in taken] or [numbered])
        tier = max((kit.level for kit in self.kits if kit.level <= level), default=None)
        kits = {kit.gear: kit for kit in self.kits if kit.level == tier} or {
            "": Kit(0, "", self._ac(doer), self.damage)
        }
        kit, thac0 = kits[dice.pick("gear", list(kits))], row_for(doer.common.fighters, level).thac0
        return Gladiator(
            name, level, self._hp("opponent_hp", name, level, dice), kit.ac, thac0, kit.damage, 0, kit.gear
        )

    def _ac(self, doer: Doer) -> int:
        return self.usual_ac if doer.person.ac is None else doer.person.ac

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
        person, might = doer.person, doer.might
        hp = min(MOST_HP, person.hp or self._hp("hit_die", doer.name, doer.level, dice, might.per_hit_die))
        weapon, die = might.weapon or (person.weapon, with_plus(person.weapon, self.damage))
        thac0 = max(-100, row_for(doer.common.fighters, doer.level).thac0 - might.strength - plus_of(weapon))
        if might.strength:
            formula = read_formula(die)
            die = str(structs.replace(formula, plus=formula.plus + might.strength))
            weapon = ", ".join(filter(None, (weapon[:250], f"Strength {signed(might.strength)}")))
        return Gladiator(doer.name, doer.level, hp, self._ac(doer), thac0, die, min(person.wounds, hp - 1), weapon)

    def _hp(self, roll: str, name: str, level: int, dice: Dice, constitution: int = 0) -> int:
        number = max(1, min(level, self.last_hit_die))
        rolled = dice.roll(
            f"{number}d{self.hit_die}", roll, f"{name}'s hp", Term(number * constitution, "Constitution")
        )
        return min(MOST_HP, max(number, rolled) + max(0, level - self.last_hit_die) * self.later_hp)
