"""One person's line on the return form: what the GM types, and what would come of it."""

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QCheckBox, QGridLayout, QLineEdit, QWidget

from app.ui.theme import em
from app.ui.widgets.layout import boxed, row
from app.ui.widgets.text import Line, restyle
from app.views.delve import Outcome
from rules.dice import Roll, read_formula, spell_score, total_of
from rules.money import money
from rules.morale import MoraleRules, checks_morale
from rules.numbers import read_whole
from rules.people import Person, Rank
from rules.refusal import BadInput
from rules.words import percent

# Title, width in ems (0 takes the rest), and whether it is a number.
COLUMNS = (
    ("Who", 15, False),
    ("Died", 2.8, False),
    ("Treasure", 9.5, True),
    ("XP", 4.6, True),
    ("Level up", 7, False),
    ("Morale", 9.5, False),
    ("Rolled", 4, False),
    ("", 0, False),
)
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


class DelverLine(QObject):
    changed = Signal()

    def __init__(self, who: Person, rules: MoraleRules, grid: QGridLayout) -> None:
        super().__init__(grid)
        self.who = who
        formula = read_formula(rules.die)
        self._roll = Roll("morale", "", formula.number, formula.sides)
        self._rolls = checks_morale(who, rules) and not formula.penetrating
        name = Line("", "strong" if who.rank is Rank.CHARACTER else "")
        name.say(f"{'' if who.rank is Rank.CHARACTER else '    '}{who.name}, {who.calling}")
        self.died, self.level, self.cause, self.rolled = QCheckBox(), QCheckBox(), QLineEdit(), QLineEdit()
        self.coins, self.xp, self.morale, self.remark = Line(), Line(), Line(), Line("", "muted")
        self.cause.setPlaceholderText("How they died, for the chronicle")
        self.cause.setMaxLength(300)
        self.rolled.setPlaceholderText(self._roll.die)
        self.rolled.setFixedWidth(em(4))
        self.rolled.setToolTip("What real dice showed. Leave it empty to roll when you settle up.")
        self.coins.setAlignment(RIGHT)
        self.xp.setAlignment(RIGHT)
        for control, what in (
            (self.died, "died"),
            (self.cause, "cause of death"),
            (self.level, "levels up"),
            (self.rolled, "morale roll"),
        ):
            control.setAccessibleName(f"{who.name}: {what}")
        line = grid.rowCount()
        self._living: list[QWidget] = [self.coins, self.xp, self.level, self.morale, self.rolled, self.remark]
        for place, widget in enumerate([name, self.died, *self._living]):
            grid.addWidget(widget, line, place)
        self._epitaph = boxed(row(self.cause))
        grid.addWidget(self._epitaph, line, 2, 1, len(self._living))
        grid.setRowMinimumHeight(line, em(2.15))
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

    def show_outcome(self, outcome: Outcome | None) -> None:
        """None for the dead."""
        self._epitaph.setVisible(outcome is None)
        shares = self.who.rank is not Rank.HENCHMAN
        for widget in self._living:
            widget.setVisible(outcome is not None and {self.level: shares, self.rolled: self._rolls}.get(widget, True))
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
        self.morale.say(target, f"{spell_score(terms)}. Stays {outcome.chance_to_stay} of the time." if terms else "")
        self._remark(outcome)

    def _remark(self, outcome: Outcome) -> None:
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
