"""The offer, on opening a campaign, to let the town catch up with the real days that have passed."""

from datetime import date

from PySide6.QtWidgets import QFrame

from app.ui.action_runner import ActionRunner
from app.ui.downtime.advance import Advancer
from app.ui.widgets.layout import row
from app.ui.widgets.text import Label, button
from app.views.base import format_day, today
from app.views.real_time import real_days_passed
from rules.words import counted


class RealTimeOffer(QFrame):
    """It goes once the clock moves, however that comes about."""

    def __init__(self, runner: ActionRunner, days: int) -> None:
        super().__init__()
        self.runner, self._until = runner, today(runner.campaign) + days
        self.setObjectName("card")
        passed = f"{counted(days, 'real day')} {'has' if days == 1 else 'have'} passed since the clock last moved."
        advance = button(f"Advance to {format_day(runner.campaign, self._until)}", self._advance, primary=True)
        self.setLayout(row((Label(passed, wrap=True), 1), advance, button("Not now", self.hide), margin=6))
        runner.changed.connect(self._withdraw)

    def _withdraw(self) -> None:
        if not real_days_passed(self.runner.campaign, date.today()):
            self.hide()

    def _advance(self) -> None:
        Advancer(self.runner).advance(self._until)
