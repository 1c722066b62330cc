"""One definition, open for editing: its fields, its steps or rows, its mistakes and its odds."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import partial

from msgspec import Struct, structs
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QCheckBox, QLineEdit, QListWidget, QListWidgetItem, QWidget

from app.exchange.random_tables.planning import rows_for
from app.ui.house_rules.procedures.adding import AddStepDialog
from app.ui.house_rules.procedures.arrivals import PasteDialog
from app.ui.house_rules.procedures.code import CodeBox
from app.ui.house_rules.procedures.fields import DefinitionFields
from app.ui.house_rules.procedures.grid import TableGrid
from app.ui.house_rules.procedures.trying import TrialPanel
from app.ui.theme import colours, em
from app.ui.widgets.background import BackgroundWork, Breathe
from app.ui.widgets.layout import STRETCH, Part, column, on_key, row, scrolling
from app.ui.widgets.text import ElidedLabel, Label, button, restyle
from app.views.base import Campaign
from rules.procedures.chances import row_chances
from rules.procedures.checking import check_procedures
from rules.procedures.completion import Lexicon
from rules.procedures.copying import name_is_taken
from rules.procedures.definitions import AskKind, Definition, Procedures, TableDefinition
from rules.procedures.mistakes import Mistake
from rules.procedures.program import Program
from rules.procedures.renaming import with_renames
from rules.procedures.shapes import FORMULA_FIELDS, misshapen, simple_fields
from rules.procedures.step_forms import Filling
from rules.procedures.vocabulary import LONGEST_TEXT, key
from rules.refusal import BadInput
from rules.ruleset import Ruleset
from rules.words import capital

PAUSE_MS = 250
MOST_LISTED = 20


class Review(Struct, frozen=True):
    faults: list[Mistake]  # its own, then those of the tables that it rolls
    warnings: list[Mistake]
    reasons: list[str]  # of both, in words
    program: Program | None
    chances: Sequence[Fraction]


def _review(definition: Definition, rules: Ruleset, breathe: Breathe) -> Review:
    categories, classes = ([each.name for each in rows] for rows in (rules.market.categories, rules.classes))
    found = check_procedures(rules.procedures, categories, classes, breathe)
    faults = found.in_the_way_of(definition)[:MOST_LISTED]
    warnings = [each for each in found.warnings if each.spot.is_in(definition)][:MOST_LISTED]
    reasons = [
        f"{capital(each.spot.part) or 'It'}: {each.reason}" if each.spot.is_in(definition) else str(each)
        for each in (*faults, *warnings)
    ]
    counts = isinstance(definition, TableDefinition) and not any(misshapen(definition))
    chances = row_chances(definition) if counts and isinstance(definition, TableDefinition) else ()
    return Review(faults, warnings, reasons, None if faults else rules.program(definition), chances)


class DefinitionEditor(QWidget):
    changed = Signal()

    def __init__(self, campaign: Campaign, rules: Ruleset, definition: Definition, leave: Callable[[], None]) -> None:
        super().__init__()
        self.rules, self.definition = rules, definition
        self.review = Review([], [], [], None, ())
        self.work: BackgroundWork[Review] = BackgroundWork(self, self._show_review, PAUSE_MS)
        self.back = button("‹ All procedures", leave, tip="Esc. What you have typed is kept until you save.")
        self.name, self.name_problem = QLineEdit(definition.name), ElidedLabel("", "bad")
        self.name.setAccessibleName("Name")
        self.name.setMaxLength(120)
        self.name.setFixedWidth(em(22))
        self.name.editingFinished.connect(self.settle_name)
        self.on = QCheckBox("In play")
        self.on.setChecked(definition.on)
        self.on.toggled.connect(self._edited)
        self.fields = DefinitionFields(definition, self._lexicon)
        self.fields.changed.connect(self._edited)
        self.grid = TableGrid(definition.dice, definition.rows) if isinstance(definition, TableDefinition) else None
        self.boxes = {"steps": CodeBox("Steps", "steps", self._lexicon)}
        self.boxes["steps"].setMinimumWidth(em(22))
        add = button("Add a step…", self._add_step, tip="Every step in plain words (Ctrl+I)")
        on_key(self, "Ctrl+I", self._add_step)
        self.mistakes = QListWidget()
        self.mistakes.setAccessibleName("Mistakes")
        self.mistakes.setWordWrap(True)
        self.mistakes.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.mistakes.setFixedHeight(em(5.6))
        self.mistakes.hide()
        for signal in (self.mistakes.itemClicked, self.mistakes.itemActivated):
            signal.connect(lambda: self.go_to([*self.review.faults, *self.review.warnings][self.mistakes.currentRow()]))
        self.trial = TrialPanel(campaign)
        self.trial.setFixedWidth(em(21))
        on_key(self, "Ctrl+T", self.trial.try_it.click)
        fields = scrolling(self.fields)
        fields.setFixedWidth(em(15 if self.grid else 20))
        self.fields.setContentsMargins(0, 0, 4, 0)
        middle = self._table_parts(self.grid, add) if self.grid else self._steps_parts(add)
        source = f"From {definition.pack}" if definition.pack else ""
        top = row(
            self.back,
            8,
            Label(capital(definition.word), "heading"),
            self.name,
            self.on,
            8,
            (self.name_problem, 1),
            Label(source, "muted"),
        )
        self.setLayout(
            column(top, (row(fields, (column(*middle, self.mistakes, gap=5), 1), self.trial, gap=14), 1), gap=12)
        )
        self._show_texts()
        self.boxes["steps"].moveCursor(self.boxes["steps"].textCursor().MoveOperation.End)
        self.work.start(partial(_review, definition, rules), at_once=True)

    def _steps_parts(self, add: QWidget) -> list[Part]:
        self.boxes["steps"].setPlaceholderText("A step on each line, such as: gain 2d6 x 10 gp")
        self.boxes["steps"].edited.connect(self._edited)
        hint = ElidedLabel("Names complete as you type. Enter or Tab takes one.", "muted")
        return [Label("Steps"), (self.boxes["steps"], 1), row(add, (hint, 1))]

    def _table_parts(self, grid: TableGrid, add: QWidget) -> list[Part]:
        self.boxes["text"] = CodeBox("Text of the row", "text", self._lexicon, LONGEST_TEXT, lines=3)
        self.boxes["note"] = CodeBox("Note for the GM", "text", self._lexicon, LONGEST_TEXT)
        self.boxes["steps"].setFixedHeight(em(5.4))
        hints = {"text": "What is read out", "steps": "What it does, if anything", "note": "What only you see"}
        for field, box in self.boxes.items():
            box.setPlaceholderText(hints[field])
            box.edited.connect(lambda field=field, box=box: grid.change_current(**{field: box.toPlainText()}))
        grid.buttons.addWidget(button("Paste rows…", self._paste_rows, tip="In place of these, from a page or a file"))
        grid.changed.connect(self._rows_edited)
        grid.picked.connect(self._show_texts)
        grid.steps_wanted.connect(self._go_on_with_steps)
        lines: list[Part] = [(grid, 1)]
        for field, beside in (("text", []), ("steps", [column(add, STRETCH)]), ("note", [])):
            title = Label(capital(field))
            title.setFixedSize(em(3.2), em(2))
            lines.append(row(column(title, STRETCH), (self.boxes[field], 1), *beside, gap=6))
        return lines

    def _go_on_with_steps(self, typed: str) -> None:
        box = self.boxes["steps"]
        box.setFocus()
        box.moveCursor(box.textCursor().MoveOperation.End)
        box.insertPlainText("\n" * bool(typed and box.toPlainText()) + typed)

    def _paste_rows(self) -> None:
        table, grid = self.definition, self.grid
        assert grid and isinstance(table, TableDefinition)
        PasteDialog(
            self,
            partial(rows_for, table),
            lambda new: grid.take(new.table[0].dice, new.table[0].rows),
            "Use these rows",
        ).open()

    @property
    def procedures(self) -> Procedures:
        return self.rules.procedures

    def _lexicon(self) -> Lexicon:
        categories, classes = (
            [each.name for each in rows] for rows in (self.rules.market.categories, self.rules.classes)
        )
        return Lexicon(self.definition, self.procedures, categories, classes)

    def _show_texts(self) -> None:
        for field, box in self.boxes.items():
            box.set_text(getattr(self.grid.current if self.grid else self.definition, field))
        self._underline()

    def _rows_edited(self) -> None:
        assert self.grid
        if isinstance(self.definition, TableDefinition) and self.grid.model.dice != self.definition.dice:
            self.fields.show_value("dice", self.grid.model.dice)
        self._edited()

    def _edited(self) -> None:
        definition = structs.replace(self.fields.applied_to(self.definition), on=self.on.isChecked())
        if self.grid and isinstance(definition, TableDefinition):
            self.grid.model.dice = definition.dice
            definition = structs.replace(definition, rows=tuple(self.grid.model.rows))
        else:
            definition = structs.replace(definition, steps=self.boxes["steps"].toPlainText())
        self._keep(self.procedures.with_one(definition))

    def _keep(self, procedures: Procedures) -> None:
        self.rules = structs.replace(self.rules, procedures=procedures)
        self.definition = procedures.find(type(self.definition), self.definition.id) or self.definition
        self.trial.odds.work.give_up()
        self.work.start(partial(_review, self.definition, self.rules))
        self.changed.emit()

    def settle_name(self) -> bool:
        """Whether the typed name will do. If so, the steps that use the old one follow."""
        old, problem = self.definition, ""
        try:
            name = simple_fields(type(old))["name"].read(self.name.text())
            if name != old.name and name_is_taken(self.procedures, old, name):
                raise BadInput(f"There is another “{name}” already.")
        except BadInput as error:
            problem = str(error)
        self.name_problem.say(problem)
        restyle(self.name, "wrong", bool(problem))
        if not problem and name != old.name:
            renamed = self.procedures.with_one(structs.replace(old, name=name))
            self._keep(with_renames(renamed, {old.word: {key(old.name): name}}))
            new = self.definition
            for field in set(self.fields.controls) & {*FORMULA_FIELDS, "why_not"}:
                self.fields.show_value(field, getattr(new, field))
            if self.grid and isinstance(new, TableDefinition):
                self.grid.model.rows = list(new.rows)
            self._show_texts()
        return not problem

    def _add_step(self) -> None:
        lists = {
            Filling.TABLE: [table.name for table in self.procedures.table],
            Filling.HOLDING: [holding.name for holding in self.procedures.holding],
            Filling.CATEGORY: [category.name for category in self.rules.market.categories],
            Filling.ITEM: [ask.name for ask in getattr(self.definition, "asks", ()) if ask.kind is AskKind.ITEM],
        }
        AddStepDialog(self.boxes["steps"], lists, self._lexicon).open()

    def _show_review(self, review: Review) -> None:
        self.review = review
        self.mistakes.clear()
        for index, reason in enumerate(review.reasons):
            faulty = index < len(review.faults)
            item = QListWidgetItem(reason if faulty else f"{reason} (a warning)", self.mistakes)
            item.setForeground(QColor(colours().bad if faulty else colours().brass))
        self.mistakes.setVisible(bool(review.reasons))
        if self.grid:
            rows = {fault.spot.row for fault in review.faults if fault.spot.is_in(self.definition)}
            self.grid.show_findings(review.chances, rows)
        self._underline()
        self.trial.show_for(self.definition, self.rules, review.program)

    def _underline(self) -> None:
        def within(field: str, mistakes: list[Mistake]) -> list[Mistake]:
            spots = ((each, each.spot) for each in mistakes if each.spot.is_in(self.definition))
            return [
                each for each, spot in spots if (spot.field, spot.row) == (field, self.grid.at if self.grid else None)
            ]

        for field, box in (self.fields.controls | self.boxes).items():
            if isinstance(box, CodeBox):
                box.show_mistakes(within(field, self.review.faults), within(field, self.review.warnings))

    def go_to(self, mistake: Mistake) -> None:
        spot = mistake.spot
        if not spot.is_in(self.definition):
            return
        if self.grid and spot.row is not None:
            self.grid.pick(spot.row)
        field = "asks" if spot.row is not None and not self.grid else spot.field
        control = (self.fields.controls | self.boxes).get(field) or (self.name if field == "name" else self.grid)
        if isinstance(control, CodeBox):
            control.go_to(mistake)
        elif control:
            control.setFocus()
