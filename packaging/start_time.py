"""Times the Linux package's start against the source's: from launch until the sample campaign's window is shown."""

import os
import shutil
import statistics
import sys
import tempfile
import time
from collections.abc import Iterator, Mapping
from pathlib import Path

from checks import expect, new_campaign
from linux_package import DEB
from product import ROOT
from tools import Command, fail_unless, need, run, running, virtual_screen

RUNS = 15
NOISE = 1.05  # Two medians of the same program differ by about this much.


def start(command: Command, environment: Mapping[str, str], events: Iterator[str]) -> tuple[float, float]:
    """Milliseconds by the clock, and those of them that were not spent waiting for other programs to yield a core."""
    began = time.perf_counter()
    with running(*command, env=environment) as app:
        fail_unless(any(line.startswith("MapNotify") for line in events), "No window appeared.")
        clock = time.perf_counter() - began
        queued = int(Path(f"/proc/{app.pid}/schedstat").read_text().split()[1]) / 1e9
    return clock * 1000, (clock - queued) * 1000


def compare() -> None:
    need("x11-utils")
    with tempfile.TemporaryDirectory() as name, virtual_screen() as screen:
        folder = Path(name)
        run("dpkg-deb", "--extract", DEB, folder)
        commands: dict[str, Command] = {
            "package": [folder / "usr/bin/basetown"],
            "source": [sys.executable, "-m", "app"],
        }
        os.environ["BASETOWN_HOME"] = name
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # The package is compiled, so the source must be too.
        new_campaign(commands["package"], folder / "sample.basetown")
        times: dict[str, list[tuple[float, float]]] = {kind: [] for kind in commands}
        watch = ["timeout", "600", "stdbuf", "-oL", "xev", "-root", "-event", "substructure"]
        with running(*watch, env=screen) as watcher:
            for _ in range(RUNS + 1):
                for kind, command in commands.items():  # By turns, so that a busy spell slows both alike.
                    home = Path(tempfile.mkdtemp(dir=folder))  # New each time: a stopped app leaves its lock behind.
                    campaign = shutil.copy(folder / "sample.basetown", home)
                    environment = screen | {"BASETOWN_HOME": str(home), "PYTHONPATH": str(ROOT)}
                    times[kind].append(start([*command, campaign], environment, watcher.stdout or iter(())))

    medians = {}
    for kind, runs in times.items():
        clock, medians[kind] = map(statistics.median, zip(*runs[1:], strict=True))  # The first run fills the caches.
        print(f"   {kind}: {medians[kind]:.0f} ms ({clock:.0f} ms counting the wait for a core), median of {RUNS}")
    expect(medians["package"] <= medians["source"] * NOISE, "the package starts no slower than the source")
