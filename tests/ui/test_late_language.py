"""In a new process, Today is painted before the language of procedures is loaded, and filled once it is."""

import subprocess
import sys
from random import Random

from app.actions.files import create_campaign
from app.actions.play import perform
from app.actions.sample import play_sample
from app.actions.session import end_session
from rules.rollers import RandomDice

PROGRAM = """
import sys, time
from pathlib import Path
from app.ui.application import Application
from app.ui.window import MainWindow

application, window = Application(), MainWindow()
window.campaign_files.open(Path(sys.argv[1]))
window.show()
today, deadline = window.page.panel("Today"), time.monotonic() + 60
print(window.page.tab.title, "lark" in sys.modules, len(today.coming.rows), today.coming.empty.isVisible())
while not today.coming.rows and time.monotonic() < deadline:
    application.processEvents()
    time.sleep(0.005)
print(any("Weekly upkeep" in text for each in today.coming.paragraphs for text, _ in each))
window.close()
"""


def test_today_fills_after_the_first_paint(tmp_path):
    campaign = create_campaign(tmp_path / "Sample.basetown", "Sample", play_sample)
    perform(campaign, end_session, RandomDice(Random(1)))
    campaign.close()
    said = subprocess.check_output([sys.executable, "-c", PROGRAM, campaign.path], text=True)
    assert said.splitlines() == ["Today False 0 False", "True"]
