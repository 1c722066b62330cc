"""Prints the megabytes in use as the real window plays on: python -m tests.benchmarks.memory FILE ACTIONS"""

import json
import re
import sys
from pathlib import Path

from app.ui.application import Application
from app.ui.tabs import tabs_of
from tests.benchmarks.bench import Bench, paint
from tests.benchmarks.campaign import Club

STATUS = Path("/proc/self/status")


def megabytes():
    return int(re.search(r"VmRSS:\s*(\d+)", STATUS.read_text())[1]) * 1024 / 1e6


class Watched(Club):
    def __init__(self, bench):
        super().__init__(bench.campaign)
        self.bench = bench

    def do(self, action, *args, **options):
        if done := super().do(action, *args, **options):
            self.bench.runner.changed.emit()
            tabs = tabs_of(self.bench.runner.campaign)
            self.bench.page.go_to(tabs[self.actions // 5 % len(tabs)].title)
            paint()
        return done


def main(path, actions):
    _application = Application()
    club, readings = Watched(Bench(Path(path), player_screen=False)), {}
    for mark in (0, int(actions) // 5, int(actions)):
        while club.actions < mark:
            club.play_session()
        readings[mark] = megabytes()
    club.bench.window.players.toggle_screen()
    club.play_session()
    readings["screen"] = megabytes()
    print(json.dumps(readings))
    club.bench.window.close()


if __name__ == "__main__":
    main(*sys.argv[1:])
