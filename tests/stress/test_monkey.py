"""Random clicking and typing through the real window raises no error."""

import sys
import traceback
from random import Random

import pytest

from app.ui.paper.dialog import PrintDialog
from app.ui.window import MainWindow
from tests.benchmarks.campaign import build
from tests.stress.invariants import check_tables
from tests.stress.monkey import Monkey
from tests.stress.size import sized


@pytest.mark.parametrize("seed", range(sized(2, 20)))
def test_random_clicking_and_typing(qtbot, tmp_path, monkeypatch, seed):
    errors = []
    monkeypatch.setenv("HOME", str(tmp_path))  # where file dialogs start
    # Paper stays in the tray: the button saves a PDF instead.
    monkeypatch.setattr(PrintDialog, "choose_printer", PrintDialog.choose_file)
    qtbot.addWidget(window := MainWindow())
    monkey = Monkey(window, Random(seed), tmp_path)
    monkeypatch.setattr(sys, "excepthook", lambda *caught: errors.append((caught[1], list(monkey.trail))))
    if seed % 5 == 1:
        window.campaign_files.new("Empty")
    else:
        build(tmp_path / "Played.basetown", 1 + seed % 4, seed)
        window.campaign_files.open(tmp_path / "Played.basetown")
    with qtbot.waitExposed(window):
        window.show()
    monkey.run(sized(250, 1000), lambda: not errors)
    for error, trail in errors[:1]:
        pytest.fail("".join(traceback.format_exception(error)) + "after:\n" + "\n".join(trail), pytrace=False)
    if window.runner:
        check_tables(window.runner.campaign)
    assert len(monkey.seen) > 3, "The monkey hardly left the first screen."
    print(dict(monkey.seen))
