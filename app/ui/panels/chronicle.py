"""The Chronicle tab: what happened, and where every coin went."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from PySide6.QtWidgets import QCheckBox, QStackedWidget, QTabBar, QWidget

from app.actions.chronicle import remove_note
from app.actions.secrecy import set_secret
from app.ui.action_runner import ActionRunner
from app.ui.forms.notes import open_confide, open_new_note, open_reword
from app.ui.panels.panel import Panel
from app.ui.panels.person_facts import in_gold
from app.ui.widgets.commands import Command, CommandBar
from app.ui.widgets.entries import EntryList
from app.ui.widgets.layout import STRETCH, boxed, column, on_key, row
from app.ui.widgets.picker import Picker
from app.ui.widgets.table import Column, Table
from app.ui.widgets.text import Label, button, search_box
from app.views.base import format_day, state
from app.views.chronicle import EVERYONE, FUND_ONLY, Entry, LedgerLine, entries, entries_after, ledger
from app.views.people import roster
from rules.people import Person
from rules.words import marked_secret

T = TypeVar("T")
PAGE = 30


class Pager(QWidget):
    def __init__(self, turned: Callable[[], object]) -> None:
        super().__init__()
        self.page, self._turned = 0, turned
        self.label = Label("", "muted")
        self.newer, self.older = button("‹ Newer", lambda: self._turn(-1)), button("Older ›", lambda: self._turn(1))
        self.setLayout(row(self.label, self.newer, self.older, gap=6))

    def _turn(self, by: int) -> None:
        self.page += by
        self._turned()

    def read(self, rows: Callable[[int, int], Sequence[T]]) -> Sequence[T]:
        """`rows` takes a limit and an offset. One more than a page tells whether there is another, with no count."""
        while not (found := rows(PAGE + 1, self.page * PAGE)) and self.page:
            self.page -= 1
        self.label.say(f"Page {self.page + 1}")
        self.newer.setEnabled(self.page > 0)
        self.older.setEnabled(len(found) > PAGE)
        return found[:PAGE]


class ChroniclePanel(Panel):
    def __init__(self, runner: ActionRunner) -> None:
        super().__init__(runner)
        self.book = QTabBar()
        self.book.setAccessibleName("Chronicle or ledger")
        self.book.setDrawBase(False)
        self.book.setUsesScrollButtons(False)
        for title in ("Events", "Ledger"):
            self.book.addTab(title)
        self.whose, self.session = Picker("Whose"), Picker("Session")
        self.search, self.notes_only = search_box("Search the chronicle"), QCheckBox("Notes only")
        self.entries = EntryList(
            self.campaign, "Chronicle", "Nothing here. Play, or add a note.", self._dateline, reveal=runner.reveal
        )
        self.ledger = Table("Ledger", self._ledger_columns(), lambda line: line.id, "No coin has moved here yet.")
        self.pager, self._books = Pager(self._show), QStackedWidget()
        self._sessions = -1
        self._books.addWidget(self.entries)
        self._books.addWidget(self.ledger)
        commands = [
            Command[Entry]("Reword…", lambda entry: open_reword(runner, entry), key="F2"),
            Command[Entry]("Reveal", runner.reveal, lambda entry: entry.can_be_told),
            Command[Entry]("Hide", lambda entry: self.do(set_secret, entry.id, True), lambda entry: not entry.secret),
            Command[Entry]("Tell one player…", lambda entry: open_confide(runner, entry), lambda e: e.can_be_told),
            Command[Entry]("Remove", lambda entry: self.do(remove_note, entry.id), lambda e: e.is_note, "Del"),
        ]
        self._commands = CommandBar(self.entries, commands)
        self._filters = boxed(row(self.session, (self.search, 1), self.notes_only))
        note = button("Add a note…", lambda: open_new_note(runner), primary=True, tip="N")
        top = row(self.book, self.whose, (self._filters, 1000), STRETCH, note)
        self.setLayout(column(top, (self._books, 1), row(self._commands, STRETCH, self.pager), gap=6))
        self.home = self.entries
        self.book.currentChanged.connect(self._filter)
        for picker in (self.whose, self.session):
            picker.currentIndexChanged.connect(self._filter)
        self.search.textChanged.connect(self._filter)
        self.notes_only.toggled.connect(self._filter)
        on_key(self.search, "Esc; Down", self.entries.setFocus)

    def _dateline(self, entry: Entry) -> str:
        session = f"Session {entry.session}" if entry.session else "Before the first session"
        return f"{session}  ·  {format_day(self.campaign, entry.day)}"

    def _ledger_columns(self) -> list[Column[LedgerLine]]:
        return [
            Column("Session", lambda line: line.session or None, 4.6, right=True),
            Column("Date", lambda line: format_day(self.campaign, line.day), 12),
            Column("Purse", lambda line: line.owner or "Party fund", 13),
            Column("For", lambda line: marked_secret(line.reason, line.secret)),
            Column(
                "Amount, gp",
                lambda line: "+" * (line.amount > 0) + in_gold(line.amount),
                7.5,
                right=True,
                tone=lambda line: "good" if line.amount > 0 else "",
            ),
            Column("Balance, gp", lambda line: in_gold(line.balance), 7.5, right=True),
        ]

    def refresh(self) -> None:
        latest = state(self.campaign).session
        if latest != self._sessions:
            self._sessions = latest
            numbered = [(number, f"Session {number}") for number in range(latest, 0, -1)]
            self.session.offer([(None, "All sessions"), *numbered, (0, "Before the first")])
        self._offer_owners()
        self._show()

    def _offer_owners(self) -> None:
        people = [(who.id, who.name) for who in roster(self.campaign).in_order()]
        self.whose.offer([(EVERYONE, "Everyone"), *[(FUND_ONLY, "Party fund")] * self.book.currentIndex(), *people])

    def _filter(self) -> None:
        self.pager.page = 0
        self._offer_owners()
        self._show()

    def _show(self) -> None:
        campaign, in_ledger, whose = self.campaign, bool(self.book.currentIndex()), self.whose.value
        self._books.setCurrentIndex(in_ledger)
        self.home = self._books.currentWidget()
        self._filters.setVisible(not in_ledger)
        self._commands.setVisible(not in_ledger)
        if in_ledger:
            self.ledger.show_rows(
                self.pager.read(lambda limit, skip: ledger(campaign, whose, limit=limit, offset=skip))
            )
            return

        def matching(limit: int, offset: int) -> list[Entry]:
            return entries(
                campaign,
                session=self.session.value,
                about=None if whose == EVERYONE else whose,
                search=self.search.text(),
                notes_only=self.notes_only.isChecked(),
                limit=limit,
                offset=offset,
            )

        self.entries.show_entries(self.pager.read(matching))

    def _turn_to(self, entry: Entry) -> None:
        self.book.setCurrentIndex(0)
        self.search.clear()
        self.notes_only.setChecked(False)
        self.whose.pick(EVERYONE)
        self.session.pick(None)
        self.pager.page = entries_after(self.campaign, entry.id) // PAGE
        self._show()
        self.entries.pick(entry.id)

    def begin(self, intent: object) -> None:
        """The intent is "find", an entry, a person for their history, or a person's id for their ledger."""
        if isinstance(intent, Entry):
            self._turn_to(intent)
        elif intent is not None:
            self.book.setCurrentIndex(int(isinstance(intent, int)))
            self.whose.pick(intent.id if isinstance(intent, Person) else EVERYONE if intent == "find" else intent)
            self._filter()
        (self.search if intent == "find" else self._books.currentWidget()).setFocus()
