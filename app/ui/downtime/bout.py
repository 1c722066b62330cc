"""A bout: its stakes, and either a typed result or a fight in the app."""

from collections.abc import Callable
from functools import partial
from itertools import pairwise
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QPlainTextEdit, QPushButton, QWidget

from app.actions.downtime import rulings
from app.actions.play import Play
from app.ui.action_runner import ActionRunner
from app.ui.downtime.colours import colour_of
from app.ui.downtime.drawing import RIGHT, sized, tone, write
from app.ui.theme import em
from app.ui.widgets.dialog import Dialog, FormDialog
from app.ui.widgets.form import StructForm
from app.ui.widgets.guard import Guard
from app.ui.widgets.layout import STRETCH, boxed, column, on_key, row
from app.ui.widgets.text import Label, button, clipped, tooltip
from app.views.downtime.bouts import odds_of_bout
from app.views.downtime.orders import order, run_of
from rules.downtime.bout import Bout, Ending, Gladiator
from rules.money import money
from rules.refusal import Refusal
from rules.rollers import Tape

RECORD = {Ending.WON: "Record the win", Ending.LOST: "Record the loss", Ending.DRAWN: "Record the draw"}


def _nothing_more(play: Play, order_id: int) -> None:
    """Only the stakes are kept."""


def _figures(side: Gladiator) -> str:
    return f"Level {side.level} · AC {side.ac} · THAC0 {side.thac0} · {side.damage} · {side.gear}".removesuffix(" · ")


def _chance(chance: float) -> str:
    """Never rounded to a certainty that it is not."""
    return "<0.1%" if 1e-7 < chance < 0.0005 else ">99.9%" if 0.9995 <= chance < 1 - 1e-7 else f"{chance:.1%}"


class HpBar(QWidget):
    def __init__(self, colour: str) -> None:
        super().__init__()
        self.gladiator: Gladiator | None = None
        self._colour = colour
        self.setFixedHeight(em(3.1))

    def show_gladiator(self, gladiator: Gladiator) -> None:
        self.gladiator = gladiator
        self.setAccessibleName(f"{gladiator.name}: {gladiator.hp_left} of {gladiator.hp} hp")
        self.setToolTip(tooltip(f"{gladiator.name}\n{_figures(gladiator)}"))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not (side := self.gladiator):
            return
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), tone("card"))
            painter.fillRect(0, 0, self.width() * side.hp_left // side.hp, self.height(), colour_of(self._colour))
            painter.setPen(tone("edge"))
            painter.drawRect(self.rect().adjusted(0, 0, -1, -1))
            text = self.rect().adjusted(8, 2, -8, -self.height() // 2)
            painter.setFont(sized(self.font(), 1, bold=True))
            write(painter, text.adjusted(0, 0, -em(8), 0), side.name)
            write(painter, text, f"{side.hp_left} / {side.hp} hp", align=RIGHT)
            painter.setFont(self.font())
            write(painter, text.translated(0, text.height()), _figures(side))


class BoutDialog(Dialog):
    manual_page = "rules-downtime.md#fighters"

    def __init__(self, runner: ActionRunner, order_id: int, join: int | None) -> None:
        run = run_of(runner.campaign, order(runner.campaign, order_id))
        name = clipped(run.doer.name)
        super().__init__(runner.window, f"{name} in the arena", 54, 46)
        self.runner, self.order_id, self.join = runner, order_id, join
        self.bout: Bout = run.ruling
        self.odds = Label("", "strong")
        self._again: Callable[[], object] = self._go
        self.stakes = StructForm(self.bout.stakes, sections={"": ["purse", "to_the_death"], " ": ["bet"]})
        self.bars: list[HpBar] = []
        self.edits: list[QPushButton] = []
        self.removes: list[QPushButton] = []
        self._rows: list[QWidget] = []
        self._sides = column(gap=4)
        self.blows = QPlainTextEdit()
        self.blows.setReadOnly(True)
        self.blows.setTabChangesFocus(True)
        self.blows.setAccessibleName("Blow by blow")
        self.blows.setPlaceholderText("Fight the bout here, or play it at the table and say how it ended.")
        self.blows.setMinimumHeight(em(6))
        self.round = button("Fight a round", lambda: self._do(rulings.fight, 1))
        self.add = button("Add an opponent", lambda: self._do(rulings.add_opponent))
        verbs = {Ending.WON: "Won", Ending.LOST: "Lost", Ending.DRAWN: "Drawn"}
        self.typed = {end: button(verb, partial(self._do, rulings.end_bout, end)) for end, verb in verbs.items()}
        self.finish = button("Let the app finish", self._finish, tip="The app rolls the rest of this bout")
        others = button("Later", self._later), self.round, self.finish
        self.guard = Guard("Fight to the end", self._go, *others, stacked=True)
        self.guard.button.setDefault(True)
        self.stakes.changed.connect(lambda: self.guard.show_refusal(None))
        note = f"{name} has {money(run.doer.person.purse)}. A bet goes through a go-between: people disapprove."
        if run.doer.person.ac is None or not run.doer.might.weapon:
            note += " Their AC or weapon is not entered, so check the figures below."
        on_key(self.stakes, "Return; Enter", self.guard.button.setFocus)  # A bet is not yet the word to fight.
        typed = row(self.add, STRETCH, Label("Played at the table:", "muted"), *self.typed.values())
        body = self.stakes, Label(note, "muted", wrap=True), self._sides, self.odds, typed, (self.blows, 1)
        self.fill(*body, footer=self.guard)
        self._show()
        self.stakes.editors["bet"].setFocus(Qt.FocusReason.TabFocusReason)

    def _show(self) -> None:
        self.bout = bout = run_of(self.runner.campaign, order(self.runner.campaign, self.order_id)).ruling
        while len(self.bars) < len(bout.sides):
            self._add_row(len(self.bars))
        for index, shown in enumerate(self._rows):
            shown.setVisible(index < len(bout.sides))
        for bar, side in zip(self.bars, bout.sides, strict=False):
            bar.show_gladiator(side)
        self._show_odds()
        self.blows.setPlainText("\n".join("\n    ".join((each.heading, *each.blows)) for each in bout.rounds))
        self.blows.verticalScrollBar().setValue(self.blows.verticalScrollBar().maximum())
        self.guard.show_refusal(None)
        self.guard.button.setText(RECORD[bout.ending] if bout.ending else "Fight to the end")
        if bout.ending:
            self.guard.button.setFocus()
        self.round.setEnabled(not bout.ending)
        self.finish.setVisible(self.runner.table_rolls and not bout.ending)

    def _show_odds(self) -> None:
        chances = odds_of_bout(self.runner.campaign, self.order_id)
        words = {Ending.WON: "to win", Ending.LOST: "to lose", Ending.DRAWN: "to draw"}
        told = "  ·  ".join(f"{_chance(chance)} {words[ending]}" for ending, chance in (chances or {}).items())
        self.odds.setText(
            f"{clipped(self.bout.sides[0].name)}:  {told}" if told else "Too long a fight to give odds on."
        )
        self.odds.setVisible(not self.bout.ending)

    def _finish(self) -> None:
        self._do(rulings.fight, tape=Tape(self.runner.random, table_rolls=False))

    def _add_row(self, index: int) -> None:
        self.bars.append(HpBar("arena" if index else "ministering"))
        remove = button("Remove", lambda: self._do(rulings.remove_opponent, index))
        remove.setEnabled(index > 0)
        self.edits.append(button("Edit…", lambda: self._edit(index)))
        self.removes.append(remove)
        self._rows.append(boxed(row((self.bars[-1], 1), self.edits[-1], remove, gap=6)))
        self._sides.addWidget(self._rows[-1])
        before = self.removes[-2] if index else self.stakes.editors["bet"].control
        for earlier, later in pairwise((before, self.edits[-1], remove)):
            self.setTabOrder(earlier, later)

    def _edit(self, index: int) -> None:
        def act(play: Play, gladiator: Gladiator) -> None:
            rulings.edit_gladiator(play, self.order_id, index, gladiator)

        side = self.bout.sides[index]
        dialog = FormDialog(self.runner, clipped(side.name), StructForm(side), act, on_done=lambda _: self._show())
        dialog.join = self.join
        dialog.open()

    def _later(self) -> None:
        self._do(_nothing_more)

    def _go(self, overrule: bool = False) -> None:
        if overrule:
            self._again()
        else:
            self._do(rulings.end_bout if self.bout.ending else rulings.fight)

    def _do(
        self, action: Callable[..., object], *arguments: Any, overrule: bool = False, tape: Tape | None = None
    ) -> None:
        """Whatever is typed in the stakes takes effect first."""
        stakes = self.stakes.value()
        if stakes is None:
            return

        def act(play: Play) -> None:
            if stakes != self.bout.stakes:
                rulings.set_stakes(play, self.order_id, stakes)
            action(play, self.order_id, *arguments)

        self._again = partial(self._do, action, *arguments, overrule=True, tape=tape)
        then = self.accept if action is rulings.end_bout else self.reject if action is _nothing_more else self._show
        self.runner.run(
            act, overrule=overrule, join=self.join, on_done=lambda _: then(), on_refusal=self._refuse, tape=tape
        )

    def _refuse(self, refusal: Refusal) -> None:
        if not self.stakes.show_refusal(refusal):
            self.guard.show_refusal(refusal)
