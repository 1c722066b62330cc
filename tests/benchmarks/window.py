"""What is timed in the window. Each scene is played on every campaign in turn, so that noise falls on all alike."""

from contextlib import suppress
from random import Random

from PySide6.QtGui import QKeySequence, QShortcut

from app.actions.downtime.clock import advance
from app.actions.downtime.orders import give_order
from app.actions.session import end_session, start_session
from app.ui.procedures.holding_forms import open_payment
from app.ui.tabs import tabs_of
from app.ui.today.board import open_card
from app.views.base import next_undo
from app.views.delvers import parties
from app.views.holdings import holdings_of
from app.views.session import acting, places
from rules.downtime.project import ProjectKind, ProjectPlan
from rules.money import GP
from tests.benchmarks.bench import NoQuestions
from tests.benchmarks.campaign import buy_service
from tests.benchmarks.forms import forms, searches
from tests.stress.moves import Arguments, NothingToActOn, all_actions
from tests.stress.values import Values

# The tab from which each module's actions are made. The rest are downtime's.
HOMES = {
    "Party": ("party", "people", "items", "succession", "house_rules", "holdings", "marks", "awards", "wounds"),
    "Today": ("town_board",),
    "Delve": ("haul", "underground"),
    "Role order": ("session", "turns"),
    "Market": ("market",),
    "Henchmen": ("hiring", "followers", "promotion", "delve"),
    "Services": ("services", "procedures"),
    "Chronicle": ("chronicle",),
}


def buy_undo_redo(bench):
    bench.press("B")
    bench.type("rope")
    bench.press("Return")
    bench.finish("Return", "Buy")
    bench.press("Ctrl+Z", "Undo")
    bench.press("Ctrl+Y", "Redo")


def hire(bench):
    bench.press("H", "Turn to hiring")
    bench.finish("Return", "Hire")


def promote(bench):
    bench.press("R")
    bench.finish("Return", "Promote")


def repair(bench):
    bench.press("S", "Turn to services")
    bench.finish("Return", "Repair")


def pass_turn(bench):
    bench.show("Party")
    bench.finish("P", "Pass")


def note(bench):
    bench.show("Chronicle")
    bench.press("N")
    bench.type("The idol has one eye")
    bench.finish("Ctrl+Return", "Add a note")


def delve(bench):
    bench.show("Party")
    bench.press("L", "Form: departure")
    bench.finish("Ctrl+Return", "Leave on a delve")
    panel = bench.show("Delve")
    panel.begin(parties(bench.campaign)[-1].id)
    bench.press("E", "End a turn below")
    bench.press("A")
    bench.type("3 rubies 500 each")
    bench.finish("Return", "Add to the haul")
    bench.press("Esc")
    panel.standby.prepare()  # as the first lull of a delve does
    bench.press("K", "Form: return")
    bench.type("30000")
    bench.finish("Ctrl+Return", "Settle a delve")


def tabs(bench):
    """Each is stale, as after an action."""
    bench.show("Chronicle")
    bench.finish("P", "")
    for tab in tabs_of(bench.runner.campaign):
        bench.press(tab.key, f"Tab: {tab.title}")


def service(bench):
    buyer = acting(bench.campaign).character
    bench.show("Services")
    bench.act(lambda play: buy_service(play, buyer.id, "Rumours at the inn"), "Buy one of the GM's services")


def table_roll(bench):
    bench.press("Ctrl+T")
    bench.finish("Return", "Roll on a table")


def board(bench):
    bench.show("Today")
    open_card(bench.runner)
    bench.type("The well is dry")
    bench.finish("Ctrl+Return", "Pin a card")


def holding(bench):
    bench.show("Party")
    open_payment(bench.runner, holdings_of(bench.campaign, acting(bench.campaign).character.id)[-1], 1)
    bench.type("10")
    bench.finish("Return", "Pay into a holding")


def order(bench):
    who, plan = acting(bench.campaign).character, ProjectPlan("a wall", ProjectKind.BUILDING, 100 * GP, 7)
    bench.show("Downtime")
    bench.act(lambda play: give_order(play, who.id, "project", plan), "Give an order")


def week(bench):
    bench.show("Downtime")
    bench.act(lambda play: advance(play, play.today + 7), "Advance a week")


def sessions(bench):
    heroes = [place.character.id for place in places(bench.campaign)]
    bench.show("Role order")
    bench.act(end_session, "End the session")
    bench.act(lambda play: start_session(play, heroes), "Start a session")


SCENES = (buy_undo_redo, hire, promote, repair, pass_turn, note, service, table_roll, board, holding, order, week)
SCENES += (delve, sessions, tabs, forms, searches)


def every_action(bench, seed, steps):
    """Random play with ordinary figures. A spare key stands for each form's button, and the usual choice is taken."""
    actions, values = all_actions(), Values(Random(seed), wildness=0)
    key = QShortcut(QKeySequence("F12"), bench.window)
    key.activated.connect(lambda: bench.runner.run(lambda play: actions[name](play, **given), **options))
    for name in values.random.sample([*actions, *["orders.give_order"] * 8, *["clock.advance"] * 4] * 9, steps):
        with suppress(NothingToActOn):
            given = Arguments(bench.campaign, values, actions[name]).given
            options = {"overrule": True, "tape": NoQuestions(values.random), "on_refusal": lambda _: None}
            home = next((tab for tab, modules in HOMES.items() if name.split(".")[0] in modules), "Downtime")
            bench.show(home if home != "Delve" or parties(bench.campaign) else "Party")
            before = next_undo(bench.campaign)
            bench.press("F12", "last")
            if next_undo(bench.campaign) != before:
                bench.times[f"action {name}"].append(bench.times.pop("last")[-1])
    key.setEnabled(False)
