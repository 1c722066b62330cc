"""Advances the clock for ten busy characters: python -m tests.benchmarks.downtime"""

import os
import time
from contextlib import closing
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

from app.actions.files import create_campaign
from app.views.base import ruleset
from rules.rollers import RandomDice
from tests.downtime import DowntimeGM


def seconds_for(path, years, seed):
    """With every commit to disk: time stops for each charge, and the verdict is three days in jail."""
    with closing(create_campaign(path, "Benchmark")) as campaign:
        gm = DowntimeGM(campaign)
        gm.busy_party()
        days = years * len(ruleset(campaign).calendar.days_of_year(1))
        began = time.perf_counter()
        gm.play_until(days, RandomDice(Random(seed)))
        return time.perf_counter() - began


def main():
    with TemporaryDirectory() as folder:
        os.environ["BASETOWN_HOME"] = folder
        year = median(seconds_for(Path(folder, f"year {seed}.basetown"), 1, seed) for seed in range(7))
        decade = median(seconds_for(Path(folder, f"decade {seed}.basetown"), 10, seed) for seed in range(3))
    print("| What | Measured | Target |\n|---|---|---|")
    print(f"| Advance a year, 10 busy characters (median of 7) | {year:.2f} s | under 1 s |")
    print(f"| Advance ten years (median of 3) | {decade:.2f} s, {decade / year:.1f} × a year | at most 12 × |")


if __name__ == "__main__":
    main()
