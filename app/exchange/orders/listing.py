"""The orders that have been given, each in the words that would give it again."""

from app.actions.downtime.orders import timing_of
from app.exchange.orders.planning import timing_in_words
from app.views.base import Campaign, today
from app.views.downtime.orders import Run, orders_of, run_of
from app.views.people import roster
from rules.order_lines.writing import details_of


def listed_orders(campaign: Campaign) -> list[tuple[Run, str]]:
    """Each with its details, in the order of the party and of each queue."""
    runs = (run_of(campaign, order) for who in roster(campaign).in_order() for order in orders_of(campaign, who.id))
    return [(run, _details(run, today(campaign))) for run in runs]


def _details(run: Run, now: int) -> str:
    timing = timing_in_words(timing_of(run.order, now))
    return ", ".join(filter(None, (details_of(run.activity, run.doer, run.plan), *timing)))
