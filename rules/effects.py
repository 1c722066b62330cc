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
