"""On the return form: notches that were not recorded below."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from app.ui.widgets.commands import Command, CommandBar
from app.ui.widgets.layout import STRETCH, column, row
from app.ui.widgets.table import Column, Heading, Table
from app.views.base import Campaign
from app.views.people import items_of
from rules.market import Item
from rules.people import Person


class NotchBox(QWidget):
    changed = Signal()

    def __init__(self, campaign: Campaign, people: Sequence[Person]) -> None:
        super().__init__()
        self.notches: dict[int, int] = {}
        columns = (
            Column[Item]("Gear", lambda item: item.title),
            Column[Item]("Notches", self._count, 5, right=True, tone=lambda _: "bad"),
        )
        self.table = Table("Gear", columns, lambda item: item.id, "Nobody has gear entered that could be notched.")
        self._rows: list[Item | Heading] = []
        for who in people:
            if found := [item for item in items_of(campaign, who.id) if item.notchable]:
                # Arms and armour are the dearest things, and the likeliest to be notched.
                self._rows += [Heading(who.name), *sorted(found, key=lambda item: -item.price)]
        commands = [
            Command[Item]("Add a notch", lambda item: self._notch(item, 1), key="+"),
            Command[Item]("Take back", lambda item: self._notch(item, -1), lambda item: item.id in self.notches, "-"),
        ]
        self.table.show_rows(self._rows)
        self.setLayout(column(self.table, row(CommandBar(self.table, commands), STRETCH), gap=6))

    def restore(self, notches: Mapping[int, int]) -> None:
        self.notches = {
            item.id: notches[item.id] for item in self._rows if isinstance(item, Item) and item.id in notches
        }
        self.table.show_rows(self._rows)

    def _count(self, item: Item) -> str:
        return f"{item.notches or ''} +{self.notches[item.id]}" if item.id in self.notches else str(item.notches or "")

    def _notch(self, item: Item, by: int) -> None:
        self.notches[item.id] = self.notches.get(item.id, 0) + by
        if not self.notches[item.id]:
            del self.notches[item.id]
        self.table.show_rows(self._rows)
        self.changed.emit()
