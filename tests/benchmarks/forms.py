"""Opening each form, and typing in each search box."""

from app.ui import openers
from app.ui.exchange.orders import open_pasted_orders
from app.ui.forms import awards, belongings, people, wounds
from app.ui.panels.belongings import open_belongings, open_holdings
from app.ui.today.board import open_card
from app.views.people import items_of
from app.views.session import acting
from tests.benchmarks.bench import paint

SEARCHES = ("goblin", "sword gp", "no such words", "zzé")
FORMS = {
    "a character's sheet": people.open_sheet,
    "a new character": lambda runner, _: people.open_new_character(runner),
    "give coins": lambda runner, who: belongings.open_give_coins(runner, who.id),
    "give an item": lambda runner, who: belongings.open_give_item(runner, items_of(runner.campaign, who.id)[0]),
    "award XP": lambda runner, who: awards.open_award_xp(runner, [who]),
    "a wound": wounds.open_wound,
    "the stash": lambda runner, _: open_belongings(runner, None),
    "holdings": open_holdings,
    "the graveyard": lambda runner, _: openers.graveyard(runner),
    "a card": lambda runner, _: open_card(runner),
    "an order": lambda runner, who: runner.window.page.panel("Downtime").give_order(who.id),
    "roll on a table": lambda runner, _: openers.roll_on_a_table(runner),
    "paste orders": lambda runner, _: open_pasted_orders(runner),
    "house rules": lambda runner, _: openers.house_rules(runner),
    "print": lambda runner, _: openers.printouts(runner),
}


def forms(bench):
    bench.show("Party")
    for name, show in FORMS.items():
        who = acting(bench.campaign).character
        with bench.timing(f"Form: {name}"):
            show(bench.runner, who)
        assert bench.front is not bench.window, name
        bench.front.reject()
        paint()


def _seek(bench, what, box, searches):
    for words in searches:
        with bench.timing(f"Search: {what}"):
            box.setText(words)
    box.clear()


def searches(bench):
    _seek(bench, "the chronicle", bench.show("Chronicle").search, SEARCHES)
    _seek(bench, "the market", bench.show("Market").search, ("s", "sw", "zzé"))
    bench.press("Ctrl+K", "Form: search")
    _seek(bench, "everything", bench.front.box, ("h", "hero", *SEARCHES))
    bench.front.reject()
    paint()
    bench.press("Ctrl+T")
    _seek(bench, "tables", bench.front.search, ("t", "town", "zzé"))
