"""What house rules and imports are weighed against."""

from fractions import Fraction
from functools import cache

import msgspec

import resources
from app.models.town import PersonRecord
from app.views.base import Campaign, view
from app.views.defaults import default_ruleset
from app.views.hiring import hiring_odds
from app.views.people import labelled
from rules.calendar import Calendar
from rules.dice import Term, short
from rules.hiring import HiringRules
from rules.money import money
from rules.odds import odds
from rules.people import Person, Status
from rules.promotion import PromotionRules, Reaction, reaction
from rules.words import counted


class OddsTable(msgspec.Struct, frozen=True):
    caption: str
    results: list[str]
    cases: dict[str, dict[str, Fraction]]


@view
def out_of_play(campaign: Campaign) -> list[Person]:
    query = PersonRecord.select().where(PersonRecord.status != Status.ACTIVE).order_by(PersonRecord.id)
    return labelled(campaign, campaign.fetch(Person, query))


@cache
def shipped_calendars() -> tuple[Calendar, ...]:
    files = sorted((resources.FOLDER / "calendars").glob("*.toml"))
    others = (msgspec.toml.decode(file.read_bytes(), type=dict[str, Calendar])["calendar"] for file in files)
    return default_ruleset().calendar, *others


def hiring_table_odds(rules: HiringRules) -> OddsTable:
    return OddsTable(
        "The session's first attempt, with no Charisma modifier.",
        rules.results,
        {
            f"{money(drinks.price) if drinks.price else 'No drinks'}, {short(drinks.die)}": hiring_odds(
                drinks, (), rules
            )
            for drinks in rules.drinks
        },
    )


def promotion_table_odds(rules: PromotionRules) -> OddsTable:
    def after(delves: int) -> dict[str, Fraction]:
        terms = [Term(delves * rules.per_delve, "for delves")]
        return odds(lambda dice: reaction(terms, rules, dice).value)

    return OddsTable(
        "A first try, with no Charisma modifier.",
        list(Reaction),
        {counted(delves, "delve"): after(delves) for delves in range(rules.least_delves, rules.least_delves + 3)},
    )
