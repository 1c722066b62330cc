"""Selling from the party's stash."""

from typing import Annotated

from msgspec import Struct
from PySide6.QtCore import Qt

from app.actions.items import sell_item
from app.actions.play import Action
from app.ui.action_runner import ActionRunner
from app.ui.widgets.dialog import ActionDialog
from app.ui.widgets.form import StructForm
from app.ui.widgets.table import Column, Table
from app.ui.widgets.text import Label
from app.views.base import ruleset
from app.views.people import roster
from app.views.stash import finders, proceeds
from rules.fields import Copper, Quantity, about
from rules.market import Item, sale_price
from rules.money import money
from rules.people import Person, Rank
from rules.refusal import Refusal


class StashSale(Struct, frozen=True):
    price: Annotated[Copper, about("Price in all")]
    quantity: Annotated[Quantity, about("How many")]


class StashSaleDialog(ActionDialog):
    manual_page = "delves.md#the-stash"

    def __init__(self, runner: ActionRunner, item: Item) -> None:
        super().__init__(runner, f"Sell {item.title}", "Sell and share", 38, 36)
        self.campaign, self.item, self._parts = runner.campaign, item, dict[int, int]()
        found_it = finders(self.campaign, item.id)
        self._people = [who for who in roster(self.campaign).in_order() if who.rank is not Rank.HENCHMAN]
        self.form = StructForm(StashSale(self._price(item.quantity), item.quantity))
        columns = (
            Column[Person]("Who shares", lambda who: who.name),
            Column[Person]("", lambda who: "found it" * (who.id in found_it), 5, tone=lambda _: "muted"),
            Column[Person]("Gets", lambda who: money(self._parts[who.id]) if who.id in self._parts else "", 10, True),
        )
        self.table = Table("Who shares", columns, lambda who: who.id, tickable=True)
        self.table.ticks = set(found_it)
        self.rest = Label("", "muted", wrap=True)
        self.form.editors["quantity"].changed.connect(self._reprice)
        self.form.changed.connect(self._preview)
        self.table.ticked.connect(self._preview)
        self._preview()
        self.fill(self.form, (self.table, 1), self.rest, footer=self.guard)
        self.form.setFocus(Qt.FocusReason.TabFocusReason)

    def _price(self, quantity: int) -> int:
        return sale_price(self.item, quantity, ruleset(self.campaign).market)

    def _reprice(self) -> None:
        if sale := self.form.peek():
            self.form.editors["price"].set_value(self._price(sale.quantity))

    def _preview(self) -> None:
        self.guard.show_refusal(None)
        sale = self.form.peek()
        shared = proceeds(self.campaign, self.item.id, sale.price if sale else 0, self.table.ticks)
        self._parts = {who.id: part for who, part in shared.parts}
        self.table.show_rows(self._people)
        to_fund = f"{money(shared.to_fund)} goes to the party fund. " if shared.to_fund else ""
        self.rest.say(f"{to_fund}A sale brings no XP.")

    def action(self) -> Action[None] | None:
        sale, among = self.form.value(), set(self.table.ticks)
        return None if sale is None else lambda play: sell_item(play, self.item.id, sale.quantity, sale.price, among)

    def refuse(self, refusal: Refusal) -> None:
        if not self.form.show_refusal(refusal):
            super().refuse(refusal)
