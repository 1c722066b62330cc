"""Moves the clock, asking the GM at each stop. The whole advance is one undo step."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QProgressBar

from app.actions.downtime import clock
from app.actions.downtime.clock import Progress
from app.actions.files import FileFault
from app.actions.play import Action
from app.ui.action_runner import ActionRunner
from app.ui.downtime.report import ReportDialog
from app.ui.downtime.stops import dialog_for
from app.ui.waiting import Stopped, wait_for
from app.ui.widgets.dialog import Dialog
from app.ui.widgets.layout import STRETCH, row
from app.ui.widgets.text import Label, button
from app.views.base import format_day, next_undo, today
from app.views.downtime.agenda import open_stops
from app.views.downtime.dated import dated_today
from app.views.downtime.report import latest_advance, reports
from rules.refusal import Refused
from rules.rollers import Ask, Tape
from rules.stops import Stop, StopReason

STRIDE = 60  # eventful days at most in one commit, which is all that Stop here loses
BAR_STEPS, BAR_MS = 1000, 50


class Waiting(Dialog):
    def __init__(self, runner: ActionRunner, began: str, reached: Callable[[], tuple[float, str]]) -> None:
        """`reached` gives the share of the days that have passed, and the date."""
        super().__init__(runner.window, "Time passes")
        self.go_back, self._reached = False, reached
        self.bar, self.date, timer = QProgressBar(), Label(wrap=True), QTimer(self)
        self.bar.setAccessibleName("Days passed")
        self.bar.setTextVisible(False)
        self.bar.setRange(0, BAR_STEPS)
        timer.timeout.connect(self._follow)
        timer.start(BAR_MS)
        back, stop = button("Stop, and go back", self._go_back), self.cancel_button("Stop here  (Esc)")
        for each in (back, stop):
            each.setAutoDefault(False)  # An Enter that was typed ahead must press neither.
        self._follow()
        self.fill(
            self.date,
            self.bar,
            Label(f"Going back returns to {began}.", "muted", wrap=True),
            footer=row(back, STRETCH, stop),
        )
        stop.setFocus()

    def _follow(self) -> None:
        share, date = self._reached()
        self.bar.setValue(round(share * BAR_STEPS))
        self.date.setText(f"It is {date}.")

    def _go_back(self) -> None:
        self.go_back = True
        self.reject()


class Advancer(QObject):
    def __init__(self, runner: ActionRunner) -> None:
        super().__init__(runner)
        self.runner, self.campaign = runner, runner.campaign
        self._step: int | None = None
        self._table_rolls = False
        self._stops: list[Stop] = []
        self._reached = 0.0, ""  # for `Waiting`, which cannot read the campaign
        self._began = ""  # the date that undoing the step returns to
        self._waiting: Waiting | None = None

    def advance(self, until: int) -> None:
        self._step, self._table_rolls = None, self.runner.table_rolls
        self._run(partial(clock.advance, until=until, stride=self._stride))

    def carry_on(self) -> None:
        self._table_rolls = self.runner.table_rolls
        if waiting := [stop for stop in open_stops(self.campaign) if stop.reason is StopReason.RULING]:
            self._stops, self._step = [], self._step if self._is_latest_step else None
            self._next(waiting)
        else:
            self._run(partial(clock.carry_on, stride=self._stride))

    def show_report(self, stops: Sequence[Stop] = ()) -> None:
        if not self.runner.signalsBlocked() and (latest := latest_advance(self.campaign)):
            ReportDialog(self.runner, latest, self.carry_on, stops).open()

    @property
    def _is_latest_step(self) -> bool:
        return (step := next_undo(self.campaign)) is not None and step.id == self._step

    @property
    def _stride(self) -> int:
        """Each real die runs the action again, so keep it to a day."""
        return 1 if self._table_rolls else STRIDE

    @property
    def _next_stride(self) -> Action[Progress] | None:
        latest = latest_advance(self.campaign)
        if latest is None or latest.until <= today(self.campaign) or self._stops:
            return None
        return partial(clock.carry_on, stride=self._stride, past_rulings=True)

    def _note_progress(self) -> None:
        latest, now = latest_advance(self.campaign), today(self.campaign)
        assert latest is not None
        self._reached = (now - latest.began) / (latest.until - latest.began), format_day(self.campaign, now)

    def _run(self, action: Action[Progress]) -> None:
        self._stops, self._waiting = [], None
        self._reached = 0, format_day(self.campaign, today(self.campaign))
        self._began = self._began if self._is_latest_step else self._reached[1]
        before, stopped = self.campaign.actions, False
        try:
            held_up = wait_for(self.runner.window, self._show_waiting, partial(self._stride_on, action), self.campaign)
        except Stopped:
            held_up, stopped = None, True
        if self._is_latest_step and self._waiting and self._waiting.go_back:
            self.runner.undo()
            return
        if self.campaign.actions != before:
            self.runner.changed.emit()
        if held_up:
            self._run_in_window(*held_up)
        elif not stopped:
            self._next(())
        elif self._is_latest_step:
            self.show_report()

    def _show_waiting(self) -> Waiting:
        self._waiting = Waiting(self.runner, self._began, lambda: self._reached)
        return self._waiting

    def _stride_on(self, action: Action[Progress] | None) -> tuple[Action[Progress], Tape] | None:
        """On the second thread. Gives the stride that needs the window, if one does, with the dice that it has had."""
        while action:
            tape = Tape(self.runner.random, self._table_rolls)
            try:
                done = self.runner.commit(action, tape, join=self._step)
            except (Ask, Refused, FileFault):
                return action, tape
            self._step, self._stops = done.step, list(done.result.stops)
            self._note_progress()
            action = self._next_stride
        _ = reports(self.campaign), open_stops(self.campaign)  # so that the window need not wait for them
        return None

    def _run_in_window(self, action: Action[Progress], tape: Tape) -> None:
        def done(progress: Progress) -> None:
            # "Roll the rest" holds for the rest of the advance.
            self._step, self._table_rolls = self.runner.last_step, tape.table_rolls
            self._next(progress.stops)

        self.runner.run(action, join=self._step, tape=tape, on_done=done)

    def _next(self, more: Sequence[Stop]) -> None:
        self._stops = sorted([*self._stops, *more], key=lambda stop: stop.reason)
        if action := self._next_stride:
            self._run(action)
        elif self._stops and self._stops[0].reason in (StopReason.RULING, StopReason.VERDICT):
            dialog = dialog_for(self.runner, self._stops.pop(0), self._step)
            dialog.accepted.connect(lambda: self._next(self.runner.last_stops))
            dialog.rejected.connect(self._halt)
            dialog.open()
        elif latest_advance(self.campaign) and (self._stops or reports(self.campaign) or dated_today(self.campaign)):
            self.show_report(self._stops)
        else:
            self.runner.said.emit(f"It is {format_day(self.campaign, today(self.campaign))}. Nothing has happened.")

    def _halt(self) -> None:
        """Closing a campaign dismisses its dialogs too, so the report waits to see that the campaign is still there."""
        QTimer.singleShot(0, self, self.show_report)
