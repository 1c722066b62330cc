"""A form for what a procedure asks."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any

from PySide6.QtCore import Signal

from app.ui.widgets.compound import Compound
from app.ui.widgets.form import FieldEditor
from app.ui.widgets.layout import column
from app.ui.widgets.text import Label
from rules.fields import Copper, Line, about, between, describe
from rules.procedures.definitions import AskDefinition, AskKind
from rules.procedures.situation import AskedItem, Value
from rules.refusal import BadInput
from rules.words import capital

TYPES: dict[AskKind, Any] = {
    AskKind.NUMBER: Annotated[int, between(-1_000_000_000, 1_000_000_000)],
    AskKind.MONEY: Copper,
    AskKind.TEXT: Line,
}


class AnswersForm(Compound):
    """Each question stands above its answer, since a GM's questions may be long."""

    changed = Signal()

    def __init__(
        self, asks: Sequence[AskDefinition], items: Sequence[AskedItem] = (), start: Mapping[str, Value] | None = None
    ) -> None:
        super().__init__()
        self.editors: dict[str, FieldEditor] = {}
        self.setLayout(lines := column(gap=6))
        for ask in asks:
            title = ask.label or capital(ask.name.replace("_", " "))
            choices: list[tuple[Any, str]] | None = None
            if ask.kind not in TYPES:
                choices = [(label, label) for label in ask.choices] if ask.choices else [(it, it.name) for it in items]
            annotation = Annotated[TYPES.get(ask.kind, bool), about(title)]  # type: ignore[valid-type]
            editor = self.editors[ask.name] = FieldEditor(describe(ask.name, annotation), choices)
            if start and ask.name in start and (choices is None or start[ask.name] in dict(choices)):
                editor.set_value(start[ask.name])
            editor.changed.connect(self.changed)
            lines.addLayout(column(Label(title, wrap=True), editor, gap=2))
        self.home = next(iter(self.editors.values()), None)

    def given(self, *, mark: bool = False) -> dict[str, Value] | None:
        """As `situation.answers` takes them, or None while one is wrong. With `mark`, each wrong one says so."""
        values = {}
        for name, editor in self.editors.items():
            try:
                values[name] = editor.value()
            except BadInput as error:
                if mark:
                    editor.show_problem(str(error))
        return values if len(values) == len(self.editors) else None
