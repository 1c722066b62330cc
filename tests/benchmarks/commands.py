"""The command line, from starting Python to its exit."""

import os
import subprocess
import sys
import time

from tests.benchmarks.long_work import SHEET
from tests.benchmarks.stage import ROOT

TOWN_LIFE = ROOT / "resources" / "packs" / "town-life.toml"


def milliseconds(*words):
    began = time.perf_counter()
    subprocess.run([sys.executable, "-m", "app", *map(str, words)], check=True, stdout=subprocess.DEVNULL)
    return (time.perf_counter() - began) * 1000


def time_commands(campaign, number):
    """Each round imports people of its own, since a repeated import has nothing to do."""
    os.environ["BASETOWN_HOME"] = str(campaign.with_suffix(".home"))
    sheet, chat = campaign.with_suffix(".csv"), campaign.with_suffix(".txt")
    sheet.write_text(SHEET.replace("New ", f"New {number}-"), encoding="utf-8")
    chat.write_text("".join(f"New {number}-{each}: Racketeering, 2 times\n" for each in range(8)), encoding="utf-8")
    tables = ("party", "items", "holdings", "tables", "hauls", "board", "chronicle", "recap", "page")
    return {
        "new --sample": milliseconds("new", campaign.with_stem(f"{campaign.stem} sample {number}"), "--sample"),
        "import, 8 characters": milliseconds("import", campaign, sheet),
        "import, 8 orders": milliseconds("import", campaign, chat),
        "import, a pack": milliseconds("import", campaign, TOWN_LIFE),
        **{f"export {table}": milliseconds("export", campaign, table) for table in tables},
        "export statement": milliseconds("export", campaign, "statement", "--player", "Ann"),
    }
