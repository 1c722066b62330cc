"""Long work runs on a second thread, shows itself, and can be stopped."""

from functools import partial

import pytest
from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtWidgets import QApplication, QLabel, QProgressDialog, QPushButton

from app.ui.waiting import Stopped, wait_for
from app.views.base import next_undo
from app.views.people import person
from tests.gm import dump
from tests.patience import wait_until


def stop(dialog):
    dialog.findChild(QPushButton).click()


def test_a_stopped_action_changes_nothing(gm, ui, when_shown):
    osric = gm.character(hp=4)
    before, stopped, refusals = dump(gm.campaign), when_shown(stop), []

    def action(play):
        play.change(osric, hp=9)
        assert stopped.wait(30)
        play.change(osric, ac=1)

    ui.runner.run(action, slow="Importing…", on_refusal=refusals.append)
    assert [refusal.reason for refusal in refusals] == ["It was stopped, and nothing has changed."]
    assert (dump(gm.campaign), person(gm.campaign, osric).hp) == (before, 4)
    assert QApplication.activeModalWidget() is None
    assert ui.window.updatesEnabled()
    gm.do(lambda play: play.change(osric, hp=5))
    assert person(gm.campaign, osric).hp == 5


def test_one_that_is_left_to_run_says_what_it_does_and_is_one_step(gm, ui, when_shown):
    osric, said = gm.character(hp=4), []
    seen = when_shown(lambda dialog: said.append(dialog.findChild(QLabel).text()))

    def action(play):
        play.name_step("Grow")
        assert seen.wait(30)
        play.change(osric, hp=9)

    ui.runner.run(action, slow="Importing <b>.csv…")
    assert said == ["Importing <b>.csv…"]
    assert (person(gm.campaign, osric).hp, next_undo(gm.campaign).label) == (9, "Grow")


def test_what_was_only_read_is_thrown_away_after_stop(gm, ui, when_shown):
    stopped = when_shown(stop)
    with pytest.raises(Stopped):
        wait_for(ui.window, "Exporting…", lambda: stopped.wait(30), gm.campaign)


def test_work_that_cannot_be_stopped_outlasts_escape(ui, when_shown):
    dismissed = when_shown(QProgressDialog.reject)
    assert wait_for(ui.window, "Saving a copy…", lambda: dismissed.wait(30), stoppable=False) is True


def test_the_windows_timers_wait_and_then_go_on(ui, when_shown):
    timer, running = QTimer(ui.window), []
    timer.start(60_000)
    seen = when_shown(lambda _: running.append(timer.isActive()))
    wait_for(ui.window, "Reading…", lambda: seen.wait(30))
    assert (running, timer.isActive()) == ([False], True)


def test_a_window_that_is_told_to_close_lets_the_job_finish_first(gm, ui, when_shown, qtbot):
    osric, closed = gm.character(hp=4), []
    asked = when_shown(lambda _: closed.append(ui.window.close()))

    def action(play):
        assert asked.wait(30)
        play.change(osric, hp=9)

    ui.runner.run(action, slow="Importing…")
    assert (closed, ui.window.isVisible(), person(gm.campaign, osric).hp) == ([False], True, 9)
    wait_until(qtbot, ui.window.isHidden)


def test_the_window_is_painted_after_one_wait_straight_on_another(ui, when_shown):
    painted = []

    class Watcher(QObject):
        def eventFilter(self, watched, event):
            painted.extend([True] * (event.type() == QEvent.Type.Paint))
            return False

    ui.window.page.turn_bar.installEventFilter(watcher := Watcher())
    for _ in range(2):
        wait_for(ui.window, "Reading…", partial(when_shown(lambda _: None).wait, 30))
    painted.clear()
    QApplication.processEvents()
    ui.window.page.turn_bar.removeEventFilter(watcher)
    assert painted
