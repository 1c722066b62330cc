"""The paper part of the self-test. It leaves a PDF of each printout beside the screenshots."""

from PySide6.QtGui import QGuiApplication

from app.exchange.printouts.documents import Document
from app.exchange.printouts.recap import MESSAGE
from app.exchange.printouts.statement import statement_text
from app.exchange.printouts.web_page import web_page
from app.ui.paper.dialog import PrintDialog
from app.ui.self_test.driver import Driver
from app.views.people import active_players


def _wait(gm: Driver, dialog: PrintDialog) -> None:
    while dialog.busy:
        gm.settle()


def tour_paper(gm: Driver) -> None:
    from PySide6.QtPrintSupport import QPrinter

    gm.menu("Print")
    dialog = gm.top
    assert isinstance(dialog, PrintDialog)
    gm.expect(not dialog.request.for_gm, "a printout is the players' copy unless the GM says otherwise")
    gm.shot("print")
    for document, paper in zip(Document, ("A4", "Letter", "A4", "Letter", "A4"), strict=True):
        gm.fill({"Printout": document.value, "Paper": paper})
        path = gm.folder / f"{document.name.lower()}-{gm.theme}.pdf"
        dialog.save_pdf(path)
        _wait(gm, dialog)
        gm.expect(f"saved as {path.name}" in gm.text(), f"the {document.lower()} is saved as a PDF on {paper}")
        gm.expect(b"/FontFile" in path.read_bytes(), "it carries its fonts")
    gm.fill({"Printout": Document.ROSTER.value, "For": "The GM"})
    printer, path = QPrinter(QPrinter.PrinterMode.HighResolution), gm.folder / f"roster-for-the-gm-{gm.theme}.pdf"
    printer.setOutputFileName(str(path))  # No paper is used.
    dialog.print_on(printer)
    _wait(gm, dialog)
    gm.expect(" printed." in gm.text() and path.read_bytes().startswith(b"%PDF"), "the GM's roster prints to a file")
    gm.press("Esc")

    clipboard = QGuiApplication.clipboard()
    before = clipboard.text()
    gm.menu("Copy recap")
    recap = clipboard.text()
    clipboard.setText(before)
    gm.expect("session 2" in recap and "The bell" not in recap, "the recap tells the last session, less its secrets")
    gm.expect(len(recap) <= MESSAGE, "and fits one chat message")
    player = active_players(gm.campaign)[0]
    gm.expect(f"Statement for {player.name}" in statement_text(gm.campaign, player.id), "a player has a statement")
    page = web_page(gm.campaign)
    (gm.folder / "players.html").write_text(page, encoding="utf-8")
    gm.expect("Graveyard" in page and "The bell" not in page, "the web page tells the campaign, less its secrets")
