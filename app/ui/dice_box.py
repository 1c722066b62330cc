"""A box for any other roll: the result, and how likely it was."""

from fractions import Fraction
from functools import lru_cache, partial
from random import Random
from typing import Any

from msgspec import structs
from PySide6.QtCore import QEvent, QRectF, Qt
from PySide6.QtGui import QColor, QHelpEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QLineEdit, QToolTip, QWidget

from app.ui.preferences import recall, remember
from app.ui.theme import colours, em, serif
from app.ui.widgets.dialog import Dialog
from app.ui.widgets.layout import card, column, row
from app.ui.widgets.text import ElidedLabel, Label, button, restyle, tooltip
from rules.dice import Formula, Question, Roll, read_formula
from rules.distribution import Distribution, TotalsRange
from rules.refusal import BadInput
from rules.rollers import RandomDice
from rules.words import percent

USUAL = ("d4", "d6", "2d6", "3d6", "d8", "d10", "d12", "d20", "d%")
HINT = "Like 2d6+1, 1d6x100, 1d4p or d%. Enter rolls."
MOST_BARS = 100
MOST_FACES = 40
MOST_EARLIER = 8
distribution = lru_cache(maxsize=8)(Distribution)


class OpenDice(RandomDice):
    """Rolls the dice one by one, and keeps what each showed."""

    def __init__(self, random: Random) -> None:
        super().__init__(random)
        self.faces: list[int] = []

    def answer(self, question: Question) -> Any:
        assert isinstance(question, Roll)
        roll_one = partial(super().answer, structs.replace(question, number=1))
        faces = [roll_one() for _ in range(question.number)]
        self.faces += faces
        return sum(faces)


def _figure(number: float) -> str:
    return f"{number:,.1f}".removesuffix(".0").replace("-", "−")


def _odds(chance: float, certain: bool = False) -> str:
    """Whatever is asked about can happen, however far into a tail it lies."""
    return percent(Fraction(1 if certain else min(max(round(chance, 12), 1e-12), 1 - 1e-12)))


class Histogram(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.formula = Formula(1, 1)
        self.bars: list[TotalsRange] = []
        self.natural: int | None = None
        self.setAccessibleName("Distribution")
        self.setMinimumHeight(max(em(9), 150))

    def show_roll(self, formula: Formula, natural: int | None) -> None:
        spread = distribution(formula)
        self.formula, self.natural = formula, natural
        self.bars = spread.bars(MOST_BARS, round(spread.mean) if natural is None else natural)
        self.update()

    def clear(self) -> None:
        self.bars = []
        self.update()

    def _totals(self, bar: TotalsRange) -> str:
        return " to ".join(_figure(self.formula.total(natural)) for natural in sorted({bar.least, bar.most}))

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and self.bars:
            bar = self.bars[min(event.pos().x() * len(self.bars) // self.width(), len(self.bars) - 1)]
            chance = _odds(bar.chance, len(self.bars) == 1)
            QToolTip.showText(event.globalPos(), tooltip(f"{self._totals(bar)}: {chance}"), self)
            return True
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.bars:
            return
        tones, line, width = colours(), em(1.4), self.width() / len(self.bars)
        floor, tallest = self.height() - line, max(bar.chance for bar in self.bars)
        labels = [_figure(self.formula.total(bar.least)) for bar in self.bars]
        room = max(map(self.fontMetrics().horizontalAdvance, (labels[0], labels[-1]))) + em(0.8)
        every = next(step for step in (1, 2, 5, 10, 20, 50, MOST_BARS) if step * width >= room or step == MOST_BARS)
        with QPainter(self) as painter:
            for index, bar in enumerate(self.bars):
                rolled = self.natural is not None and bar.least <= self.natural <= bar.most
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

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, "Dice box", 40)
        self.random = Random()
        self.rolls: list[str] = []
        self.typed = QLineEdit(recall("dice_box", str, "2d6"))
        self.typed.setAccessibleName("Dice")
        self.typed.setMaxLength(60)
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
        footer = row((self.earlier, 1), self.cancel_button("Close"))
        self.fill(row((self.typed, 1), go), self.problem, row(*usual, gap=4), (result, 1), footer=footer)

    def _complain(self, text: str) -> None:
        self.problem.setText(text or HINT)
        restyle(self.problem, "role", "bad" if text else "muted")
        restyle(self.typed, "wrong", bool(text))

    def _preview(self) -> None:
        """Half-typed dice are no mistake yet."""
        self._complain("")
        try:
            self._show(read_formula(self.typed.text()), None)
        except BadInput:
            self.histogram.clear()
            self.spread.clear()
        self.total.setText("–")
        self.odds.setText("Not rolled yet.")
        self.faces.clear()

    def _show(self, formula: Formula, natural: int | None) -> None:
        spread = distribution(formula)
        self.histogram.show_roll(formula, natural)
        most = "and up" if spread.most is None else f"to {_figure(formula.total(spread.most))}"
        mean = _figure(spread.mean * formula.times + formula.plus)
        self.spread.setText(f"From {_figure(formula.total(spread.least))} {most}, {mean} on average.")

    def roll(self, die: str = "") -> None:
        if die:
            self.typed.setText(die)
        die = self.typed.text().strip()
        self.typed.selectAll()
        self.typed.setFocus()
        try:
            formula = read_formula(die or "?")
        except BadInput as error:
            return self._complain(str(error) if die else "Type some dice first, like 2d6+1.")
        self._complain("")
        remember("dice_box", die)
        dice, spread = OpenDice(self.random), distribution(formula)
        total = dice.roll(die, "dice box", "Dice box")
        natural = (total - formula.plus) // formula.times
        self._show(formula, natural)
        self.total.setText(f"{total:,}".replace("-", "−"))
        exactly = _odds(spread.between(natural, natural), spread.least == spread.most)
        at_least = _odds(spread.at_least(natural), natural == spread.least)
        at_most = _odds(spread.at_most(natural), natural == spread.most)
        self.odds.setText(f"Exactly this {exactly} · at least {at_least} · at most {at_most}")
        more = f" and {len(dice.faces) - MOST_FACES:,} more" if len(dice.faces) > MOST_FACES else ""
        self.faces.setText(f"The dice: {', '.join(map(str, dice.faces[:MOST_FACES]))}{more}")
        self.earlier.say(f"Before: {' · '.join(self.rolls)}" if self.rolls else "")
        self.rolls = [f"{die} = {self.total.text()}", *self.rolls][:MOST_EARLIER]
        return None


def open_dice_box(window: QWidget) -> DiceBox:
    """It stays open beside the window, and there is only ever one."""
    boxes: list[DiceBox] = list(window.findChildren(DiceBox))
    box = next(filter(DiceBox.isVisible, boxes), None) or DiceBox(window)
    box.show()
    box.activateWindow()
    box.typed.selectAll()
    box.typed.setFocus()
    return box
