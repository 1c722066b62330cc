"""Work that may take more than a moment. It runs on a second thread, while the window shows it and offers Stop."""

import gc
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from functools import partial
from threading import Event, Thread
from typing import Generic, TypeVar

from PySide6.QtCore import QEvent, QEventLoop, Qt, QTimer
from PySide6.QtWidgets import QApplication, QDialog, QLabel, QProgressDialog, QPushButton, QWidget
from shiboken6 import isValid

from app.actions.files import Interrupted
from app.ui.theme import em
from app.views.base import Campaign
from rules.refusal import BadInput

T = TypeVar("T")
A_MOMENT = 0.02  # seconds, for which the window simply waits
SHOWN_AFTER = 0.2  # Until then keys and clicks wait their turn, so that a short job flashes no dialog.
POLL = 0.005
TURN = 0.0005  # Python's own is 5 ms, which the window would wait for each call that Qt makes to it.


class Stopped(BadInput):
    def __init__(self) -> None:
        super().__init__("It was stopped, and nothing has changed.")


class _Worker(Thread, Generic[T]):
    result: T
    error: BaseException | None = None

    def __init__(self, job: Callable[[], T], campaign: Campaign | None) -> None:
        super().__init__()
        self._job, self._campaign, self.stopping = job, campaign, Event()

    def run(self) -> None:
        try:
            with self._campaign.lent(self.stopping) if self._campaign else nullcontext():
                self.result = self._job()
        except BaseException as error:
            self.error = error


def wait_for(
    parent: QWidget,
    notice: str | Callable[[], QDialog],
    job: Callable[[], T],
    campaign: Campaign | None = None,
    *,
    stoppable: bool = True,
) -> T:
    """Gives what the job gives, or raises what it raises. The job touches no widget, and no campaign but this one.

    Stop ends it at its next read or write, and raises Stopped unless it has committed. A job that changes anything
    but the campaign is not `stoppable`. The `notice` says what is going on, or makes a dialog that closes for Stop.
    """
    worker, actions = _Worker(job, campaign), campaign and campaign.actions
    with _sharing_python():
        worker.start()
        worker.join(A_MOMENT)
        if worker.is_alive():
            with _held_still(parent):
                _watch(
                    worker,
                    partial(_progress, parent, notice, stoppable) if isinstance(notice, str) else notice,
                    stoppable,
                )
    if isinstance(worker.error, Interrupted):
        raise Stopped
    if worker.error:
        raise worker.error
    if worker.stopping.is_set() and actions == (campaign and campaign.actions):
        raise Stopped
    return worker.result


def is_waiting(window: QWidget) -> bool:
    return not window.updatesEnabled()


@contextmanager
def _sharing_python() -> Iterator[None]:
    """With no collector, which would free Qt's objects on the wrong thread."""
    collecting, turn = gc.isenabled(), sys.getswitchinterval()
    gc.disable()
    sys.setswitchinterval(TURN)
    try:
        yield
    finally:
        sys.setswitchinterval(turn)
        if collecting:
            gc.enable()


@contextmanager
def _held_still(widget: QWidget) -> Iterator[None]:
    """The window's timers and painters read the campaign, and would have to wait for it."""
    while widget.parentWidget():
        widget = widget.parentWidget()
    timers: list[QTimer] = list(filter(QTimer.isActive, widget.findChildren(QTimer)))
    for timer in timers:
        timer.stop()
    widget.setUpdatesEnabled(False)
    QApplication.setOverrideCursor(Qt.CursorShape.BusyCursor)
    try:
        yield
    finally:
        QApplication.restoreOverrideCursor()
        widget.setUpdatesEnabled(True)
        # A paint that was pending has been dropped meanwhile, and Qt still counts on it.
        QApplication.postEvent(widget, QEvent(QEvent.Type.UpdateRequest))
        for timer in filter(isValid, timers):
            timer.start()


def _watch(worker: _Worker[T], make_dialog: Callable[[], QDialog], stoppable: bool) -> None:
    flags, shown_at = QEventLoop.ProcessEventsFlag, time.monotonic() + SHOWN_AFTER
    dialog: QDialog | None = None
    try:
        while worker.is_alive():
            if dialog is None and time.monotonic() >= shown_at:
                dialog = make_dialog()
                dialog.setWindowModality(Qt.WindowModality.ApplicationModal)
                dialog.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
                dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose, False)
                dialog.show()
            listening = dialog is not None and dialog.isVisible()
            if dialog and stoppable and not listening:
                worker.stopping.set()
            QApplication.processEvents(flags.AllEvents if listening else flags.ExcludeUserInputEvents)
            worker.join(POLL)
    finally:
        worker.join()
        if dialog:
            dialog.accept()
            dialog.deleteLater()


def _progress(parent: QWidget, message: str, stoppable: bool) -> QProgressDialog:
    dialog, label = QProgressDialog(QApplication.activeModalWidget() or parent), QLabel(message)
    label.setTextFormat(Qt.TextFormat.PlainText)
    label.setMargin(em(0.8))
    dialog.setLabel(label)
    dialog.setWindowTitle("Basetown")
    dialog.setRange(0, 0)
    dialog.reset()  # or it would show itself again after four seconds
    stop = QPushButton("Stop  (Esc)")
    stop.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # An Enter that was typed ahead must not press it.
    stop.setAutoDefault(False)
    dialog.setCancelButton(stop if stoppable else None)  # type: ignore[arg-type]
    dialog.setMinimumWidth(em(26))
    return dialog
