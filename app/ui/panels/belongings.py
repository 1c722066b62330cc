"""One person's items, or the stash, and what can be done with them."""

from collections.abc import Callable
from functools import partial

from msgspec import structs
from PySide6.QtWidgets import QWidget

from app.actions import items
from app.ui.action_runner import ActionRunner
from app.ui.forms.openers import open_give_item, open_item, open_new_item, open_sell
from app.ui.widgets.commands import Command, CommandBar
from app.ui.widgets.layout import STRETCH, column, row
from app.ui.widgets.table import Column, Table
from app.ui.widgets.text import button
from app.views.base import Campaign
from app.views.lots import has_secret_silver
from app.views.people import items_of
from app.views.stash import STASH
from rules.market import Item
from rules.money import money
from rules.people import Person
from rules.words import counted


def _marks(campaign: Campaign, item: Item) -> str:
    marks = [mark for mark in ("silvered", "loot", "secret") if getattr(item, mark)]
    if has_secret_silver(campaign, item):
        marks[0] = "secret silver"
    charges = [] if item.charges is None else [counted(item.charges, "charge")]
    return ", ".join([*charges, *marks, *["notes"] * bool(item.notes)])


def _name(item: Item) -> str:
    return f"{item.name} (really {item.true_name})" if item.true_name else item.name


def _about(campaign: Campaign, item: Item) -> str:
    return "\n".join(filter(None, (_name(item), item.detail, _marks(campaign, item), item.notes)))


NO_ITEMS = "No items yet. Buy some at the market, or add one."
EMPTY_STASH = "Nothing is stashed. Stash a find on the return from a delve, or give an item to the stash."


def item_columns(campaign: Campaign) -> tuple[Column[Item], ...]:
    about = partial(_about, campaign)
    return (
        Column[Item]("Item", _name, tip=about),
        Column[Item]("", partial(_marks, campaign), 9, tip=about, tone=lambda _: "brass"),
        Column[Item]("Number", lambda item: item.quantity, 4.8, right=True),
        Column[Item]("Notches", lambda item: item.notches or None, 4.8, right=True, tone=lambda _: "bad"),
        Column[Item]("Price", lambda item: money(item.price), 6, right=True, tip=lambda item: f"For {item.pack:,}"),
    )


class Belongings(QWidget):
    def __init__(self, runner: ActionRunner, stash: bool = False) -> None:
        super().__init__()
        self._campaign = runner.campaign
        self._owner: Person | None = None
        self.table = Table(
            "Items", item_columns(runner.campaign), lambda item: item.id, EMPTY_STASH if stash else NO_ITEMS
        )

        def form(show: Callable[[ActionRunner, Item], object]) -> Callable[[Item], object]:
            return lambda item: show(runner, item)

        def act(action: Callable[..., object]) -> Callable[[Item], object]:
            return lambda item: runner.run(lambda play: action(play, item.id))

        commands = [
            Command[Item]("Edit…", form(open_item), key="F2", tucked=True),
            Command[Item]("Use one", act(items.use_up), key="U"),
            Command[Item]("Notch", act(items.add_notches), key="T"),
            Command[Item]("Silver worn off", act(items.wear_off_silver), lambda item: item.silvered),
            Command[Item]("Sell…", form(open_sell)),
            Command[Item]("Identify", act(items.identify), lambda item: item.true_name, "I", tucked=True),
            Command[Item]("Give…", form(open_give_item), tucked=True),
        ]
        if stash:  # Its things are mostly sold or handed out.
            first = [each for each in commands if each.label in ("Sell…", "Give…", "Identify")]
            rest = [structs.replace(each, tucked=True) for each in commands if each not in first]
            commands = [*(structs.replace(each, tucked=False) for each in first), *rest]
        self.add = button("Add…", lambda: open_new_item(runner, self._owner.id if self._owner else STASH))
        self.add.setAccessibleName("Add an item")
        self.commands = CommandBar(self.table, commands)
        self.setLayout(column(self.table, row(self.commands, STRETCH, self.add), gap=6))

    def show_owner(self, owner: Person | None) -> None:
        self._owner = owner
        self.add.setEnabled(owner is not None)
        self.table.show_rows(items_of(self._campaign, owner.id) if owner else [])


def open_belongings(runner: ActionRunner, owner: Person | None, item_id: int = 0) -> None:
    """None stands for the stash."""
    from app.ui.widgets.dialog import Dialog

    dialog = Dialog(runner.window, f"{owner.name}'s items" if owner else "The party's stash", 62, 26)
    dialog.manual_page = "party.md#items" if owner else "delves.md#the-stash"
    things = Belongings(runner, stash=owner is None)

    def refresh() -> None:
        things.show_owner(owner) if owner else things.table.show_rows(items_of(runner.campaign, STASH))

    refresh()
    things.table.pick(item_id)
    dialog.keep_fresh(runner, refresh)
    dialog.fill(things, footer=dialog.close_row())
    dialog.open()


def open_holdings(runner: ActionRunner, owner: Person | None) -> None:
    """None stands for the party."""
    from app.ui.procedures.holdings import open_list

    open_list(runner, owner)
