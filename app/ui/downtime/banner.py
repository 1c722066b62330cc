"""The line that says what time is waiting for."""

from collections.abc import Callable

from PySide6.QtWidgets import QFrame

from app.ui.widgets.layout import row
from app.ui.widgets.text import Label, button, no_mnemonic
from app.views.downtime.agenda import Matter, Need

VERBS = {Need.RULING: "Settle it…", Need.VERDICT: "Record the verdict…", Need.REFUSED: "Review the order…"}


class Banner(QFrame):
    def __init__(self, settle: Callable[[Matter], object], carry_on: Callable[[], object]) -> None:
        super().__init__()
        self.setObjectName("card")
        self._matters: list[Matter] = []
        self._index = 0
        self.text = Label("", "bad", wrap=True)
        self.settle = button("", lambda: settle(self._matters[self._index]))
        self.next = button("", self._show_next, tip="Show the next thing that is waiting")
        self.carry_on = button("", carry_on)
        self.setLayout(row((self.text, 1), self.next, self.settle, self.carry_on, margin=6))

    def show_matters(self, matters: list[Matter], stopped_short_of: str) -> None:
        if matters != self._matters:
            self._matters, self._index = matters, 0
        self.carry_on.setText(no_mnemonic(f"Carry on to {stopped_short_of}"))
        self.carry_on.setVisible(bool(stopped_short_of))
        self._show()
        self.setVisible(bool(matters or stopped_short_of))

    def _show_next(self) -> None:
        self._index = (self._index + 1) % len(self._matters)
        self._show()

    def _show(self) -> None:
        matter = self._matters[self._index] if self._matters else None
        self.text.setText(matter.text if matter else "The latest advance stopped early.")
        self.settle.setText(VERBS.get(matter.need, "") if matter else "")
        self.settle.setVisible(bool(self.settle.text()))
        self.next.setText(f"{self._index + 1} of {len(self._matters)} ›")
        self.next.setVisible(len(self._matters) > 1)
