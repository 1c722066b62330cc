"""Forms for coins and items."""

from collections.abc import Callable, Sequence
from typing import Annotated, TypeVar

from msgspec import Struct
from PySide6.QtWidgets import QCheckBox

from app.actions import items
from app.actions.holdings import lend_coins, repay
from app.actions.people import gain_or_spend, give_coins
from app.actions.play import FUND, Play
from app.ui.action_runner import ActionRunner
from app.ui.forms.stash import StashSaleDialog
from app.ui.widgets.ac_offer import AcOffer
from app.ui.widgets.dialog import Dialog, FormDialog
from app.ui.widgets.form import StructForm
from app.views.base import ruleset, state
from app.views.estates import waiting_estates
from app.views.people import roster
from app.views.public.known import open_debts
from app.views.stash import STASH
from rules.fields import Copper, Line, Quantity, about
from rules.gear import BONUS
from rules.market import Goods, Item, sale_price
from rules.money import money
from rules.people import Rank
from rules.sheets import ItemSheet

S = TypeVar("S", bound=Struct)
HowMany = Annotated[Quantity, about("How many")]
ITEM = {
    "What it is": ("name", "quantity", "price", "pack", "detail", "notches", "edged", "silvered", "shield", "loot"),
    "For the GM alone": ("true_name", "charges", "notes", "secret"),
}
ITEM_WIDTH = 54


class Gift(Struct, frozen=True):
    amount: Annotated[Copper, about("How much")] = 0
    from_id: Annotated[int | None, about("From")] = None
    to_id: Annotated[int | None, about("To")] = None
    loan: Annotated[bool, about("As a loan", "It is written down as a debt.")] = False


class Windfall(Struct, frozen=True):
    amount: Annotated[Copper, about("How much")] = 0
    reason: Annotated[Line, about("For what")] = ""
    owner_id: Annotated[int | None, about("Purse")] = None
    secret: Annotated[bool, about("Secret from the players")] = False


class Handover(Struct, frozen=True):
    to_id: Annotated[int | None, about("To")]
    quantity: HowMany


class Sale(Struct, frozen=True):
    quantity: HowMany
    price: Annotated[Copper, about("Price in all")]


def purses(runner: ActionRunner) -> list[tuple[int | None, str]]:
    people = [who for who in roster(runner.campaign).in_order() if who.rank is not Rank.HENCHMAN or who.purse]
    fund = (FUND, f"Party fund: {money(state(runner.campaign).fund)}")
    return [fund, *((who.id, f"{who.name}: {money(who.purse)}") for who in people)]


def open_give_coins(runner: ActionRunner, from_id: int | None, to_id: int | None = FUND, amount: int = 0) -> Dialog:
    repays = QCheckBox()
    repays.setAccessibleName("Count it against the debt")
    repays.setChecked(True)

    def give(play: Play, gift: Gift) -> None:
        hand_over = lend_coins if gift.loan else repay if repays.isChecked() else give_coins
        hand_over(play, gift.from_id, gift.to_id, gift.amount)

    def offer(gift: Gift) -> None:
        owed = 0 if gift.loan else sum(amount for _, amount in open_debts(runner.campaign, gift.from_id, gift.to_id))
        repays.setText(f"Count it against the {money(owed)} that is owed")
        repays.setVisible(bool(owed))

    living = purses(runner)
    dead = [(who.id, f"{who.name} (dead): {money(who.purse)}") for who in waiting_estates(runner.campaign) if who.purse]
    form = StructForm(Gift(amount, from_id, to_id), {"from_id": living + dead, "to_id": living})
    dialog = FormDialog(runner, "Give coins", form, give, verb="Give", below=[repays])
    _keep_offering(dialog, offer)
    dialog.open()
    return dialog


def open_gain_or_spend(runner: ActionRunner, owner_id: int | None, sign: int) -> None:
    def act(play: Play, typed: Windfall) -> None:
        gain_or_spend(play, typed.owner_id, sign * typed.amount, typed.reason, typed.secret)

    form, verb = StructForm(Windfall(owner_id=owner_id), {"owner_id": purses(runner)}), "Gain" if sign > 0 else "Spend"
    FormDialog(runner, f"{verb} coins", form, act, verb=verb).open()


def _fill_from_market(form: StructForm[ItemSheet], market: Sequence[Goods]) -> None:
    """While the name is that of some goods. `Shield` is also the start of `Shieldmaiden's ring`."""
    goods, name = {each.name.casefold(): each for each in market}, form.editors["name"]
    filled: dict[str, object] = {}

    def fill() -> None:
        if (typed := form.peek()) is None:
            return
        for field, put in filled.items():
            if getattr(typed, field) == put:
                form.editors[field].set_value(form.start[field])
        filled.clear()
        if known := goods.get(BONUS.sub("", typed.name).casefold()):
            for field in ("quantity", "price", "pack", "edged", "detail", "shield"):
                if form.editors[field].value() == form.start[field]:  # What the GM has typed stands.
                    filled[field] = getattr(known.as_item(), field)
                    form.editors[field].set_value(filled[field])

    name.suggest([each.name for each in market])
    name.changed.connect(fill)


def open_new_item(runner: ActionRunner, owner_id: int | None) -> None:
    form = StructForm(ItemSheet, sections=ITEM)
    _fill_from_market(form, ruleset(runner.campaign).market.goods)
    note, wear = "Something found or already owned. Nothing is paid.", AcOffer(runner.campaign)

    def add(play: Play, new: ItemSheet) -> None:
        items.record_item(play, owner_id, new, wear.isChecked())

    dialog = FormDialog(
        runner,
        "Add an item",
        form,
        add,
        verb="Add",
        note=note,
        width=ITEM_WIDTH,
        below=[wear],
        subject=("new for", owner_id),
        manual_page="party.md#items",
    )
    _keep_offering(dialog, lambda new: wear.offer(owner_id, [new]))
    dialog.open()


def _keep_offering(dialog: FormDialog[S], offer: Callable[[S], None]) -> None:
    def show() -> None:
        if typed := dialog.form.peek():
            offer(typed)
            dialog.fit()

    dialog.form.changed.connect(show)
    show()


def open_item(runner: ActionRunner, item: Item) -> None:
    FormDialog(
        runner,
        item.name,
        StructForm(item.sheet, sections=ITEM),
        lambda play, new: items.edit_item(play, item.id, new),
        width=ITEM_WIDTH,
        subject=item.id,
        manual_page="party.md#items",
    ).open()


def open_give_item(runner: ActionRunner, item: Item) -> None:
    others = [(who.id, who.name) for who in roster(runner.campaign).in_order() if who.id != item.owner_id]
    takers = [*others, (STASH, "The party's stash")] if item.owner_id else others
    form = StructForm(Handover(others[0][0] if others else STASH, item.quantity), {"to_id": takers})
    take_off, wear = AcOffer(runner.campaign, "Change the giver's AC"), AcOffer(runner.campaign)

    def give(play: Play, typed: Handover) -> None:
        items.give_item(play, item.id, typed.quantity, typed.to_id, wear.isChecked(), take_off.isChecked())

    def offer(typed: Handover) -> None:
        take_off.offer_without(item, typed.quantity)
        wear.offer(typed.to_id, [item.sheet])

    dialog = FormDialog(runner, f"Give {item.title}", form, give, verb="Give", below=[take_off, wear])
    _keep_offering(dialog, offer)
    dialog.open()


def open_sell(runner: ActionRunner, item: Item) -> None:
    if item.owner_id is STASH:
        StashSaleDialog(runner, item).open()
        return
    market = ruleset(runner.campaign).market
    form = StructForm(Sale(item.quantity, sale_price(item, item.quantity, market)))

    def reprice() -> None:
        if sale := form.peek():
            form.editors["price"].set_value(sale_price(item, sale.quantity, market))

    form.editors["quantity"].changed.connect(reprice)
    gear = f"Gear sells at {market.sell_back}% of what it cost."
    note = "Loot sells at the price that you type." if item.loot else gear

    take_off = AcOffer(runner.campaign)

    def sell(play: Play, sale: Sale) -> None:
        items.sell_item(play, item.id, sale.quantity, sale.price, take_off=take_off.isChecked())

    dialog = FormDialog(runner, f"Sell {item.title}", form, sell, verb="Sell", note=note, below=[take_off])
    _keep_offering(dialog, lambda sale: take_off.offer_without(item, sale.quantity))
    dialog.open()
