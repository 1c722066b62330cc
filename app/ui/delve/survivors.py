"""The people on the return form: what the GM types about each, and what would come of it."""

from collections.abc import Callable, Collection, Mapping, Sequence

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QCheckBox, QLineEdit, QWidget

from app.ui.theme import em
from app.ui.widgets.actor import indented
from app.ui.widgets.table import CONTROL_ROW, Column, Table, Tone
from app.ui.widgets.text import restyle
from rules.dice import Roll, format_score, read_formula, total_of
from rules.money import money
from rules.morale import MoraleRules, checks_morale
from rules.numbers import read_whole
from rules.people import Person, Rank, Status
from rules.refusal import BadInput
from rules.settlement import Settlement, Survivor
from rules.words import percent

DIED, TREASURE, LEVEL, ROLLED = 1, 2, 4, 6  # the columns that hold controls


class SurvivorTable(Table[Person]):
    """Only what the GM can change is a widget, since each one is slow to make and to style."""

    changed = Signal()

    def __init__(self, went: Sequence[Person], rules: MoraleRules) -> None:
        super().__init__("Who went", self._columns(), lambda who: who.id)
        self.only_to_read()
        self.went, formula = went, read_formula(rules.die)
        self._roll = Roll("morale", "", formula.natural)
        self._outcomes: dict[int, Survivor] = {}
        self.died: dict[int, QCheckBox] = {}
        self.levels: dict[int, QCheckBox] = {}
        self.causes: dict[int, QLineEdit] = {}
        self.rolled: dict[int, QLineEdit] = {}
        self.level_anyway: set[int] = set()
        self.row_height = CONTROL_ROW
        self.show_rows(went)
        for index, who in enumerate(went):
            if who.status is Status.ACTIVE:
                self._add_controls(index, who, checks_morale(who, rules) and not formula.penetrating)

    def _columns(self) -> list[Column[Person]]:
        def of(text: Callable[[Survivor], str]) -> Callable[[Person], str]:
            return lambda who: text(self._outcomes[who.id]) if who.id in self._outcomes else ""

        def gone(who: Person) -> Tone:
            return "" if who.id in self._outcomes else "muted"

        return [
            Column("Who", lambda who: f"{indented(who)}, {who.calling}", 14.6, tone=gone),
            Column("Died", lambda who: "yes" * (who.status is Status.DEAD), 2.7, tone=gone),
            Column("Treasure", of(_coins), 10.6, True, of(_coins_explained)),
            Column("XP", of(_xp), 3.9, True, of(_xp_explained)),
            Column("Level up", lambda _: "", 4.6),
            Column("Morale", of(_morale), 8.6, tip=of(_morale_explained)),
            Column("Rolled", lambda _: "", 3.5),
            Column("", self._remark, tone=lambda who: "bad" if self.problem(who.id) else "muted"),
        ]

    def _add_controls(self, index: int, who: Person, rolls: bool) -> None:
        def add(control: QWidget, place: int, what: str) -> None:
            control.setAccessibleName(f"{who.name}: {what}")
            self.put(index, place, control)

        died = self.died[who.id] = QCheckBox()
        died.toggled.connect(lambda ticked: self._die(index, who, ticked))
        add(died, DIED, "died")
        if who.rank is not Rank.HENCHMAN:
            level = self.levels[who.id] = QCheckBox()
            level.toggled.connect(lambda ticked: self._level(who, ticked))
            add(level, LEVEL, "levels up")
        if rolls:
            rolled = self.rolled[who.id] = QLineEdit()
            rolled.setPlaceholderText(self._roll.die)
            rolled.setToolTip("What real dice showed. Leave it empty to roll when you settle up.")
            rolled.textChanged.connect(self.changed)
            add(rolled, ROLLED, "morale roll")

    def controls(self) -> list[QWidget]:
        """Down each column in turn, as the GM reads them out."""
        deaths = [each for who, died in self.died.items() for each in (died, self.causes.get(who)) if each]
        return [*deaths, *self.levels.values(), *self.rolled.values()]

    def _die(self, index: int, who: Person, died: bool) -> None:
        if died:
            cause = self.causes[who.id] = QLineEdit()
            cause.setAccessibleName(f"{who.name}: cause of death")
            cause.setPlaceholderText("How they died, for the chronicle")
            cause.setMaxLength(300)
            # It lies over the columns that only the living need.
            cause.setMinimumWidth(sum(self.columnWidth(place) for place in range(TREASURE, ROLLED + 1)) + em(0.2))
            self.put(index, TREASURE, cause)
            self.setTabOrder(self.died[who.id], cause)
            cause.setFocus(Qt.FocusReason.TabFocusReason)
        else:
            del self.causes[who.id]
            self.put(index, TREASURE, None)
        self.changed.emit()

    def _level(self, who: Person, ticked: bool) -> None:
        (self.level_anyway.add if ticked else self.level_anyway.discard)(who.id)
        self.changed.emit()

    def restore(self, deaths: Mapping[int, str], level_anyway: Collection[int], rolled: Mapping[int, str]) -> None:
        self.level_anyway = self.levels.keys() & level_anyway
        for who, died in self.died.items():
            died.setChecked(who in deaths)
        for fields, typed in ((self.causes, deaths), (self.rolled, rolled)):
            for who, field in fields.items():
                field.setText(typed.get(who, ""))

    @property
    def deaths(self) -> dict[int, str]:
        return {who: cause.text().strip() for who, cause in self.causes.items()}

    @property
    def morale_rolls(self) -> dict[int, int]:
        return {who: natural for who in self.rolled if not self.problem(who) and (natural := self._natural(who))}

    def _natural(self, person_id: int) -> int | None:
        typed = self.rolled[person_id].text().strip() if person_id in self.rolled else ""
        return self._roll.checked(read_whole(typed)) if typed and person_id not in self.causes else None

    def problem(self, person_id: int) -> str:
        try:
            self._natural(person_id)
        except BadInput as error:
            return str(error)
        return ""

    def show_settlement(self, settled: Settlement) -> None:
        self._outcomes = {outcome.person.id: outcome for outcome in settled.survivors}
        self.show_rows(self.went)
        for who, level in self.levels.items():
            outcome = self._outcomes.get(who)
            gains = outcome is not None and outcome.levels_up
            with QSignalBlocker(level):
                level.setChecked(gains)
            level.setEnabled(outcome is not None and (who in self.level_anyway or not gains))
            level.setText(f"to {outcome.person.level + 1}" if outcome and gains else "")
        for who, rolled in self.rolled.items():
            rolled.setEnabled(who in self._outcomes)
            restyle(rolled, "wrong", bool(self.problem(who)))

    def _remark(self, who: Person) -> str:
        if (outcome := self._outcomes.get(who.id)) is None:
            return who.fate
        remarks = [self.problem(who.id), outcome.portion.taken and f"takes {money(outcome.portion.taken)} in kind"]
        if outcome.stays is not None:
            remarks.append("stays" if outcome.stays else "leaves")
        if outcome.repairs:
            short = outcome.repairs_paid < outcome.repairs
            remarks.append(f"repairs {money(outcome.repairs)}" + f", pays {money(outcome.repairs_paid)}" * short)
        return "; ".join(str(remark) for remark in remarks if remark)


def _coins(outcome: Survivor) -> str:
    return "" if outcome.person.rank is Rank.HENCHMAN else money(outcome.portion.coins)


def _coins_explained(outcome: Survivor) -> str:
    coins, taken = outcome.portion.coins, outcome.portion.taken
    return f"A share of {money(coins + taken)}, less {money(taken)} for what they take." if taken else ""


def _xp(outcome: Survivor) -> str:
    return "" if outcome.person.rank is Rank.HENCHMAN else f"{outcome.xp:,}"


def _xp_explained(outcome: Survivor) -> str:
    bonus = f"With their {outcome.person.xp_bonus}% bonus. " if outcome.person.xp_bonus else ""
    return f"{bonus}One award stops 1 XP short of a second level." if _xp(outcome) else ""


def _morale(outcome: Survivor) -> str:
    terms = outcome.morale_terms
    return f"{total_of(terms)} or less, {percent(outcome.chance_to_stay)}" if terms else ""


def _morale_explained(outcome: Survivor) -> str:
    terms = outcome.morale_terms
    return f"{format_score(terms)}. Stays {outcome.chance_to_stay} of the time." if terms else ""
