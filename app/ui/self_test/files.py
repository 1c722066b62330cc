"""The latest copy's and the backups' part of the self-test."""

import shutil

from app.ui.self_test.driver import Driver
from app.ui.widgets.table import Table
from app.views.base import next_redo


def tour_files(gm: Driver) -> None:
    campaign_files, path = gm.window.campaign_files, gm.campaign.path
    earlier = shutil.copyfile(path, path.with_name("earlier"))
    gm.press("Ctrl+Z")
    gm.menu("Close campaign")
    shutil.copyfile(earlier, path)
    campaign_files.open(path)
    for _ in range(2):
        campaign_files.look()
        gm.campaign.safekeeping.wait()
    gm.expect("lacks 1 action" in gm.text(), "an old version of the file is told from what was played")
    gm.shot("file-behind")
    gm.click("Bring the file up to date")
    gm.expect(next_redo(gm.campaign), "the file is brought up to date")

    gm.menu("Restore")
    gm.expect(len(gm.find(Table).rows) >= 2, "both versions are among the backups")
    gm.shot("restore")
    gm.click("Restore as a copy")
    gm.expect(gm.campaign.path != path, "a backup opens as a new file")
