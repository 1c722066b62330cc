"""A button together with the reason that it is refused."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from app.ui.widgets.layout import STRETCH, Part, column, row
from app.ui.widgets.text import Label, button
from rules.refusal import Refusal


class Guard(QWidget):
    """`go` is told whether the GM is overruling. `beside` goes next to the button.

    A `stacked` one has its reason on top, then any `remedy`, and `price` at the far left of its buttons.
    """

    def __init__(
        self,
        verb: str,
        go: Callable[[bool], object],
        *beside: Part,
        price: Part = 0,
        remedy: QWidget | None = None,
        stacked: bool = False,
    ) -> None:
        super().__init__()
        self.reason = Label("", "bad", wrap=True)
        self.button = button(verb, lambda: go(False), primary=True)
        self.anyway = button("Do it anyway", lambda: go(True), tip="Overrule the rule. The chronicle notes it.")
        if stacked:
            self._buttons = row(price, STRETCH, self.anyway, *beside, self.button)
            self.setLayout(column(self.reason, *filter(None, [remedy]), self._buttons))
        else:
            self._buttons = row((self.reason, 1), self.anyway, *beside, self.button)
            self.setLayout(self._buttons)
        self._stacked = stacked
        self.show_refusal(None)

    def add_last(self, control: QWidget) -> None:
        self._buttons.addWidget(control)

    def show_refusal(self, refusal: Refusal | None) -> None:
        """After a try. The button stays live, for another."""
        self.reason.setText(refusal.reason if refusal else "")
        if self._stacked:
            self.reason.setVisible(refusal is not None)
        self.anyway.setVisible(refusal is not None and not refusal.final)

    def guard(self, refusal: Refusal | None) -> None:
        """Before a try."""
        self.show_refusal(refusal)
        self.button.setEnabled(refusal is None)

    def idle(self) -> None:
        """There is nothing to act on yet, which needs no scolding."""
        self.show_refusal(None)
        self.button.setEnabled(False)
