"""Many orders at once, and what each would come to."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct, structs

from app.actions.downtime.orders import give_order
from app.actions.play import Play
from app.actions.rehearsal import rehearsal
from app.models.faults import FileFault
from app.views.base import Campaign
from app.views.downtime.agenda import agenda
from app.views.downtime.offers import Estimate, Timing, estimate
from rules.refusal import Refusal, Refused
from rules.words import counted


class WantedOrder(Struct, frozen=True):
    person_id: int
    key: str
    plan: Any
    timing: Timing


def give_orders(play: Play, batch: Sequence[WantedOrder]) -> None:
    play.name_step(f"Give {counted(len(batch), 'order')}")
    for each in batch:
        give_order(play, each.person_id, each.key, each.plan, each.timing)


def rehearse(campaign: Campaign, batch: Sequence[WantedOrder]) -> list[Estimate]:
    """Each order's estimate once those before it are given, since they take its days and its coins. Nothing is kept."""
    found = []
    with rehearsal(campaign, overrule=True) as play:
        for each in batch:
            quoted = estimate(campaign, each.person_id, each.key, each.plan, each.timing)
            order_id, refusal = _try(play, each)
            found.append((order_id, structs.replace(quoted, refusal=refusal or quoted.refusal)))
        # A later line with a date may have gone ahead of it in the queue.
        queues = (agenda(campaign, person_id).orders for person_id in {each.person_id for each in batch})
        starts = {each.run.order.id: each.start for queue in queues for each in queue}
    return [structs.replace(quoted, start=starts.get(order_id, quoted.start)) for order_id, quoted in found]


def _try(play: Play, wanted: WantedOrder) -> tuple[int, Refusal | None]:
    """The order's id, or 0 if none was queued."""
    try:
        with play.attempt(), play.caused_by(play.cause):
            return give_order(play, wanted.person_id, wanted.key, wanted.plan, wanted.timing) or 0, None
    except FileFault:
        raise
    except Refused as refused:
        return 0, refused.refusal
