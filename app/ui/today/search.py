"""Search: one box for people, items, notes, the board, tables, the chronicle and commands."""

from collections.abc import Iterator, Mapping
from functools import partial
from itertools import groupby

from msgspec import Struct
from PySide6.QtCore import QTimer
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu

from app.ui.action_runner import ActionRunner
from app.ui.widgets.dialog import Dialog
from app.ui.widgets.layout import STRETCH, on_key, row
from app.ui.widgets.table import Column, Heading, Table
from app.ui.widgets.text import Label, button, search_box
from app.views import search
from app.views.search import MOST_OF_A_KIND, SearchHit

HINT = "Type to search people, items, notes, the board, tables, the chronicle and commands."
# The player screen is slow to load, and a step to undo would pass for a way to what it did.
UNSEARCHED = ("Search", "Open recent", "Player screen options", "Undo several")


class CommandHit(Struct, frozen=True):
    text: str
    detail: str  # its key
    goal: QAction
    group: str = "Commands"


Hit = SearchHit | CommandHit


def _commands(named: Mapping[str, QAction]) -> Iterator[CommandHit]:
    for name, action in named.items():
        if name in UNSEARCHED or not action.isEnabled():
            continue
        if isinstance(menu := action.menu(), QMenu):
            menu.aboutToShow.emit()
            offered = (each for each in menu.actions() if each.text() and each.isEnabled())
            yield from (CommandHit(f"{name}: {each.iconText()}", "", each) for each in offered)
        else:
            yield CommandHit(name, action.shortcut().toString(QKeySequence.SequenceFormat.NativeText), action)


class SearchDialog(Dialog):
    manual_page = "today.md#search"

    def __init__(self, runner: ActionRunner, commands: Mapping[str, QAction]) -> None:
        super().__init__(runner.window, "Search", 58, 44)
        self.runner, self._commands = runner, list(_commands(commands))
        self._hits: list[Hit] = []
        self._told: list[SearchHit] = []  # from the chronicle
        self._unread = 0  # the newest entry that has not been looked at
        self.box = search_box("Search everything")
        columns = [
            Column[Hit]("Found", lambda hit: hit.text),
            Column[Hit]("Where", lambda hit: hit.detail, 14, right=True, tone=lambda _: "muted"),
        ]
        self.found = Table("Found", columns, lambda hit: (hit.goal, hit.text), HINT)
        self.found.setHeaderHidden(True)
        self.go = button("Go there", self._go, primary=True)
        self.go.setDefault(True)
        self.more = Label("", "muted")
        self.fill(self.box, (self.found, 1), footer=row(self.more, STRETCH, self.cancel_button(), self.go))
        self._timer = QTimer(self)
        self._timer.setSingleShot(True)
        self._timer.timeout.connect(self._read_on)
        self.finished.connect(self._timer.stop)
        self.box.textChanged.connect(self._search)
        self.found.opened.connect(self._go)
        on_key(self.box, "Down", lambda: self._step(1))
        on_key(self.box, "Up", lambda: self._step(-1))
        self._show()
        self.box.setFocus()

    @property
    def busy(self) -> bool:
        return self._timer.isActive()

    def _search(self, text: str) -> None:
        words = search.words_of(text)
        distance = partial(_distance, " ".join(words).lower())
        commands = sorted((each for each in self._commands if words and search.has_all(each.text, words)), key=distance)
        found: list[Hit] = [*search.search(self.runner.campaign, text), *commands[:MOST_OF_A_KIND]]
        groups = [list(hits) for _, hits in groupby(found, lambda hit: hit.group)]
        self._hits = [hit for hits in sorted(groups, key=lambda hits: distance(hits[0])) for hit in hits]
        self._told, self._unread = [], search.newest_entry(self.runner.campaign) if words else 0
        self._read_on()
        self.found.pick_from(0)

    def _read_on(self) -> None:
        """The older chronicle is read between keys, so that typing never waits."""
        if self._unread > 0:
            self._told += search.search_chronicle(self.runner.campaign, self.box.text(), self._unread)
            self._unread -= search.ENTRIES_AT_ONCE
        self._timer.start(0) if self._unread > 0 and len(self._told) < MOST_OF_A_KIND else self._timer.stop()
        self._show()

    def _show(self) -> None:
        hits: list[Hit] = [*self._hits, *self._told[:MOST_OF_A_KIND]]
        groups = [(group, list(its)) for group, its in groupby(hits, lambda hit: hit.group)]
        self.found.empty.setText(
            HINT if not self.box.text().strip() else "" if self.busy else "Nothing has those words."
        )
        self.found.show_rows([each for group, its in groups for each in (Heading(group), *its)])
        full = any(len(its) == MOST_OF_A_KIND for _, its in groups)
        self.more.say(f"At most {MOST_OF_A_KIND} of each kind. Add a word to narrow it." * full)
        self.go.setEnabled(bool(hits))

    def _step(self, by: int) -> None:
        hits = [each for each in self.found.rows if not isinstance(each, Heading)]
        if (current := self.found.current) is not None:
            self.found.pick(self.found.key_of(hits[(hits.index(current) + by) % len(hits)]))

    def _go(self) -> None:
        from app.ui.today.going import go_to

        if hit := self.found.current:
            self.accept()
            hit.goal.trigger() if isinstance(hit, CommandHit) else go_to(self.runner, hit.goal)


def _distance(sought: str, hit: Hit) -> tuple[bool, bool]:
    """What is called so comes first, then what begins so. One of a submenu's commands goes by its own name too."""
    text = hit.text.lower().rstrip("…")
    names = (text, text.partition(": ")[2]) if isinstance(hit, CommandHit) else (text,)
    return sought not in names, not any(name.startswith(sought) for name in names)
