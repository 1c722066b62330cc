"""A form derived from the fields of a struct."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any, Generic, TypeVar

from msgspec import NODEFAULT, Struct
from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCheckBox, QCompleter, QGridLayout, QLineEdit, QPlainTextEdit, QWidget

from app.ui.theme import em
from app.ui.widgets.compound import Compound
from app.ui.widgets.layout import STRETCH, column, row
from app.ui.widgets.picker import Picker
from app.ui.widgets.text import Label, no_mnemonic, restyle, tooltip
from rules.dice import Choices
from rules.fields import Field, Kind, fields_of
from rules.money import GP
from rules.refusal import BadInput, Refusal
from rules.sums import SUM

S = TypeVar("S", bound=Struct)
Sections = Mapping[str, Sequence[str]]  # field names under each heading, side by side
LONG_FORM = 5  # fields

LONG_TITLE = 30  # A GM's own questions may run on.


class FieldEditor(Compound):
    """The right control for one field, and under it what is wrong with it."""

    changed = Signal()

    def __init__(self, field: Field, choices: Sequence[tuple[Any, str]] | None = None) -> None:
        super().__init__()
        self.field = field
        self.total: Label | None = None  # made for the first sum
        self.control = self._control(choices)
        self.control.setAccessibleName(field.title)
        self.control.setToolTip(
            tooltip(field.help or "12, 3 gp 5 sp, or a sum like 1200+3x500" * (field.kind is Kind.MONEY))
        )
        self.wrong = False
        self._was: Any = None  # what `+100` adds to
        self._lines = column(self.control, gap=2)
        self.setLayout(self._lines)
        self.home = self.control
        self.changed.connect(self.show_problem)

    def _control(self, choices: Sequence[tuple[Any, str]] | None) -> Picker | QCheckBox | QPlainTextEdit | QLineEdit:
        field = self.field
        if choices is None and field.kind is Kind.CHOICE:
            choices = [(None, "")] * field.optional + [(member, str(member)) for member in field.type]
        if choices is not None:
            picker = Picker(field.title, choices)
            picker.currentIndexChanged.connect(self.changed)
            return picker
        if field.kind is Kind.SWITCH:
            switch = QCheckBox(no_mnemonic(field.title))
            switch.toggled.connect(self.changed)
            return switch
        if field.kind is Kind.PROSE:
            prose = QPlainTextEdit()
            prose.setTabChangesFocus(True)
            prose.setFixedHeight(em(6))
            prose.textChanged.connect(self.changed)
            return prose
        line = QLineEdit()
        line.setPlaceholderText("gp" if field.kind is Kind.MONEY else "")
        line.textChanged.connect(self.changed)
        if field.kind in (Kind.MONEY, Kind.WHOLE):
            line.textChanged.connect(lambda: self._show_total(line))
        return line

    def _show_total(self, line: QLineEdit) -> None:
        """What a sum comes to, at the end of its line."""
        total = ""
        if SUM.search(line.text()):
            with suppress(BadInput):
                value = self.value()
                if self.field.show(value).replace("−", "-") != line.text().replace("−", "-"):
                    coins = self.field.kind is Kind.MONEY
                    total = f"= {value / GP:,.2f}".removesuffix(".00") if coins else f"= {value:,}"
        if total and not self.total:
            self.total = Label("", "muted")
            line.setLayout(row(STRETCH, self.total, 6))
        if self.total:
            self.total.setText(total)
            line.setTextMargins(0, 0, self.total.sizeHint().width(), 0)

    def suggest(self, words: Sequence[str]) -> None:
        assert isinstance(self.control, QLineEdit)
        completer = QCompleter(list(words), self)
        completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        self.control.setCompleter(completer)

    def set_value(self, value: Any) -> None:
        if isinstance(self.control, Picker):
            if value is not None and value not in [known for known, _ in self.control.choices]:
                self.control.offer([*self.control.choices, (value, str(value))])
            self.control.pick(value)
        elif isinstance(self.control, QCheckBox):
            self.control.setChecked(bool(value))
        elif isinstance(self.control, QPlainTextEdit):
            self.control.setPlainText(self.field.show(value))
        else:
            self._was = value
            unset = self.field.kind is Kind.MONEY and value == self.field.default
            self.control.setText("" if unset else self.field.show(value))
            self.control.setCursorPosition(0)

    def value(self) -> Any:
        if isinstance(self.control, Picker):
            self.field.check(self.control.value)
            return self.control.value
        if isinstance(self.control, QCheckBox):
            return self.control.isChecked()
        typed = self.control.toPlainText() if isinstance(self.control, QPlainTextEdit) else self.control.text()
        return self.field.read_typed(typed, self._was)

    @cached_property
    def problem(self) -> Label:
        """Made when it is first needed, since a long form would open a fifth slower."""
        label = Label("", "bad", wrap=True)
        label.hide()
        self._lines.addWidget(label)
        return label

    def show_problem(self, problem: str = "") -> None:
        if problem or self.wrong:
            self.wrong = bool(problem)
            self.problem.setText(problem)
            self.problem.setVisible(self.wrong)
            restyle(self.control, "wrong", self.wrong)


class StructForm(Compound, Generic[S]):
    """`start` is a struct to edit, or the type of a new one. Fields left out of `sections` keep their first values."""

    changed = Signal()

    def __init__(self, start: S | type[S], choices: Choices | None = None, sections: Sections | None = None) -> None:
        super().__init__()
        self._type: type[S] = start if isinstance(start, type) else type(start)
        fields = {field.name: field for field in fields_of(self._type)}
        self.start = {
            name: field.default if isinstance(start, type) else getattr(start, name) for name, field in fields.items()
        }
        self.editors: dict[str, FieldEditor] = {}
        columns = []
        for title, names in (sections or {"": list(fields)}).items():
            lines = QGridLayout()
            lines.setColumnStretch(1, 1)
            lines.setHorizontalSpacing(10)
            lines.setVerticalSpacing(6)
            for name in names:
                self._add(lines, FieldEditor(fields[name], (choices or {}).get(name)))
            columns.append((column(*([Label(title, "heading")] if title.strip() else []), lines, STRETCH), 1))
        self.setLayout(row(*columns, gap=em(2)))
        if self.editors:
            self.home = next(iter(self.editors.values()))

    def _add(self, lines: QGridLayout, editor: FieldEditor) -> None:
        field = editor.field
        self.editors[field.name] = editor
        if self.start[field.name] is not NODEFAULT:
            editor.set_value(self.start[field.name])
        editor.changed.connect(self.changed)
        line = lines.rowCount()
        if isinstance(editor.control, QCheckBox):
            lines.addWidget(editor, line, 0, 1, 2)
        else:
            title = Label(field.title, wrap=len(field.title) > LONG_TITLE)
            title.setToolTip(tooltip(field.help))
            title.setMinimumHeight(em(2.1))
            lines.addWidget(title, line, 0, Qt.AlignmentFlag.AlignTop)
            lines.addWidget(editor, line, 1)

    @property
    def is_long(self) -> bool:
        """Whether it would be a nuisance to fill in twice."""
        return len(self.editors) >= LONG_FORM or any(each.field.kind is Kind.PROSE for each in self.editors.values())

    def peek(self, *, mark: bool = False) -> S | None:
        """What is typed, or None while something is wrong. With `mark`, each wrong field says so."""
        values, fine = dict(self.start), True
        for name, editor in self.editors.items():
            try:
                values[name] = editor.value()
            except BadInput as error:
                fine = False
                if mark:
                    editor.show_problem(str(error))
        return self._type(**values) if fine else None

    def value(self) -> S | None:
        """For submitting: marks what is wrong and puts the cursor there."""
        value = self.peek(mark=True)
        if value is None:
            next(editor for editor in self.editors.values() if editor.wrong).setFocus()
        return value

    def show_refusal(self, refusal: Refusal) -> bool:
        """Whether it was about one of these fields."""
        if editor := self.editors.get(refusal.field):
            editor.show_problem(refusal.reason)
            editor.setFocus()
        return editor is not None


def align_titles(*forms: QWidget) -> None:
    """Forms above one another read as one if their titles are of one width."""
    labels = [child for form in forms for child in form.children() if isinstance(child, Label)]
    widest = max((label.sizeHint().width() for label in labels), default=0)
    for label in labels:
        label.setMinimumWidth(widest)
