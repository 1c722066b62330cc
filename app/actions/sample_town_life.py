"""What the sample campaign has played of Town life."""

from typing import Any

from app.actions.downtime.orders import give_order
from app.actions.holdings import Opening, lend_coins, open_holdings
from app.actions.packs import add_town_life
from app.actions.play import Play
from app.actions.procedures import buy_service, roll_table
from app.views.downtime.offers import Timing
from app.views.people import roster
from rules.downtime.own import KEY
from rules.money import GP
from rules.procedures.definitions import AskingProcedure
from rules.procedures.forms import answers_type, field_of


def _answered(play: Play, name: str, **given: object) -> tuple[str, Any]:
    found = next(each for each in play.rules.procedures if isinstance(each, AskingProcedure) and each.name == name)
    return found.id, answers_type(found.asks)(**{field_of(ask): answer for ask, answer in given.items()})


def settle_in(play: Play) -> None:
    add_town_life(play)
    fighter, cleric, thief, mage, _, elf = (who.id for who in roster(play.campaign).characters)
    buy_service(play, mage, *_answered(play, "The bank", deposit=2000 * GP))
    buy_service(play, thief, *_answered(play, "The moneylender", sum=400 * GP))
    buy_service(play, elf, *_answered(play, "Rumours at the inn"))
    open_holdings(play, [fighter, cleric], *_answered(play, "Lodgings", rooms="Rooms over a shop (6 gp)"), Opening())
    lend_coins(play, mage, elf, 50 * GP)
    carousing, plan = _answered(play, "Carousing", spree="Every tavern in town")
    give_order(play, fighter, KEY(carousing), plan, Timing())
    roll_table(play, "Town events")
