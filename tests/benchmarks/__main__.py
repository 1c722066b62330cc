"""Times Basetown at 50 and 500 sessions, and prints the tables of docs/performance.md."""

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

SIZES = (50, 500)
MOST_GROWTH = 1.25
INSTANT = (16, 50)  # milliseconds at the median, and at worst
# Whatever is not named here is held to INSTANT.
TARGETS = {
    "Chronicle search": (50, 50),
    "Settle a delve, 6 characters and 18 followers": (100, 100),
    "Settle a delve, 8 characters and 30 followers": (100, 100),
}
UNTARGETED = ("Open the", "Export", "Import", "End the session", "Check and", "Print")


def say(progress):
    print(progress, file=sys.stderr, flush=True)


def table(*rows):
    head, *body = ("| " + " | ".join(map(str, row)) + " |" for row in rows)
    print(head, "|---" * len(rows[0]) + "|", *body, "", sep="\n", flush=True)


def verdict(met):
    return "met" if met else "**missed**"


def time_launch(copies, rounds):
    from tests.benchmarks.launch import launch

    subjects = (None, *copies.values())
    runs = [[launch(subject) for subject in subjects] for _ in range(rounds + 1)][1:]
    empty, few, many = map(median, zip(*runs, strict=True))
    met = verdict(many <= 2.5 * empty and many <= MOST_GROWTH * few)
    table(
        ("Launch to first paint", "Median", "Times the empty window", "Target"),
        ("An empty Qt window", f"{empty:.0f} ms", "", ""),
        ("50 sessions", f"{few:.0f} ms", f"{few / empty:.2f}", ""),
        ("500 sessions", f"{many:.0f} ms", f"{many / empty:.2f}", f"2.5: {met}"),
    )


def time_window(copies, rounds):
    from app.ui.application import Application
    from tests.benchmarks import window
    from tests.benchmarks.bench import Bench

    _application = Application()
    benches = [Bench(copy) for copy in copies.values()]
    for scenes, seeds in ((window.QUICK_SCENES, range(rounds)), ((window.files, window.printing), range(3))):
        for seed in seeds:
            for scene in scenes:
                for bench in benches:
                    with bench.rehearsal(seed):
                        scene(bench)
    for seed in range(max(1, rounds // 4)):
        for bench in benches:
            with bench.rehearsal(seed):
                window.every_action(bench, seed, 250)
    for bench in benches:
        window.large_party(bench)
        bench.window.close()
    report_window(*(bench.times for bench in benches), len(window.all_actions()))


def report_window(few, many, kinds):
    played = {what.removeprefix("action "): median(times) for what, times in many.items() if what.startswith("action ")}
    pooled = f"Random play, {len(played)} of the {kinds} kinds of action"
    for times in (few, many):
        times[pooled] = [taken for what in list(times) if what.startswith("action ") for taken in times.pop(what)]
    rows = []
    for what in sorted(
        many.keys() - {"", "last"}, key=lambda what: (what.startswith(UNTARGETED), list(many).index(what))
    ):
        usual, worst, growth = median(many[what]), max(many[what]), median(many[what]) / median(few[what])
        most_usual, most = TARGETS.get(what, INSTANT)
        met = usual <= most_usual and worst <= most and (growth <= MOST_GROWTH or what == "Chronicle search")
        target = "" if what.startswith(UNTARGETED) else f"{most_usual} / {most}: {verdict(met)}"
        rows.append((what, f"{median(few[what]):.1f}", f"{usual:.1f}", f"{worst:.1f}", f"{growth:.2f}", target))
    table(("Milliseconds", "50, median", "500, median", "500, worst", "500 ÷ 50", "Target, median / worst"), *rows)
    slowest = sorted(played, key=played.get, reverse=True)[:5]
    print("The slowest kinds, at the median:", ", ".join(f"`{name}` {played[name]:.0f} ms" for name in slowest) + ".\n")


def time_the_rest(copies, rounds):
    from tests.benchmarks.bouts import PLAYED, bout_figures
    from tests.benchmarks.odds import hiring_tables

    bout_time, gap = bout_figures()
    size, (ours, theirs) = copies[500].stat().st_size / 1e6, hiring_tables()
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
        command = [sys.executable, "-m", "tests.benchmarks.memory", copies[500], str(250 * rounds)]
        (_, opened), (early, warm), (late, last) = json.loads(subprocess.check_output(command)).items()
        rows += [
            ("Memory with every tab shown", f"{opened:.0f} MB", f"120 MB: {verdict(max(opened, last) < 120)}"),
            (
                f"Memory after {int(early):,} and {int(late):,} actions",
                f"{warm:.1f} and {last:.1f} MB",
                f"no growth (under 2%): {verdict(last < warm * 1.02)}",
            ),
        ]
    table(("What", "Measured", "Target"), *rows)


def time_command_line(copies, _rounds):
    from tests.benchmarks.commands import time_commands

    runs = [[time_commands(copy, number) for number in range(5)] for copy in copies.values()]
    rows = [(f"`{what}`", *(f"{median(run[what] for run in size):.0f}" for size in runs)) for what in runs[0][0]]
    table(("Milliseconds, median of 5", "50 sessions", "500 sessions"), *rows)


def run_module(name):
    return lambda copies, rounds: print(subprocess.check_output([sys.executable, "-m", name], text=True))


PARTS = {
    "launch": ("Launch", time_launch),
    "window": ("In the window", time_window),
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
    from tests.benchmarks.stage import KEPT_IN, staged

    KEPT_IN.mkdir(parents=True, exist_ok=True)
    # Not the system's temporary folder, which may be in memory and hide the cost of a commit.
    with tempfile.TemporaryDirectory(dir=KEPT_IN) as scratch:
        os.environ["BASETOWN_HOME"] = scratch
        say("Building the campaigns, unless they are built already...")
        campaigns = {sessions: staged(sessions) for sessions in SIZES}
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
