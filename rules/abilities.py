"""What ability scores give."""

import re
from collections.abc import Mapping
from typing import Annotated

from msgspec import Meta

from rules.dice import Term
from rules.fields import BX, OURS, Count, Modifier, Rules, about, row_for
from rules.people import ABILITIES, USUAL_SCORE, Score
from rules.refusal import BadInput


class ModifierRow(Rules, frozen=True):
    least: Annotated[Score, about("From score", "The lowest score in this row.", BX)]
    modifier: Annotated[Modifier, about("Modifier", "For Strength, Dexterity and Constitution.", BX)]
    xp_bonus: Annotated[Modifier, about("XP bonus %", "When this is the prime requisite.", BX)]


class AbilityRules(Rules, frozen=True):
    constitution: Annotated[
        bool, about("Constitution on hit dice", "Added to each hit die that the app rolls, with at least 1 hp.", BX)
    ]
    strength: Annotated[bool, about("Strength in the arena", "Added to the fighter's attack and damage.", BX)]
    prime_requisite: Annotated[
        bool, about("Prime requisite's XP bonus", "Given to a new character or retainer, unless you type one.", BX)
    ]
    scores: Annotated[
        tuple[ModifierRow, ...],
        Meta(min_length=1, max_length=16),
        about("Scores", "What each score gives. One that is not recorded counts as 9.", BX),
    ]
    unarmoured: Annotated[Modifier, about("AC with no armour", "A shield and Dexterity better it.", BX)]
    daily_healing: Annotated[Count, about("Healing", "Hit points regained for each day in town.", OURS)]
    recovery_days: Annotated[Count, about("Rest after death", "Days for which one who returns is busy.", BX)]

    def modifier(self, score: int | None) -> int:
        return row_for(self.scores, score or USUAL_SCORE).modifier

    def hit_die_term(self, constitution: int | None) -> Term:
        return Term(self.modifier(constitution) * self.constitution, "Constitution")

    def arena_bonus(self, strength: int | None) -> int:
        return self.modifier(strength) * self.strength

    def xp_bonus(self, prime: str, scores: Mapping[str, int | None]) -> int:
        """With two prime requisites there is no penalty. Joined by `and`, the first sets the bonus if both earn one.

        Joined by `or`, one earns the table's least bonus, and both its greatest.
        """
        abilities, either = read_prime(prime)
        bonuses = [row_for(self.scores, scores[ability] or USUAL_SCORE).xp_bonus for ability in abilities]
        if not (self.prime_requisite and bonuses):
            return 0
        if len(bonuses) == 1 or (min(bonuses) > 0 and not either):
            return bonuses[0]
        if not either or max(bonuses) <= 0:
            return 0
        return (max if min(bonuses) > 0 else min)(row.xp_bonus for row in self.scores if row.xp_bonus > 0)


def read_prime(text: str) -> tuple[list[str], bool]:
    """The abilities in `Wisdom` or `Str or Dex`, and whether either will do."""
    found = re.fullmatch(r"(?:(\w{3,})(?: (and|or) (\w{3,}))?)?", text.casefold())
    words = [word for word in (found[1], found[3]) if word] if found else []
    abilities = [ability for word in words for ability in ABILITIES if ability.startswith(word)]
    if not found or len(abilities) != len(words):
        raise BadInput("Write one ability, or two like “Intelligence and Strength” or “Strength or Dexterity”.")
    return abilities, found[2] == "or"
