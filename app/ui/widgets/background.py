"""Pure work that must not hold up typing."""

import time
from collections.abc import Callable
from functools import cache, partial
from threading import Event
from typing import TYPE_CHECKING, Generic, TypeVar

from PySide6.QtCore import QObject, QTimer

if TYPE_CHECKING:
    from concurrent.futures import Future, ThreadPoolExecutor

T = TypeVar("T")
Breathe = Callable[[], None]
POLL_MS = 8


class GivenUp(Exception):
    """Ends a job whose result is no longer wanted."""


@cache
def _thread() -> "ThreadPoolExecutor":
    from concurrent.futures import ThreadPoolExecutor

    return ThreadPoolExecutor(1, "odds")


def _breathe(given_up: Event) -> None:
    if given_up.is_set():
        raise GivenUp
    time.sleep(0)  # lets the window's thread run at once


class BackgroundWork(QObject, Generic[T]):
    """Does the latest job on another thread, and gives up any before it. A job touches no widget and no campaign."""

    def __init__(self, parent: QObject, on_done: Callable[[T], object], pause_ms: int = 0) -> None:
        super().__init__(parent)
        self._on_done, self._pause_ms = on_done, pause_ms
        self._job: Callable[[Breathe], T] | None = None
        self._future: Future[T] | None = None
        self._given_up = Event()
        self._timer = QTimer(self)
        self._timer.setSingleShot(True)
        self._timer.timeout.connect(self._tick)

    @property
    def busy(self) -> bool:
        return bool(self._job or self._future)

    def start(self, job: Callable[[Breathe], T], *, at_once: bool = False) -> None:
        """It begins once typing pauses. It should call what it is given every millisecond or so."""
        self.give_up()
        self._job = job
        self._timer.start(0 if at_once else self._pause_ms)

    def give_up(self) -> None:
        self._timer.stop()
        self._given_up.set()
        self._job, self._future, self._given_up = None, None, Event()

    def _tick(self) -> None:
        if self._job:
            self._future = _thread().submit(self._job, partial(_breathe, self._given_up))
            self._job = None
        if self._future and self._future.done():
            done, self._future = self._future, None
            self._on_done(done.result())
        else:
            self._timer.start(POLL_MS)
