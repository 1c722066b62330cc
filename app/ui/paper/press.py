"""Puts pages into a PDF or onto a printer, one at a time, so that the window stays alive and can stop it."""

from collections.abc import Generator, Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QBuffer, QIODevice, QMarginsF, QRectF
from PySide6.QtGui import QPagedPaintDevice, QPageSize, QPainter, QPdfWriter

from app.ui.paper.pages import PaperPage
from app.ui.widgets.disk import write_whole
from rules.refusal import BadInput

if TYPE_CHECKING:
    from PySide6.QtPrintSupport import QPrinter

Run = Generator[int, None, None]  # gives the number of pages done so far
# Qt 6.8.0 leaves a PDF's information dictionary unclosed. The mend is as long as the fault, so no offset moves.
UNCLOSED_INFO = b"/Trapped /False\n2\nendobj", b"/Trapped /False>>\nendobj"


def _painted(pages: Iterable[PaperPage], device: QPagedPaintDevice) -> Run:
    painter = QPainter()
    if not painter.begin(device):
        raise BadInput("The printer is not answering.")
    try:
        for done, page in enumerate(pages):
            if done:
                device.newPage()
            page.paint(painter, QRectF(0, 0, device.width(), device.height()))
            yield done + 1
    finally:
        painter.end()


def to_pdf(pages: Iterable[PaperPage], paper: QPageSize, title: str, path: Path) -> Run:
    """A file already there stays as it was unless the new one is whole."""
    if path.suffix.lower() != ".pdf" and path.exists():
        raise BadInput(f"{path.name} is not a PDF, so it is left alone. Choose a name that ends in .pdf.")
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setTitle(title)
    writer.setCreator("Basetown")
    writer.setPageSize(paper)
    writer.setPageMargins(QMarginsF())
    yield from _painted(pages, writer)
    _save(bytes(buffer.data().data()), path)


def _save(pdf: bytes, path: Path) -> None:
    try:
        write_whole(path, pdf.replace(*UNCLOSED_INFO, 1))
    except OSError as error:
        raise BadInput(f"{path.name} cannot be saved: {error}.") from error


def to_printer(pages: Iterable[PaperPage], printer: "QPrinter") -> Run:
    ranges = printer.pageRanges()
    wanted = [page for page in pages if ranges.contains(page.number)] if not ranges.isEmpty() else pages
    if not wanted:
        raise BadInput("The printout has no such pages.")
    printer.setFullPage(True)  # The pages have margins of their own.
    run = _painted(wanted, printer)
    try:
        for done in run:  # noqa: UP028 (`yield from` would end the job, and so send it, before it could be aborted)
            yield done
    except GeneratorExit:
        printer.abort()
        run.close()
        raise
    if printer.printerState() == printer.PrinterState.Error:
        raise BadInput("The printer reports an error.")
    if printer.outputFormat() == printer.OutputFormat.PdfFormat and (path := Path(printer.outputFileName())).is_file():
        _save(path.read_bytes(), path)  # "Print to file"
