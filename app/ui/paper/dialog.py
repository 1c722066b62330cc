"""File > Print: choose a printout, see it, and print it or save it as a PDF."""

from collections.abc import Iterator
from functools import partial
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QLocale, QSizeF, Qt, QTimer
from PySide6.QtGui import QPageSize
from PySide6.QtWidgets import QDialog, QFileDialog

from app.exchange.printouts.documents import Document, Request, Who, printout
from app.ui.action_runner import ActionRunner
from app.ui.paper.pages import PAPERS, PaperPage, pages
from app.ui.paper.press import Run, to_pdf, to_printer
from app.ui.paper.preview import Preview
from app.ui.players.contents import disclosure
from app.ui.preferences import recall, remember
from app.ui.theme import em
from app.ui.waiting import wait_for
from app.ui.widgets import keys
from app.ui.widgets.dialog import Dialog
from app.ui.widgets.disk import file_chooser
from app.ui.widgets.layout import STRETCH, boxed, column, row
from app.ui.widgets.picker import Picker
from app.ui.widgets.text import Label, Role, button, restyle
from app.views.base import state
from app.views.delvers import parties
from app.views.people import Player, active_players
from app.views.session import session
from rules.refusal import BadInput
from rules.words import counted, dotted, listed

if TYPE_CHECKING:
    from PySide6.QtPrintSupport import QPrinter

Country = QLocale.Country
LETTER_COUNTRIES = (Country.UnitedStates, Country.Canada, Country.Mexico, Country.Philippines, Country.Chile)
FOR_TAB = {
    "Market": Document.PRICES,
    "Services": Document.PRICES,
    "Downtime": Document.DOWNTIME,
    "Chronicle": Document.CHRONICLE,
}
WITHHELD = {"purses": "purses", "morale": "followers' morale", "alignment": "followers' alignment"}


class PrintDialog(Dialog):
    manual_page = "players-and-paper.md#printing"

    def __init__(self, runner: ActionRunner, document: Document = Document.ROSTER) -> None:
        super().__init__(runner.window, "Print", 80, 52)
        self.runner = runner
        self._run: Run | None = None
        self._when_done, self._done = "", 0
        self._ticker = QTimer(self)
        self._ticker.timeout.connect(self._step)
        self.document = Picker("Printout", [(each, each.value) for each in Document])
        self.document.pick(document)
        self.scope = Picker("What it covers")
        self.reader = Picker("For", [(False, "The players"), (True, "The GM")])
        self.paper = Picker("Paper", [(name, name) for name in PAPERS])
        self.paper.pick(recall("paper", str, "Letter" if QLocale().territory() in LETTER_COUNTRIES else "A4"))
        self.preview = Preview()
        self.note, self.place, self.outcome = Label("", "muted", wrap=True), Label("", "muted"), Label(wrap=True)
        self.covering = boxed(column(Label("Covering", "strong"), self.scope, gap=4))
        self.readers = boxed(column(Label("For", "strong"), self.reader, gap=4))
        self.choices = boxed(
            column(
                column(Label("Printout", "strong"), self.document, gap=4),
                self.covering,
                column(self.readers, self.note, gap=4),
                column(Label("Paper", "strong"), self.paper, gap=4),
                STRETCH,
                self.place,
                gap=14,
            )
        )
        self.choices.setFixedWidth(em(16))
        self.save = button("Save as PDF…", self.choose_file)
        self.send = button("Print…", self.choose_printer, primary=True)
        self.send.setDefault(True)
        self.leave = self.cancel_button("Close")
        footer = row((self.outcome, 1), self.leave, self.save, self.send)
        self.fill((row(self.choices, (self.preview, 1), gap=16), 1), footer=footer)
        self.preview.moved.connect(self._tell_place)
        for picker in (self.document, self.scope, self.reader, self.paper):
            picker.currentIndexChanged.connect(self.refresh)
        self.refresh()
        self.document.setFocus(Qt.FocusReason.TabFocusReason)

    @property
    def request(self) -> Request:
        document, scope = self.document.value, self.scope.value
        if document is Document.STATEMENT:
            return Request(document, player=scope)
        who = scope if document is Document.ROSTER else Who.EVERYONE
        return Request(
            document, disclosure(), self.reader.value, who, scope if document is Document.CHRONICLE else None
        )

    @property
    def page_size(self) -> QPageSize:
        return QPageSize(PAPERS[self.paper.value])

    def _scopes(self) -> list[tuple[Who | Player | int | None, str]]:
        campaign = self.runner.campaign
        if self.document.value is Document.STATEMENT:
            return [(player, player.name) for player in active_players(campaign)]
        if self.document.value is Document.CHRONICLE:
            each = [(number, f"Session {number}") for number in range(state(campaign).session, 0, -1)]
            return [*each[:1], (None, "The whole campaign"), *each[1:]]
        possible = {Who.EVERYONE: True, Who.AT_TABLE: not session(campaign).ended, Who.BELOW: parties(campaign)}
        return [(who, who.value) for who, can in possible.items() if can and self.document.value is Document.ROSTER]

    def _pages(self, size: QSizeF | None = None) -> Iterator[PaperPage]:
        campaign, request = self.runner.campaign, self.request
        pieces = printout(campaign, request)
        first = wait_for(self, "Gathering the printout…", partial(next, pieces), campaign, stoppable=False)
        footer = dotted(state(campaign).name, request.title, "GM's copy" * request.for_gm)
        return pages(chain([first], pieces), footer, size or self.page_size.size(QPageSize.Unit.Point))

    def refresh(self) -> None:
        scopes = self._scopes()
        if scopes != self.scope.choices:
            self.scope.offer(scopes)
            self.scope.pick(scopes and scopes[0][0])
        self.covering.setVisible(bool(scopes))
        withheld = [
            "secrets",
            "GM notes",
            *(words for name, words in WITHHELD.items() if not getattr(disclosure(), name)),
        ]
        players = f"Leaves out {listed(withheld)}, as the player screen does."
        self.note.setText("Has every secret in it. Keep it behind your screen." if self.reader.value else players)
        self.readers.setVisible(self.document.value is not Document.STATEMENT)
        if self.readers.isHidden():
            self.note.setText("Has this player's own secrets, and nobody else's. Give it to them alone.")
        remember("paper", self.paper.value)
        self._report("")
        self.preview.show_pages(self._pages())

    def _tell_place(self) -> None:
        preview = self.preview
        self.place.setText(f"Page {preview.current + 1} of {len(preview.pages)}{'' if preview.whole else ' or more'}")

    def choose_file(self) -> QFileDialog:
        title = self.request.title
        name = f"{self.runner.campaign.path.stem} {title[0].lower()}{title[1:]}{' (GM)' if self.request.for_gm else ''}"
        folder = Path(recall("pdf_folder", str, ""))
        folder = folder if folder.is_absolute() else self.runner.campaign.path.parent
        chooser = file_chooser(
            self, "Save as PDF", ["PDF documents (*.pdf)"], str(folder), self.save_pdf, f"{name}.pdf"
        )
        chooser.open()
        return chooser

    def save_pdf(self, path: Path) -> None:
        remember("pdf_folder", str(path.parent))
        self._start(to_pdf(self._pages(), self.page_size, self.request.title, path), f"saved as {path.name}")

    def choose_printer(self) -> None:
        from PySide6.QtPrintSupport import QPrintDialog, QPrinter

        printer = QPrinter(QPrinter.PrinterMode.HighResolution)
        printer.setPageSize(self.page_size)
        printer.setDocName(self.request.title)
        chooser = QPrintDialog(printer, self)
        chooser.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        if keys.SYSTEM != "darwin":
            chooser.finished.connect(lambda accepted: self.print_on(printer) if accepted else None)
            QDialog.open(chooser)
        elif chooser.exec():  # With no printer set up, a Mac's panel opens in no other way.
            self.print_on(printer)
            while self.busy and printer.outputFileName():  # Preview opens the file at the event loop's next turn.
                self._step()

    def print_on(self, printer: "QPrinter") -> None:
        """On whatever paper was chosen in the printer's own dialog."""
        self._start(to_printer(self._pages(printer.pageLayout().fullRectPoints().size().toSizeF()), printer), "printed")

    @property
    def busy(self) -> bool:
        return self._run is not None

    def _start(self, run: Run, when_done: str) -> None:
        self._when_done, self._done = when_done, 0
        self._set_run(run)

    def _set_run(self, run: Run | None) -> None:
        self._run = run
        for control in (self.choices, self.save, self.send):
            control.setEnabled(run is None)
        self.leave.setText("Stop" if run else "Close")
        self._ticker.start() if run else self._ticker.stop()

    def _step(self) -> None:
        run = self._run
        assert run is not None
        try:
            self._done = next(run)
            return self._report(f"Page {self._done:,}…", "muted")
        except StopIteration:
            self._report(f"{counted(self._done, 'page')} {self._when_done}.", "good")
        except BadInput as error:
            self._report(str(error), "bad")
        return self._set_run(None)

    def _report(self, text: str, role: Role = "") -> None:
        self.outcome.setText(text)
        restyle(self.outcome, "role", role)

    def reject(self) -> None:
        if self._run is None:
            return super().reject()
        self._run.close()
        self._set_run(None)
        return self._report("Stopped.", "muted")


def open_print(runner: ActionRunner) -> PrintDialog:
    """At the printout that goes with the tab in front."""
    page = getattr(runner.window, "page", None)
    dialog = PrintDialog(runner, FOR_TAB.get(page.tab.title if page else "", Document.ROSTER))
    dialog.open()
    return dialog
