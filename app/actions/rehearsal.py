"""Playing something through only to see how it would go."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from random import Random

from app.actions.play import Play
from app.views.base import Campaign
from rules.rollers import RandomDice


class _RehearsalOver(Exception):
    pass


@contextmanager
def rehearsal(campaign: Campaign, *, overrule: bool = False) -> Iterator[Play]:
    """Whatever is played here is rolled back. Played again on the same campaign, it gives the same ids."""
    with suppress(_RehearsalOver), campaign.transaction():
        yield Play(campaign, RandomDice(Random()), overrule)
        raise _RehearsalOver
