"""Silvering and repair."""

from typing import Annotated

from rules.dice import Dice
from rules.fields import POSTS, Copper, Die, Rules, about, between
from rules.money import cannot_pay
from rules.people import Person
from rules.refusal import Objections, check, never
from rules.sheets import ItemSheet


class ServiceRules(Rules, frozen=True):
    silver_price: Annotated[Copper, about("Silvering", "For one edged weapon.", POSTS)]
    silver_die: Annotated[
        Die, about("Silver die", "After the session's nth silvering, n or less uses up the silver.", POSTS)
    ]
    notches_per_price: Annotated[
        int, between(1, 100), about("Notches for the full price", "With 3, a notch costs a third of the price.", POSTS)
    ]

    def price_to_silver(self, weapon: ItemSheet) -> int:
        return self.silver_price

    def price_to_repair(self, item: ItemSheet) -> int:
        return repair_price(item.price, item.notches, self)


@check
def check_silvering(
    owner: Person, weapon: str, edged: bool, silvered: bool, silver_left: bool, rules: ServiceRules
) -> Objections:
    if silvered:
        yield never(f"{weapon} is silvered already.")
    if not edged:
        yield f"{weapon} is not an edged weapon."
    if not silver_left:
        yield "The town has no more silver this session."
    yield cannot_pay(owner.name, owner.purse, rules.silver_price)


def silver_runs_out(nth: int, rules: ServiceRules, dice: Dice) -> bool:
    needs = "must beat this session's silverings"  # The players see the roll, and the number counts secret ones.
    return dice.at_most(nth, rules.silver_die, "silver", "Silver supply", needs=needs)


def repair_price(price: int, notches: int, rules: ServiceRules) -> int:
    """Rounded up to the copper."""
    return -(-price * notches // rules.notches_per_price)


@check
def check_repair(owner: Person, name: str, price: int, notches: int, rules: ServiceRules) -> Objections:
    if notches < 1:
        yield never(f"{name} has no notches.")
    yield cannot_pay(owner.name, owner.purse, repair_price(price, notches, rules))
