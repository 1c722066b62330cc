"""What a rule does to the campaign. Rules return these as a list, and `app.actions.effects.apply` carries them out."""

from msgspec import Struct

from rules.sheets import ItemSheet


class Effect(Struct, frozen=True, tag=True):
    """It falls on the subject: whoever the rule was resolved for."""


class Gain(Effect, frozen=True):
    """Copper into the purse, or out of it."""

    amount: int


class Experience(Effect, frozen=True):
    amount: int


class Give(Effect, frozen=True):
    item: ItemSheet


class Charge(Effect, frozen=True):
    """They are held until the GM's verdict."""

    charge: str


class Perish(Effect, frozen=True):
    cause: str


class Teach(Effect, frozen=True):
    """XP for someone else."""

    pupil_id: int
    xp: int


class Wager(Effect, frozen=True):
    """A bet won or lost, which is secret whatever it was on."""

    amount: int


class LearnSpell(Effect, frozen=True):
    name: str
    level: int
    researched: bool = False


class RaiseMilitia(Effect, frozen=True):
    number: int
    weapon: str
    detail: str


class Recruit(Effect, frozen=True):
    """Founds a congregation, or changes what it spends each month."""

    faith: str
    spending: int


class Minister(Effect, frozen=True):
    """Their congregation is tended this month."""
