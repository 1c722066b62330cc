"""The open campaign, and the one way in which the window changes it."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from random import Random
from typing import Any, TypeVar

from msgspec import Struct
from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from app.actions.files import FileFault, Interrupted
from app.actions.play import Action, Done, perform, redo, undo
from app.ui.preferences import recall, remember
from app.ui.waiting import Stopped, wait_for
from app.views.base import Campaign, Step
from app.views.chronicle import Entry
from app.views.people import roster
from rules.refusal import Refusal, Refused
from rules.rollers import Ask, Tape
from rules.stops import Stop

T = TypeVar("T")


class PendingQuestion(Struct, frozen=True):
    """An action has stopped for an answer, which goes on the tape."""

    ask: Ask
    tape: Tape
    on_answer: Callable[[], object]
    on_cancel: Callable[[], object] | None


class ActionRunner(QObject):
    changed = Signal()  # after a commit, an undo or a redo
    said = Signal(str)  # a passing remark for the status line
    refused = Signal(object, object)  # a refusal that no form shows, and how to do it anyway
    asked = Signal(object)  # a PendingQuestion
    faulted = Signal(object)  # a FileFault
    tab_wanted = Signal(str, object)  # a tab's title, and what to begin there
    attended = Signal(object)  # the Business that the table is at, or None
    session_ended = Signal()
    dice_changed = Signal()

    def __init__(self, campaign: Campaign, window: QWidget) -> None:
        super().__init__(window)
        self.campaign, self.window = campaign, window
        self.random = Random()
        self.last_step: int | None = None  # pass it as `join` to carry on the same undo step
        self.last_stops: list[Stop] = []  # what the latest action left for the GM to look at
        self.picked_party: int | None = None  # on the Delve tab, which a new theme or text size builds anew
        self.next_tab = ""  # While `changed` is emitted: the one that is about to come to the front.
        self.in_secret = False  # Whatever is done is hidden from the players from the start.

    @property
    def table_rolls(self) -> bool:
        return recall("table_rolls", bool, False)

    def set_table_rolls(self, table_rolls: bool) -> None:
        remember("table_rolls", table_rolls)
        self.dice_changed.emit()

    def toggle_secrecy(self) -> None:
        self.in_secret = not self.in_secret
        self.changed.emit()

    def run(
        self,
        action: Action[T],
        *,
        overrule: bool = False,
        join: int | None = None,
        on_done: Callable[[T], object] | None = None,
        on_refusal: Callable[[Refusal], object] | None = None,
        on_cancel: Callable[[], object] | None = None,
        tape: Tape | None = None,
        slow: str = "",
        leads_to: str = "",
    ) -> None:
        """Runs an action, asking the GM whatever it needs. It may finish after this returns, so use the callbacks.

        For one that may take long, `slow` says what is going on. It then runs on a second thread, and can be stopped.
        `leads_to` is a tab to turn to, so that the one in front is not refreshed in vain.
        """
        dice = tape or Tape(self.random, self.table_rolls)
        callbacks: dict[str, Any] = {"on_done": on_done, "on_refusal": on_refusal, "on_cancel": on_cancel}

        def again(overrule: bool = overrule) -> None:
            self.run(action, overrule=overrule, join=join, tape=dice, slow=slow, leads_to=leads_to, **callbacks)

        job = partial(self.commit, action, dice, overrule=overrule, join=join)
        try:
            done = wait_for(self.window, slow, partial(self._read_after, job), self.campaign) if slow else job()
        except Ask as ask:
            self.asked.emit(PendingQuestion(ask, dice, again, on_cancel))
        except FileFault as fault:
            self.faulted.emit(fault)
            if on_cancel:
                on_cancel()
        except Refused as refused:
            if on_refusal:
                on_refusal(refused.refusal)
            else:
                self.refused.emit(refused.refusal, lambda: again(True))
        else:
            self.next_tab = leads_to
            self.changed.emit()
            self.next_tab = ""
            if on_done:
                on_done(done.result)

    def commit(self, action: Action[T], tape: Tape, *, overrule: bool = False, join: int | None = None) -> Done[T]:
        """The part of `run` that touches no widget. It raises what the action does. The caller emits `changed`."""
        tape.rewind()
        done = perform(self.campaign, action, tape, overrule=overrule, join=join, secret=self.in_secret)
        self.last_step, self.last_stops = done.step, done.stops
        return done

    def _read_after(self, job: Callable[[], T]) -> T:
        """The window starts by reading who is in play, and a long action may have brought thousands."""
        done = job()
        with suppress(Interrupted):  # It is too late to stop.
            roster(self.campaign)
        return done

    def reveal(self, entry: Entry) -> None:
        from app.actions.secrecy import set_secret

        self.run(lambda play: set_secret(play, entry.id, False))

    def undo(self, count: int = 1) -> None:
        self._reverse(undo, "Undoing…", "Undone", count)

    def redo(self) -> None:
        self._reverse(redo, "Redoing…", "Redone", 1)

    def _reverse(self, reverse: Callable[[Campaign], Step | None], doing: str, word: str, count: int) -> None:
        labels: list[str] = []

        def job() -> None:
            while len(labels) < count and (step := reverse(self.campaign)):
                labels.append(step.label)

        try:
            wait_for(self.window, doing, job, self.campaign)
        except Stopped as stopped:
            self.said.emit(str(stopped))
        except FileFault as fault:
            self.faulted.emit(fault)
        if labels:
            self.changed.emit()
            self.said.emit(f"{word}: {'; '.join(labels)}")
