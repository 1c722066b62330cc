"""The fields of one definition, beside its steps or rows."""

from collections.abc import Callable
from typing import Any

from msgspec import structs
from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from app.ui.house_rules.procedures.asks import AskList
from app.ui.house_rules.procedures.code import CodeBox
from app.ui.theme import em
from app.ui.widgets.form import FieldEditor
from app.ui.widgets.layout import boxed, column
from app.ui.widgets.text import Label, tooltip
from rules.fields import Field, Kind
from rules.procedures.completion import Lexicon
from rules.procedures.definitions import AskingProcedure, Definition, EventDefinition, Occasion
from rules.procedures.shapes import FORMULA_FIELDS, simple_fields
from rules.refusal import BadInput
from rules.words import capital

ORDER = (
    "dice", "when", "every", "for", "cost", "days", "asks", "who", "why_not",
    "once", "takes_turn", "once_a_session", "for_others", "occupies", "secret", "about",
)  # fmt: skip
LETTERS_A_LINE = 32
TITLES = {"every": "Every so many days"}
WHEN = [(None, "Every so many days"), *((occasion, f"When a {occasion}") for occasion in Occasion)]


class DefinitionFields(QWidget):
    """What is typed goes into the definition as it stands, and is judged with the rest."""

    changed = Signal()

    def __init__(self, definition: Definition, lexicon: Callable[[], Lexicon]) -> None:
        super().__init__()
        self._fields = simple_fields(type(definition))
        self.controls: dict[str, CodeBox | FieldEditor | AskList] = {}
        self._lines: dict[str, QWidget] = {}
        self.setLayout(lines := column(gap=7))
        for spelling in ORDER:
            if spelling == "asks" and isinstance(definition, AskingProcedure):
                self.controls[spelling] = asks = AskList(definition.asks)
                asks.changed.connect(self.changed)
                lines.addWidget(asks)
            elif field := self._fields.get(spelling):
                control = self.controls[spelling] = self._control(field, getattr(definition, field.name), lexicon)
                title = [] if field.kind is Kind.SWITCH else [Label(TITLES.get(spelling, field.title))]
                self._lines[spelling] = boxed(column(*title, control, gap=2))
                lines.addWidget(self._lines[spelling])
        lines.addStretch(1)
        self.changed.connect(self._hide_what_is_unused)
        self._hide_what_is_unused()

    def _control(self, field: Field, value: Any, lexicon: Callable[[], Lexicon]) -> CodeBox | FieldEditor:
        if field.name in (*FORMULA_FIELDS, "why_not"):
            is_text = field.name == "why_not"
            lines = 2 if is_text or len(value) > LETTERS_A_LINE else 1
            box = CodeBox(field.title, "text" if is_text else "formula", lexicon, field.most or 0, lines)
            box.set_text(value)
            box.setToolTip(tooltip(field.help))
            box.setPlaceholderText({"cost": "Free", "who": "Anyone"}.get(field.name, ""))
            box.edited.connect(self.changed)
            return box
        scopes = [(member, capital(member)) for member in field.type] if field.name == "scope" else None
        editor = FieldEditor(field, WHEN if field.name == "when" else scopes)
        editor.set_value(value)
        if field.kind is Kind.PROSE:
            editor.control.setFixedHeight(em(5))
        elif isinstance(editor.control, QLineEdit):
            editor.control.setMaxLength(field.most if field.kind is Kind.TEXT and field.most else 20)
        editor.changed.connect(self.changed)
        return editor

    def _value(self, spelling: str) -> Any:
        control = self.controls[spelling]
        if isinstance(control, CodeBox):
            return control.toPlainText()
        if isinstance(control, AskList):
            return control.asks
        try:
            return control.value()
        except BadInput as error:
            control.show_problem(str(error))
            return {"dice": " ", "about": ""}.get(spelling)  # which the check then refuses, if it matters

    def applied_to(self, definition: Definition) -> Definition:
        names = {spelling: field.name for spelling, field in self._fields.items()}
        values = {names.get(spelling, spelling): self._value(spelling) for spelling in self.controls}
        if isinstance(definition, EventDefinition) and values["when"]:
            values["every"] = None
        return structs.replace(definition, **values)

    def show_value(self, spelling: str, text: str) -> None:
        """Emits nothing."""
        control = self.controls[spelling]
        if isinstance(control, CodeBox):
            control.set_text(text)
        elif isinstance(control, FieldEditor) and self._value(spelling) != text:
            with QSignalBlocker(control):
                control.set_value(text)

    def _hide_what_is_unused(self) -> None:
        if "when" in self.controls:
            self._lines["every"].setVisible(self._value("when") is None)
        if "who" in self.controls:
            self._lines["why_not"].setVisible(bool(self._value("who").strip() or self._value("why_not")))
