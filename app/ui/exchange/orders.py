"""Paste orders: a chat, and beside it each order as it was understood."""

from collections.abc import Hashable
from typing import Any

from PySide6.QtCore import QTimer
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QApplication, QPlainTextEdit

from app.actions.downtime.batch import give_orders
from app.actions.play import Action
from app.exchange.files import MOST_BYTES, tidy
from app.exchange.orders.chat import ChatReader
from app.exchange.orders.planning import ReadOrder, order_in_words, review
from app.ui.action_runner import ActionRunner
from app.ui.downtime.quote import QuoteCard
from app.ui.theme import em
from app.ui.widgets.dialog import ActionDialog
from app.ui.widgets.layout import STRETCH, boxed, column, row, scrolling
from app.ui.widgets.table import Column, Heading, Table, Tone
from app.ui.widgets.text import Label
from app.views.base import ruleset
from app.views.people import person
from rules.money import money
from rules.procedures.mentions import mentions
from rules.refusal import Refusal, Refused, never
from rules.words import counted

PAUSE_MS = 200
EXAMPLE = "Paste the chat here. Orders look like this:\n\nNix: Racketeering\nnix - theft, uncommon, 2 times\n"
EXAMPLE += "Zalthus: learn Web, level 2"


class PastedOrdersDialog(ActionDialog):
    manual_page = "today.md#orders-from-a-chat"

    def __init__(self, runner: ActionRunner, text: str, reader: ChatReader) -> None:
        super().__init__(runner, "Paste orders", "Give the orders", 92, 50)
        self.campaign, self._reader = runner.campaign, reader
        self.read: list[ReadOrder] = []
        self._turned: set[Hashable] = set()  # lines whose tick the GM has changed
        self.chat = QPlainTextEdit(text)
        self.chat.setAccessibleName("Chat")
        self.chat.setPlaceholderText(EXAMPLE)
        self.chat.setTabChangesFocus(True)
        columns = [
            Column[ReadOrder]("Who", self._who, 11),
            Column[ReadOrder]("Order", self._what, tone=_tone),
            Column[ReadOrder]("Starts", self._starts, 7.5),
            Column[ReadOrder]("Cost", _cost, 6, right=True),
        ]
        self.orders = Table("Orders", columns, lambda each: each.key, "No orders yet.", tickable=True)
        passed = [
            Column[ReadOrder]("Line", lambda each: each.line.number, 2.6, right=True),
            Column[ReadOrder]("Passed over", lambda each: each.line.text, tip=lambda each: each.line.why_passed),
        ]
        self.passed = Table("Passed over", passed, lambda each: each.key, "No line is passed over.")
        self.objection, self.quote = Label("", "bad", wrap=True), QuoteCard()
        details = scrolling(boxed(column(self.objection, self.quote, STRETCH)))
        left = boxed(column(Label("The chat. Mend a line here.", "muted"), (self.chat, 3), (self.passed, 2), gap=6))
        left.setFixedWidth(em(30))
        hint = Label("As understood. Untick one to drop it, or press Enter to mend it.", "muted")
        self.fill((row(left, (column(hint, (self.orders, 3), (details, 2), gap=6), 1), gap=14), 1), footer=self.guard)
        self._timer = QTimer(self)
        self._timer.setSingleShot(True)
        self._timer.timeout.connect(self._review)
        self.chat.textChanged.connect(lambda: self._timer.start(PAUSE_MS))
        self.orders.ticked.connect(self._tick)
        self.orders.picked.connect(self._show_quote)
        for table in (self.orders, self.passed):
            table.opened.connect(lambda table=table: self._mend(table.current))
        self._review()
        if not text:
            self.keep_draft("chat", within=left)
        (self.orders if self.orders.rows else self.chat).setFocus()

    def _who(self, read: ReadOrder) -> str:
        wanted = read.line.wanted
        return person(self.campaign, wanted.person_id).name if wanted else f"Line {read.line.number}"

    def _what(self, read: ReadOrder) -> str:
        if (wanted := read.line.wanted) is None:
            return read.line.text
        secret_unasked = bool(read.estimate and read.estimate.secret and wanted.timing.secret is None)
        secrecy = " (GM only)" if read.estimate and read.estimate.gm_only else ", secret" * secret_unasked
        return order_in_words(self.campaign, wanted) + secrecy + " (given already)" * read.known

    def _starts(self, read: ReadOrder) -> str:
        if read.estimate is None:
            return ""
        start = read.estimate.start
        return "Later" if start is None else ruleset(self.campaign).calendar.format_short(start)

    def _is_ticked(self, read: ReadOrder) -> bool:
        return read.known == (read.key in self._turned)

    def _tick(self) -> None:
        if read := self.orders.current:
            self._turned ^= {read.key}
            self._review()

    def _review(self) -> None:
        self._timer.stop()
        try:
            self.read = review(self.campaign, self._reader.read(tidy(self.chat.toPlainText())), self._turned)
            refusal = self._refusal()
        except Refused as refused:
            self.read, refusal = [], refused.refusal
        orders: list[ReadOrder | Heading] = [each for each in self.read if each.line.wanted or each.line.problem]
        self.orders.ticks = {each.key for each in self.read if self._is_ticked(each)}
        self.orders.show_rows(orders)
        self.passed.show_rows([each for each in self.read if not (each.line.wanted or each.line.problem)])
        count = sum(each.estimate is not None for each in self.read)
        self.guard.button.setText(f"Give {counted(count, 'order')}" if count else "Give the orders")
        self.guard.guard(refusal) if count or refusal else self.guard.idle()

    def _refusal(self) -> Refusal | None:
        faults = [(each, found) for each in self.read if self._is_ticked(each) and (found := _fault(each))]
        if not faults:
            return None
        read, first = max(faults, key=lambda fault: fault[1].final)
        more = f" ({counted(len(faults) - 1, 'other line')} in red too.)" if faults[1:] else ""
        return Refusal(f"Line {read.line.number}: {first.reason}{more}", first.final)

    def _show_quote(self) -> None:
        read = self.orders.current
        fault = _fault(read) if read else None
        self.objection.setText(fault.reason if fault else "")
        self.quote.setVisible(bool(read and read.estimate))
        if read and read.estimate and read.line.wanted:
            try:
                self.quote.show_estimate(read.estimate, read.line.wanted.timing, ruleset(self.campaign).calendar)
            except Refused as refused:  # house-ruled dice with too many outcomes to count
                self.quote.hide()
                self.objection.setText(str(refused))
        self.objection.setVisible(bool(self.objection.text()))

    def _mend(self, read: ReadOrder | None) -> None:
        if read:
            cursor = QTextCursor(self.chat.document().findBlockByNumber(read.line.number - 1))
            cursor.movePosition(QTextCursor.MoveOperation.EndOfBlock)
            self.chat.setTextCursor(cursor)
            self.chat.setFocus()

    def action(self) -> Action[Any] | None:
        if self._timer.isActive():  # The GM has not yet seen what the latest typing means.
            self._review()
            return None
        batch = [each.line.wanted for each in self.read if each.estimate and each.line.wanted]
        return lambda play: give_orders(play, batch)

    def finish(self, result: Any) -> None:
        self.runner.said.emit(f"{counted(sum(each.estimate is not None for each in self.read), 'order')} given")
        super().finish(result)


def _fault(read: ReadOrder) -> Refusal | None:
    return never(read.line.problem) if read.line.problem else read.estimate.refusal if read.estimate else None


def _cost(order: ReadOrder) -> str:
    if order.estimate is None:
        return ""
    cost, steps = order.estimate.cost.total, order.estimate.activity.program
    if steps and "pay" in mentions(steps):
        return f"{money(cost)}+" if cost else "varies"
    return money(cost) if cost else ""


def _tone(read: ReadOrder) -> Tone:
    return "bad" if _fault(read) else "" if read.estimate else "muted"


def open_pasted_orders(runner: ActionRunner) -> None:
    """It starts with the clipboard if that has orders in it."""
    text, reader = tidy(QApplication.clipboard().text()[:MOST_BYTES]), ChatReader(runner.campaign)
    try:
        useful = reader.recognises(text)
    except Refused:
        useful = False
    PastedOrdersDialog(runner, text if useful else "", reader).open()
