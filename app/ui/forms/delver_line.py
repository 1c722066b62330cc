"""One person's line on the return form: what the GM types, and what would come of it."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCheckBox, QHBoxLayout, QLineEdit, QWidget

from app.ui.theme import em
from app.ui.widgets.layout import row
from app.ui.widgets.text import ElidedLabel, Label, restyle
from app.views.delve import Survivor
from rules.dice import Roll, format_score, read_formula, total_of
from rules.money import money
from rules.morale import MoraleRules, checks_morale
from rules.numbers import read_whole
from rules.people import Person, Rank
from rules.refusal import BadInput
from rules.words import percent

WIDTHS = {"Who": 15.5, "Died": 2.6, "Treasure": 9.5, "XP": 4, "Level up": 4.8, "Morale": 8.4, "Rolled": 3.6}
NUMBERS = ("Treasure", "XP")
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


def _lined_up(*cells: QWidget) -> QHBoxLayout:
    """In the columns of WIDTHS. The last cell takes the rest."""
    for cell, (title, width) in zip(cells, WIDTHS.items(), strict=False):
        cell.setFixedWidth(em(width))
        if title in NUMBERS and isinstance(cell, Label):
            cell.setAlignment(RIGHT)
    return row(*cells[:-1], (cells[-1], 1), gap=em(1.1))


def titles() -> QHBoxLayout:
    return _lined_up(*(Label(title, "muted") for title in (*WIDTHS, "")))


class DelverLine(QWidget):
    changed = Signal()

    def __init__(self, who: Person, rules: MoraleRules) -> None:
        super().__init__()
        self.who = who
        formula = read_formula(rules.die)
        self._roll = Roll("morale", "", formula.number, formula.sides)
        self._rolls = checks_morale(who, rules) and not formula.penetrating
        name = ElidedLabel("", "strong" if who.rank is Rank.CHARACTER else "")
        name.say(f"{'' if who.rank is Rank.CHARACTER else '    '}{who.name}, {who.calling}")
        self.died, self.level, self.cause, self.rolled = QCheckBox(), QCheckBox(), QLineEdit(), QLineEdit()
        self.coins, self.xp, self.morale, self.remark = (
            ElidedLabel(),
            ElidedLabel(),
            ElidedLabel(),
            ElidedLabel("", "muted"),
        )
        self.cause.setPlaceholderText("How they died, for the chronicle")
        self.cause.setMaxLength(300)
        self.rolled.setPlaceholderText(self._roll.die)
        self.rolled.setToolTip("What real dice showed. Leave it empty to roll when you settle up.")
        for control, what in (
            (self.died, "died"),
            (self.cause, "cause of death"),
            (self.level, "levels up"),
            (self.rolled, "morale roll"),
        ):
            control.setAccessibleName(f"{who.name}: {what}")
        level, rolled = (
            self.level if who.rank is not Rank.HENCHMAN else ElidedLabel(),
            self.rolled if self._rolls else ElidedLabel(),
        )
        self._living: list[QWidget] = [self.coins, self.xp, level, self.morale, rolled, self.remark]
        self.setLayout(line := _lined_up(name, self.died, *self._living))
        line.addWidget(self.cause, 1)
        self.setFixedHeight(em(2.18))
        self.level_anyway = False
        self.died.toggled.connect(self._die)
        self.level.clicked.connect(self._level)
        self.rolled.textChanged.connect(self.changed)

    def _die(self) -> None:
        self.changed.emit()
        if self.died.isChecked():
            self.cause.setFocus()

    def _level(self, ticked: bool) -> None:
        self.level_anyway = ticked
        self.changed.emit()

    def natural(self) -> int | None:
        typed = self.rolled.text().strip()
        return self._roll.checked(read_whole(typed)) if typed and not self.died.isChecked() else None

    def problem(self) -> str:
        try:
            self.natural()
        except BadInput as error:
            return str(error)
        return ""

    def show_outcome(self, outcome: Survivor | None) -> None:
        """None for the dead."""
        self.cause.setVisible(outcome is None)
        shares = self.who.rank is not Rank.HENCHMAN
        for widget in self._living:
            widget.setVisible(outcome is not None)
        if outcome is None:
            return
        self.coins.say(money(outcome.coins) if shares else "")
        bonus = f"With their {self.who.xp_bonus}% bonus. " if self.who.xp_bonus else ""
        self.xp.say(f"{outcome.xp:,}" if shares else "", f"{bonus}One award stops 1 XP short of a second level.")
        self.level.setChecked(outcome.levels_up)
        self.level.setEnabled(self.level_anyway or not outcome.levels_up)
        self.level.setText(f"to {self.who.level + 1}" if outcome.levels_up else "")
        terms = outcome.morale_terms
        target = f"{total_of(terms)} or less, {percent(outcome.chance_to_stay)}" if terms else ""
        self.morale.say(target, f"{format_score(terms)}. Stays {outcome.chance_to_stay} of the time." if terms else "")
        self._remark(outcome)

    def _remark(self, outcome: Survivor) -> None:
        problem = self.problem()
        remarks = [problem] if problem else []
        if outcome.stays is not None:
            remarks.append("stays" if outcome.stays else "leaves")
        if outcome.repairs:
            short = outcome.repairs_paid < outcome.repairs
            remarks.append(f"repairs {money(outcome.repairs)}" + f", pays {money(outcome.repairs_paid)}" * short)
        self.remark.say("; ".join(remarks))
        restyle(self.remark, "role", "bad" if problem else "muted")
        restyle(self.rolled, "wrong", bool(problem))
