"""From starting Python to the first paint, for Basetown and for an empty Qt window."""

import shutil
import subprocess
import sys
import time
from contextlib import closing

from app.actions.files import open_campaign
from app.actions.session import end_session
from tests.benchmarks.campaign import Club

# Both programs run to their event loop, which is replaced by one that leaves as soon as the window is painted.
UNTIL_PAINTED = """
import os, sys
from PySide6.QtWidgets import QApplication, QMainWindow

def until_painted(*_):
    [window] = [widget for widget in QApplication.topLevelWidgets() if widget.isVisible()]
    while not window.windowHandle().isExposed():
        QApplication.processEvents()
    QApplication.processEvents()
    print(window.windowTitle().encode("ascii", "replace").decode(), flush=True)
    os._exit(0)

QApplication.exec = until_painted
"""
EMPTY = "qt = QApplication([]); window = QMainWindow(); window.resize(1280, 720); window.show(); qt.exec()"
# The stopwatch needs Qt, so it is set when `launch` turns the collector back on, just before the event loop.
BASETOWN = f"import gc; gc.enable = lambda: exec({UNTIL_PAINTED!r}, {{}}); from app.cli import main; main()"


def between_sessions(path):
    """A copy that opens on the Today tab."""
    with closing(open_campaign(copy := shutil.copyfile(path, path.with_stem(f"{path.stem} ended")))) as campaign:
        assert Club(campaign).do(end_session, overrule=True)
    return copy


def launch(campaign=None):
    """In milliseconds."""
    program = BASETOWN if campaign else UNTIL_PAINTED + EMPTY
    command = [sys.executable, "-c", program, *filter(None, [campaign])]
    began = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as child:
        title = child.stdout.readline()
        taken = time.perf_counter() - began
    assert "sessions" in title if campaign else title == "\n", f"The window was not what was wanted: {title!r}"
    return taken * 1000
