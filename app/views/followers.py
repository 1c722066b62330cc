"""The roster of followers, and their prospects of promotion."""

from fractions import Fraction

from msgspec import Struct

from app.views.base import Campaign, ruleset, view
from app.views.people import person, roster
from app.views.session import check_turn
from app.views.untold_coins import spends_untold_coins
from rules.dice import Term, total_of
from rules.hiring import delve_fee
from rules.morale import morale_terms
from rules.odds import odds
from rules.people import Person, Rank, most_followers, no_free_slot
from rules.promotion import Reaction, check_eligible, check_promotion, reaction, reaction_terms
from rules.refusal import Objections, Refusal, check, never


class Follower(Struct, frozen=True):
    person: Person
    morale_terms: tuple[Term, ...]
    fee: int | None  # for one delve under this master; None for a retainer or the masterless
    ineligible: Refusal | None  # for promotion
    next_level_xp: int | None

    @property
    def morale(self) -> int:
        return total_of(self.morale_terms)


class Band(Struct, frozen=True):
    master: Person | None
    slots: int
    followers: list[Follower]


class PromotionQuote(Struct, frozen=True):
    price: int
    terms: tuple[Term, ...]
    odds: dict[Reaction, Fraction]
    refusal: Refusal | None


def next_level_xp(campaign: Campaign, who: Person) -> int | None:
    calling = ruleset(campaign).class_named(who.class_name)
    return calling.next_level_xp(who.level) if calling else None


@view
def bands(campaign: Campaign) -> list[Band]:
    """Each character with their followers, then the masterless if there are any."""
    party, rules = roster(campaign), ruleset(campaign)

    def band(master: Person | None) -> Band:
        followers = [
            Follower(
                follower,
                morale_terms(follower, master, rules.morale),
                delve_fee(follower.fee, master) if master and follower.rank is Rank.HENCHMAN else None,
                check_eligible(follower, rules.promotion),
                next_level_xp(campaign, follower),
            )
            for follower in party.followers_of(master.id if master else None)
        ]
        return Band(master, most_followers(master, rules.charisma) if master else 0, followers)

    return [band(master) for master in party.characters] + ([band(None)] if party.followers_of(None) else [])


def slots_used(campaign: Campaign, master: Person) -> tuple[int, int]:
    return len(roster(campaign).followers_of(master.id)), most_followers(master, ruleset(campaign).charisma)


@check
def check_room(campaign: Campaign, master: Person) -> Objections:
    if master not in roster(campaign).characters:
        yield never("Only a character in play can be a master.", "master_id")
    yield no_free_slot(master, slots_used(campaign, master)[0], ruleset(campaign).charisma)


@check
def check_promoting(campaign: Campaign, master: Person, henchman: Person) -> Objections:
    rules = ruleset(campaign)
    yield check_promotion(master, henchman, rules.classes, rules.promotion)
    yield spends_untold_coins(campaign, master, rules.promotion.price)
    yield check_turn(campaign, master)


@view
def promotion_quote(campaign: Campaign, master_id: int, henchman_id: int) -> PromotionQuote:
    master, henchman, rules = person(campaign, master_id), person(campaign, henchman_id), ruleset(campaign)
    terms = reaction_terms(master, henchman, rules.promotion, rules.charisma)
    chances = odds(lambda dice: reaction(terms, rules.promotion, dice))
    return PromotionQuote(rules.promotion.price, terms, chances, check_promoting(campaign, master, henchman))
