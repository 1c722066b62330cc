"""Puts one of the Dice port's questions to the GM."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit, QWidget

from app.ui.action_runner import PendingQuestion
from app.ui.theme import em
from app.ui.widgets.dialog import Dialog
from app.ui.widgets.form import StructForm
from app.ui.widgets.layout import STRETCH, Part, on_key, row
from app.ui.widgets.table import Column, Table
from app.ui.widgets.text import Label, button, restyle
from rules.dice import Blanks, Choice, Option, Roll, format_terms
from rules.numbers import read_whole
from rules.refusal import BadInput
from rules.rollers import Ask, Tape

ROLLS_SHOWN = 4
OPTIONS_SHOWN = 14
DRAWBACK_WIDTH = 15  # ems
SECRET = "A secret roll: keep it behind your screen."


class Prompt(Dialog):
    """Accepted means that the tape has changed, and the action should run again."""

    manual_page = "guide.md#dice-refusals-and-mistakes"

    def __init__(self, parent: QWidget, ask: Ask, tape: Tape) -> None:
        question = self.question = ask.question
        options = question.options if isinstance(question, Choice) else ()
        detailed, flawed = any(each.detail for each in options), any(each.drawback for each in options)
        title, _, more = question.label.partition(". ")
        super().__init__(parent, title, (58 if detailed else 34) + DRAWBACK_WIDTH * flawed)
        self.tape = tape
        self._buttons: list[Part] = []
        self._answer: Callable[[], None]
        if isinstance(question, Roll):
            body, focus = self._roll(question)
        elif isinstance(question, Choice):
            body, focus = self._choice(question, detailed, flawed)
        else:
            body, focus = self._blanks(question)
        go = button("OK", self._answer, primary=True)
        go.setDefault(True)
        if not isinstance(question, Roll):  # There it rolls the rest.
            on_key(self, "Ctrl+Return; Ctrl+Enter", self._answer)
        back = [button("Back", self._back, tip="Alt+Left")] if tape.can_go_back else []
        if back:
            on_key(self, "Alt+Left", self._back)
        lines = [*[f"It is {ask.date}."] * bool(ask.date), *map(str, ask.rolled[-ROLLS_SHOWN:])]
        so_far = [Label(line, "muted", wrap=True) for line in lines]
        more_label = [Label(more, wrap=True)] if more else []
        more_label += [Label(SECRET, "bad", wrap=True)] * (ask.secret and isinstance(question, Roll))
        self.fill(*so_far, *more_label, *body, footer=row(*back, *self._buttons, STRETCH, self.cancel_button(), go))
        focus.setFocus(Qt.FocusReason.TabFocusReason)

    def _give(self, answer: object) -> None:
        self.tape.give(answer)
        self.accept()

    def _back(self) -> None:
        self.tape.back()
        self.accept()

    def _roll(self, roll: Roll) -> tuple[list[Part], QWidget]:
        typed, problem = QLineEdit(), Label("Type what the dice show, or press Enter and the app rolls.", "muted")
        typed.setAccessibleName(f"Natural total of {roll.die}")
        typed.setPlaceholderText("{}–{}".format(*roll.dice.span))
        typed.setFixedWidth(em(6))
        problem.setWordWrap(True)

        def answer() -> None:
            if not typed.text().strip():
                self.tape.roll_for_the_gm(roll)
                return self.accept()
            try:
                return self._give(roll.checked(read_whole(typed.text())))
            except BadInput as error:
                problem.setText(str(error))
                restyle(problem, "role", "bad")
                return typed.selectAll()

        def roll_the_rest() -> None:
            self.tape.table_rolls = False
            answer()

        self._answer = answer
        self._buttons.append(button("Roll the rest", roll_the_rest, tip="The app rolls the rest (Ctrl+Enter)"))
        on_key(self, "Ctrl+Return; Ctrl+Enter", roll_the_rest)
        after = Label(f"{format_terms(roll.terms)} {f'({roll.needs})' if roll.needs else ''}".strip(), wrap=True)
        return [row(Label(f"Roll {roll.die}", "heading"), typed, (after, 1)), problem], typed

    def _choice(self, choice: Choice, detailed: bool, flawed: bool) -> tuple[list[Part], QWidget]:
        widest = max(self.fontMetrics().horizontalAdvance(option.label) for option in choice.options) / em(1)
        columns = [Column[Option]("", lambda option: option.label, min(widest + 2, 24) if detailed else 0)]
        columns += [Column[Option]("", lambda option: option.detail, tone=lambda _: "muted")] * detailed
        columns += [
            Column[Option]("", lambda option: option.drawback, DRAWBACK_WIDTH, True, tone=lambda _: "bad")
        ] * flawed
        options = Table("Options", columns, lambda option: option.key)
        options.setHeaderHidden(True)
        options.show_rows(choice.options)
        options.setFixedHeight(em(1.85) * min(len(choice.options), OPTIONS_SHOWN) + 6)
        self._answer = lambda: self._give((options.current or choice.options[0]).key)
        options.opened.connect(self._answer)
        return [options], options

    def _blanks(self, blanks: Blanks) -> tuple[list[Part], QWidget]:
        form = StructForm(blanks.start, blanks.choices)
        self._answer = lambda: self.fit() if (value := form.value()) is None else self._give(value)
        if preset := blanks.preset:

            def answer_with_preset() -> None:
                for name, value in preset.values.items():
                    form.editors[name].set_value(value)
                self._answer()

            self._buttons.append(button(f"{preset.label}  ({preset.key})", answer_with_preset))
            on_key(self, preset.key, answer_with_preset)
        return [form], form


def put_question(parent: QWidget, pending: PendingQuestion) -> None:
    prompt = Prompt(parent, pending.ask, pending.tape)
    prompt.accepted.connect(lambda: pending.on_answer())
    prompt.rejected.connect(lambda: pending.on_cancel and pending.on_cancel())
    prompt.open()
