"""Runs each part of the tour in each theme, on a scratch campaign, and writes the report."""

import os
import sys
import traceback
from collections.abc import Callable
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from PySide6.QtWidgets import QApplication

from app import __version__
from app.ui.application import Application
from app.ui.preferences import remember
from app.ui.self_test import (
    downtime,
    exchange,
    files,
    help,
    packs,
    paper,
    party,
    players,
    procedure_editor,
    procedures,
    today,
    town,
)
from app.ui.self_test.driver import Driver
from app.ui.window import USUAL_SIZE, MainWindow

# Each is a function of a Driver, and starts on a new sample campaign.
TOURS = (
    town.tour_tabs,
    town.tour_first_visit,
    town.tour_delve,
    party.tour_party,
    downtime.tour_downtime,
    today.tour_today,
    exchange.tour_exchange,
    procedure_editor.tour_procedure_editor,
    procedures.tour_procedures,
    packs.tour_packs,
    players.tour_players,
    paper.tour_paper,
    files.tour_files,
    help.tour_help,
)


def run_tour(tour: Callable[[Driver], None], folder: Path, theme: str) -> list[str]:
    """What was checked. Raises if anything fails, in a slot or out of one."""
    raised: list[BaseException] = []
    hook, sys.excepthook = sys.excepthook, lambda _kind, error, _trace: raised.append(error)
    remember("theme", theme)
    window = MainWindow()
    driver = Driver(window, folder, theme.lower())
    try:
        window.resize(USUAL_SIZE)
        window.show_welcome()
        window.show()
        driver.click("Try the sample campaign")
        driver.runner.random = Random(1)
        tour(driver)
    finally:
        window.show_welcome()
        window.close()
        window.deleteLater()
        QApplication.processEvents()
        sys.excepthook = hook
        if raised:
            raise raised[0]
    return driver.met


def self_test(folder: Path) -> int:
    folder.mkdir(parents=True, exist_ok=True)
    if sys.platform == "linux" and not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")):
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    application = QApplication.instance() or Application()
    report, failures = [f"Basetown {__version__} self-test on {sys.platform}"], 0
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        for number, (theme, tour) in enumerate((theme, tour) for theme in ("Light", "Dark") for tour in TOURS):
            os.environ["BASETOWN_HOME"] = str(Path(scratch, str(number)))  # never the user's settings or campaigns
            try:
                report += [f"ok    {theme}: {met}" for met in run_tour(tour, folder, theme)]
            except Exception:
                failures += 1
                report.append(f"FAIL  {theme}: {tour.__name__}\n{traceback.format_exc()}")
        application.processEvents()
    report.append("FAILED" if failures else "PASSED")
    (folder / "report.txt").write_text("\n".join(report) + "\n", encoding="utf-8")
    print(f"Self-test {report[-1].lower()}: {folder / 'report.txt'}", file=sys.stderr if failures else sys.stdout)
    return int(failures > 0)
