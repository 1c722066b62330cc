"""What several activities share: spans of time, thief skill dice and the fighter's table."""

from typing import Annotated

from msgspec import Meta

from rules.fields import BX, OURS, POSTS, Count, Die, Faults, Modifier, Name, Rules, about, between, uncovered

Span = Annotated[int, between(1, 365)]


class SkillRow(Rules, frozen=True):
    least: Annotated[Count, about("From level", "The lowest level in this row.", OURS)]
    die: Annotated[Die, about("Skill die", "Must meet or beat the difficulty.", OURS)]


class FighterRow(Rules, frozen=True):
    least: Annotated[Count, about("From level", "The lowest level or Hit Dice in this row.", BX)]
    thac0: Annotated[Modifier, about("THAC0", "The roll that hits armour class 0.", BX)]
    poison_save: Annotated[Modifier, about("Save against poison", "The least total that saves.", BX)]


class ChargeRow(Rules, frozen=True):
    least: Annotated[Modifier, about("From roll", "The lowest roll in this row.", POSTS)]
    charge: Annotated[Name, about("Charge", "What the thief is accused of.", POSTS)]


class Getaway(Rules, frozen=True):
    """What follows a failed skill check."""

    escape_die: Annotated[Die, about("Escape die", "The thief gets away on a roll under their level.", POSTS)]
    charge_die: Annotated[Die, about("Charge die", "Picks the charge against a thief who is caught.", POSTS)]
    charges: Annotated[
        tuple[ChargeRow, ...], Meta(min_length=1, max_length=20), about("Charges", "What the charge die gives.", POSTS)
    ]

    def faults(self) -> Faults:
        return uncovered("charges", self.charges, self.charge_die)


class Common(Rules, frozen=True):
    week: Annotated[Span, about("Days in a week", "For every rule, whatever the calendar calls a week.", OURS)]
    month: Annotated[Span, about("Days in a month", "For every rule, whatever the calendar calls a month.", OURS)]
    top_spell_level: Annotated[
        int, between(1, 20), about("Highest spell level", "For learning and for research.", OURS)
    ]
    skill_dice: Annotated[
        tuple[SkillRow, ...], Meta(min_length=1, max_length=30), about("Thief skill dice", "By level.", OURS)
    ]
    fighters: Annotated[
        tuple[FighterRow, ...],
        Meta(min_length=1, max_length=40),
        about("Fighters", "For arena bouts, and for an assassin's target.", BX),
    ]
