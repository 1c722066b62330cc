"""Times Basetown at four sizes, and prints the tables of docs/performance.md."""

import argparse
import json
import os
import platform
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

from tests.benchmarks.report import judged, table, verdict

SHORT, USUAL, OPEN, TENFOLD = "50 sessions", "500 sessions", "Open table", "Ten times"
ALONE = "No player screen"
INSTANT, LONGEST_WAIT = 16, 50  # milliseconds
MOST_GROWTH = 1.25  # from 50 sessions to 500
MOST_TENFOLD = 12


def say(progress):
    print(progress, file=sys.stderr, flush=True)


def time_launch(copies, rounds):
    from tests.benchmarks.launch import between_sessions, launch

    subjects = {"An empty Qt window": None} | copies | {f"{USUAL}, between sessions": between_sessions(copies[USUAL])}
    runs = [[launch(subject) for subject in subjects.values()] for _ in range(rounds + 1)][1:]
    times = dict(zip(subjects, map(median, zip(*runs, strict=True)), strict=True))
    empty = times["An empty Qt window"]
    rows = ((what, f"{taken:.0f} ms", judged(taken / empty, 2.5, 2)) for what, taken in times.items())
    table(("Launch to first paint", "Median", "Times the empty window"), *rows)


def _play(copies, names, rounds, random_rounds):
    """The campaigns take turns, so that noise falls on all alike."""
    from tests.benchmarks import window
    from tests.benchmarks.bench import Bench

    benches = {name: Bench(copies[name], player_screen=name != ALONE) for name in names}
    for seed in range(rounds):
        for scene in window.SCENES:
            for bench in benches.values():
                with bench.rehearsal(seed):
                    scene(bench)
    for seed in range(random_rounds):
        for bench in benches.values():
            with bench.rehearsal(seed):
                window.every_action(bench, seed, 250)
    for bench in benches.values():
        bench.window.close()
    return {name: bench.times for name, bench in benches.items()}


def time_window(copies, rounds):
    from tests.stress.moves import all_actions

    copies = copies | {ALONE: shutil.copyfile(copies[USUAL], copies[USUAL].with_stem(ALONE))}
    times = _play(copies, (ALONE, SHORT, USUAL), rounds, max(1, rounds // 6))
    times |= _play(copies, (OPEN, TENFOLD), max(2, rounds // 4), 0)
    played = {what[7:]: median(taken) for what, taken in times[USUAL].items() if what.startswith("action ")}
    pooled = f"Random play, {len(played)} of the {len(all_actions())} kinds of action"
    for each in (times[ALONE], times[SHORT], times[USUAL]):
        each[pooled] = [taken for what in list(each) if what.startswith("action ") for taken in each.pop(what)]
    rows = []
    for what in (what for what in times[USUAL] if what not in ("", "last")):
        short, usual, large, tenfold = (median(times[name].get(what, [0])) for name in (SHORT, USUAL, OPEN, TENFOLD))
        at_usual = judged(usual, INSTANT), judged(max(times[USUAL][what]), LONGEST_WAIT, 0)
        larger = (f"{large:.0f}", f"{tenfold:.0f}", judged(tenfold / large, MOST_TENFOLD)) if large else ("",) * 3
        rows.append(
            (what, *at_usual, f"{median(times[ALONE][what]):.1f}", judged(usual / short, MOST_GROWTH, 2), *larger)
        )
    table(("Milliseconds", USUAL, "Its worst", ALONE, "500 ÷ 50", OPEN, TENFOLD, "Growth"), *rows)
    slow = sorted((name for name, taken in played.items() if taken > INSTANT), key=played.get, reverse=True)
    print("Over 16 ms in random play:", ", ".join(f"`{name}` {played[name]:.0f}" for name in slow) + ".\n")


def time_long_work(copies, _rounds):
    from tests.benchmarks import long_work
    from tests.benchmarks.bench import Bench

    times = {}
    for name in (USUAL, OPEN, TENFOLD):
        bench = Bench(copies[name])
        for scene in long_work.AT_EVERY_SIZE + long_work.AT_THE_USUAL_SIZE * (name == USUAL):
            with bench.rehearsal(1):
                scene(bench)
        long_work.copies(bench)
        bench.window.close()
        times[name] = {what: taken[0] for what, taken in bench.times.items() if what}
    rows = []
    for what in times[USUAL]:
        found = [times[name][what] for name in times if what in times[name]]
        cells = [f"{whole:,.0f} / {judged(wait, LONGEST_WAIT, 0)}" for whole, wait in found]
        rows.append((what, *cells, *([judged(found[2][0] / found[1][0], MOST_TENFOLD)] if found[1:] else ("",) * 3)))
    table(("Milliseconds in all / longest wait", *times, "Growth"), *rows)


def time_the_rest(copies, rounds):
    from tests.benchmarks.bouts import PLAYED, bout_figures
    from tests.benchmarks.odds import hiring_tables

    bout_time, gap = bout_figures()
    size, (ours, theirs) = copies[USUAL].stat().st_size / 1e6, hiring_tables()
    rows = [
        ("File at 500 sessions", f"{size:.1f} MB", f"25 MB: {verdict(size < 25)}"),
        (
            "Exact odds of the three hiring dice, uncached",
            f"{ours:.2f} ms; icepool {theirs:.2f} ms, or {theirs / ours:.1f} times that",
            f"2 times: {verdict(theirs >= 2 * ours)}",
        ),
        ("A bout's odds, with one opponent", f"{bout_time:.1f} ms", f"16 ms: {verdict(bout_time < 16)}"),
        (f"Their widest gap from {PLAYED:,} played bouts", f"{gap:.2f} points", f"0.5 points: {verdict(gap < 0.5)}"),
    ]
    if sys.platform == "linux":
        command = [sys.executable, "-m", "tests.benchmarks.memory", copies[USUAL], str(150 * rounds)]
        (_, opened), (early, warm), (late, last), (_, both) = json.loads(subprocess.check_output(command)).items()
        rows += [
            ("Memory with every tab shown", f"{opened:.0f} MB", f"120 MB: {verdict(opened < 120)}"),
            (
                f"Memory after {int(early):,} and {int(late):,} actions",
                f"{warm:.1f} and {last:.1f} MB",
                f"120 MB: {verdict(last < 120)}; no growth (under 2%): {verdict(last < warm * 1.02)}",
            ),
            ("Memory with the player screen too", f"{both:.0f} MB", f"120 MB: {verdict(both < 120)}"),
        ]
    table(("What", "Measured", "Target"), *rows)


def time_command_line(copies, _rounds):
    from tests.benchmarks.commands import time_commands

    runs = {name: [time_commands(copies[name], number) for number in range(3)] for name in (USUAL, OPEN, TENFOLD)}
    rows = []
    for what in runs[USUAL][0]:
        times = [median(run[what] for run in each) for each in runs.values()]
        rows.append((f"`{what}`", *(f"{taken:,.0f}" for taken in times), judged(times[2] / times[1], MOST_TENFOLD)))
    table(("Milliseconds, median of 3", *runs, "Growth"), *rows)


def run_module(name):
    return lambda copies, rounds: print(subprocess.check_output([sys.executable, "-m", name], text=True))


PARTS = {
    "launch": ("Launch", time_launch),
    "window": ("In the window", time_window),
    "long": ("Long work", time_long_work),
    "commands": ("On the command line", time_command_line),
    "sizes": ("Memory, file and odds", time_the_rest),
    "downtime": ("Downtime", run_module("tests.benchmarks.downtime")),
    "procedures": ("The odds of procedures", run_module("tests.benchmarks.procedure_odds")),
    "importing": ("Large imports", run_module("tests.benchmarks.importing")),
}


def main():
    parser = argparse.ArgumentParser(prog="dev bench", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS))
    parser.add_argument("--rounds", type=int, default=20, help="how often each thing is timed")
    asked = parser.parse_args()
    # Qt's own offscreen display is too small for a window of the usual size.
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen:configfile=tests/benchmarks/screen.json")
    os.environ.setdefault("QT_LOGGING_RULES", "default.warning=false")
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # An installed app is compiled.
    from app.ui.application import Application
    from tests.benchmarks.stage import KEPT_IN, SIZES, staged

    KEPT_IN.mkdir(parents=True, exist_ok=True)
    # Not the system's temporary folder, which may be in memory and hide the cost of a commit.
    with tempfile.TemporaryDirectory(dir=KEPT_IN) as scratch:
        os.environ["BASETOWN_HOME"] = scratch
        _application = Application()
        say("Building the campaigns, unless they are built already...")
        campaigns = {name: staged(name) for name in SIZES}
        system = f"{platform.system()} on {platform.machine()}, {os.cpu_count()} cores"
        screen = os.environ["QT_QPA_PLATFORM"].split(":")[0]
        print(f"{system}, Python {platform.python_version()}, Qt's {screen} platform.\n")
        for part in asked.only:
            title, measure = PARTS[part]
            say(f"Timing: {title}...")
            os.environ["BASETOWN_HOME"] = str(Path(scratch, part))
            copies = {n: shutil.copyfile(path, Path(scratch, f"{part} {n}.basetown")) for n, path in campaigns.items()}
            print(f"### {title}\n")
            measure(copies, asked.rounds)


main()
