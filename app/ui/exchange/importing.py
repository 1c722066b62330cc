"""File > Import: the preview of a file or of pasted cells."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from msgspec import structs
from PySide6.QtWidgets import QApplication, QCheckBox, QFileDialog

from app.actions.files import FileFault
from app.actions.play import Action
from app.exchange.files import ALPHABETS
from app.exchange.importing import names_as_read, plan_import, prepare
from app.exchange.plan import Change, Plan, PlanLine
from app.exchange.sources import Source, read_file, read_pasted
from app.ui.action_runner import ActionRunner
from app.ui.exchange.choosers import choose_file
from app.ui.exchange.mapping import ColumnMapper
from app.ui.exchange.questions import QuestionList
from app.ui.waiting import wait_for
from app.ui.widgets.dialog import ActionDialog, Dialog, tell
from app.ui.widgets.layout import column, row
from app.ui.widgets.picker import Picker
from app.ui.widgets.table import Column, Table, Tone
from app.ui.widgets.text import ElidedLabel, Label, clipped
from rules.refusal import BadInput, Refusal, Refused
from rules.words import capital, counted

KINDS = "Sheets, tables, calendars, packs and house rules (*.csv *.tsv *.txt *.md *.xlsx *.ods *.json *.db *.toml)"
TONES: dict[Change, Tone] = {
    Change.PROBLEM: "bad",
    Change.UNCLEAR: "accent",
    Change.ADD: "good",
    Change.CHANGE: "brass",
    Change.SKIP: "muted",
    Change.SAME: "muted",
}
# What the GM may want to prevent comes first, since only so many lines are shown.
ORDER = (Change.UNCLEAR, Change.PROBLEM, Change.CHANGE, Change.SKIP, Change.ADD, Change.SAME)

MOST_REMARKS = 4  # Any more would crowd out the lines.
Reader = Callable[[str], Source]  # given an encoding, or none


class ImportDialog(ActionDialog):
    manual_page = "import-export.md#importing"

    def __init__(self, runner: ActionRunner, source: Source, plan: Plan | None, read: Reader) -> None:
        super().__init__(runner, f"Import {clipped(source.name, 60)}", "Import", 84 if source.tables else 62, 46)
        self.source, self.plan, self._read = source, plan, read
        self.slow = f"Importing {clipped(source.name, 60)}…"
        self.questions = QuestionList()
        self.questions.changed.connect(self._replan)
        self.alphabet, self.as_read = Picker("Alphabet", list(ALPHABETS.items()), letters=20), ElidedLabel("", "strong")
        self.alphabet.pick(source.encoding)
        self.alphabet.currentIndexChanged.connect(self._read_again)
        alphabet = [row(Label("Alphabet"), self.alphabet, (self.as_read, 1))] if source.encoding else []
        self.mapper = ColumnMapper(source.tables) if source.tables else None
        self.summary, self.remarks = Label("", "strong", wrap=True), Label("", "muted", wrap=True)
        self.detail = Label("", wrap=True)
        self.lines: Table[PlanLine] = Table(
            "Import preview",
            [
                Column("", lambda line: line.verdict, 5.5, tone=lambda line: TONES[line.verdict]),
                *([Column[PlanLine]("Sheet", lambda line: line.sheet, 7)] if source.tables[1:] else []),
                *([Column[PlanLine]("Row", lambda line: line.row, 3.5)] if source.tables else []),
                Column("What", lambda line: line.what, 12 if source.tables else 21),
                Column("Detail", lambda line: line.detail),
            ],
            key=lambda line: line,
            empty="Say what each column holds, on the left.",
        )
        self.lines.picked.connect(self._show_detail)
        self.partly = QCheckBox()
        self.partly.toggled.connect(self._enable)
        preview = column(
            self.summary, self.remarks, *alphabet, self.questions, (self.lines, 1), self.detail, self.partly
        )
        self.fill((row(*([self.mapper] if self.mapper else []), (preview, 1), gap=16), 1), footer=self.guard)
        if self.mapper:
            self.mapper.changed.connect(self._replan)
        if plan:
            self._show(plan)
        else:
            self._replan()
        ready = self.guard.button if self.guard.button.isEnabled() else self.lines
        (self.questions.first_open or ready).setFocus()

    def _read_again(self) -> None:
        try:
            self.source = wait_for(self, "Reading…", partial(self._read, self.alphabet.value), self.runner.campaign)
        except BadInput as error:
            self._show(None, error.refusal)
            return
        if self.mapper and self.source.tables:
            self.mapper.show_tables(self.source.tables)
        else:
            self._replan()

    def _replan(self) -> None:
        source = structs.replace(self.source, tables=self.mapper.tables) if self.mapper else self.source
        try:
            job = partial(plan_import, self.runner.campaign, source, self.questions.answers)
            self._show(wait_for(self.runner.window, f"Reading {clipped(source.name, 60)}…", job, self.runner.campaign))
        except Refused as error:  # Several sheets are tried out on the campaign, whose file may be at fault.
            self._show(None, error.refusal)

    def _show(self, plan: Plan | None, refusal: Refusal | None = None) -> None:
        self.plan = plan
        self.guard.show_refusal(refusal)
        if plan or not self.questions.answers:  # An answer that led to a refusal can still be changed.
            self.questions.show_questions(plan.questions if plan else ())
        if self.mapper:
            self.mapper.show_answers(self.questions.answers)
        self.as_read.say(names_as_read(plan) if plan else "")
        self.summary.setText(f"{capital(plan.kind)}: {plan.tally(done=False)}." if plan else "")
        remarks = list(plan.remarks) if plan else []
        more = (
            [f"And {len(remarks) - MOST_REMARKS} more: point here to read them."] if remarks[MOST_REMARKS + 1 :] else []
        )
        self.remarks.say(
            "\n".join(remarks[:MOST_REMARKS] + more if more else remarks), "\n".join(remarks) if more else ""
        )
        self.remarks.setVisible(bool(self.remarks.text()))
        self.lines.show_rows(sorted(plan.lines, key=lambda line: ORDER.index(line.verdict)) if plan else [])
        self.lines.pick_from(0)
        problems = len(plan.held) if plan else 0
        self.partly.setText(f"Import the rest, and leave out {counted(problems, 'row')} with a problem")
        self.partly.setChecked(False)
        self.partly.setVisible(bool(plan and problems and plan.changes))
        self._enable()

    def _enable(self) -> None:
        ready = self.plan and self.plan.changes and (self.partly.isChecked() or not self.plan.held)
        self.guard.button.setEnabled(bool(ready))

    def _show_detail(self) -> None:
        line = self.lines.current
        self.detail.setText(clipped(line.detail, 400) if line else "")

    def action(self) -> Action[Any] | None:
        assert self.plan is not None
        try:
            job = partial(prepare, self.runner.campaign, self.source, self.plan)
            return wait_for(self, "Backing up…", job, self.runner.campaign, stoppable=False)
        except FileFault as fault:
            self.runner.faulted.emit(fault)
            return None

    def finish(self, result: Any) -> None:
        assert self.plan is not None
        self.runner.said.emit(f"Imported {self.source.name}: {self.plan.tally(done=True)}")
        super().finish(result)


def _preview(runner: ActionRunner, read: Reader) -> Dialog:
    def job() -> tuple[Source, Plan | None]:
        source = read("")
        return source, None if source.tables else plan_import(runner.campaign, source)

    try:
        source, plan = wait_for(runner.window, "Reading…", job, runner.campaign)
    except BadInput as error:
        return tell(runner.window, "Nothing was imported", str(error))
    dialog = ImportDialog(runner, source, plan, read)
    dialog.open()
    return dialog


def open_import(runner: ActionRunner, path: Path) -> Dialog:
    return _preview(runner, lambda encoding: read_file(Path(path), encoding, runner.campaign))


def paste_import(runner: ActionRunner) -> Dialog:
    text = QApplication.clipboard().text()
    return _preview(runner, lambda _: read_pasted(text, runner.campaign))


def choose_import(runner: ActionRunner) -> QFileDialog:
    return choose_file(runner.window, "Import", KINDS, lambda path: open_import(runner, path))
