import json
import os
import subprocess
import sys
from pathlib import Path

from app import __version__

# A process has one application, and the class takes its shape on import, so each case gets a process of its own.
PROBE = """
import json, sys
from pathlib import Path
from PySide6.QtCore import QTimer, QUrl
from PySide6.QtGui import QFileOpenEvent
import PySide6.QtWidgets

sys.platform, url = sys.argv[1:]
from app.ui.application import Application

application = Application()
opened = []
application.file_opened.connect(opened.append)
application.postEvent(application, QFileOpenEvent(QUrl(url)))
QTimer.singleShot(0, application.quit)  # Quitting is an event too: it has to get through.
application.exec()
icon = application.windowIcon().pixmap(64, 64).toImage()
print(json.dumps({
    "identity": [application.applicationName(), application.applicationVersion(), application.desktopFileName()],
    "icon": [] if icon.isNull() else [icon.pixelColor(24, 12).name(), icon.pixelColor(14, 44).name()],
    "overrides_event": "event" in vars(Application),
    "opened": [[isinstance(path, Path), str(path)] for path in opened],
}))
"""


def started_on(platform, url=""):
    output = subprocess.check_output(
        [sys.executable, "-c", PROBE, platform, url],
        cwd=Path(__file__).parents[2],
        env=os.environ | {"QT_QPA_PLATFORM": "offscreen"},
        timeout=120,
    )
    return json.loads(output)


def test_it_introduces_itself_and_pays_nothing_for_the_macs_event():
    assert started_on("linux") == {
        "identity": ["Basetown", __version__, "basetown"],
        "icon": ["#7b2d26", "#f6f0e2"],
        "overrides_event": False,
        "opened": [],
    }


def test_a_file_from_the_finder_arrives_as_a_path(tmp_path):
    campaign = tmp_path / "Château d’Été" / "my town #2.basetown"
    assert started_on("darwin", campaign.as_uri())["opened"] == [[True, str(campaign)]]


def test_a_link_that_is_no_file_opens_nothing():
    assert started_on("darwin", "mailto:someone")["opened"] == []
