"""A real window on a campaign, and a stopwatch that stops when it has been painted."""

import gc
import os
import time
from collections import defaultdict
from contextlib import contextmanager
from random import Random

from PySide6.QtCore import QEvent
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from app.actions.play import undo
from app.ui.tabs import tabs_of
from app.ui.window import MainWindow
from app.views.base import next_undo
from rules.rollers import RandomDice


def paint():
    """A change posts a layout, which posts a paint."""
    for _ in range(3):
        QApplication.processEvents()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


class NoQuestions(RandomDice):
    def rewind(self):
        self.rolled = []


class Bench:
    def __init__(self, path, player_screen=True):
        # The campaigns have one past, so in one home each would be told of the play in the others.
        os.environ["BASETOWN_HOME"] = str(path.with_suffix(".home"))
        self.times = defaultdict(list)
        self.window = MainWindow()
        assert self.window.campaign_files.open(path)
        self.runner, self.campaign, self.page = self.window.runner, self.window.runner.campaign, self.window.page
        self.campaign.safeguard()
        self.window.show()
        gc.freeze()  # as `launch` does
        if player_screen:
            self.window.players.toggle_screen()
        QTest.qWait(1200)  # as a GM would, while the other tabs are built
        for tab in tabs_of(self.runner.campaign):
            self.show(tab.title)

    @contextmanager
    def timing(self, what):
        began = time.perf_counter()
        yield
        paint()
        self.times[what].append((time.perf_counter() - began) * 1000)

    @property
    def front(self):
        front = QApplication.activeModalWidget() or self.window
        if not front.isActiveWindow():
            front.activateWindow()
            assert QTest.qWaitForWindowActive(front)
            paint()  # A GM's window is active already, so this repaint is no part of an action.
        return front

    def show(self, title):
        self.page.go_to(title)
        paint()
        return self.page.panel(title)

    def press(self, keys, what=""):
        front, combination = self.front, QKeySequence(keys)[0]
        with self.timing(what):
            QTest.keyClick(front.focusWidget() or front, combination.key(), combination.keyboardModifiers())

    def type(self, text):
        QTest.keyClicks(self.front.focusWidget(), text)
        paint()

    def finish(self, keys, what):
        """Presses the key that commits an action, and Enter at each question. Only the last press is timed."""
        before = next_undo(self.campaign)
        for _ in range(30):
            self.press(keys, "last")
            if next_undo(self.campaign) != before:
                self.times[what].append(self.times.pop("last")[-1])
                return
            keys = "Return"
        raise AssertionError(f"{what} did nothing, in {self.front.windowTitle()}.")

    def no_questions(self):
        return NoQuestions(self.runner.random)

    def act(self, action, what):
        """Runs it as a form's button would, and takes the usual choice at each question."""
        before, _ = next_undo(self.campaign), self.front
        with self.timing(what):
            self.runner.run(action, overrule=True, tape=self.no_questions())
        assert next_undo(self.campaign) != before, f"{what} did nothing."

    @contextmanager
    def rehearsal(self, seed):
        """Afterwards the campaign is as it was."""
        before, self.runner.random = next_undo(self.campaign), Random(seed)
        yield
        while dialog := QApplication.activeModalWidget():
            dialog.reject()
        while next_undo(self.campaign) != before:
            undo(self.campaign)
        self.runner.changed.emit()
        self.page.setFocus()
        paint()
        self.page.panel("Delve").standby.prepare()  # or its lull would come while another window is being timed
        paint()
