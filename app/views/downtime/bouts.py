"""How a waiting bout stands."""

from app.views.base import Campaign
from app.views.downtime.orders import order, run_of
from rules.downtime.arena import Arena
from rules.downtime.bout import Ending
from rules.downtime.bout_odds import bout_odds


def odds_of_bout(campaign: Campaign, order_id: int) -> dict[Ending, float] | None:
    """None for a bout too long to work out."""
    run = run_of(campaign, order(campaign, order_id))
    assert isinstance(run.activity, Arena)
    return bout_odds(run.ruling, run.activity.combat)
