"""The Services tab: silvering and repairs, and the GM's own."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Annotated

from msgspec import Struct
from PySide6.QtWidgets import QCheckBox, QFrame, QStackedWidget, QWidget

from app.actions.play import Play
from app.actions.services import repair, silver
from app.ui.action_runner import ActionRunner
from app.ui.forms.find_coins import FindCoins
from app.ui.panels.panel import Panel
from app.ui.theme import em
from app.ui.widgets.actor import ActorPicker
from app.ui.widgets.form import StructForm
from app.ui.widgets.guard import Guard
from app.ui.widgets.layout import boxed, column, on_key, row
from app.ui.widgets.picker import Picker
from app.ui.widgets.table import Column, Heading, Table
from app.ui.widgets.text import ElidedLabel, Label
from app.views.base import Campaign, ruleset
from app.views.destinations import Destination
from app.views.people import items_of, roster
from app.views.public.business import Shopping
from app.views.services import chance_silver_runs_out, check_mending, check_silver
from app.views.session import session
from rules.fields import Copper, Name, about, between
from rules.market import Item
from rules.money import money
from rules.people import Person
from rules.procedures.definitions import ServiceDefinition
from rules.refusal import Refusal
from rules.services import ServiceRules
from rules.sheets import ItemSheet
from rules.words import percent

if TYPE_CHECKING:
    from app.ui.panels.service_card import ServiceCard

SMITH = "Silvering and repairs"
ON_PAPER = "On the paper sheet…"


class PaperItem(Struct, frozen=True):
    price: Annotated[Copper, about("Its price")]
    notches: Annotated[int, between(1, 1000), about("Notches")] = 1
    name: Annotated[Name, about("Item")] = "gear"


class Counter(QFrame):
    """One service: the things that it could be done to, or one that is only on paper, and its button."""

    def __init__(
        self,
        panel: "ServicesPanel",
        title: str,
        verb: str,
        columns: Sequence[Column[Item | str]],
        paper: Picker | StructForm[PaperItem],
        price_of: Callable[[ServiceRules, ItemSheet], int],
        check: Callable[[Campaign, int, ItemSheet], Refusal | None],
        act: Callable[[Play, int, int | ItemSheet], None],
        *further: QWidget,
    ) -> None:
        super().__init__()
        self.setObjectName("card")
        self._panel, self._price_of, self._check, self._act, self.paper = panel, price_of, check, act, paper
        self.terms, self.price = Label("", "muted", wrap=True), Label("", "heading")
        self.table = Table(title, columns, lambda item: item if isinstance(item, str) else item.id)
        self.find_coins = FindCoins(panel.runner, self.table)
        self.guard = Guard(verb, self._go, price=self.price, remedy=self.find_coins, stacked=True)
        self.setLayout(
            column(Label(title, "heading"), self.terms, (self.table, 1), paper, *further, self.guard, margin=10)
        )
        self.table.picked.connect(self.quote)
        self.table.opened.connect(lambda: paper.setFocus() if paper.isVisible() else self.guard.button.click())
        (paper.currentIndexChanged if isinstance(paper, Picker) else paper.changed).connect(self.quote)
        on_key(paper, "Return; Enter", lambda: self._go(False))

    def show_items(self, payer: Person | None, wanted: Callable[[Item], object]) -> None:
        campaign, rows = self._panel.campaign, list[Item | str | Heading]()
        for owner in (payer, *roster(campaign).followers_of(payer.id)) if payer else ():
            if found := [item for item in items_of(campaign, owner.id) if wanted(item)]:
                rows += found if owner is payer else [Heading(owner.name), *found]
        if [*rows, ON_PAPER] != self.table.rows:
            self.table.show_rows([*rows, ON_PAPER])
            self.table.pick_from(0)
        self.quote()

    def _sheet(self, *, mark: bool = False) -> ItemSheet | None:
        if isinstance(self.table.current, Item):
            return self.table.current.sheet
        if isinstance(self.paper, Picker):
            chosen: ItemSheet | None = self.paper.value
            return chosen
        typed = self.paper.value() if mark else self.paper.peek()
        return ItemSheet(typed.name, price=typed.price, notches=typed.notches) if typed else None

    def quote(self) -> None:
        payer, sheet = self._panel.payer.actor, self._sheet()
        self.paper.setVisible(not isinstance(self.table.current, Item))
        price = self._price_of(ruleset(self._panel.campaign).services, sheet) if sheet else 0
        self.price.say(money(price) if sheet else "")
        self.find_coins.offer(payer, price)
        if payer is None:
            self.guard.idle()
        else:
            self.guard.guard(self._check(self._panel.campaign, payer.id, sheet) if sheet else None)

    def _go(self, overrule: bool) -> None:
        payer, current, sheet = self._panel.payer.actor, self.table.current, self._sheet(mark=True)
        if payer and sheet:
            item = current.id if isinstance(current, Item) else sheet
            self._panel.runner.run(
                lambda play: self._act(play, payer.id, item),
                overrule=overrule,
                on_done=lambda _: self.table.setFocus(),
                on_refusal=self.guard.show_refusal,
            )


def _name(item: Item | str) -> str:
    return item.title if isinstance(item, Item) else item


class ServicesPanel(Panel):
    def __init__(self, runner: ActionRunner) -> None:
        super().__init__(runner)
        self.payer, self.purse = ActorPicker(self.campaign, "Customer"), ElidedLabel("", "muted")
        name = Column[Item | str]("Item", _name, tone=lambda item: "" if isinstance(item, Item) else "muted")
        notches = Column[Item | str]("Notches", lambda item: getattr(item, "notches", None), 5, right=True)
        cost = Column[Item | str]("Repair", self._repair_cost, 9, True, self._repair_explained)
        self._weapons = Picker("Weapon on the paper sheet")
        self._secret, self._customer_id = QCheckBox("Secret from the other players"), 0
        self.silvering = Counter(
            self,
            "Silvering",
            "Silver it",
            [name],
            self._weapons,
            ServiceRules.price_to_silver,
            check_silver,
            lambda play, payer_id, weapon: silver(play, payer_id, weapon, self._secret.isChecked()),
            self._secret,
        )
        paper = StructForm(PaperItem)
        self.repairs = Counter(
            self,
            "Repairs",
            "Repair it",
            [name, notches, cost],
            paper,
            ServiceRules.price_to_repair,
            check_mending,
            repair,
        )
        top = row(Label("Services for", "heading"), self.payer, (self.purse, 1))
        offered = [
            Column[ServiceDefinition | str]("Service", lambda each: each if isinstance(each, str) else each.name)
        ]
        self.services = Table("Services", offered, lambda each: each if isinstance(each, str) else (each.id,))
        self.services.setHeaderHidden(True)
        self.services.setFixedWidth(em(13))
        self._smith, self._counters = boxed(row((self.silvering, 1), (self.repairs, 1))), QStackedWidget()
        self._counters.addWidget(self._smith)
        self.setLayout(column(top, (row(self.services, (self._counters, 1)), 1), gap=6))
        self.home = self.payer
        self.services.picked.connect(self._show_service)
        self.services.opened.connect(self._go_to_counter)
        self.payer.currentIndexChanged.connect(self.refresh)
        on_key(self.silvering.table, "Right", self.repairs.table.setFocus)
        on_key(self.repairs.table, "Left", self.silvering.table.setFocus)

    @cached_property
    def card(self) -> "ServiceCard":
        """Made late, since a campaign with no procedures never needs it."""
        from app.ui.panels.service_card import ServiceCard

        self._counters.addWidget(card := ServiceCard(self.runner, self.services))
        return card

    def _show_service(self) -> None:
        if isinstance(service := self.services.current, ServiceDefinition):
            self.card.show_service(service, self.payer.actor)
        self._counters.setCurrentWidget(self.card if isinstance(service, ServiceDefinition) else self._smith)

    def _go_to_counter(self) -> None:
        if isinstance(self.services.current, ServiceDefinition):
            self.card.begin()
        else:
            (self.repairs if len(self.repairs.table.rows) > 1 else self.silvering).table.setFocus()

    def _repair_cost(self, item: Item | str) -> str:
        return money(ruleset(self.campaign).services.price_to_repair(item.sheet)) if isinstance(item, Item) else ""

    def _repair_explained(self, item: Item | str) -> str:
        part = ruleset(self.campaign).services.notches_per_price
        return f"{money(item.price)} × {item.notches} / {part}, rounded up." if isinstance(item, Item) else ""

    def refresh(self) -> None:
        self.payer.refresh()
        payer, rules, chance = self.payer.actor, ruleset(self.campaign), chance_silver_runs_out(self.campaign)
        if payer and payer.id != self._customer_id:
            self._customer_id = payer.id
            self._secret.setChecked(False)
        self.purse.say(f"The purse holds {money(payer.purse)}." if payer else "Add a character on the Party tab first.")
        supply = f"The next one uses up the town's silver {chance} of the time ({percent(chance)})."
        if not session(self.campaign).silver_left:
            supply = "The town's silver is used up until next session."
        self.silvering.terms.say(f"It lasts until the weapon rolls its maximum damage. {supply}")
        part = rules.services.notches_per_price
        self.repairs.terms.say(
            f"One item, all its notches, at 1/{part} of its price for each. Notch items on the Party tab."
        )
        self._weapons.offer([(goods.as_item(), goods.name) for goods in rules.market.goods if goods.edged])
        self.silvering.show_items(payer, lambda item: item.edged and not item.silvered)
        self.repairs.show_items(payer, lambda item: item.notches)
        own = rules.procedures.offered(ServiceDefinition)
        self.services.setVisible(bool(own))
        self.services.show_rows([SMITH, *own])

    def business(self) -> Shopping:
        return Shopping(services=True)

    def begin(self, intent: object) -> None:
        if intent:
            self.payer.follow_turn()
            self.refresh()
        if isinstance(intent, Destination) and self.services.pick((intent.key,)):
            self.card.pick_subject(intent.id)
        self.services.setFocus() if self.services.rows[1:] else self._go_to_counter()
