"""A haul, and the line in which it is typed. The Delve tab and the return form both have one."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QSizePolicy

from app.actions import haul as actions
from app.ui.action_runner import ActionRunner
from app.ui.theme import em
from app.ui.widgets.commands import Command, CommandBar
from app.ui.widgets.compound import Compound
from app.ui.widgets.layout import STRETCH, column, row
from app.ui.widgets.table import Column, Table
from app.ui.widgets.text import ElidedLabel, EntryLine, Label, restyle
from app.views.haul import haul
from rules.haul import Find, format_hidden, format_reading, other_xp_in, treasure_in
from rules.haul_lines import LONGEST_LINE, format_line, read_find
from rules.money import money
from rules.refusal import BadInput

EMPTY = "Type it as you find it:\n1200 gp\n3 rubies 500 each\nsword (really cursed -1)\n6 orcs 10 xp each\nsecret map"


def _found(find: Find) -> str:
    return f"{find.title}  ({hidden})" if (hidden := format_hidden(find)) else find.title


FOUND = Column[Find]("Found", _found, tip=format_reading, tone=lambda find: "accent" if format_hidden(find) else "")
READ_AS = Column[Find]("Read as", lambda find: find.kind, 5.2, tip=format_reading, tone=lambda _: "muted")
WORTH = Column[Find]("Worth", lambda find: find.amount, 7.6, True, format_reading)


class HaulLine(EntryLine):
    """While it holds text it keeps Enter and Esc to itself, which would otherwise settle or close a form."""

    entered = Signal()
    escaped = Signal()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.text().strip():
            self.entered.emit()
        elif event.key() == Qt.Key.Key_Escape and self.text():
            self.clear()
        else:
            if event.key() == Qt.Key.Key_Escape:
                self.escaped.emit()
            super().keyPressEvent(event)


class HaulBox(Compound):
    def __init__(self, runner: ActionRunner, columns: Sequence[Column[Find]], name: str = "Haul") -> None:
        super().__init__()
        self.runner, self.delve_id = runner, 0
        self._changing: int | None = None  # the find whose line is being typed again
        self.table = Table(name, columns, lambda find: find.id, EMPTY)
        # On a low screen it shrinks, so that the form round it need not scroll.
        self.table.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        self.total, self.reading = ElidedLabel("", "muted"), Label("", "muted", wrap=True)
        self.total.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.reading.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.reading.setMinimumHeight(em(2.6))
        self.home = self.line = HaulLine()
        self.line.setAccessibleName("Add to the haul")
        self.line.setPlaceholderText("Add to the haul")
        self.line.setMaxLength(LONGEST_LINE + 1)  # so that a longer one is refused, rather than cut short
        self.line.textChanged.connect(self._read)
        self.line.entered.connect(self.enter)
        self.commands = CommandBar(self.table, self._commands())
        top = row(Label("Haul", "heading"), (self.total, 1))
        self.setLayout(column(top, (self.table, 1), row(self.commands, STRETCH), self.line, self.reading, gap=6))

    def _commands(self) -> list[Command[Find]]:
        def run(action: Callable[..., object], find: Find, *more: object) -> None:
            self.runner.run(lambda play: action(play, self.delve_id, find.id, *more))

        return [
            Command("Change", self._change, key="F2"),
            Command("Remove", partial(run, actions.remove_find), key="Del"),
            Command(
                "Split one off", partial(run, actions.split_find), lambda f: f.is_item and f.quantity > 1, "", True
            ),
            Command("Make secret", lambda f: run(actions.hide_find, f, True), lambda f: not f.secret, tucked=True),
            Command("Reveal", lambda f: run(actions.hide_find, f, False), lambda f: f.secret, tucked=True),
        ]

    def show_haul(self, delve_id: int) -> None:
        if delve_id != self.delve_id:
            self._read()  # What it says of the last find was about another haul.
        self.delve_id, finds = delve_id, haul(self.runner.campaign, delve_id)
        if self._changing and self._changing not in [find.id for find in finds]:
            self.line.clear()
        self.table.show_rows(finds)
        xp = f" and {other:,} XP" if (other := other_xp_in(finds)) else ""
        self.total.say(f"{money(treasure_in(finds))}{xp}" if finds else "")

    def _change(self, find: Find) -> None:
        self._changing = find.id
        self.line.setText(format_line(find))
        self.line.setFocus()

    def _read(self) -> None:
        """A line that is still being typed is not scolded."""
        if not self.line.text():
            self._changing = None
        try:
            reading = format_reading(read_find(self.line.text())) if self.line.text().strip() else ""
        except BadInput as error:
            reading = str(error)
        self._say(f"Changing a line. {reading}" if self._changing else reading)

    def _say(self, text: str, wrong: bool = False) -> None:
        self.reading.setText(text)
        restyle(self.reading, "role", "bad" if wrong else "muted")
        restyle(self.line, "wrong", wrong)

    def enter(self) -> bool:
        """Whether the line is now empty. One that is unclear stays, to be mended."""
        if typed := self.line.text().strip():
            write = partial(actions.change_find, find_id=self._changing) if self._changing else actions.add_find
            self.runner.run(
                lambda play: write(play, self.delve_id, line=typed),
                on_done=self._written,
                on_refusal=lambda refusal: self._say(refusal.reason, wrong=True),
            )
        return not self.line.text().strip()

    @property
    def new_line(self) -> str:
        """Typed and not yet entered. An unfinished change is not kept, since it would come back as a second find."""
        return "" if self._changing else self.line.text()

    def give_up_line(self) -> str:
        typed = self.new_line
        self.line.clear()
        return typed

    def _written(self, find_id: int) -> None:
        self.line.clear()
        if self.table.pick(find_id) and self.table.current:
            self._say(format_reading(self.table.current))
