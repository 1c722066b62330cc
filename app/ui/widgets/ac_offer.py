"""The tick box by which new armour changes someone's AC. It shows only when there is a change to make."""

from collections.abc import Sequence

from PySide6.QtWidgets import QCheckBox

from app.ui.widgets.text import clipped, no_mnemonic
from app.views.base import Campaign
from app.views.gear import ac_with
from app.views.people import person
from rules.sheets import ItemSheet


class AcOffer(QCheckBox):
    def __init__(self, campaign: Campaign) -> None:
        super().__init__()
        self.campaign = campaign
        self.setAccessibleName("Change the AC")
        self.setChecked(True)
        self.hide()

    def offer(self, owner_id: int | None, got: Sequence[ItemSheet]) -> None:
        ac = ac_with(self.campaign, owner_id, got) if owner_id else None
        if owner_id and ac is not None:
            who = person(self.campaign, owner_id)
            self.setText(no_mnemonic(f"Change {clipped(who.name, 20)}'s AC from {who.ac} to {ac}"))
        else:
            self.setChecked(True)
        self.setVisible(ac is not None)
