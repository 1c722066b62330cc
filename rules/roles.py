"""Role order, and whose turn it is."""

from collections.abc import Collection, Sequence
from typing import Annotated

from msgspec import Meta, Struct

from rules.fields import OURS, POSTS, Line, Name, Rules, about


class Role(Rules, frozen=True):
    name: Annotated[Name, about("Role", "What the role is called.", POSTS)]
    duty: Annotated[Line, about("Duty", "What its holder does at the table.", POSTS)]


class RoleRules(Rules, frozen=True):
    roles: Annotated[
        tuple[Role, ...],
        Meta(min_length=1, max_length=20),
        about("Roles", "Handed out in this order. Everyone gets the first one once.", POSTS),
    ]
    keep_rotating: Annotated[
        bool, about("Keep rotating the Caller", "The Caller is always whoever has waited longest.", OURS)
    ]


class Attendee(Struct, frozen=True):
    player_id: int
    charisma: int
    last_called: int | None  # the number of the last session that they ended as Caller


def role_order(party_list: Sequence[Attendee], rules: RoleRules) -> list[Attendee]:
    ranked = sorted(party_list, key=lambda attendee: -attendee.charisma)
    waiting = ranked if rules.keep_rotating else [attendee for attendee in ranked if attendee.last_called is None]
    if not waiting:
        return ranked
    caller = min(waiting, key=lambda attendee: -1 if attendee.last_called is None else attendee.last_called)
    return [caller, *(attendee for attendee in ranked if attendee is not caller)]


def roles_at(position: int, players: int, rules: RoleRules) -> tuple[Role, ...]:
    """Spare roles go round again from the top."""
    return rules.roles[position::players]


def next_to_act(order: Sequence[int], current: int | None, held: Collection[int] = ()) -> int | None:
    """The next in order after `current`, or the first, passing over those who can take no turn."""
    start = order.index(current) + 1 if current in order else 0
    return next((seat for seat in (*order[start:], *order[:start]) if seat not in held), None)
