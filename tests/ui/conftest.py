from threading import Event

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QProgressDialog

from app.ui import waiting
from app.ui.downtime.advance import Waiting
from rules.money import GP


@pytest.fixture
def pair(gm):
    """Osric and Nyx at the table, with the turn at Osric."""
    osric = gm.character("Osric", player="Ann", charisma=16, purse=500 * GP)
    nyx = gm.character("Nyx", player="Bo", class_name="Thief", charisma=9, purse=200 * GP)
    gm.start_session()
    return osric, nyx


@pytest.fixture
def when_shown(monkeypatch):
    """Does something to the progress dialog, and then sets the event that it gives."""
    monkeypatch.setattr(waiting, "SHOWN_AFTER", 0)

    def arrange(act, once=lambda: True):
        timer, done = QTimer(QApplication.instance()), Event()

        def look():
            if isinstance(dialog := QApplication.activeModalWidget(), QProgressDialog | Waiting) and once():
                timer.stop()
                act(dialog)
                QTimer.singleShot(50, done.set)

        timer.timeout.connect(look)
        timer.start(5)
        return done

    return arrange
