"""What every tab is."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from app.actions.play import Play
from app.ui.desk import Desk


class Panel(QWidget):
    """Builds its widgets in `__init__` and reads the campaign only in `refresh`, which runs just while it shows."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk, self.campaign = desk, desk.campaign

    def refresh(self) -> None:
        raise NotImplementedError

    def begin(self, intent: object) -> None:
        """Something has sent the GM here to do a thing: put the cursor in the right place."""
        self.setFocus()

    def do(self, action: Callable[..., object], *arguments: object) -> None:
        def act(play: Play) -> object:
            return action(play, *arguments)

        self.desk.run(act)
