"""Who may come to a session, and who may act in town."""

from collections.abc import Sequence

from msgspec import Struct

from rules.people import Person, Rank, Status
from rules.refusal import Objections, check, never


class Hindrance(Struct, frozen=True):
    """What keeps someone from acting in town."""

    below: bool = False
    kept: str = ""  # "held for theft", "away until 9 Thaw"

    def __bool__(self) -> bool:
        return self.below or bool(self.kept)


def takes_turns(who: Person, hindrance: Hindrance) -> bool:
    return who.status is Status.ACTIVE and not hindrance


def takes_roles(hindrance: Hindrance) -> bool:
    """Those below do: the Mapper and the Timekeeper are there for the delve."""
    return not hindrance.kept


@check
def check_comers(characters: Sequence[Person], character_ids: Sequence[int]) -> Objections:
    if not character_ids:
        yield never("Tick who came." if characters else "Add a character on the Party tab first.")
    came = [pc for pc in characters if pc.id in character_ids]
    if len(came) != len(character_ids):
        yield never("Only a character in play can come to a session.")
    for pc in came:
        if pc.player_id is None:
            yield never(f"{pc.name} has no player yet. Name one on the Party tab.")
    if len({pc.player_id for pc in came}) != len(came):
        yield never("A player plays one character in a session.")


@check
def check_at_large(who: Person, hindrance: Hindrance) -> Objections:
    if who.status is not Status.ACTIVE:
        yield never(f"{who.name} is no longer in play.")
    if hindrance.below:
        yield f"{who.name} is on a delve."
    if hindrance.kept:
        yield f"{who.name} is {hindrance.kept}."


@check
def check_town_action(actor: Person, hindrance: Hindrance, in_session: bool, on_turn: Person | None) -> Objections:
    if actor.rank is not Rank.CHARACTER:
        yield never("Followers take no turns.")
    yield check_at_large(actor, hindrance)
    if not in_session:
        yield "No session is under way."
    elif on_turn is None:
        yield None if hindrance.below else "No town visit is under way."
    elif on_turn.id != actor.id:
        yield f"It is {on_turn.name}'s turn."
