"""The line that says what time is waiting for."""

from collections.abc import Callable

from PySide6.QtWidgets import QFrame

from app.ui.widgets.layout import row
from app.ui.widgets.text import Label, button, no_mnemonic, restyle
from app.views.briefing.needs import VERBS
from rules.stops import Stop, StopReason


def _verb(stop: Stop) -> str:
    if stop.holding_id:
        return "Give one…"
    return VERBS[stop.reason] + "…" * (stop.reason is not StopReason.FAILED) if stop.reason in VERBS else ""


class StopBanner(QFrame):
    def __init__(self, settle: Callable[[Stop], object], carry_on: Callable[[], object]) -> None:
        super().__init__()
        self.setObjectName("card")
        self._stops: list[Stop] = []
        self._index = 0
        self.text = Label("", "bad", wrap=True)
        self.settle = button("", lambda: settle(self._stops[self._index]))
        self.next = button("", self._show_next, tip="Show the next thing that is waiting")
        self.carry_on = button("", carry_on)
        self.setLayout(row((self.text, 1), self.next, self.settle, self.carry_on, margin=6))

    def show_stops(self, stops: list[Stop], stopped_short_of: str) -> None:
        if stops != self._stops:
            self._stops, self._index = stops, 0
        self.carry_on.setText(no_mnemonic(f"Carry on to {stopped_short_of}"))
        self.carry_on.setVisible(bool(stopped_short_of) and all(stop.reason is not StopReason.RULING for stop in stops))
        self._show()
        self.setVisible(bool(stops or stopped_short_of))

    def _show_next(self) -> None:
        self._index = (self._index + 1) % len(self._stops)
        self._show()

    def _show(self) -> None:
        stop = self._stops[self._index] if self._stops else None
        self.text.setText(stop.text if stop else "The latest advance has days to go.")
        restyle(self.text, "role", "bad" if stop else "")
        self.settle.setText(_verb(stop) if stop else "")
        self.settle.setVisible(bool(self.settle.text()))
        self.next.setText(f"{self._index + 1} of {len(self._stops)} ›")
        self.next.setVisible(len(self._stops) > 1)
