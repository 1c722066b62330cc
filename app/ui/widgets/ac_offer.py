"""The tick box by which armour that comes or goes changes AC. It shows only when there is a change to make."""

from collections.abc import Sequence

from PySide6.QtWidgets import QCheckBox

from app.ui.widgets.text import clipped, no_mnemonic
from app.views.base import Campaign
from app.views.gear import ac_with, ac_without
from app.views.people import person
from rules.market import Item
from rules.sheets import ItemSheet


class AcOffer(QCheckBox):
    def __init__(self, campaign: Campaign) -> None:
        super().__init__()
        self.campaign = campaign
        self.setAccessibleName("Change the AC")
        self.setChecked(True)
        self.hide()

    def offer(
        self, owner_id: int | None, got: Sequence[ItemSheet], gone: Item | None = None, quantity: int = 0
    ) -> None:
        """For the one who gets things, and the one who parts with so many of a stack."""
        changes = [
            self._change(gone.owner_id, ac_without(self.campaign, gone, quantity)) if gone else "",
            self._change(owner_id, ac_with(self.campaign, owner_id, got)) if owner_id else "",
        ]
        if any(changes):
            self.setText(no_mnemonic("Change " + ",\nand ".join(filter(None, changes))))
        else:
            self.setChecked(True)
        self.setVisible(any(changes))

    def _change(self, owner_id: int | None, ac: int | None) -> str:
        who = person(self.campaign, owner_id) if owner_id and ac is not None else None
        return f"{clipped(who.name, 20)}'s AC from {who.ac} to {ac}" if who else ""
