"""A bout in the arena, blow by blow."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta, Struct, structs

from rules.dice import Dice
from rules.fields import BX, Copper, Die, EndlessDie, Line, Modifier, Name, Rules, about, between

MOST_HP = 1000
MOST_OPPONENTS = 12
ROUNDS_KEPT = 60


class Ending(StrEnum):
    WON = "won"
    LOST = "lost"
    DRAWN = "drawn"


class Combat(Rules, frozen=True):
    initiative_die: Annotated[Die, about("Initiative die", "For each side. On a tie both strike at once.", BX)]
    attack_die: Annotated[Die, about("Attack die", "Lands at or above THAC0 less the target's AC.", BX)]
    always_hits: Annotated[int, between(1, 1000), about("Always hits on", "This roll or higher.", BX)]
    always_misses: Annotated[int, between(0, 1000), about("Always misses on", "This roll or lower.", BX)]


class Gladiator(Struct, frozen=True):
    name: Annotated[Name, about("Name")]
    level: Annotated[int, between(0, 200), about("Level", "An opponent's level counts toward the XP.")]
    hp: Annotated[int, between(1, MOST_HP), about("Hit points", "Before any wounds.")]
    ac: Annotated[Modifier, about("AC")]
    thac0: Annotated[Modifier, about("THAC0")]
    damage: Annotated[EndlessDie, about("Damage")]
    wounds: Annotated[int, between(0, MOST_HP), about("Wounds")] = 0
    gear: Annotated[Line, about("Gear", "As the crowd sees it. The figures above are what count.")] = ""

    @property
    def hp_left(self) -> int:
        return max(0, self.hp - self.wounds)


class Stakes(Struct, frozen=True):
    purse: Annotated[Copper, about("Purse", "Paid for a win.")]
    bet: Annotated[Copper, about("Secret bet", "On their own win, through a go-between. People disapprove.")] = 0
    to_the_death: Annotated[bool, about("To the death", "A fighter who falls dies.")] = False


class Round(Struct, frozen=True):
    heading: str
    blows: tuple[str, ...]


class Bout(Struct, frozen=True):
    stakes: Stakes
    sides: Annotated[tuple[Gladiator, ...], Meta(min_length=2)]  # the fighter, then the opponents
    round: int = 0
    rounds: tuple[Round, ...] = ()  # the latest
    typed: Ending | None = None

    @property
    def opponents(self) -> tuple[Gladiator, ...]:
        return self.sides[1:]

    @property
    def ending(self) -> Ending | None:
        standing = bool(self.sides[0].hp_left), any(opponent.hp_left for opponent in self.opponents)
        fought = {(True, False): Ending.WON, (False, True): Ending.LOST, (False, False): Ending.DRAWN}
        return self.typed or fought.get(standing)


def fight_round(bout: Bout, combat: Combat, dice: Dice) -> Bout:
    """The fighter strikes the first opponent still standing, and every opponent strikes back."""
    sides, number = list(bout.sides), bout.round + 1
    ours = dice.roll(combat.initiative_die, "initiative", f"{sides[0].name}'s initiative")
    theirs = dice.roll(combat.initiative_die, "initiative", "The other side's initiative")
    standing = [index for index in range(1, len(sides)) if sides[index].hp_left]
    attack, replies = [(0, standing[0])], [(index, 0) for index in standing]
    quicker = sides[0 if ours > theirs else standing[0]]
    lead = "both sides strike at once" if ours == theirs else f"{quicker.name} strikes first"
    heading, blows = f"Round {number}: {lead} ({max(ours, theirs)} to {min(ours, theirs)}).", []
    for striker, target in attack + replies if ours >= theirs else replies + attack:
        if sides[target].hp_left and (sides[striker].hp_left or ours == theirs):
            sides[target], blow = _strike(sides[striker], sides[target], combat, dice)
            fall = "falls" if bout.stakes.to_the_death else "yields"
            blows.append(blow if sides[target].hp_left else f"{blow} {sides[target].name} {fall}.")
    rounds = (*bout.rounds, Round(heading, tuple(blows)))[-ROUNDS_KEPT:]
    return structs.replace(bout, sides=tuple(sides), round=number, rounds=rounds)


def needed_to_hit(striker: Gladiator, target: Gladiator, combat: Combat) -> int:
    return max(combat.always_misses + 1, min(combat.always_hits, striker.thac0 - target.ac))


def _strike(striker: Gladiator, target: Gladiator, combat: Combat, dice: Dice) -> tuple[Gladiator, str]:
    needed = needed_to_hit(striker, target, combat)
    roll = dice.roll(combat.attack_die, "attack", f"{striker.name} attacks {target.name}", needs=f"needs {needed}")
    if roll < needed:
        return target, f"{striker.name} misses {target.name} ({roll}, needs {needed})."
    damage = max(1, dice.roll(striker.damage, "damage", f"{striker.name}'s damage"))
    wounded = structs.replace(target, wounds=min(target.hp, target.wounds + damage))
    return wounded, f"{striker.name} hits {target.name} for {damage} ({roll}, needs {needed})."
