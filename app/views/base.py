"""What makes a function a view, and the few views that nearly everything needs."""

from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec, TypeVar

import msgspec

from app.models.campaign import Campaign
from app.models.journal import Step
from app.models.town import ONLY_ROW, CampaignRecord, RulesetRecord
from app.stored_rules import read_ruleset
from rules.ruleset import Ruleset

__all__ = [
    "Campaign",
    "State",
    "Step",
    "format_day",
    "next_redo",
    "next_undo",
    "ruleset",
    "state",
    "today",
    "town_name",
    "view",
]

P = ParamSpec("P")
T = TypeVar("T")
UNNAMED_TOWN = "Basetown"


def view(read: Callable[Concatenate[Campaign, P], T]) -> Callable[Concatenate[Campaign, P], T]:
    """Reads from the given campaign, and remembers the answer until its tables change. Arguments must be hashable."""

    @wraps(read)
    def remembered(campaign: Campaign, /, *args: P.args, **kwargs: P.kwargs) -> T:
        with campaign.in_use:
            return campaign.memo.recall((read, args, *kwargs.items()), lambda: read(campaign, *args, **kwargs))

    return remembered


class State(msgspec.Struct, frozen=True):
    name: str
    today: int
    fund: int
    session: int
    clock_moved: int | None


@view
def state(campaign: Campaign) -> State:
    found = campaign.row(CampaignRecord, State, ONLY_ROW)
    assert found is not None
    return found


def today(campaign: Campaign) -> int:
    return state(campaign).today


@view
def ruleset(campaign: Campaign) -> Ruleset:
    return read_ruleset(campaign.scalar(RulesetRecord.select(RulesetRecord.text)))


def town_name(campaign: Campaign) -> str:
    """For headings. A town that the GM has not named goes by the campaign's name."""
    name = ruleset(campaign).town.name
    return state(campaign).name if name == UNNAMED_TOWN else name


def format_day(campaign: Campaign, day: int) -> str:
    return ruleset(campaign).calendar.format(day)


@view
def next_undo(campaign: Campaign) -> Step | None:
    return campaign.journal.next_undo()


@view
def next_redo(campaign: Campaign) -> Step | None:
    return campaign.journal.next_redo()
