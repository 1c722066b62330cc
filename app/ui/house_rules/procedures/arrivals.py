"""The preview of a pack or of pasted tables, before they join the house rules that are being edited."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

from msgspec import Struct
from PySide6.QtWidgets import QApplication, QPlainTextEdit, QWidget

from app.exchange.definition_files import random_tables_in_file
from app.exchange.files import tidy
from app.exchange.packs import Merger
from app.exchange.plan import Change, PlanLine
from app.exchange.questions import ImportQuestion, ImportQuestions, Unanswered
from app.exchange.random_tables.found import FoundTable
from app.exchange.random_tables.planning import random_tables_in
from app.ui.exchange.choosers import choose_file
from app.ui.exchange.importing import ORDER, TONES
from app.ui.exchange.questions import QuestionList
from app.ui.widgets.background import BackgroundWork
from app.ui.widgets.dialog import Dialog
from app.ui.widgets.layout import STRETCH, Part, column, on_key, row
from app.ui.widgets.table import Column, Table
from app.ui.widgets.text import Label, button, clipped, restyle
from rules.procedures.definitions import Procedures
from rules.refusal import BadInput
from rules.words import capital

TABLES = "Random tables (*.txt *.md *.csv *.tsv *.xlsx *.ods *.json *.db)"
HINT = (
    "Paste or type a table:\n\nd6 Gossip\n1-3 The well is dry.\n4-5 The mill is haunted.\n6 Wolves on the road.\n\n"
    "A list, Markdown, cells from a spreadsheet or a Foundry RollTable will do too."
)
NO_TABLE = "No table is here yet. It needs at least two rows, each on a line of its own."
PAUSE_MS = 200
MOST_REMARKS = 6
LONGEST_COPIED = 200_000
WAITING = "It waits for an answer."
Merge = Callable[[ImportQuestions], Merger]


class Arrival(Struct, frozen=True):
    merger: Merger | None
    questions: list[ImportQuestion]
    problem: str


def _arrival(merge: Merge, answers: Mapping[str, str]) -> Arrival:
    asked, merger = ImportQuestions(answers), None
    try:
        merger = merge(asked)
        held = merger.plan("").held
        problem = "" if not held else WAITING if held[0].verdict is Change.UNCLEAR else held[0].detail
    except BadInput as error:
        problem = WAITING if isinstance(error, Unanswered) else str(error)
    questions = list(asked.asked.values())
    if problem == WAITING:  # The rows show meanwhile, as the first choices would leave them.
        merger = _arrival(merge, {each.text: each.answer or each.choices[0] for each in questions}).merger
    return Arrival(merger, questions, problem)


class ArrivalDialog(Dialog):
    """`merge` runs on another thread, since a large pack takes seconds to check."""

    manual_page = "packs.md#importing-a-pack"

    def __init__(
        self,
        parent: QWidget,
        title: str,
        merge: Merge,
        take: Callable[[Procedures], object],
        *,
        beside: Part | None = None,
        verb: str = "Import",
    ) -> None:
        super().__init__(parent, title, 76 if beside else 62, 44)
        self._merge, self._take, self._tallies = merge, take, not beside
        self._ready: Procedures | None = None
        self._wanted_soon = False
        self.work: BackgroundWork[Arrival] = BackgroundWork(self, self._show, PAUSE_MS)
        self.finished.connect(self.work.give_up)
        self.summary, self.remarks = Label("Reading…", "strong", wrap=True), Label("", "muted", wrap=True)
        self.questions = QuestionList()
        self.questions.changed.connect(self.preview)
        self.questions.show_questions(())
        verdict = Column[PlanLine]("", lambda line: line.verdict, 5.5, tone=lambda line: TONES[line.verdict])
        columns = [
            *([] if beside else [verdict]),
            Column[PlanLine]("Roll" if beside else "What", lambda line: line.what, 11 if beside else 15),
            Column[PlanLine]("Text" if beside else "Detail", lambda line: line.detail),
        ]
        self.lines: Table[PlanLine] = Table("Preview", columns, lambda line: line)
        self.go = button(verb, self._finish, primary=True)
        self.go.setDefault(True)
        self.go.setEnabled(False)
        on_key(self, "Ctrl+Return; Ctrl+Enter", self._finish)
        shown = column(self.summary, self.remarks, self.questions, (self.lines, 1))
        body = row(*([(column(beside), 2)] if beside else []), (shown, 3), gap=16)
        self.fill((body, 1), footer=row(STRETCH, self.cancel_button(), self.go))
        self.preview()

    def preview(self, *, at_once: bool = True) -> None:
        merge, answers = self._merge, dict(self.questions.answers)
        self._wanted_soon = False
        self.work.start(lambda _: _arrival(merge, answers), at_once=at_once)

    def _show(self, arrival: Arrival) -> None:
        merger, problem = arrival.merger, arrival.problem
        plan, remarks = merger.plan("") if merger else None, list(merger.remarks) if merger else []
        self._ready = merger.procedures if merger and plan and plan.changes and not problem else None
        if problem or not plan:
            summary = problem
        elif self._tallies or not plan.changes:
            summary = f"{capital(plan.tally(done=False))}."
        else:
            summary = remarks.pop(0)
        self.summary.setText(clipped(summary, 500))
        restyle(self.summary, "role", "strong" if problem in ("", WAITING, NO_TABLE) else "bad")
        self.remarks.say("\n".join(remarks[:MOST_REMARKS]), "\n".join(remarks[MOST_REMARKS:]))
        self.remarks.setVisible(bool(remarks))
        self.questions.show_questions(arrival.questions)
        lines = [line for line in plan.lines if line.verdict not in ORDER[:2]] if plan else []
        self.lines.show_rows(sorted(lines, key=lambda line: ORDER.index(line.verdict)))
        self.go.setEnabled(self._ready is not None)
        if self._wanted_soon:
            self._finish()

    def _finish(self) -> None:
        self._wanted_soon = self.work.busy
        if self._ready is not None and not self.work.busy:
            self.accept()
            self._take(self._ready)


MergeTables = Callable[[list[FoundTable], ImportQuestions], Merger]


def _merge_from(source: str | Path, merge: MergeTables, questions: ImportQuestions) -> Merger:
    found = random_tables_in_file(source) if isinstance(source, Path) else random_tables_in(tidy(source), surely=True)
    if not found:
        raise BadInput(NO_TABLE)
    return merge(found, questions)


class PasteDialog(ArrivalDialog):
    """It opens with the clipboard, if that holds several lines, and follows what is typed."""

    manual_page = "packs.md#pasting-a-table"

    def __init__(self, parent: QWidget, merge: MergeTables, take: Callable[[Procedures], object], verb: str) -> None:
        text, copied = QPlainTextEdit(), QApplication.clipboard().text()
        text.setAccessibleName("Table")
        text.setPlaceholderText(HINT)
        text.setTabChangesFocus(True)
        text.setPlainText(copied if "\n" in copied.strip() and len(copied) < LONGEST_COPIED else "")
        choose = button("Open a file…", lambda: choose_file(self, "Open a table", TABLES, self.load))
        first, beside = partial(_merge_from, text.toPlainText(), merge), column((text, 1), row(choose, STRETCH))
        super().__init__(parent, "Paste a table", first, take, beside=beside, verb=verb)
        self.text, self._merge_tables = text, merge
        text.textChanged.connect(lambda: self._read(text.toPlainText(), HINT))
        text.selectAll()  # so that pasting again replaces it
        text.setFocus()

    def _read(self, source: str | Path, hint: str) -> None:
        self.text.setPlaceholderText(hint)
        self._merge = partial(_merge_from, source, self._merge_tables)
        self.preview(at_once=isinstance(source, Path))

    def load(self, path: Path) -> None:
        self.text.clear()
        self._read(path, f"From {path.name}")
