"""How an activity is described, so that one form and one scheduler serve them all."""

from collections.abc import Mapping
from fractions import Fraction
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar

import msgspec
from msgspec import Struct

from rules.classes import CharacterClass
from rules.dice import Choices, Dice
from rules.downtime.common import Common
from rules.effects import Effect
from rules.fields import Rules
from rules.gear import Might
from rules.money import cannot_pay
from rules.people import Person
from rules.refusal import Objections, objection

if TYPE_CHECKING:  # A campaign with no procedures never loads the language.
    from rules.procedures.program import Program
    from rules.procedures.situation import AskedItem, Situation

P = TypeVar("P", bound=Struct)
WORKING_ON = "working on "


class Doer(Struct, frozen=True):
    """Everything that an activity may know about whoever does it."""

    person: Person
    calling: CharacterClass | None
    common: Common
    level: int  # at the start, which is the level that counts
    has_arena: bool = True
    others: Mapping[int, Person] = {}  # those in play whom the plan names, or could
    library: int = 0
    faith: str = ""
    spending: int | None = None  # on recruiting, each month
    spent_today: int | None = 0  # on recruiting; None once the month's first day is past
    faith_is_secret: bool = False
    energy: int = 0
    energy_days: int = 0  # until it lapses
    spells: frozenset[str] = frozenset()  # casefolded
    skill_die: str | None = None
    skill_modifier: int = 0
    might: Might = Might()  # only for what needs a fighter
    step: int = 1  # which week of research this is
    in_a_row: int = 0  # runs of the same activity just before this one
    # For one of the GM's own:
    situation: "Situation | None" = None
    items: "tuple[AskedItem, ...]" = ()

    @property
    def name(self) -> str:
        return self.person.name


class NoPlan(Struct, frozen=True):
    """For an activity whose form asks nothing."""


class Cost(Struct, frozen=True):
    coin: int = 0
    magic: int = 0  # spiritual energy pays this first
    library: int = 0  # coin that the arcane library keeps
    paid: int = 0  # of the coin, already

    @property
    def total(self) -> int:
        return self.coin + self.magic + self.library

    def from_energy(self, energy: int) -> int:
        return min(self.magic, energy)

    def from_purse(self, energy: int) -> int:
        return self.total - self.paid - self.from_energy(energy)

    def too_dear(self, doer: Doer) -> str | None:
        return cannot_pay(doer.name, doer.person.purse, self.from_purse(doer.energy))


class Prospect(Struct, frozen=True):
    """The chance of being done by the end of a week, and what has been spent by then."""

    week: int
    spent: int
    chance: Fraction
    affordable: bool


class Quote(Struct, frozen=True):
    gain: str
    odds: Mapping[str, Fraction] = {}
    warning: str = ""
    prospects: tuple[Prospect, ...] = ()
    meanings: Mapping[str, str] = {}  # for the results in `odds` whose names do not say enough
    trial: "tuple[Program, Situation] | None" = None  # Its odds are still to be counted, which may take a moment.


class Outcome(Struct, frozen=True):
    result: str  # a word or two: "killed"
    text: str  # a sentence for the chronicle
    effects: tuple[Effect, ...] = ()
    goes_on: bool = False  # another step follows, at its own cost
    waits: Struct | None = None  # an `Activity.Ruling` for the GM to complete
    public_text: str | None = None  # what the players read instead


_CLASS_WORDS = {"fights": "fighters", "thieves": "thieves", "casts": "spell casters"}


class Activity(Rules, Generic[P], frozen=True):
    """A subclass's fields are its entry in the ruleset, and its methods are its rules.

    `Plan` holds what the order form asks. A plan with a field called `pupils` keeps those people busy too.
    """

    key: ClassVar[str]  # its id, in orders and house rules
    title: ClassVar[str]
    Plan: ClassVar[type[Any]]
    Ruling: ClassVar[type[Any] | None] = None
    needs: ClassVar[str] = ""  # the switch that the doer's class must have: fights, thieves or casts
    secret: ClassVar[bool] = False
    repeats: ClassVar[bool] = True
    recurs: ClassVar[bool] = False  # It is resolved as it is given, and its effect is something that then recurs.
    open_ended: ClassVar[bool] = False
    shows_level: ClassVar[bool] = False  # Its figures give away the doer's level.
    surcharge: ClassVar[str] = ""  # told with its price whether or not it applies, since secret work may decide that
    ruin: ClassVar[str] = ""  # what breaking off loses, beyond the time

    @property
    def program(self) -> "Program | None":
        """Its steps, if it is one of the GM's own."""
        return None

    def read_plan(self, text: str) -> P:
        plan: P = msgspec.json.decode(text, type=self.Plan)
        return plan

    def suits(self, calling: CharacterClass | None) -> bool:
        return not self.needs or bool(getattr(calling, self.needs, False))

    def suits_town(self, has_arena: bool) -> bool:
        return True

    def who_may(self, doer: Doer) -> Objections:
        """Objections that no plan can mend."""
        if not self.suits(doer.calling):
            yield objection("class", f"Only {_CLASS_WORDS[self.needs]} can do this, and {doer.name} is not one.")

    def is_secret(self, doer: Doer) -> bool:
        """Unless the GM says otherwise."""
        return self.secret

    def occupies(self, plan: P) -> bool:
        """One that does not runs beside the queue, and nothing breaks it off."""
        return True

    def delay(self, doer: Doer) -> int:
        """For one that recurs: the days until a change to it counts."""
        return 0

    def first_plan(self, doer: Doer) -> P:
        plan: P = self.Plan()
        return plan

    def implied(self, said: Mapping[str, Any]) -> dict[str, Any]:
        """What follows from the fields that a line of chat gives, for those that it leaves out."""
        return {}

    def usual_figures(self, plan: P, doer: Doer) -> dict[str, int]:
        """What some of the plan's fields would usually be, given the rest."""
        return {}

    def unasked(self) -> tuple[str, ...]:
        """Fields of the plan that these terms have no use for."""
        return ()

    def choices(self, doer: Doer) -> Choices:
        return {}

    def check(self, plan: P, doer: Doer) -> Objections:
        yield None

    def doing(self, plan: P) -> str:
        """`researching Frost Lance`"""
        raise NotImplementedError

    def days(self, plan: P, doer: Doer) -> int:
        """The length of one step."""
        raise NotImplementedError

    def least_days(self, plan: P, doer: Doer) -> int:
        """From the start of the current step to the earliest end."""
        return self.days(plan, doer)

    def cost(self, plan: P, doer: Doer) -> Cost:
        """Due at the start of each step."""
        return Cost()

    def quote(self, plan: P, doer: Doer) -> Quote:
        raise NotImplementedError

    def takings(self, plan: P, doer: Doer) -> int:
        """What a run pays whatever the dice say."""
        return 0

    def danger(self, plan: P, doer: Doer) -> str:
        """What will ruin the activity under way unless the GM acts."""
        return ""

    def resolve(self, plan: P, doer: Doer, dice: Dice) -> Outcome:
        raise NotImplementedError

    def conclude(self, plan: P, doer: Doer, ruling: Any) -> Outcome:
        """The outcome, once the GM has completed what `resolve` waited for."""
        raise NotImplementedError


def pupils_of(plan: Struct) -> tuple[int, ...]:
    return getattr(plan, "pupils", ())


def doing_of(title: str) -> str:
    """For one of the GM's own activities."""
    first, *rest = title.split(" ", 1)
    plain = first[1:].islower() and first.endswith("ing")
    return " ".join([first.lower(), *rest]) if plain else f"{WORKING_ON}“{title}”"
