"""The effects that only the GM's procedures have. Money is in copper."""

from rules.effects import Effect
from rules.procedures.program import Program
from rules.procedures.situation import Names


class Telling(Effect, frozen=True):
    text: str


class Say(Telling, frozen=True):
    """A chronicle entry: a `say`, or the text of a row."""

    table: str = ""


class Confide(Telling, frozen=True):
    """An entry for the GM alone."""


class Rumour(Telling, frozen=True):
    """A card on the town board."""

    note: str = ""


class Owe(Effect, frozen=True):
    creditor: str
    amount: int


class TakeItem(Effect, frozen=True):
    """One of them."""

    item_id: int


class IdentifyItem(Effect, frozen=True):
    item_id: int


class Wound(Effect, frozen=True):
    """Hit points lost, or healed if it is negative. It is within what they can lose or heal."""

    amount: int


class Revive(Effect, frozen=True):
    pass


class Occupy(Effect, frozen=True):
    """They are busy for so many more days."""

    days: int


class Imprison(Effect, frozen=True):
    days: int


class AddMark(Effect, frozen=True):
    name: str
    amount: int
    days: int | None  # after which this amount lapses
    town: bool


class RemoveMark(Effect, frozen=True):
    name: str
    town: bool


class SellOut(Effect, frozen=True):
    category_id: str


class OpenHolding(Effect, frozen=True):
    definition_id: str
    balance: int
    names: Names


class GrowHolding(Effect, frozen=True):
    amount: int


class CloseHolding(Effect, frozen=True):
    pass


class UseRows(Effect, frozen=True):
    """All the rows of a `once` table that now count as having come up, each by its `from`."""

    table_id: str
    used: tuple[int, ...]


class RunLater(Effect, frozen=True):
    """Steps for the calendar: `run(program, Situation(names=names, ...), dice)` on the day."""

    days: int
    program: Program
    names: Names
