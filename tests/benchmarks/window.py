"""What is timed in the window. Each scene is played on every campaign in turn, so that noise falls on all alike."""

from contextlib import suppress
from random import Random

from PySide6.QtGui import QKeySequence, QShortcut

from app.exchange.export import export_csv
from app.exchange.importing import plan_import, prepare
from app.exchange.printouts.documents import Document
from app.exchange.sources import read_pasted
from app.ui.tabs import tabs_of
from app.views.base import next_undo
from rules.rollers import RandomDice
from tests.benchmarks.bench import paint
from tests.benchmarks.stage import seat_a_new_party
from tests.stress.moves import Arguments, NothingToActOn, all_actions
from tests.stress.values import Values

SHEET = "Name,Player,Class,Level,Cha,Alignment,Gold\n" + "".join(f"New {n},Ivy,Thief,2,9,N,40\n" for n in range(8))
SEARCHES = ("goblin", "sword gp", "no such words", "zzé")
# The tab from which each module's actions are made. The rest are downtime's.
HOMES = {
    "Party": ("party", "people", "items", "succession", "house_rules"),
    "Role order": ("session", "turns"),
    "Market": ("market",),
    "Henchmen": ("hiring", "followers", "promotion", "delve"),
    "Services": ("services",),
    "Chronicle": ("chronicle",),
}


def buy(bench, what="Buy"):
    bench.press("B")
    bench.type("rope")
    bench.press("Return")
    bench.finish("Return", what)


def buy_undo_redo(bench):
    buy(bench)
    bench.press("Ctrl+Z", "Undo")
    bench.press("Ctrl+Y", "Redo")


def hire(bench):
    bench.press("H")
    bench.finish("Return", "Hire")


def promote(bench):
    bench.press("R")
    bench.finish("Return", "Promote")


def repair(bench):
    bench.press("S")
    bench.finish("Return", "Repair")


def pass_turn(bench):
    bench.show("Party")
    bench.finish("P", "Pass")


def note(bench):
    bench.show("Chronicle")
    bench.press("N")
    bench.type("The idol has one eye")
    bench.finish("Ctrl+Return", "Add a note")


def delve(bench, what="Settle a delve, 6 characters and 18 followers"):
    bench.show("Party")
    bench.press("L", "Open the departure form")
    bench.finish("Ctrl+Return", "Leave on a delve")
    bench.press("E", "End a turn below")
    bench.press("A")
    bench.type("3 rubies 500 each")
    bench.finish("Return", "Add to the haul")
    bench.press("Esc")
    bench.page.panel("Delve").standby.prepare()  # as the first lull of a delve does
    bench.press("K", "Show the return form")
    bench.type("30000")
    bench.finish("Ctrl+Return", what)


def tabs(bench):
    """Each is stale, as after an action."""
    bench.show("Chronicle")
    bench.finish("P", "")
    for tab in tabs_of(bench.runner.campaign):
        bench.press(tab.key, f"Tab: {tab.title}")


def search(bench):
    panel = bench.show("Chronicle")
    for words in SEARCHES:
        with bench.timing("Chronicle search"):
            panel.search.setText(words)
    panel.search.clear()


def with_the_player_screen(bench):
    with bench.timing("Open the player screen"):
        bench.window.players.toggle_screen()
    bench.window.activateWindow()
    buy(bench, "Buy, with the player screen open")
    bench.window.players.toggle_screen()


QUICK_SCENES = (buy_undo_redo, hire, promote, repair, pass_turn, note, delve, tabs, search, with_the_player_screen)


def files(bench):
    for table in ("party", "ledger", "chronicle"):
        with bench.timing(f"Export the {table}"):
            export_csv(bench.campaign, table)
    bench.finish("Ctrl+E", "End the session, with its backup")
    with bench.timing("Import a party sheet, with its backup"):
        source = read_pasted(SHEET)
        bench.runner.run(prepare(bench.campaign, source, plan_import(bench.campaign, source)))
    assert next_undo(bench.campaign).label.startswith("Import")


def printing(bench):
    bench.show("Party")
    bench.press("Ctrl+P", "Open the print preview")
    dialog = bench.front
    for document in Document:
        dialog.document.pick(document)
        dialog.refresh()
        with bench.timing(f"Print to PDF: {document.value}"):
            dialog.save_pdf(bench.campaign.path.with_suffix(".pdf"))
            while dialog.busy:
                paint()
        assert "saved as" in dialog.outcome.text()


def large_party(bench):
    seat_a_new_party(bench.campaign, characters=8, followers_in_all=30)
    bench.runner.changed.emit()
    usual = {what: list(times) for what, times in bench.times.items()}
    for seed in range(5):
        with bench.rehearsal(seed):
            delve(bench, "Settle a delve, 8 characters and 30 followers")
    bench.times |= usual


def every_action(bench, seed, steps):
    """Random play with ordinary figures. A spare key stands for each form's button, and the usual choice is taken."""
    actions, values = all_actions(), Values(Random(seed), wildness=0)
    key = QShortcut(QKeySequence("F12"), bench.window)
    key.activated.connect(lambda: bench.runner.run(lambda play: actions[name](play, **given), **options))
    for name in values.random.sample([*actions, *["orders.give_order"] * 8, *["clock.advance"] * 4] * 9, steps):
        with suppress(NothingToActOn):
            given = Arguments(bench.campaign, values, actions[name]).given
            options = {"overrule": True, "tape": _NoQuestions(values.random), "on_refusal": lambda _: None}
            bench.show(next((tab for tab, modules in HOMES.items() if name.split(".")[0] in modules), "Downtime"))
            before = next_undo(bench.campaign)
            bench.press("F12", "last")
            if next_undo(bench.campaign) != before:
                bench.times[f"action {name}"].append(bench.times.pop("last")[-1])
    key.setEnabled(False)


class _NoQuestions(RandomDice):
    def rewind(self):
        self.rolled = []
