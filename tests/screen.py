"""Reading the window as a GM does, and rolling at the table."""

from app.ui.widgets.table import Table
from app.views.chronicle import entries
from app.views.people import roster


def cells(table):
    """The text of each row, less its empty cells."""
    items = map(table.topLevelItem, range(table.topLevelItemCount()))
    return [
        [item.text(0)]
        if item.isFirstColumnSpanned()
        else [text for text in map(item.text, range(table.columnCount())) if text]
        for item in items
    ]


def rows(ui, name):
    return cells(ui.find(Table, name))


def latest(ui, count=1):
    return [entry.text for entry in entries(ui.campaign, limit=count)]


def named(ui, name):
    return next(who for who in roster(ui.campaign).people.values() if who.name == name)


def look(ui, tab="Party"):
    """After setting a scene behind the window's back."""
    ui.runner.changed.emit()
    ui.page.go_to(tab)
    ui.settle()
    return ui.panel


def roll(ui, *naturals):
    for natural in naturals:
        ui.write(str(natural))
        ui.press("Enter")


def command(ui, table, label):
    """From the picked row's context menu."""
    [action] = [action for action in ui.find(Table, table).actions() if action.text() == label]
    assert action.isEnabled()
    action.trigger()
    ui.settle()
