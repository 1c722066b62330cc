import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from app.ui.players.screen import Placement, placement
from app.ui.preferences import recall, remember
from app.ui.self_test.players import choose_option
from tests.patience import wait_until

LAUNCH = """
import sys
from pathlib import Path
from app.ui.application import Application
from app.ui.preferences import remember
from app.ui.window import MainWindow

application, window = Application(), MainWindow()
window.setGeometry(0, 0, 1280, 720)
window.show()
remember("players/open", True)
window.campaign_files.open(Path(sys.argv[1]))
application.processEvents()
screen = window.players.screen
print(screen.screen().name(), screen.isFullScreen(), screen.width(), window.screen().name())
window.close()
"""


@pytest.mark.parametrize(
    ("displays", "gm", "chosen", "full_screen", "expected"),
    [
        (["Laptop"], 0, "", None, Placement(0, False)),
        (["Laptop", "TV"], 0, "", None, Placement(1, True)),
        (["Laptop", "TV"], 1, "", None, Placement(0, True)),
        (["Laptop", "ActionRunner", "TV"], 0, "TV", False, Placement(2, False)),
        (["Laptop"], 0, "Laptop", True, Placement(0, True)),
        (["Laptop", "ActionRunner"], 0, "TV", True, Placement(0, False, astray=True)),
    ],
)
def test_where_it_goes(displays, gm, chosen, full_screen, expected):
    assert placement(displays, gm, chosen, full_screen) == expected


def test_it_fills_the_tv_waits_without_it_and_goes_back(campaign, tmp_path):
    """Each launch is a process of its own, since Qt takes its pretend displays only at the start."""

    def launch(*names):
        displays = [{"name": name, "x": 1920 * n, "width": 1920, "height": 1080} for n, name in enumerate(names)]
        (tmp_path / "displays.json").write_text(json.dumps({"screens": displays}))
        more = {"QT_QPA_PLATFORM": "offscreen:configfile=displays.json", "PYTHONPATH": str(Path(__file__).parents[3])}
        command = [sys.executable, "-c", LAUNCH, campaign.path]
        done = subprocess.run(command, cwd=tmp_path, env=os.environ | more, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout.split()

    campaign.close()
    assert launch("Laptop", "TV") == ["TV", "True", "1920", "Laptop"]
    assert launch("Laptop") == ["Laptop", "False", "1280", "Laptop"]
    assert launch("Laptop", "ActionRunner", "TV") == ["TV", "True", "1920", "Laptop"]


def test_pulling_the_plug_leaves_a_window_and_says_so(ui, screen, qapp, qtbot):
    choose_option(ui, "Full screen")
    assert screen.isFullScreen()
    remember("players/display", "TV")  # as Qt leaves it: still full screen, and moved to the GM's display
    qapp.screenRemoved.emit(qapp.primaryScreen())
    wait_until(qtbot, lambda: not screen.isFullScreen())
    assert (screen.isVisible(), screen.title, recall("players/display", str, "")) == (True, "Town", "TV")
    assert ui.window.statusBar().currentMessage().startswith("The players' display is not plugged in.")
    choose_option(ui, "On TV (not plugged in)")
