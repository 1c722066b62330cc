"""Making up a shortfall, from savings or from another purse."""

from app.actions.play import FUND
from app.ui.action_runner import ActionRunner
from app.ui.forms.belongings import open_give_coins
from app.ui.procedures.holding_forms import open_payment
from app.ui.widgets.dialog import Dialog
from app.views.base import Campaign, state
from app.views.destinations import Destination, Landing
from app.views.holdings import holding
from app.views.people import roster


def open_way_to_coins(runner: ActionRunner, way: Destination) -> Dialog:
    if way.landing is Landing.SAVINGS:
        return open_payment(runner, holding(runner.campaign, way.id), -1, way.amount)
    return open_give_coins(runner, _likeliest_giver(runner.campaign, way), way.id or FUND, way.amount)


def _likeliest_giver(campaign: Campaign, way: Destination) -> int | None:
    """The fund if it has enough, and else the richest of the others."""
    others = [who for who in roster(campaign).characters if who.id != way.id]
    if not others or (way.id and state(campaign).fund >= way.amount):
        return FUND
    return max(others, key=lambda who: who.purse).id
