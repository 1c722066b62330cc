"""The haul on the return form, where each valuable is sold, taken or stashed."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import Signal

from app.ui.action_runner import ActionRunner
from app.ui.delve.haul_box import FOUND, WORTH, HaulBox
from app.ui.widgets.picker import Picker
from app.ui.widgets.table import CONTROL_ROW, Column
from app.views.base import ruleset
from app.views.haul import haul
from rules.haul import Disposal, Find, FindKind
from rules.people import Person
from rules.settlement import may_take

COLUMNS = (
    FOUND,
    WORTH,
    Column[Find]("Goes to", lambda find: "" if find.is_item else " shares", 8, tone=lambda _: "muted"),
)


class FateBox(HaulBox):
    changed = Signal()

    def __init__(self, runner: ActionRunner) -> None:
        super().__init__(runner, COLUMNS, "Haul to share")
        self.pickers: dict[int, Picker] = {}  # by find; a value is a Disposal, or the taker's id
        self.table.row_height = CONTROL_ROW
        self._finds: list[Find] = []
        self.reading.hide()  # The list needs the room, and most returns add no line.
        self.line.textChanged.connect(lambda text: self.reading.setVisible(bool(text)))

    def show_fates(self, delve_id: int, living: Sequence[Person]) -> bool:
        """Whether there are new pickers. What was to go to someone who is no longer living goes the usual way."""
        finds, rules = haul(self.runner.campaign, delve_id), ruleset(self.runner.campaign).delve
        anew, chosen = finds != self._finds or delve_id != self.delve_id, {}
        if anew:
            chosen = {find_id: picker.value for find_id, picker in self.pickers.items()}
            self._lay_out(delve_id, finds)
        for find in finds:
            if find.is_item:
                sale = [(Disposal.SOLD, "Sell")] if find.kind is FindKind.VALUABLE else []
                takers = [(who.id, who.name) for who in living if may_take(who, find, rules)]
                self.pickers[find.id].offer([*sale, (Disposal.STASHED, "Stash"), *takers])
                self.pickers[find.id].pick(chosen.get(find.id))
        return anew

    def _lay_out(self, delve_id: int, finds: list[Find]) -> None:
        for index in range(len(self._finds)):
            self.table.put(index, 2, None)
        self.show_haul(delve_id)
        self._finds, self.pickers = finds, {}
        for index, find in enumerate(finds):
            if find.is_item:
                picker = self.pickers[find.id] = Picker(f"{find.title}: goes to", letters=4)
                picker.currentIndexChanged.connect(self.changed)
                self.table.put(index, 2, picker)

    @property
    def choices(self) -> dict[int, int | Disposal]:
        """Those that are not the usual one."""
        return {find_id: picker.value for find_id, picker in self.pickers.items() if picker.currentIndex()}

    def restore(self, choices: Mapping[int, int | Disposal], line: str) -> None:
        self.line.setText(line)
        for find_id, picker in self.pickers.items():
            picker.pick(choices.get(find_id, picker.choices[0][0]))

    @property
    def stashed(self) -> frozenset[int]:
        return frozenset(find_id for find_id, picker in self.pickers.items() if picker.value is Disposal.STASHED)

    @property
    def takers(self) -> dict[int, int]:
        return {find_id: each.value for find_id, each in self.pickers.items() if not isinstance(each.value, Disposal)}
