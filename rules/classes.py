"""Classes, experience and levels."""

from itertools import pairwise
from typing import Annotated

from msgspec import Meta, Struct

from rules.abilities import read_prime
from rules.dice import Dice, Term
from rules.fields import BX, OURS, Count, EndlessDie, Faults, Identified, Line, Name, Xp, about
from rules.people import Kin, Level, Person
from rules.refusal import BadInput


class CharacterClass(Identified, frozen=True):
    name: Annotated[Name, about("Class", "What the class is called.", BX)]
    kin: Annotated[Kin, about("Kind", "Who can take the class.", BX)]
    hit_die: Annotated[EndlessDie, about("Hit die", "Rolled for hit points at each level.", BX)]
    last_hit_die: Annotated[Level, about("Last hit die", "The last level at which the hit die is rolled.", BX)]
    later_hp: Annotated[Count, about("Later hp", "Hit points for each level after the last hit die.", BX)]
    xp: Annotated[tuple[Xp, ...], Meta(max_length=99), about("XP table", "The XP for level 2, level 3 and so on.", BX)]
    fights: Annotated[bool, about("Fights", "May fight in the arena, train followers and drill militia.", OURS)] = False
    thieves: Annotated[bool, about("Thieves", "May assassinate, steal and run rackets.", OURS)] = False
    casts: Annotated[bool, about("Casts", "May learn and research spells.", OURS)] = False
    prime: Annotated[
        Line, about("Prime requisite", "An ability, or two joined by “and” or “or”. It sets the XP bonus.", BX)
    ] = ""

    @property
    def top_level(self) -> int:
        return len(self.xp) + 1

    def least_xp(self, level: int) -> int:
        return (0, *self.xp)[min(max(level, 1), self.top_level) - 1]

    def next_level_xp(self, level: int) -> int | None:
        return self.least_xp(level + 1) if level < self.top_level else None

    def halfway_through(self, level: int) -> int:
        return (self.least_xp(level) + self.least_xp(level + 1)) // 2

    def short_of_level_after(self, level: int, xp: int) -> int:
        """Holds XP 1 short of the level after `level`."""
        limit = self.next_level_xp(level)
        return xp if limit is None else min(xp, limit - 1)

    def faults(self) -> Faults:
        try:
            read_prime(self.prime)
        except BadInput as error:
            yield ("prime",), str(error)
        for level, (below, above) in enumerate(pairwise((0, *self.xp)), 2):
            if above <= below:
                yield ("xp",), f"Level {level} must need more XP than level {level - 1}."


class Award(Struct, frozen=True):
    xp: int  # the new total
    levels_up: bool


def award_xp(person: Person, calling: CharacterClass | None, amount: int, level_anyway: bool = False) -> Award:
    """One award brings at most one level. A henchman has no class, and only banks the XP."""
    if amount < 0:  # A loss stops at the level's least XP.
        return Award(max(person.xp + amount, min(person.xp, calling.least_xp(person.level) if calling else 0)), False)
    if calling is None:
        return Award(person.xp + amount, False)
    xp = max(person.xp, calling.short_of_level_after(person.level + 1, person.xp + amount))
    needed = calling.next_level_xp(person.level)
    if level_anyway:
        return Award(max(xp, needed or 0), True)
    return Award(xp, needed is not None and xp >= needed)


def hp_for_level(name: str, calling: CharacterClass, level: int, constitution: Term, dice: Dice) -> int:
    if level > calling.last_hit_die:
        return calling.later_hp
    return max(1, dice.roll(calling.hit_die, "hit_die", f"{name}'s hit die", constitution))
