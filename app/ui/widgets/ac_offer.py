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
    def __init__(self, campaign: Campaign, name: str = "Change the AC") -> None:
        super().__init__()
        self.campaign = campaign
        self.setAccessibleName(name)
        self.setChecked(True)
        self.hide()

    def offer(self, owner_id: int | None, got: Sequence[ItemSheet]) -> None:
        self._show(owner_id, ac_with(self.campaign, owner_id, got) if owner_id else None)

    def offer_without(self, gone: Item, quantity: int) -> None:
        """For the one who parts with so many of a stack."""
        self._show(gone.owner_id, ac_without(self.campaign, gone, quantity))

    def _show(self, owner_id: int | None, ac: int | None) -> None:
        who = person(self.campaign, owner_id) if owner_id and ac is not None else None
        if who:
            self.setText(no_mnemonic(f"Change {clipped(who.name, 20)}'s AC from {who.ac} to {ac}"))
        else:
            self.setChecked(True)
        self.setVisible(bool(who))
