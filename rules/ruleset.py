"""Every number and switch of play. A campaign keeps its own copy."""

from typing import TYPE_CHECKING, Annotated

from msgspec import Meta

from rules.abilities import AbilityRules
from rules.calendar import Calendar
from rules.classes import CharacterClass
from rules.delve import DelveRules
from rules.downtime.catalogue import DowntimeRules
from rules.fields import APART, BX, OURS, POSTS, Faults, Name, Rules, about
from rules.hiring import HiringRules
from rules.market import MarketRules
from rules.morale import MoraleRules
from rules.people import CharismaTable
from rules.procedures.definitions import Definition, Procedures
from rules.promotion import PromotionRules
from rules.roles import RoleRules
from rules.services import ServiceRules

if TYPE_CHECKING:
    from rules.procedures.program import Program


class Town(Rules, frozen=True):
    name: Annotated[Name, about("Town", "What the party's base is called.", OURS)]
    has_arena: Annotated[bool, about("The town has an arena", "Without one, fighters cannot fight bouts.", POSTS)]


class Ruleset(Rules, frozen=True):
    town: Annotated[Town, about("Town")]
    role_order: Annotated[RoleRules, about("Role order")]
    market: Annotated[MarketRules, about("Market")]
    charisma: Annotated[CharismaTable, about("Charisma", "What each score gives.", BX)]
    abilities: Annotated[AbilityRules, about("Abilities and wounds")]
    hiring: Annotated[HiringRules, about("Hiring")]
    morale: Annotated[MoraleRules, about("Morale")]
    delve: Annotated[DelveRules, about("Delves")]
    promotion: Annotated[PromotionRules, about("Promotion")]
    services: Annotated[ServiceRules, about("Services")]
    downtime: Annotated[DowntimeRules, about("Downtime")]
    calendar: Annotated[Calendar, about("Calendar")]
    classes: Annotated[
        tuple[CharacterClass, ...], Meta(min_length=1, max_length=100), about("Classes", "What a character can be.", BX)
    ]
    procedures: Annotated[Procedures, APART] = Procedures()

    def program(self, definition: Definition) -> "Program":
        """Imported late, since a campaign with no procedures never needs the language."""
        from rules.procedures.program import program_for

        categories = {category.name: category.id for category in self.market.categories}
        classes = tuple((calling.id, calling.name) for calling in self.classes)
        return program_for(definition, self.procedures, categories, self.abilities.scores, classes)

    def class_named(self, name: str) -> CharacterClass | None:
        """None for a henchman's empty class."""
        return next((calling for calling in self.classes if calling.name == name), None)

    def faults(self) -> Faults:
        if self.charisma[0].least > 3:
            yield ("charisma", 0, "least"), "This leaves a gap: the first row starts at 3."
