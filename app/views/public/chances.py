"""What a player weighs up: the hiring dice, those who come, and an offer of promotion."""

from collections.abc import Iterator
from fractions import Fraction

from app.views.base import Campaign, ruleset
from app.views.followers import promotion_quote, slots_used
from app.views.hiring import hiring_quotes, terms_for
from app.views.people import roster
from app.views.public.bulletin import Disclosure, PriceLine, PublicHiring, PublicOdds, PublicOffer
from app.views.public.business import Enlisting, Promoting
from app.views.public.known import as_known
from rules.dice import format_terms, short
from rules.hiring import delve_fee
from rules.money import money
from rules.people import Person
from rules.promotion import meanings
from rules.words import capital, dotted


def public_hiring(campaign: Campaign, disclosure: Disclosure, business: Enlisting) -> PublicHiring | None:
    if (master := roster(campaign).people.get(business.master_id)) is None:
        return None
    results = ruleset(campaign).hiring.results
    dice = tuple(
        PublicOdds(
            short(quote.drinks.die),
            format_terms(terms_for(campaign, master.id)),
            quote.drinks.price,
            tuple((capital(result), quote.odds.get(result, Fraction())) for result in results),
        )
        for quote in hiring_quotes(campaign, master.id)
    )
    candidates = _candidates(campaign, disclosure, as_known(campaign, master), business.offers)
    return PublicHiring(master.name, *slots_used(campaign, master), dice, business.rolled, tuple(candidates))


def _candidates(
    campaign: Campaign, disclosure: Disclosure, master: Person, offers: tuple[str, ...]
) -> Iterator[PriceLine]:
    """The GM's own list states morale, and fees at a level that may be secret. Each kind's largest band comes first."""
    kinds = {kind.name: kind for kind in ruleset(campaign).hiring.hirelings}
    for number, _, name in (key.partition(" ") for key in offers):
        if kind := kinds.pop(name, None):
            many = int(number) > 1
            stats = (f"HD {kind.hit_die}", f"AC {kind.ac}", kind.attack, f"morale {kind.morale}" * disclosure.morale)
            title = f"Up to {kind.several(int(number))}" if many else capital(kind.name)
            yield PriceLine(title, dotted(*stats), money(delve_fee(kind.fee, master)) + " each" * many)


def public_offer(campaign: Campaign, business: Promoting) -> PublicOffer | None:
    people, rules = roster(campaign).people, ruleset(campaign).promotion
    if not (master := people.get(business.master_id)) or not (henchman := people.get(business.henchman_id)):
        return None
    quote = promotion_quote(campaign, master.id, henchman.id)
    chances = tuple((text, quote.odds.get(result, Fraction())) for result, text in meanings(rules).items())
    odds = PublicOdds(short(rules.die), format_terms(quote.terms), quote.price, chances)
    return PublicOffer(master.name, henchman.name, henchman.kind, odds)
