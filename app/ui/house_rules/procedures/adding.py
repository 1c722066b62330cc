"""Add a step: every step in plain words, with blanks to fill."""

from collections.abc import Callable, Mapping, Sequence

from PySide6.QtWidgets import QStackedWidget, QWidget

from app.ui.house_rules.procedures.code import CodeBox
from app.ui.theme import em
from app.ui.widgets.dialog import Dialog
from app.ui.widgets.layout import STRETCH, boxed, card, column, row
from app.ui.widgets.picker import Picker
from app.ui.widgets.table import Column, Heading, Table
from app.ui.widgets.text import Label, button
from rules.procedures.completion import Lexicon
from rules.procedures.parsing import parse_line
from rules.procedures.step_forms import OPENINGS, STEP_FORMS, Filling, StepForm
from rules.procedures.syntax import Misreading

NOTHING_TO_PICK = {
    Filling.TABLE: "There are no tables yet. Make one with New, in the list of procedures.",
    Filling.HOLDING: "There are no holdings yet. Make one with New, in the list of procedures.",
    Filling.CATEGORY: "The market has no categories.",
    Filling.ITEM: "First add an ask of the kind “item”, so that there is an item to name.",
}
Lists = Mapping[Filling, Sequence[str]]


class _Blanks(QWidget):
    def __init__(
        self, form: StepForm, lists: Lists, lexicon: Callable[[], Lexicon], changed: Callable[[], None]
    ) -> None:
        super().__init__()
        self.form = form
        self.controls: list[Picker | CodeBox] = []
        self.setLayout(lines := column())
        for blank in form.blanks:
            control: Picker | CodeBox
            if blank.filling in NOTHING_TO_PICK:
                control = Picker(blank.title, [(name, name) for name in lists[blank.filling]])
                control.currentIndexChanged.connect(lambda: changed())
            else:
                control = CodeBox(blank.title, "text" if blank.filling is Filling.TEXT else "formula", lexicon, 1000)
                control.setPlaceholderText(f"such as {blank.example}")
                control.edited.connect(changed)
            self.controls.append(control)
            lines.addLayout(column(Label(blank.title + " (optional)" * blank.optional), control, gap=2))
        if form.help:
            lines.addWidget(Label(form.help, "muted", wrap=True))
        lines.addStretch(1)

    def _typed(self) -> list[str]:
        return [each.value or "" if isinstance(each, Picker) else each.toPlainText() for each in self.controls]

    def written(self) -> str:
        """An empty blank shows as dots."""
        pairs = zip(self.form.blanks, self._typed(), strict=True)
        return self.form.written([text if text.strip() or blank.optional else "…" for blank, text in pairs])

    def missing(self) -> tuple[str, QWidget] | None:
        for blank, text, control in zip(self.form.blanks, self._typed(), self.controls, strict=True):
            if not text.strip() and not blank.optional:
                return NOTHING_TO_PICK.get(blank.filling, f"Fill in “{blank.title}”."), control
        return None


class AddStepDialog(Dialog):
    manual_page = "procedures.md#steps-by-example"

    def __init__(self, box: CodeBox, lists: Lists, lexicon: Callable[[], Lexicon]) -> None:
        super().__init__(box, "Add a step", 56, 42)
        self._box, self._lists, self._lexicon = box, lists, lexicon
        self._made: dict[StepForm, _Blanks] = {}
        self.steps: Table[StepForm] = Table("Steps to add", [Column("", lambda form: form.title)], lambda form: form)
        self.steps.setHeaderHidden(True)
        self.steps.setFixedWidth(em(19))
        self.when = Picker("When", [(opening, opening.title) for opening in OPENINGS])
        self._step_pages, self._when_pages = QStackedWidget(), QStackedWidget()
        self.heading, self.line, self.problem = Label("", "heading"), Label(wrap=True), Label("", "bad", wrap=True)
        self.line.setAccessibleName("The step")
        self._add = button("Add", self._finish, primary=True)
        self._add.setDefault(True)
        blanks = column(
            self.heading,
            (self._step_pages, 1),
            column(Label("When"), self.when, gap=2),
            self._when_pages,
            card(Label("It is written like this", "muted"), self.line, gap=2),
            self.problem,
        )
        self.steps.picked.connect(self._show)
        self.steps.opened.connect(self._go_on)
        self.when.currentIndexChanged.connect(self._show)
        rows: list[StepForm | Heading] = []
        for title, forms in STEP_FORMS.items():
            rows += [Heading(title), *forms]
        self.steps.show_rows(rows)
        self.fill(
            (row(self.steps, (boxed(blanks), 1), gap=16), 1), footer=row(STRETCH, self.cancel_button(), self._add)
        )
        self._show()
        self.steps.setFocus()

    def _blanks(self, form: StepForm, pages: QStackedWidget) -> _Blanks:
        if form not in self._made:
            self._made[form] = _Blanks(form, self._lists, self._lexicon, self._preview)
            pages.addWidget(self._made[form])
        pages.setCurrentWidget(self._made[form])
        return self._made[form]

    @property
    def _parts(self) -> tuple[_Blanks, _Blanks]:
        assert self.steps.current
        return self._blanks(self.when.value, self._when_pages), self._blanks(self.steps.current, self._step_pages)

    def _show(self) -> None:
        opening, step = self._parts
        self.heading.setText(step.form.title)
        self._when_pages.setVisible(bool(opening.controls))
        if self._add.window() is self:
            order = [self.steps, *step.controls, self.when, *opening.controls, self._add]
            for index, later in enumerate(order[1:]):
                self.setTabOrder(order[index], later)
        self._preview()

    def _go_on(self) -> None:
        [*self._parts[1].controls, self._add][0].setFocus()

    def _preview(self) -> None:
        self.line.setText(" ".join(part.written() for part in self._parts).strip())
        self.problem.clear()

    def _finish(self) -> None:
        for part in self._parts[::-1]:
            if missing := part.missing():
                self.problem.setText(missing[0])
                return missing[1].setFocus()
        try:
            parse_line(self.line.text())
        except Misreading as error:
            return self.problem.setText(error.cause)
        self.accept()
        return self._box.add_line(self.line.text())
