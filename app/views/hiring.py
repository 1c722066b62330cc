"""What a hiring attempt would cost, and its odds."""

from fractions import Fraction

from msgspec import Struct

from app.views.base import Campaign, ruleset, view
from app.views.followers import slots_used
from app.views.people import person
from app.views.session import check_turn, session
from app.views.untold_coins import spends_untold_coins
from rules.dice import Term
from rules.hiring import LOCKED_OUT, NOBODY, Drinks, HiringRules, check_hiring, hiring_result, hiring_terms
from rules.odds import odds
from rules.refusal import Objections, Refusal, check, never


class HiringQuote(Struct, frozen=True):
    drinks: Drinks
    odds: dict[str, Fraction]
    refusal: Refusal | None

    @property
    def anyone(self) -> Fraction:
        return sum((chance for result, chance in self.odds.items() if result not in (LOCKED_OUT, NOBODY)), Fraction())


def terms_for(campaign: Campaign, master_id: int) -> tuple[Term, ...]:
    rules = ruleset(campaign)
    return hiring_terms(person(campaign, master_id), session(campaign).attempts, rules.hiring, rules.charisma)


def hiring_odds(drinks: Drinks, terms: tuple[Term, ...], rules: HiringRules) -> dict[str, Fraction]:
    return odds(lambda dice: hiring_result(drinks, terms, rules, dice))


@check
def check_attempt(campaign: Campaign, master_id: int, drinks: Drinks) -> Objections:
    master, rules = person(campaign, master_id), ruleset(campaign)
    if drinks not in rules.hiring.drinks:
        yield never("The house rules have no such drinks.")
    yield check_turn(campaign, master)
    yield check_hiring(master, slots_used(campaign, master)[0], drinks, rules.charisma)
    yield spends_untold_coins(campaign, master, drinks.price)


@view
def hiring_quotes(campaign: Campaign, master_id: int) -> list[HiringQuote]:
    rules, terms = ruleset(campaign).hiring, terms_for(campaign, master_id)
    return [
        HiringQuote(drinks, hiring_odds(drinks, terms, rules), check_attempt(campaign, master_id, drinks))
        for drinks in rules.drinks
    ]
