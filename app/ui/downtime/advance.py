"""Moves the clock a stretch at a time, asking the GM at each stop. The whole advance is one undo step."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QProgressBar

from app.actions.downtime import clock
from app.actions.downtime.clock import Progress
from app.actions.play import Action
from app.ui.action_runner import ActionRunner
from app.ui.downtime.report import ReportDialog
from app.ui.downtime.stops import dialog_for
from app.ui.widgets.dialog import Dialog
from app.ui.widgets.layout import STRETCH, row
from app.ui.widgets.text import button
from app.views.base import format_day, today
from app.views.downtime.dated import dated_today
from app.views.downtime.report import latest_advance, reports
from rules.rollers import Tape
from rules.stops import Stop, StopReason

STRIDE = 60  # eventful days at most, between looks at the Stop button


class Waiting(Dialog):
    def __init__(self, runner: ActionRunner, take_back: Callable[[], object]) -> None:
        super().__init__(runner.window, "Time passes")
        self.bar = QProgressBar()
        self.bar.setAccessibleName("Days passed")
        self.bar.setTextVisible(False)
        back = button("Stop, and go back", take_back, tip="Undoes the advance so far")
        stop = self.cancel_button("Stop here")
        self.fill(self.bar, footer=row(back, STRETCH, stop))
        stop.setFocus()


class Advancer(QObject):
    def __init__(self, runner: ActionRunner) -> None:
        super().__init__(runner)
        self.runner, self.campaign = runner, runner.campaign
        self._step: int | None = None
        self._table_rolls = False
        self._stops: list[Stop] = []
        self._waiting: Waiting | None = None
        self._timer = QTimer(self)
        self._timer.setSingleShot(True)
        self._timer.timeout.connect(self._go_on)

    def advance(self, until: int) -> None:
        self._step, self._table_rolls = None, self.runner.table_rolls
        self._run(partial(clock.advance, until=until, stride=self._stride))

    def carry_on(self) -> None:
        self._table_rolls = self.runner.table_rolls
        self._run(partial(clock.carry_on, stride=self._stride))

    @property
    def busy(self) -> bool:
        return self._timer.isActive()

    def show_report(self) -> None:
        if not self.runner.signalsBlocked() and (latest := latest_advance(self.campaign)):
            ReportDialog(self.runner, latest, self.carry_on).open()

    @property
    def _stride(self) -> int:
        """Each real die runs the action again, so keep it to a day."""
        return 1 if self._table_rolls else STRIDE

    def _go_on(self) -> None:
        self._run(partial(clock.carry_on, stride=self._stride, past_rulings=True))

    def _run(self, action: Action[Progress]) -> None:
        self._stops = []
        tape = Tape(self.runner.random, self._table_rolls)

        def done(progress: Progress) -> None:
            # "Roll the rest" holds for the rest of the advance.
            self._step, self._table_rolls = self.runner.last_step, tape.table_rolls
            self._next(progress.stops)

        self.runner.run(action, join=self._step, tape=tape, on_done=done)
        if not self.busy:  # It was refused, or could not be saved.
            self._stop_waiting()

    def _next(self, more: Sequence[Stop]) -> None:
        self._stops, latest = sorted([*self._stops, *more], key=lambda stop: stop.reason), latest_advance(self.campaign)
        if latest and latest.until > today(self.campaign) and not self._stops:
            self._wait(today(self.campaign) - latest.began, latest.until - latest.began)
            return
        self._stop_waiting()
        if self._stops and self._stops[0].reason in (StopReason.RULING, StopReason.VERDICT):
            dialog = dialog_for(self.runner, self._stops.pop(0), self._step)
            dialog.accepted.connect(lambda: self._next(self.runner.last_stops))
            dialog.rejected.connect(self._halt)
            dialog.open()
        elif latest and (reports(self.campaign) or dated_today(self.campaign)):
            self.show_report()
        else:
            self.runner.said.emit(f"It is {format_day(self.campaign, today(self.campaign))}. Nothing has happened.")

    def _wait(self, passed: int, days: int) -> None:
        if self._waiting is None and not self._table_rolls and days - passed > min(STRIDE, 2 * passed):
            self._waiting = Waiting(self.runner, self._take_back)
            self._waiting.rejected.connect(self._halt)
            self._waiting.open()
        if self._waiting:
            self._waiting.bar.setRange(0, days)
            self._waiting.bar.setValue(passed)
        self._timer.start()

    def _halt(self) -> None:
        """Closing a campaign dismisses its dialogs too, so the report waits to see that the campaign is still there."""
        self._timer.stop()
        self._waiting = None
        QTimer.singleShot(0, self, self.show_report)

    def _take_back(self) -> None:
        self._timer.stop()
        self._stop_waiting()
        self.runner.undo()

    def _stop_waiting(self) -> None:
        waiting, self._waiting = self._waiting, None
        if waiting:
            waiting.accept()
