"""A box for any other roll: the result, and how likely it was."""

from fractions import Fraction
from functools import partial
from random import Random

from PySide6.QtCore import QEvent, QRectF, Qt
from PySide6.QtGui import QColor, QHelpEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QCompleter, QLineEdit, QToolTip, QWidget
from shiboken6 import isValid

from app.ui.action_runner import ActionRunner
from app.ui.preferences import recall, remember
from app.ui.theme import colours, em, serif
from app.ui.widgets.dialog import Dialog
from app.ui.widgets.layout import card, column, row
from app.ui.widgets.text import ElidedLabel, Label, button, restyle, tooltip
from app.views.base import ruleset
from rules.dice import Pool
from rules.distribution import Distribution, TotalsRange
from rules.procedures.definitions import TableDefinition
from rules.procedures.loose_dice import loose_distribution, roll_loose
from rules.procedures.vocabulary import key
from rules.refusal import BadInput
from rules.rollers import RandomDice
from rules.words import percent

USUAL = ("d4", "d6", "2d6", "3d6", "d8", "d10", "d12", "d20", "d%")
HINT = "Like 2d6+1d4, 1d6x100, 4d6kh3, 1d4p, d66 or d%. Enter rolls."
MOST_BARS = 100
MOST_FACES = 40
MOST_EARLIER = 8


class OpenDice(RandomDice):
    """Keeps what each die showed. One that does not count is in brackets."""

    def __init__(self, random: Random) -> None:
        super().__init__(random)
        self.shown: list[str] = []

    def faces(self, pool: Pool) -> list[int]:
        faces = super().faces(pool)
        kept = sorted(range(len(faces)), key=faces.__getitem__, reverse=pool.keep > 0)[: abs(pool.keep) or None]
        dropped = set(range(len(faces))).difference(kept)
        self.shown += [f"({face})" if index in dropped else str(face) for index, face in enumerate(faces)]
        return faces


def _figure(number: float) -> str:
    return f"{number:,.1f}".removesuffix(".0").replace("-", "−")


def _odds(chance: float, certain: bool = False) -> str:
    """Whatever is asked about can happen, however far into a tail it lies."""
    return percent(Fraction(1 if certain else min(max(round(chance, 12), 1e-12), 1 - 1e-12)))


class Histogram(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.bars: list[TotalsRange] = []
        self.total: int | None = None
        self.setAccessibleName("Distribution")
        self.setMinimumHeight(max(em(9), 150))

    def show_roll(self, spread: Distribution, total: int | None) -> None:
        self.total, self.bars = total, spread.bars(MOST_BARS, total)
        self.update()

    def clear(self) -> None:
        self.bars = []
        self.update()

    def _totals(self, bar: TotalsRange) -> str:
        return " to ".join(map(_figure, sorted({bar.least, bar.most})))

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and self.bars:
            bar = self.bars[min(event.pos().x() * len(self.bars) // self.width(), len(self.bars) - 1)]
            chance = _odds(bar.chance, len(self.bars) == 1) if bar.chance else "never"
            QToolTip.showText(event.globalPos(), tooltip(f"{self._totals(bar)}: {chance}"), self)
            return True
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.bars:
            return
        tones, line, width = colours(), em(1.4), self.width() / len(self.bars)
        floor, tallest = self.height() - line, max(bar.chance for bar in self.bars)
        labels = [_figure(bar.least) for bar in self.bars]
        room = max(map(self.fontMetrics().horizontalAdvance, (labels[0], labels[-1]))) + em(0.8)
        every = next(step for step in (1, 2, 5, 10, 20, 50, MOST_BARS) if step * width >= room or step == MOST_BARS)
        with QPainter(self) as painter:
            for index, bar in enumerate(self.bars):
                rolled = self.total is not None and bar.least <= self.total <= bar.most
                height = max(1, round((floor - line) * bar.chance / tallest))
                left, right = round(index * width), round((index + 1) * width)
                gap, middle = 3 if width > 14 else 1, (left + right) / 2
                painter.fillRect(
                    left, floor - height, right - left - gap, height, QColor(tones.accent if rolled else tones.edge)
                )
                if rolled:
                    painter.setPen(QColor(tones.accent))
                    painter.drawText(
                        QRectF(middle - line, floor - height - line, 2 * line, line), Qt.AlignmentFlag.AlignCenter, "▼"
                    )
                if index % every == 0 and (index == 0 or middle + room / 2 <= self.width() or every == 1):
                    painter.setPen(QColor(tones.muted))
                    painter.drawText(
                        QRectF(max(-em(0.4), middle - room / 2), floor, room, line),
                        Qt.AlignmentFlag.AlignCenter,
                        labels[index],
                    )


class DiceBox(Dialog):
    """Its rolls change nothing, so they are neither in the chronicle nor on the player screen."""

    manual_page = "guide.md#the-dice-box"

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, "Dice box", 40)
        self.random = Random()
        self.rolls: list[str] = []
        self.runner: ActionRunner | None = None  # for the tables of the campaign that is open
        self.tables = button("Roll on a table…", self._offer_tables, tip="Or type a table's name, and press Enter")
        self.typed = QLineEdit(recall("dice_box", str, "2d6"))
        self.typed.setAccessibleName("Dice")
        self.typed.setMaxLength(120)
        self.typed.textEdited.connect(self._preview)
        self.problem = Label(HINT, "muted", wrap=True)
        self.total, self.faces, self.odds = Label(), Label("", "muted", wrap=True), Label(wrap=True)
        self.total.setFont(serif(em(3)))
        self.total.setAccessibleName("Result")
        self.total.setMinimumSize(em(4), em(4.4))
        self.total.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.histogram, self.spread, self.earlier = Histogram(), Label("", "muted", wrap=True), ElidedLabel("", "muted")
        go = button("Roll", self.roll, primary=True)
        go.setDefault(True)
        usual = [button(die, partial(self.roll, die)) for die in USUAL]
        result = card(
            row(self.total, (column(None, self.odds, self.faces, None, gap=2), 1), gap=16),
            (self.histogram, 1),
            self.spread,
        )
        self._preview()
        footer = row((self.earlier, 1), self.tables, self.cancel_button("Close"))
        self.fill(row((self.typed, 1), go), self.problem, row(*usual, gap=4), (result, 1), footer=footer)

    def _tables(self) -> list[TableDefinition]:
        """A campaign's runner is silenced when the campaign closes."""
        in_use = self.runner and isValid(self.runner) and not self.runner.signalsBlocked()
        return ruleset(self.runner.campaign).procedures.offered(TableDefinition) if self.runner and in_use else []

    def use_tables_of(self, runner: ActionRunner | None) -> None:
        self.runner = runner
        self.tables.setVisible(bool(tables := self._tables()))
        completer = QCompleter([table.name for table in tables], self)
        completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        self.typed.setCompleter(completer)

    def _offer_tables(self, table: TableDefinition | None = None) -> None:
        from app.ui.procedures.rolling import open_roll

        if self.runner and self._tables():
            dialog = open_roll(self.runner, table.id if table else "")
            if table:
                dialog.submit(False)

    def _complain(self, text: str) -> None:
        self.problem.setText(text or HINT)
        restyle(self.problem, "role", "bad" if text else "muted")
        restyle(self.typed, "wrong", bool(text))

    def _preview(self) -> None:
        """Half-typed dice are no mistake yet."""
        self._complain("")
        try:
            self._show(loose_distribution(self.typed.text().strip()), None)
        except BadInput:
            self.histogram.clear()
            self.spread.clear()
        self.total.setText("–")
        self.odds.setText("Not rolled yet.")
        self.faces.clear()

    def _show(self, spread: Distribution, total: int | None) -> None:
        self.histogram.show_roll(spread, total)
        most = "and up" if spread.most is None else f"to {_figure(spread.most)}"
        span = "About" if spread.sampled else f"From {_figure(spread.least)} {most},"
        self.spread.setText(f"{span} {_figure(spread.mean)} on average.")

    def roll(self, die: str = "") -> None:
        if die:
            self.typed.setText(die)
        die = self.typed.text().strip()
        self.typed.selectAll()
        self.typed.setFocus()
        if table := next((table for table in self._tables() if key(table.name) == key(die)), None):
            return self._offer_tables(table)
        dice = OpenDice(self.random)
        try:
            spread, total = loose_distribution(die), roll_loose(die, dice)
        except BadInput as error:
            return self._complain(str(error) if die else "Type some dice first, like 2d6+1.")
        self._complain("")
        remember("dice_box", die)
        self._show(spread, total)
        self.total.setText(f"{total:,}".replace("-", "−"))
        exactly = _odds(spread.between(total, total), spread.least == spread.most)
        at_least = _odds(spread.at_least(total), total == spread.least and not spread.sampled)
        at_most = _odds(spread.at_most(total), total == spread.most and not spread.sampled)
        about = "about " * spread.sampled
        self.odds.setText(f"Exactly this {about}{exactly} · at least {about}{at_least} · at most {about}{at_most}")
        more = f" and {len(dice.shown) - MOST_FACES:,} more" if len(dice.shown) > MOST_FACES else ""
        self.faces.setText(f"The dice: {', '.join(dice.shown[:MOST_FACES])}{more}")
        self.earlier.say(f"Before: {' · '.join(self.rolls)}" if self.rolls else "")
        self.rolls = [f"{die} = {self.total.text()}", *self.rolls][:MOST_EARLIER]
        return None


def open_dice_box(window: QWidget, runner: ActionRunner | None = None) -> DiceBox:
    """It stays open beside the window, and there is only ever one."""
    boxes: list[DiceBox] = list(window.findChildren(DiceBox))
    box = next(filter(DiceBox.isVisible, boxes), None) or DiceBox(window)
    box.use_tables_of(runner)
    box.show()
    box.activateWindow()
    box.typed.selectAll()
    box.typed.setFocus()
    return box
