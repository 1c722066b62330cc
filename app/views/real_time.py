"""For a town that keeps its own time."""

from datetime import date

from app.views.base import Campaign, ruleset, state


def real_days_passed(campaign: Campaign, on: date) -> int:
    """Since the clock last moved."""
    moved = state(campaign).clock_moved
    return max(on.toordinal() - moved, 0) if moved and ruleset(campaign).delve.real_time else 0
