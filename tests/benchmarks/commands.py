"""The command line, from starting Python to its exit."""

import subprocess
import sys
import time

from tests.benchmarks.window import SHEET


def milliseconds(*words):
    began = time.perf_counter()
    subprocess.run([sys.executable, "-m", "app", *map(str, words)], check=True, stdout=subprocess.DEVNULL)
    return (time.perf_counter() - began) * 1000


def time_commands(campaign, number):
    """Each round imports people of its own, since a repeated import has nothing to do."""
    sheet = campaign.with_suffix(".csv")
    sheet.write_text(SHEET.replace("New ", f"New {number}-"), encoding="utf-8")
    return {
        "new --sample": milliseconds("new", campaign.with_stem(f"{campaign.stem} sample {number}"), "--sample"),
        "import, 8 characters": milliseconds("import", campaign, sheet),
        "export party": milliseconds("export", campaign, "party"),
        "export chronicle": milliseconds("export", campaign, "chronicle"),
    }
