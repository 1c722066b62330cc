"""Keeps up with the table: what it is busy with, and what has just happened."""

from PySide6.QtCore import QObject, QTimer, Signal

from app.ui.action_runner import ActionRunner
from app.ui.players.contents import page_for
from app.views.public.bulletin import Bulletin
from app.views.public.business import Business
from app.views.public.headlines import bookmark, topics_since

SECONDS_A_RESULT = 30


class TableWatcher(QObject):
    """Only public entries move it, so the players cannot tell from it that the GM has done anything in secret."""

    moved = Signal()

    def __init__(self, runner: ActionRunner) -> None:
        super().__init__(runner)
        self.runner = runner
        self._news = ""
        self._seen = bookmark(runner.campaign)
        self._business: Business | None = None
        self.linger = QTimer(self)
        self.linger.setSingleShot(True)
        self.linger.setInterval(SECONDS_A_RESULT * 1000)
        self.linger.timeout.connect(self._move_on)
        runner.changed.connect(self._changed)
        runner.attended.connect(self._attend)

    def page(self, pinned: str) -> tuple[str, Bulletin]:
        return page_for(self.runner.campaign, pinned, None if self.runner.in_secret else self._business, self._news)

    def _attend(self, business: Business | None) -> None:
        business = None if self.runner.in_secret else business
        if business != self._business:
            self._business = business
            self.moved.emit()

    def _changed(self) -> None:
        """Whatever is done in the open ends the business at hand."""
        if (latest := bookmark(self.runner.campaign)) != self._seen:
            topics = topics_since(self.runner.campaign, self._seen)
            self._news = "Return" if "haul" in topics else "Results" if "result" in topics else ""
            self._seen, self._business = latest, None
            self.linger.start() if self._news == "Results" else self.linger.stop()
        self.moved.emit()

    def _move_on(self) -> None:
        self._news = ""
        self.moved.emit()
