"""The Market tab: find goods, fill the basket, buy."""

import re

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from app.actions.market import buy
from app.actions.session import set_sold_out
from app.ui.action_runner import ActionRunner
from app.ui.forms.find_coins import FindCoins
from app.ui.panels.panel import Panel
from app.ui.theme import em
from app.ui.widgets.ac_offer import AcOffer
from app.ui.widgets.actor import ActorPicker
from app.ui.widgets.commands import Command, CommandBar
from app.ui.widgets.drafts import recall_draft, remember_draft
from app.ui.widgets.guard import Guard
from app.ui.widgets.layout import STRETCH, card, column, on_key, row
from app.ui.widgets.picker import Picker
from app.ui.widgets.table import Column, Heading, Table
from app.ui.widgets.text import Label, search_box
from app.views.base import ruleset
from app.views.market import GoodsRow, check_buying, goods_for_sale, purchase_of, shortage_chance
from app.views.people import roster
from app.views.public.business import Shopping
from rules.market import GENERAL_GEAR, MOST_PACKS, Goods, Purchase
from rules.money import money
from rules.people import Person
from rules.words import listed, percent

COUNT_FIRST = re.compile(r"\s*(?P<count>\d{1,6})(?:\s*[x×])?(?P<name>\s.*|)")
COUNT_LAST = re.compile(r"(?P<name>.*) [x×] ?(?P<count>\d{1,6})\s*")
Line = tuple[Goods, int]
BASKET = (
    Column[Line]("Basket", lambda line: line[0].name),
    Column[Line]("Number", lambda line: line[1] * line[0].pack, 4.6, right=True),
    Column[Line]("Price", lambda line: money(line[0].price * line[1]), 6, right=True),
)
GOODS = (
    Column[GoodsRow]("Goods", lambda row: row.goods.name, tone=lambda row: "muted" if row.sold_out else ""),
    Column[GoodsRow]("", lambda row: "sold out" if row.sold_out else "", 5, tone=lambda _: "bad"),
    Column[GoodsRow](
        "",
        lambda row: ", ".join(filter(None, (row.goods.detail, "edged" * row.goods.edged))),
        8,
        tone=lambda _: "muted",
    ),
    Column[GoodsRow]("Pack of", lambda row: row.goods.pack if row.goods.pack > 1 else None, 5, right=True),
    Column[GoodsRow]("Price", lambda row: money(row.goods.price) if row.goods.price else "free", 7, right=True),
)


class MarketPanel(Panel):
    def __init__(self, runner: ActionRunner) -> None:
        super().__init__(runner)
        self.packs: dict[str, int] = {}
        self._kept: tuple[int | None, dict[str, int]] = None, {}  # whose draft the basket is, and as what
        self.search = search_box("Type a name, or “12 torches”. Enter adds it; Enter again buys.")
        self.goods = Table("Goods", GOODS, lambda row: row.goods.name, "The market has nothing by that name.")
        self.basket = Table("Basket", BASKET, lambda line: line[0].name, "Press Enter on goods to add them.")
        self.buyer, self.owner = ActorPicker(self.campaign, "Buyer"), Picker("For whom")
        self.total, self.note = Label("", "heading"), Label("", "muted", wrap=True)
        self.wear = AcOffer(self.campaign)
        self.find_coins = FindCoins(runner, self.search)
        self.guard = Guard("Buy", self._buy, price=self.total, remedy=self.find_coins, stacked=True)
        goods_commands = [
            Command[GoodsRow]("Add to the basket", lambda row: self._add(row.goods.name, 1), key="+"),
            Command[GoodsRow]("Restock", lambda row: self._stock(row, False), lambda row: row.sold_out),
            Command[GoodsRow](
                "Mark sold out",
                lambda row: self._stock(row, True),
                lambda row: not row.sold_out and row.goods.category != GENERAL_GEAR,
            ),
        ]
        basket_commands = [
            Command[Line]("One more", lambda line: self._add(line[0].name, 1), key="+"),
            Command[Line]("One less", lambda line: self._add(line[0].name, -1), key="-"),
            Command[Line]("Remove", lambda line: self._add(line[0].name, -line[1]), key="Del"),
            Command[Line]("Empty", lambda _: self._empty_basket()),
        ]
        left = column(self.search, self.goods, row(CommandBar(self.goods, goods_commands), STRETCH), gap=6)
        who = row((self.buyer, 1), Label("buys for"), (self.owner, 1))
        till = card(
            who,
            (self.basket, 1),
            row(CommandBar(self.basket, basket_commands), STRETCH),
            self.wear,
            self.note,
            self.guard,
        )
        till.setFixedWidth(em(29))
        self.setLayout(row((left, 1), 4, till))
        self.home = self.goods
        self.search.textChanged.connect(self._find)
        self.search.returnPressed.connect(self._enter)
        self.buyer.currentIndexChanged.connect(self._show_basket)
        self.owner.currentIndexChanged.connect(self._change_owner)
        on_key(self.search, "Down", lambda: self._browse(Qt.Key.Key_Down))
        on_key(self.search, "Up", lambda: self._browse(Qt.Key.Key_Up))
        on_key(self.search, "Esc", self._leave_search)
        on_key(self, "Ctrl+Return; Ctrl+Enter", self.guard.button.click)
        self._browsed = False

    def _wanted(self) -> tuple[int, str]:
        """`12 torches` is a number of them; `10 foot pole` is a name, if the market has one like that."""
        typed = self.search.text()
        counted = COUNT_FIRST.fullmatch(typed) or COUNT_LAST.fullmatch(typed)
        if not counted or any(row.goods.name.lower().startswith(typed.lower()) for row in self._matches(typed)):
            return 1, typed
        from app.exchange.sheets.goods_names import goods_meant

        return (1, typed) if goods_meant(self.campaign, typed) else (int(counted["count"]), counted["name"])

    def _matches(self, search: str) -> list[GoodsRow]:
        if found := goods_for_sale(self.campaign, search):
            return found
        from app.exchange.sheets.goods_names import goods_meant, words_of

        meant = goods_meant(self.campaign, search)
        return goods_for_sale(self.campaign, meant.name if meant else " ".join(words_of(search)))

    def refresh(self) -> None:
        shopper = self.buyer.value
        self.buyer.refresh()
        if self.buyer.value != shopper:  # The turn has moved on, and the basket was theirs.
            self.packs = {}
        self.packs = self._stocked(self.packs)
        self._show_goods()
        self._show_basket()

    def _show_goods(self) -> None:
        shelves: dict[str, list[GoodsRow]] = {}
        for each in self._matches(self._wanted()[1]):
            shelves.setdefault(each.goods.category, []).append(each)
        rows: list[GoodsRow | Heading] = []
        for category, shelf in shelves.items():
            remark = "No action, never short." if category == GENERAL_GEAR else shelf[0].reminder
            rows += [Heading(category + " (sold out)" * shelf[0].sold_out, remark), *shelf]
        self.goods.show_rows(rows)

    def _find(self) -> None:
        self._browsed = False
        self._show_goods()
        self.goods.pick_from(0)
        self.goods.scrollToTop()

    def _browse(self, key: Qt.Key) -> None:
        self._browsed = True
        self.goods.keyPressEvent(QKeyEvent(QKeyEvent.Type.KeyPress, key, Qt.KeyboardModifier.NoModifier))

    def _leave_search(self) -> None:
        self.search.clear()
        self.goods.setFocus()

    def _enter(self) -> None:
        if self.packs and not (self.search.text().strip() or self._browsed):
            self.guard.button.click()
        elif found := self.goods.current:
            self._add(found.goods.name, -(-self._wanted()[0] // found.goods.pack))  # in whole packs
            self.search.clear()
            self._browsed = False

    def _add(self, name: str, packs: int) -> None:
        self.attend()
        self.packs[name] = min(self.packs.get(name, 0) + packs, MOST_PACKS)
        if self.packs[name] <= 0:
            del self.packs[name]
        self._show_basket()
        self.basket.pick(name)

    def _stock(self, row: GoodsRow, gone: bool) -> None:
        self.do(set_sold_out, row.goods.category, gone)

    def _keep_basket(self) -> None:
        """A basket goes along to a buyer whom the GM picks. With none to bring, the buyer gets their own back."""
        (holder, kept), buyer = self._kept, self.buyer.value
        if holder != buyer and self.packs:
            remember_draft(self.campaign, ("basket", holder), None)
        elif holder != buyer:
            self.packs = self._basket_of(buyer)
        if (holder, kept) != (buyer, self.packs):
            remember_draft(self.campaign, ("basket", buyer), self.packs)
            self._kept = buyer, dict(self.packs)

    def _basket_of(self, buyer: int | None) -> dict[str, int]:
        return self._stocked(recall_draft(self.campaign, ("basket", buyer), dict[str, int]) or {})

    def _stocked(self, basket: dict[str, int]) -> dict[str, int]:
        stocked = {goods.name for goods in ruleset(self.campaign).market.goods} if basket else ()
        return {name: packs for name, packs in basket.items() if name in stocked}

    def _empty_basket(self) -> None:
        self.packs.clear()
        self._show_basket()

    def _show_basket(self) -> None:
        new_buyer = self._kept[0] != self.buyer.value
        self._keep_basket()
        buyer, purchase = self.buyer.actor, purchase_of(self.campaign, self.packs)
        followers = roster(self.campaign).followers_of(buyer.id) if buyer else []
        self.owner.offer([(None, "themselves"), *((who.id, who.name) for who in followers)])
        if new_buyer and self.packs:
            self.owner.pick(recall_draft(self.campaign, ("basket for", self.buyer.value), int))
        elif self.packs and not self.owner.value:  # An earlier basket may have been for a follower.
            remember_draft(self.campaign, ("basket for", self.buyer.value), None)
        self.basket.show_rows(purchase.lines)
        self._offer_ac()
        self.total.say(f"Total {money(purchase.price)}")
        self.note.say(self._quote(buyer, purchase) if buyer else "Add a character on the Party tab first.")
        self.find_coins.offer(buyer, purchase.price)
        if buyer and purchase.lines:
            self.guard.guard(check_buying(self.campaign, buyer.id, purchase))
        else:
            self.guard.idle()

    def _change_owner(self) -> None:
        remember_draft(self.campaign, ("basket for", self.buyer.value), self.owner.value)
        self._offer_ac()

    def _offer_ac(self) -> None:
        got = [line[0].as_item() for line in self.basket.rows if not isinstance(line, Heading)]
        self.wear.offer(self.owner.value or self.buyer.value, got)

    def _quote(self, buyer: Person, purchase: Purchase) -> str:
        if not purchase.lines or purchase.price > buyer.purse:
            return f"The purse holds {money(buyer.purse)}."
        left = f"Leaves {money(buyer.purse - purchase.price)}."
        if not purchase.categories:
            return f"{left} General gear takes no action."
        chance = shortage_chance(self.campaign)
        risk = f"{listed(purchase.categories)} {chance} of the time ({percent(chance)})"
        return f"{left} Takes the turn, and sells out {risk}."

    def _buy(self, overrule: bool) -> None:
        buyer_id, basket, owner_id = self.buyer.value, dict(self.packs), self.owner.value

        def bought(_: None) -> None:
            for kept in ("basket", "basket for"):
                remember_draft(self.campaign, (kept, buyer_id), None)
            if self.buyer.value == buyer_id:  # Else the turn has moved on, and the basket is the next buyer's.
                self.packs.clear()
                self.owner.pick(None)
                self._show_basket()
            self._leave_search()

        self.runner.run(
            lambda play: buy(play, buyer_id, basket, owner_id, self.wear.isChecked()),
            overrule=overrule,
            on_done=bought,
            on_refusal=self.guard.show_refusal,
        )

    def business(self) -> Shopping:
        return Shopping()

    def begin(self, intent: object) -> None:
        """The intent is "buy" for the character on turn, or a follower to buy for."""
        if isinstance(intent, Person):
            self.buyer.pick(intent.master_id)
        elif intent:
            self.buyer.follow_turn()
        self._show_basket()
        if isinstance(intent, Person):
            self.owner.pick(intent.id)
            self._change_owner()
        self.search.setFocus()  # Typed anywhere else, “rope” would be the keys for Promote and Pass.
