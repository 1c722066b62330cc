"""Who is acting: the character whose turn it is, unless the GM picks another."""

from app.ui.widgets.picker import Picker
from app.views.base import Campaign
from app.views.people import roster
from app.views.session import session
from rules.people import Person, Rank


class ActorPicker(Picker):
    def __init__(self, campaign: Campaign, name: str) -> None:
        super().__init__(name)
        self._campaign = campaign
        self._turn: int | None = None

    @property
    def actor(self) -> Person | None:
        return roster(self._campaign).people.get(self.value)

    def refresh(self) -> None:
        self.offer([(pc.id, pc.name) for pc in roster(self._campaign).characters])
        if self._turn != session(self._campaign).turn_id:
            self.follow_turn()

    def follow_turn(self) -> None:
        self._turn = session(self._campaign).turn_id
        self.pick(self._turn)


def indented(who: Person) -> str:
    """For a list that has followers under their masters."""
    return who.name if who.rank is Rank.CHARACTER else f"    {who.name}"
