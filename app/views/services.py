"""What the smith would charge."""

from fractions import Fraction

from app.views.base import Campaign, ruleset, view
from app.views.people import person
from app.views.session import check_turn, session
from app.views.untold_coins import spends_untold_coins
from rules.odds import chance_that
from rules.refusal import Objections, check
from rules.services import check_repair, check_silvering, silver_runs_out
from rules.sheets import ItemSheet


@view
def chance_silver_runs_out(campaign: Campaign) -> Fraction:
    nth, rules = session(campaign).silverings + 1, ruleset(campaign).services
    return chance_that(lambda dice: silver_runs_out(nth, rules, dice))


@check
def check_silver(campaign: Campaign, payer_id: int, weapon: ItemSheet) -> Objections:
    payer, left = person(campaign, payer_id), session(campaign).silver_left
    yield check_silvering(payer, weapon.name, weapon.edged, weapon.silvered, left, ruleset(campaign).services)
    yield spends_untold_coins(campaign, payer, ruleset(campaign).services.silver_price)
    yield check_turn(campaign, payer)


@check
def check_mending(campaign: Campaign, payer_id: int, item: ItemSheet) -> Objections:
    payer = person(campaign, payer_id)
    yield check_repair(payer, item.name, item.price, item.notches, ruleset(campaign).services)
    yield spends_untold_coins(campaign, payer, ruleset(campaign).services.price_to_repair(item))
    yield check_turn(campaign, payer)
