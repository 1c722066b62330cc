"""Work that takes more than a moment: how long it takes, and the longest that the window goes without answering."""

import shutil
import time
from contextlib import contextmanager
from itertools import pairwise
from pathlib import Path

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication, QLineEdit

from app.actions.downtime.clock import pass_days
from app.exchange.printouts.documents import Document
from app.ui.exchange import exporting, handouts
from app.ui.exchange.importing import open_import
from app.views.base import next_undo, today
from app.views.people import active_players
from tests.benchmarks.bench import paint
from tests.benchmarks.importing import csv, party

SHEET = "Name,Player,Class,Level,Cha,Alignment,Gold\n" + "".join(f"New {n},Ivy,Thief,2,9,N,40\n" for n in range(8))
FORMAT_1 = Path(__file__).parents[1] / "formats" / "format-1.basetown"
EXPORTS = {
    "the party": lambda runner: exporting.choose_export(runner, "party"),
    "the chronicle": lambda runner: exporting.choose_export(runner, "chronicle"),
    "the workbook": exporting.choose_workbook,
    "the web page": handouts.save_page,
    "the recap": handouts.save_recap,
    "a statement": lambda runner: handouts.save_statement(runner, active_players(runner.campaign)[0]),
}


@contextmanager
def watched(bench, what, busy=lambda: False):
    """Notes the whole time, and the longest gap between the beats of a timer."""
    paint()
    beats, pulse = [time.perf_counter()], QTimer()
    pulse.setTimerType(Qt.TimerType.PreciseTimer)
    pulse.timeout.connect(lambda: beats.append(time.perf_counter()))
    pulse.start(1)
    yield
    while busy():
        QApplication.processEvents()
    paint()
    pulse.stop()
    beats.append(time.perf_counter())
    bench.times[what].append(((beats[-1] - beats[0]) * 1000, max(b - a for a, b in pairwise(beats)) * 1000))


def _save_as(bench, what, chooser, path):
    path.unlink(missing_ok=True)
    chooser.findChild(QLineEdit, "fileNameEdit").setText(str(path))
    with watched(bench, what):
        chooser.accept()
    assert path.stat().st_size


def exports(bench):
    for name, choose in EXPORTS.items():
        _save_as(bench, f"Export {name}", choose(bench.runner), bench.campaign.path.with_suffix(".out"))


def _import(bench, what, content):
    (sheet := bench.campaign.path.with_suffix(".csv")).write_bytes(content)
    with watched(bench, f"Read {what}"):
        dialog = open_import(bench.runner, sheet)
    with watched(bench, f"Import {what}, with the backup"):
        dialog.guard.button.click()
    assert next_undo(bench.campaign).label.startswith("Import")


def small_import(bench):
    _import(bench, "8 characters", SHEET.encode())


def large_import(bench):
    _import(bench, "5,000 people", csv(party()).replace(b"Hero", b"Guest"))


def printing(bench):
    bench.show("Party")
    with watched(bench, "Open the Print form"):
        bench.press("Ctrl+P")
    dialog = bench.front
    for document in Document:
        dialog.document.pick(document)
        dialog.refresh()
        with watched(bench, f"Print to PDF: {document.value}", lambda: dialog.busy):
            dialog.save_pdf(bench.campaign.path.with_suffix(".pdf"))
        assert "saved as" in dialog.outcome.text()


def advance(bench):
    advancer, until = bench.show("Downtime").advancer, today(bench.campaign) + 84
    with watched(bench, "Advance twelve weeks"):
        advancer.advance(until)
    assert today(bench.campaign) == until


def fifty_years(bench):
    bench.show("Downtime")
    bench.runner.run(lambda play: pass_days(play, 50 * 365), tape=bench.no_questions())
    with watched(bench, "Undo a 50-year advance"):
        bench.runner.undo()
    with watched(bench, "Redo it"):
        bench.runner.redo()


def copies(bench):
    """It ends in another campaign, so it comes last."""
    files, path = bench.window.campaign_files, bench.campaign.path
    files.save_a_copy()
    _save_as(bench, "Save a copy", files.dialog, copy := path.with_stem(f"{path.stem} copy"))
    with watched(bench, "Bring a file up to date"):
        files.put_back(copy)
    with watched(bench, "Restore a backup"):
        files.open_a_copy(copy, "Restored")
    assert files.campaign.path.stem.startswith("Restored")
    with watched(bench, "Open and upgrade a short campaign of 1.0.0"):
        assert files.open(shutil.copyfile(FORMAT_1, path.with_stem(f"{path.stem} old")))


AT_EVERY_SIZE = (exports, small_import, printing, advance)
AT_THE_USUAL_SIZE = (large_import, fifty_years)
