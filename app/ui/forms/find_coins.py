"""The button that stands beside a price which a purse cannot pay."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from app.ui.action_runner import ActionRunner
from app.ui.widgets.layout import STRETCH, row
from app.ui.widgets.text import button, clipped, no_mnemonic
from app.views.briefing.ways_to_coins import way_to_coins
from app.views.destinations import Destination, Landing
from rules.money import money
from rules.people import Person


class FindCoins(QWidget):
    """It offers their own savings and, with `any_purse`, somebody else's coins. The focus goes to `home` afterwards."""

    found = Signal()

    def __init__(self, runner: ActionRunner, home: QWidget, *, any_purse: bool = False) -> None:
        super().__init__()
        self._runner, self._home, self._any_purse = runner, home, any_purse
        self._way: Destination | None = None
        self.button = button("", self._open)
        self.setLayout(row(self.button, STRETCH))
        self.hide()

    def offer(self, payer: Person | None, price: int = 0) -> None:
        self._way = None
        if payer and price and (lacking := price - payer.purse) > 0:
            way = way_to_coins(self._runner.campaign, payer.id, lacking, lacking)
            banked = way.landing is Landing.SAVINGS
            if banked or self._any_purse:
                name = no_mnemonic(clipped(payer.name, 20))
                self._way, (verb, whence) = way, ("Draw", f"from {name}'s bank") if banked else ("Find", f"for {name}")
                self.button.setText(f"{verb} {money(lacking)} {whence}…")
        self.setVisible(self._way is not None)

    def _open(self) -> None:
        from app.ui.forms.shortfall import open_way_to_coins

        if way := self._way:
            self._home.setFocus()  # The button may be gone afterwards.
            open_way_to_coins(self._runner, way).accepted.connect(self.found)
