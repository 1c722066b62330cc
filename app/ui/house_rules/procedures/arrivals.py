"""The preview of a pack or of pasted tables, before they join the house rules that are being edited."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QPlainTextEdit, QWidget

from app.exchange.definition_files import random_tables_in_file
from app.exchange.files import tidy
from app.exchange.packs import Merger
from app.exchange.plan import Change, PlanLine
from app.exchange.questions import ImportQuestions, Unanswered
from app.exchange.random_tables.found import FoundTable
from app.exchange.random_tables.planning import random_tables_in
from app.ui.exchange.choosers import choose_file
from app.ui.exchange.importing import ORDER, TONES
from app.ui.exchange.questions import QuestionList
from app.ui.waiting import wait_for
from app.ui.widgets.dialog import Dialog
from app.ui.widgets.layout import STRETCH, Part, column, on_key, row
from app.ui.widgets.table import Column, Table
from app.ui.widgets.text import Label, button, clipped, restyle
from rules.procedures.definitions import Procedures
from rules.refusal import BadInput

TABLES = "Random tables (*.txt *.md *.csv *.tsv *.xlsx *.ods *.json *.db)"
HINT = (
    "Paste or type a table:\n\nd6 Gossip\n1-3 The well is dry.\n4-5 The mill is haunted.\n6 Wolves on the road.\n\n"
    "A list, Markdown, cells from a spreadsheet or a Foundry RollTable will do too."
)
NO_TABLE = "No table is here yet. It needs at least two rows, each on a line of its own."
PAUSE_MS = 200
MOST_REMARKS = 6


class ArrivalDialog(Dialog):
    def __init__(
        self,
        parent: QWidget,
        title: str,
        merge: Callable[[ImportQuestions], Merger],
        take: Callable[[Procedures], object],
        *,
        beside: Part | None = None,
        verb: str = "Import",
    ) -> None:
        super().__init__(parent, title, 76 if beside else 62, 44)
        self._merge, self._take = merge, take
        self.merger: Merger | None = None
        self.summary, self.remarks = Label("", "strong", wrap=True), Label("", "muted", wrap=True)
        self.questions = QuestionList()
        self.questions.changed.connect(self.preview)
        verdict = Column[PlanLine]("", lambda line: line.verdict, 5.5, tone=lambda line: TONES[line.verdict])
        columns = [
            *([] if beside else [verdict]),
            Column[PlanLine]("Roll" if beside else "What", lambda line: line.what, 9 if beside else 15),
            Column[PlanLine]("Text" if beside else "Detail", lambda line: line.detail),
        ]
        self.lines: Table[PlanLine] = Table("Preview", columns, lambda line: line)
        self.go = button(verb, self._finish, primary=True)
        self.go.setDefault(True)
        on_key(self, "Ctrl+Return; Ctrl+Enter", self._finish)
        shown = column(self.summary, self.remarks, self.questions, (self.lines, 1))
        body = row(*([(column(beside), 2)] if beside else []), (shown, 3), gap=16)
        self.fill((body, 1), footer=row(STRETCH, self.cancel_button(), self.go))
        self.preview()

    def preview(self) -> None:
        asked, merger, problem = ImportQuestions(self.questions.answers), None, ""
        try:
            merger = wait_for(self, "Reading…", lambda: self._merge(asked))
        except Unanswered:
            problem = "It waits for an answer."
        except BadInput as error:
            problem = str(error)
        plan = merger.plan("") if merger else None
        if plan and plan.held:
            problem = "It waits for an answer." if plan.held[0].verdict is Change.UNCLEAR else plan.held[0].detail
        self.merger = merger if plan and not problem and plan.changes else None
        first, *others = (merger.remarks if merger else []) or [""]
        same = " You have all of it already." if plan and not problem and not plan.changes else ""
        self.summary.setText(clipped(problem or first + same, 500))
        restyle(self.summary, "role", "bad" if problem and not asked.asked and problem != NO_TABLE else "strong")
        self.remarks.say("\n".join(others[:MOST_REMARKS]), "\n".join(others[MOST_REMARKS:]))
        self.remarks.setVisible(bool(others))
        self.questions.show_questions(list(asked.asked.values()))
        lines = [line for line in merger.lines if line.verdict not in ORDER[:2]] if merger else []
        self.lines.show_rows(sorted(lines, key=lambda line: ORDER.index(line.verdict)))
        self.go.setEnabled(bool(self.merger))

    def _finish(self) -> None:
        if self.merger:
            self.accept()
            self._take(self.merger.procedures)


class PasteDialog(ArrivalDialog):
    """It opens with the clipboard, if that holds a table, and follows what is typed."""

    def __init__(
        self,
        parent: QWidget,
        merge: Callable[[list[FoundTable], ImportQuestions], Merger],
        take: Callable[[Procedures], object],
        verb: str,
    ) -> None:
        text, files = QPlainTextEdit(), list[Path]()

        def read(questions: ImportQuestions) -> Merger:
            typed = tidy(self._pasted)
            found = random_tables_in_file(files[0]) if files else random_tables_in(typed, surely=True)
            if not found:
                raise BadInput(NO_TABLE)
            return merge(found, questions)

        text.setAccessibleName("Table")
        text.setPlaceholderText(HINT)
        text.setTabChangesFocus(True)
        copied = QApplication.clipboard().text()
        text.setPlainText(copied if "\n" in copied.strip() and len(copied) < 200_000 else "")
        self._pasted = text.toPlainText()  # for `read`, which runs on another thread
        choose = button("Open a file…", lambda: choose_file(self, "Open a table", TABLES, self.load))
        super().__init__(parent, "Paste a table", read, take, beside=column((text, 1), row(choose, STRETCH)), verb=verb)
        self.text, self._files = text, files
        self.pause = QTimer(self)
        self.pause.setSingleShot(True)
        self.pause.setInterval(PAUSE_MS)
        self.pause.timeout.connect(self.preview)
        text.textChanged.connect(self._typed)
        text.selectAll()
        text.setFocus()

    def _typed(self) -> None:
        self._pasted = self.text.toPlainText()
        self._files.clear()
        self.text.setPlaceholderText(HINT)
        self.pause.start()

    def load(self, path: Path) -> None:
        self.text.clear()
        self.text.setPlaceholderText(f"From {path.name}")
        self._files[:] = [path]
        self.pause.stop()
        self.preview()

    def _finish(self) -> None:
        if self.pause.isActive():
            self.pause.stop()
            self.preview()
        super()._finish()
