"""What every tab is."""

from collections.abc import Callable

from PySide6.QtGui import QShowEvent

from app.actions.play import Play
from app.ui.action_runner import ActionRunner
from app.ui.widgets.compound import Compound
from app.views.public.business import Business


class Panel(Compound):
    """Builds its widgets in `__init__` and reads the campaign only in `refresh`, which runs just while it shows."""

    def __init__(self, runner: ActionRunner) -> None:
        super().__init__()
        self.runner, self.campaign = runner, runner.campaign

    def refresh(self) -> None:
        raise NotImplementedError

    def begin(self, intent: object) -> None:
        """Something has sent the GM here to do a thing: put the cursor in the right place."""
        self.setFocus()

    def begin_again(self, intent: object) -> None:
        """The same, when this tab was already showing."""
        self.attend()
        self.begin(intent)

    def business(self) -> Business | None:
        """What the players are busy with while this tab is in front. Their screen follows it."""
        return None

    def attend(self) -> None:
        if self.isVisible():
            self.runner.attended.emit(self.business())

    def showEvent(self, event: QShowEvent) -> None:
        self.attend()

    def waiting(self) -> int:
        """How many things here wait for the GM. The tab shows it, even while another is in front."""
        return 0

    def do(self, action: Callable[..., object], *arguments: object) -> None:
        def act(play: Play) -> object:
            return action(play, *arguments)

        self.runner.run(act)
